"""Lines of type and of handwriting."""

import functools
import string

import cv2
import numpy as np

from colorsense.files import BUNDLED
from colorsense.lab.datasets.digits import mnist
from colorsense.lab.simulators.digits.marks import pen_digit
from colorsense.lab.simulators.displays.board import Line

# The atlas has a cell for each sign of each face. Digits stand between its rows TOP and BOTTOM.
SIGNS = string.digits + ".,:-$£€%/#°" + string.ascii_letters
CELL, TOP, BOTTOM = 72, 10, 54


@functools.cache
def _faces() -> tuple[list[dict[str, np.ndarray]], np.ndarray]:
    with np.load(BUNDLED / "glyphs.npz", allow_pickle=False) as saved:
        atlas, by_hand = np.unpackbits(saved["cells"], axis=-1) * np.uint8(255), saved["by_hand"]
    faces = [{sign: _trimmed(cell) for sign, cell in zip(SIGNS, face, strict=True)} for face in atlas]
    for face in faces:
        face["³"] = np.pad(cv2.resize(face["3"], None, fx=0.5, fy=0.5), ((0, CELL // 2), (0, 0)))
    return faces, by_hand


def _trimmed(cell: np.ndarray) -> np.ndarray:
    left, _, width, _ = cv2.boundingRect(cell)
    return cell[:, left : left + max(1, width)].copy()


class TypeFace:
    """An open font, made wider or narrower, bolder or lighter. If `dotted`, as by a dot-matrix printer or screen."""

    def __init__(
        self, rng: np.random.Generator, by_hand: bool = False, spacing: float = 0.16, dotted: bool = False
    ) -> None:
        faces, handwritten = _faces()
        self.glyphs = faces[rng.choice(np.flatnonzero(handwritten == by_hand))]
        self._stretch, self._gap = np.exp(rng.normal(-0.12, 0.19)), rng.uniform(0.03, spacing) * (BOTTOM - TOP)
        self._slant = rng.uniform(0, 0.3) * (rng.random() < 0.12)
        self._bolder = 1 if dotted else int(rng.choice([1, 1, 2, 3]))
        self._one_room = int(rng.uniform(0, 7)) * (rng.random() < 0.5)
        self._space = np.zeros((CELL, int(self._gap + rng.uniform(9, 24))), np.uint8)
        self._dot_pitch = int(rng.integers(4, 7)) * dotted

    def line(self, text: str, height: float, climb: float = 0) -> Line:
        """Each sign stands `climb` digit heights above the one before it."""
        glyphs = self.glyphs | {" ": self._space, "1": np.pad(self.glyphs["1"], ((0, 0), (self._one_room,) * 2))}
        marks = [glyphs[sign] for sign in text]
        rises = np.arange(len(text)) * climb * (BOTTOM - TOP)
        ink = cv2.dilate(_joined(marks, [self._gap] * len(text), -rises), np.ones((self._bolder,) * 2, np.uint8))
        if self._dot_pitch:
            ink = _dotted(ink, self._dot_pitch)
        return _scaled(ink, TOP, BOTTOM + np.ptp(rises), height / (BOTTOM - TOP), self._stretch, self._slant)


class Hands:
    """Handwriting, from MNIST's digits and simulated pen strokes."""

    def __init__(self, rng: np.random.Generator, stock: int) -> None:
        images, labels = mnist("fit").part(np.s_[: 4 * stock + 200])
        sources = [list(zip(images, labels, strict=True)), [pen_digit(rng) for _ in range(stock + 200)]]
        self._sources = [
            [[mark for mark, label in marks if label == digit] for digit in range(10)] for marks in sources
        ]

    def line(self, rng: np.random.Generator, text: str, height: float) -> Line:
        source = self._sources[int(rng.random() < 0.35)]
        signs, thinner = TypeFace(rng, by_hand=True).glyphs, source is self._sources[0] and rng.random() < 0.6
        marks = [
            _standing(rng, (options := source[int(sign)])[rng.integers(len(options))], thinner)
            if sign.isdigit()
            else signs[sign]
            for sign in text
        ]
        spaces = rng.uniform(-3, 10) + rng.normal(0, 2.5, len(text))
        gaps = [gap if text[index : index + 2].isdigit() else max(gap, 3) for index, gap in enumerate(spaces)]
        rises = rng.normal(0, 2, len(text))
        scale, stretch = height / (BOTTOM - TOP), np.exp(rng.normal(0.05, 0.15))
        return _scaled(_joined(marks, gaps, rises), TOP, BOTTOM + np.ptp(rises), scale, stretch, rng.normal(0.05, 0.15))


def _dotted(ink: np.ndarray, pitch: int) -> np.ndarray:
    cells = cv2.resize(ink, None, fx=1 / pitch, fy=1 / pitch, interpolation=cv2.INTER_AREA) > 70
    return np.kron(cells.view(np.uint8), np.pad(np.full((pitch - 1,) * 2, 255, np.uint8), (0, 1)))


def _standing(rng: np.random.Generator, mark: np.ndarray, thinner: bool) -> np.ndarray:
    left, top, width, height = cv2.boundingRect((mark > 60).view(np.uint8))
    tall = int((BOTTOM - TOP) * rng.uniform(0.7, 1.1))
    wide = int(np.clip(width * tall / max(1, height), 3, 1.3 * tall))
    mark = cv2.resize(mark[top : top + max(1, height), left : left + max(1, width)], (wide, tall))
    if thinner:
        mark = cv2.convertScaleAbs(cv2.erode(mark, np.ones((3, 3), np.uint8)), alpha=1.3)
    return np.pad(mark, ((BOTTOM - tall, CELL - BOTTOM), (0, 0)))


def _joined(marks: list[np.ndarray], gaps: list[float], drops: np.ndarray) -> np.ndarray:
    lefts = np.cumsum([8, *(max(2, mark.shape[1] + gap) for mark, gap in zip(marks, gaps, strict=True))]).astype(int)
    tops = (drops - drops.min()).astype(int)
    ink = np.zeros((CELL + tops.max(), lefts[-1] + 16), np.uint8)
    for mark, left, top in zip(marks, lefts, tops, strict=False):
        place = ink[top : top + CELL, left : left + mark.shape[1]]
        np.maximum(place, mark[:, : place.shape[1]], out=place)
    return ink


def _scaled(ink: np.ndarray, top: float, bottom: float, scale: float, stretch: float, slant: float) -> Line:
    leaning = np.array([[1, -slant, max(0, slant) * len(ink)], [0, 1, 0]])
    ink = cv2.warpAffine(ink, leaning, (int(ink.shape[1] + abs(slant) * len(ink)), len(ink)))
    size = max(1, round(ink.shape[1] * scale * stretch)), max(1, round(len(ink) * scale))
    return Line(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), top * scale, bottom * scale)
