"""Tilted boxes, and the pixels that a model is shown of one. The phone code does the same."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

_MOST_SAMPLES = 4  # along each side of a pixel


class Box(NamedTuple):
    """A centre and size in pixels, and the angle in radians by which its rows run downhill."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0

    def point(self, across: float, down: float) -> tuple[float, float]:
        """The place that lies these shares of its width and height from its centre."""
        dx, dy, cos, sin = across * self.width, down * self.height, math.cos(self.angle), math.sin(self.angle)
        return self.x + dx * cos - dy * sin, self.y + dx * sin + dy * cos

    def corners(self) -> np.ndarray:
        return np.array([self.point(*corner) for corner in ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))])

    def offset(self, other: "Box") -> tuple[float, float]:
        """How far the other's centre lies along this box's rows, and below them."""
        dx, dy, cos, sin = other.x - self.x, other.y - self.y, math.cos(self.angle), math.sin(self.angle)
        return dx * cos + dy * sin, dy * cos - dx * sin

    def holds(self, other: "Box") -> bool:
        along, below = self.offset(other)
        return abs(along) < self.width / 2 and abs(below) < self.height / 2

    def turned_over(self) -> "Box":
        return self._replace(angle=self.angle + math.pi)

    def window(self, shape: Mapping[str, float]) -> "Box":
        """What the reader is shown of a number in this box. `lab/simulators/displays/windows.py` explains the shape."""
        centre = self.point(shape["along"] + shape["beyond"] * self.height / self.width, shape["down"])
        width = max(shape["lengths"] * self.width + shape["beside"] * self.height, shape["narrowest"] * self.height)
        return Box(*centre, shape["flip"] * width, shape["tall"] * self.height, self.angle + shape["turn"])

    def part(self, across: float, down: float, width: float, height: float, slope: float) -> "Box":
        """A box that a model gave in shares of this one."""
        angle = self.angle + math.atan(slope * self.height / self.width)
        return Box(*self.point(across, down), width * self.width, height * self.height, angle)


def cut_out(pixels: np.ndarray, box: Box, size: tuple[int, int]) -> np.ndarray:
    """Each pixel is the mean of a grid of bilinear samples. Beyond the picture, its edge repeats."""
    samples = min(_MOST_SAMPLES, math.ceil(max(abs(box.width) / size[0], box.height / size[1])))
    width, height = size[0] * samples, size[1] * samples
    first, across, down = (
        np.array(box.point((column + 0.5) / width - 0.5, (row + 0.5) / height - 0.5))
        for column, row in ((0, 0), (1, 0), (0, 1))
    )
    matrix = np.array([across - first, down - first, first - 0.5]).T
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(pixels, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(fine, size, interpolation=cv2.INTER_AREA)
