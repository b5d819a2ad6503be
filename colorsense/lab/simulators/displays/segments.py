"""Seven-segment type, in the shapes that makers give it."""

import cv2
import numpy as np

from colorsense.lab.simulators.displays.board import Line

# Where there is a choice, makers differ.
_LIT = {
    **dict(zip("0123458", ["abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "abcdefg"], strict=True)),
    **dict(zip("679", ["afgecd afgecd fgecd", "abc abc abcf", "abcdfg abcdfg abcfg"], strict=True)),
    **dict(zip("AbCdEFHL", ["abcefg", "cdefg", "adef", "bcdeg", "adefg", "aefg", "bcefg", "def"], strict=True)),
    **dict(zip("noPrtUOIS", ["ceg", "cdeg", "abefg", "eg", "defg", "bcdef", "abcdef", "bc", "afgcd"], strict=True)),
    "N": "abcef",
    "°": "abfg",
    "c": "deg",
    "-": "g",
    " ": " ",
}
_FINE = 2  # drawn this much larger, for smooth edges


class SegmentFace:
    """One maker's digits. Lengths are in digit heights. With `extremes`, they range as far as the rarer makers' do."""

    def __init__(self, rng: np.random.Generator, extremes: bool = False) -> None:
        self._width = width = rng.triangular(0.26, 0.52, 0.76) if extremes else rng.uniform(0.36, 0.68)
        strokes, spaces = ((0.055, 0.21), (0.05, 0.55)) if extremes else ((0.06, 0.2), (0.06, 0.45))
        least_point, point_shares = (0.07, (0.6, 1.3)) if extremes else (0.075, (0.7, 1.3))
        self._stroke = stroke = min(rng.uniform(*strokes), width / 3)
        self._space = rng.uniform(0.1, 0.25) if rng.random() < 0.6 else rng.uniform(*spaces)
        self._slant = rng.uniform(0.04, 0.2) * (rng.random() < 0.7)
        self._point = max(least_point, stroke * rng.uniform(*point_shares))
        self._point_room = max(self._point + 0.04 - self._space, rng.uniform(0, 0.3) * (rng.random() < 0.3))
        self._point_drop, self._colon_room = rng.uniform(-0.02, 0.07), rng.uniform(0.1, 0.65)
        self._colon_spread = rng.uniform(0.14, 0.26)
        self._is_round, self._softness = rng.random() < 0.5, rng.uniform(0, 0.3) * (rng.random() < 0.4)
        self._lit = {sign: str(rng.choice(ways.split(" "))) for sign, ways in _LIT.items()}
        self._shapes = _shapes(
            width, stroke, rng.choice([0, 0.25, 0.5, 0.5]), rng.uniform(0, 0.042), rng.random() < 0.15
        )
        self._narrow_one = rng.random() < 0.08

    def line(self, text: str, height: float, decimals: float = 1, raised: bool = False) -> Line:
        """Spaces are unlit digits. Those after the point are `decimals` times as tall, and may be `raised`."""
        lit: list[np.ndarray] = []
        unlit: list[np.ndarray] = []
        x, size = 0.1, 1.0
        for sign in text:
            if sign == ".":
                x += self._point_room
                lit.append(self._dot(x - (self._space + self._point_room) / 2, 1 - self._point / 2 + self._point_drop))
                size = decimals
            elif sign == ":":
                x += self._colon_room
                lit += [
                    self._dot(x - (self._space + self._colon_room) / 2, 0.5 + way * self._colon_spread)
                    for way in (-1, 1)
                ]
            else:
                x -= (self._width - self._stroke) * 0.7 * (self._narrow_one and sign == "1")
                for name, shape in self._shapes.items():
                    (lit if name in self._lit[sign] else unlit).append(shape * size + (x, 0 if raised else 1 - size))
                x += (self._width + self._space) * size
                unlit.append(self._dot(x - self._space / 2, 1 - self._point / 2 + self._point_drop))
        ink, ghost = (self._drawn(shapes, x + self._slant, height) for shapes in (lit, unlit))
        return Line(ink, 0.15 * height, 1.15 * height, ghost)

    def _dot(self, x: float, y: float) -> np.ndarray:
        angles = np.arange(8) * np.pi / 4 if self._is_round else (np.arange(4) + 0.5) * np.pi / 2
        radius = self._point * (0.55 if self._is_round else 0.68)
        return np.array([np.cos(angles), np.sin(angles)]).T * radius + (x, y)

    def _drawn(self, shapes: list[np.ndarray], width: float, height: float) -> np.ndarray:
        canvas: np.ndarray = np.zeros((int(1.3 * height) * _FINE, int(width * height) * _FINE), np.uint8)
        leaning = np.array([[1, 0], [-self._slant, 1]]) * height * _FINE
        origin = np.array([self._slant, 0.15]) * height * _FINE
        for shape in shapes:
            cv2.fillConvexPoly(canvas, ((shape @ leaning + origin) * 8).astype(np.int32), (255,), shift=3)
        if (blur := int(self._softness * self._stroke * height * _FINE) * 2 + 1) > 1:
            canvas = cv2.threshold(cv2.blur(canvas, (blur, blur)), 140, 255, cv2.THRESH_BINARY)[1]
        return cv2.resize(canvas, None, fx=1 / _FINE, fy=1 / _FINE, interpolation=cv2.INTER_AREA)


def _shapes(width: float, stroke: float, tip: float, gap: float, is_square: bool) -> dict[str, np.ndarray]:
    """The seven polygons. `tip` is how far across its stroke a bar's point lies: 0 is a mitre, 0.5 a hexagon."""
    tip *= stroke
    outer, inner = (stroke, stroke) if is_square else (2 * tip, stroke)

    def bar(end: list[tuple[float, float]], length: float) -> np.ndarray:
        near = np.array(end) + np.array([gap, 0])
        return np.r_[near, (near * (-1, 1) + (length, 0))[::-1]]

    point = inner if is_square else tip
    top = bar([(outer, 0), (point, tip), (inner, stroke)], width)
    middle = bar([(inner, -stroke / 2), (max(point, stroke / 2), 0), (inner, stroke / 2)], width) + np.array([0, 0.5])
    start = (
        [(0, gap + stroke / 3), (stroke, gap + stroke / 3)]
        if is_square
        else [(0, outer + gap), (tip, tip + gap), (stroke, inner + gap)]
    )
    end = [
        (stroke, 0.5 - gap - stroke / 2 * (not is_square)),
        (max(tip, stroke / 4), 0.5 - gap),
        (0, 0.5 - gap - tip * (not is_square)),
    ]
    side = np.array(start + end)
    right = side * (-1, 1) + (width, 0)
    lower_right, bottom, lower_left = (shape * (1, -1) + (0, 1) for shape in (right, top, side))
    return dict(zip("abcdefg", (top, right, lower_right, bottom, lower_left, side, middle), strict=True))
