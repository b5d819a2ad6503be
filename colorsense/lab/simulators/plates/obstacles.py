"""What hides part of a plate. `x` and `y` give each pixel's place, on a plate of radius 1 with y down."""

from typing import NamedTuple

import numpy as np

_DARKEST_SKIN, _LIGHTEST_SKIN = np.array([70, 42, 30]), np.array([250, 205, 180])


class Obstacle(NamedTuple):
    """`opacity` is from 0 to 1 at each pixel, and `colour` is in sRGB levels."""

    opacity: np.ndarray
    colour: np.ndarray

    def over(self, pixels: np.ndarray) -> np.ndarray:
        return (pixels + self.opacity[..., None] * (self.colour - pixels)).astype(np.float32)


def finger(rng: np.random.Generator, x: np.ndarray, y: np.ndarray, tip: np.ndarray) -> Obstacle:
    """A finger, a thumb, a glove or a pen, which never crosses the middle of the plate to reach `tip`."""
    along, across = _from(tip, x, y, np.arctan2(tip[1], tip[0]) + rng.uniform(-1.7, 1.7))
    depth = 1 - np.hypot(np.minimum(along, 0), across) / (half_width := rng.uniform(0.1, 0.5))
    colour = _DARKEST_SKIN + rng.random() * (_LIGHTEST_SKIN - _DARKEST_SKIN) + rng.normal(0, 8, 3)
    if rng.random() < 0.25:
        colour = rng.uniform(0, 255, 3)
    shading = 1 - rng.uniform(0, 0.45) * (1 - np.clip(depth, 0, 1)) ** 2
    return Obstacle(_edge(depth * half_width, rng.uniform(0.01, 0.08)), colour * shading[..., None])


def sheet(rng: np.random.Generator, x: np.ndarray, y: np.ndarray, edge: np.ndarray) -> Obstacle:
    """Paper over all that lies beyond `edge`."""
    quarter = np.pi / 2
    outwards = np.arctan2(edge[1], edge[0])
    along, _ = _from(edge, x, y, round(outwards / quarter) * quarter if rng.random() < 0.7 else outwards)
    return Obstacle(_edge(along, 0.02), np.full(3, rng.uniform(0, 255)) + rng.normal(0, 10, 3))


def glare(rng: np.random.Generator, x: np.ndarray, y: np.ndarray, centre: np.ndarray) -> Obstacle:
    """A lamp's reflection, as a spot or a streak."""
    along, across = _from(centre, x, y, rng.uniform(0, np.pi))
    distance = np.hypot(along / rng.uniform(1, 2.2), across) / rng.uniform(0.13, 0.45)
    opacity = np.minimum(rng.uniform(1, 1.8) * np.exp(-(distance ** rng.uniform(2, 6))), 1)
    return Obstacle(opacity, 255 - rng.uniform(0, 8, 3))


def _from(point: np.ndarray, x: np.ndarray, y: np.ndarray, angle: float) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's distance from the point, along that direction and across it."""
    x, y = x - point[0], y - point[1]
    return x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)


def _edge(depth: np.ndarray, softness: float) -> np.ndarray:
    return np.clip(0.5 + depth / softness, 0, 1)
