"""The flat surface that a display, sign or note is drawn on."""

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from colorsense.lab.simulators.things.canvas import clouds

HEIGHT = 44  # of a main number's digits, in pixels
Colour = np.ndarray | tuple[int, int, int] | float


class Mark(NamedTuple):
    """Writing on a board. `box` is (left, top, right, bottom) around its signs, and `unit` is the one beside it.
    A word's `unit` is the one that it stands for.

    Its `kind` is "segments", "screen", "drums", "type" or "pen"; "broken" for a display with an unlit digit between
    lit ones; or "word" for what is neither a number nor a code.
    """

    text: str
    box: tuple[float, float, float, float]
    kind: str
    unit: str = ""


class Line(NamedTuple):
    """Ink from 0 to 255, whose digits span the rows from `top` to `bottom`. `ghost` is a display's unlit segments."""

    ink: np.ndarray
    top: float
    bottom: float
    ghost: np.ndarray | None = None

    def trimmed(self) -> "Line":
        left, _, width, _ = cv2.boundingRect((self.ink > 30).view(np.uint8))
        return Line(self.ink[:, left : left + max(1, width)].copy(), self.top, self.bottom)

    def followed_by(self, smaller: "Line", gap: float, drop: float) -> "Line":
        """`drop` is how far the top of the smaller line's digits lies below that of this one's."""
        first, second = self.trimmed().ink, smaller.trimmed().ink
        left, top = max(0, first.shape[1] + int(gap)), max(0, int(self.top + drop - smaller.top))
        ink = np.zeros((max(len(first), top + len(second)), max(first.shape[1], left + second.shape[1])), np.uint8)
        ink[: len(first), : first.shape[1]] = first
        ink[top : top + len(second), left : left + second.shape[1]] |= second
        return Line(ink, self.top, self.bottom)


@dataclass
class Board:
    """`words` are the writing and icons that are neither a number nor a code."""

    pixels: np.ndarray
    marks: list[Mark] = field(default_factory=list)
    words: list[Mark] = field(default_factory=list)

    @classmethod
    def of(cls, rng: np.random.Generator, width: float, height: float, colour: Colour, mottle: float) -> "Board":
        shade = 1 + clouds(rng, int(rng.integers(2, 40)), 64)[..., None] * mottle
        return cls(cv2.resize((shade * np.ones(3) * colour).astype(np.float32), (int(width), int(height))))

    def paint(self, ink: np.ndarray, x: float, y: float, colour: Colour, opacity: float = 1) -> None:
        x, y = int(x), int(y)
        left, top = max(0, -x), max(0, -y)
        under = self.pixels[y + top : max(0, y + len(ink)), x + left : max(0, x + ink.shape[1])]
        if under.size:
            alpha = np.minimum(ink[top : top + len(under), left : left + under.shape[1]] * np.float32(opacity / 255), 1)
            over = cv2.repeat((np.ones((1, 1, 3)) * colour).astype(np.float32), *alpha.shape)
            under[:] = cv2.blendLinear(under, over, 1 - alpha, alpha)

    def write(self, line: Line, x: float, y: float, colour: Colour, text: str, kind: str, unit: str = "") -> float:
        """The ink starts at `x`, and the top of the digits goes at `y`. Returns where the ink ends."""
        line = line.trimmed()
        self.paint(line.ink, x, y - line.top, colour)
        right = int(x) + line.ink.shape[1]
        self.note(text, (int(x), y, right, y + line.bottom - line.top), kind, unit)
        return right

    def note(self, text: str, box: tuple[float, float, float, float], kind: str, unit: str = "") -> None:
        if min(box) >= 0 and box[2] <= self.pixels.shape[1] and box[3] <= len(self.pixels):
            (self.words if kind == "word" else self.marks).append(Mark(text, box, kind, unit))

    def rectangle(self, box: tuple[float, float, float, float], colour: Colour, line: int = -1) -> None:
        corners = np.array(box, int).reshape(2, 2).tolist()
        cv2.rectangle(self.pixels, corners[0], corners[1], (np.ones(3) * colour).tolist(), line)


def any_colour(rng: np.random.Generator) -> np.ndarray:
    return np.clip(rng.uniform(10, 245) + rng.uniform(-120, 120, 3) * rng.random() ** 2, 0, 255)


def standing_out(rng: np.random.Generator, ground: np.ndarray) -> np.ndarray:
    least = rng.uniform(35, 110)
    while abs((colour := any_colour(rng)).mean() - ground.mean()) < least:
        pass
    return colour
