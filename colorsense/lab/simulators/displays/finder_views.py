"""Whole photos, at the size that the finder learns from."""

import cv2
import numpy as np

from colorsense.lab.simulators.displays.board import HEIGHT, Mark
from colorsense.lab.simulators.displays.stock import ROOM_SIDE, Stock, Stored
from colorsense.lab.simulators.displays.wear import worn
from colorsense.lab.simulators.repeatable import plain_opencv
from colorsense.lab.simulators.things.canvas import pick

SIDE, CELL = 128, 8
_LEAST_HEIGHT = 6  # pixels; the finder is not marked on smaller numbers
_STEEPEST = 1.1  # radians. A steeper row is left to the look at the picture on its side.
_Y, _X = (np.mgrid[: SIDE // CELL, : SIDE // CELL] + 0.5) * CELL
_CROWDED_BELOW = 22  # pixels; a larger number's board leaves no room for others
# In shares of a number's box: along its middle, and then its top and bottom.
_POINTS = np.array([[*((across, 0.5) for across in np.linspace(0, 1, 13)), (0.5, 0), (0.5, 1)]])


class FinderViews:
    """Each cell's target is its nearness to a number's centre, whether it counts, and that number's box.

    A box is its centre's offset in cells, the logarithms of its width and height in cells, and its angle.
    `finishing` shows more of what is not to be found: things on their side, and writing too small to read.
    """

    def __init__(self, stock: Stock, finishing: bool = False) -> None:
        self._stock = stock
        self._sideways = 0.17 if finishing else 0.07
        self._smallest: float = 2.5 if finishing else _LEAST_HEIGHT

    @plain_opencv()
    def draw(self, rng: np.random.Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
        views, targets = zip(*(self._view(rng) for _ in range(size)), strict=True)
        return np.stack(views), np.array(targets, np.float32)

    def _view(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        view = _backdrop(rng, pick(rng, self._stock.rooms))
        target, shown = np.zeros((*_X.shape, 7)), np.array([0, 0, SIDE, SIDE])
        target[..., 1] = 1
        board, tall = self._stock.board(rng), float(HEIGHT)
        if rng.random() < 0.95:
            is_tight = bool(board.marks) and rng.random() < 0.18
            to_view, shown, tall = _tight(rng, board) if is_tight else _loose(rng, board, self._sideways)
            fills_view = is_tight or rng.random() < 0.15
            # Small things behind the main one give the finder more to learn from each view.
            for _ in range(rng.integers(4) * (tall < _CROWDED_BELOW and not fills_view)):
                other, size = self._stock.board(rng), rng.uniform(self._smallest, 12)
                to_other = _homography(
                    rng, np.divide(other.size, 2), rng.uniform(10, SIDE - 10, 2), size / HEIGHT, 1, self._sideways
                )
                _place(view, target, other, to_other, shown, size, cv2.BORDER_TRANSPARENT)
            _place(
                view,
                target,
                board,
                to_view,
                shown,
                tall,
                cv2.BORDER_REPLICATE if fills_view else cv2.BORDER_TRANSPARENT,
            )
        view = worn(rng, view, self._stock.rooms, min(1, rng.uniform(8, 45) / tall))
        left, top, right, bottom = shown
        view = cv2.copyMakeBorder(
            view[top:bottom, left:right], top, SIDE - bottom, left, SIDE - right, cv2.BORDER_REPLICATE
        )
        return view, target


def _place(
    view: np.ndarray,
    target: np.ndarray,
    board: Stored,
    to_view: np.ndarray,
    shown: np.ndarray,
    tall: float,
    border: int,
) -> None:
    """Paints a board whose digits are `tall` pixels high, and puts its numbers in the target, over what it hides."""
    shrink = 4 if tall < 13 else 2 if tall < 28 else 1
    to_pixels = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]) @ to_view
    to_pixels = to_pixels @ np.array([[shrink, 0, shrink / 2], [0, shrink, shrink / 2], [0, 0, 1]])
    cv2.warpPerspective(board.pixels(shrink), to_pixels, (SIDE, SIDE), view, borderMode=border)
    if target[..., 0].any():
        outline = cv2.perspectiveTransform(np.array([[(0, 0), (1, 0), (1, 1), (0, 1)]], float) * board.size, to_view)
        hidden = np.zeros(_X.shape, np.uint8)
        cv2.fillConvexPoly(hidden, np.round(outline / CELL - 0.5).astype(np.int32), (1,))
        # A number near the board's edge may be partly hidden, so the finder is not marked on it.
        is_near = cv2.dilate(hidden, np.ones((3, 3), np.uint8)).view(bool) & (target[..., 0] > 0.02)
        target[is_near, :2] = 0
    for mark in board.marks:
        _note(target, mark, to_view, shown)


def _backdrop(rng: np.random.Generator, room: np.ndarray) -> np.ndarray:
    angle = rng.normal(0, 8) + (90 * rng.integers(4) if rng.random() < 0.3 else 0)
    centre = ROOM_SIDE * rng.uniform(0.35, 0.65, 2)
    matrix: np.ndarray = cv2.getRotationMatrix2D(tuple(centre), angle, rng.uniform(0.9, 2) * SIDE / ROOM_SIDE)
    matrix[:, 2] += SIDE / 2 - centre
    return cv2.warpAffine(room, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)


def _main(rng: np.random.Generator, board: Stored) -> np.ndarray:
    marks = [mark for mark in board.marks if mark.box[3] - mark.box[1] > 0.6 * HEIGHT] or board.marks
    return np.array(pick(rng, marks).box if marks else (0, 0, *board.size), float)


def _shown(width: float, height: float) -> np.ndarray:
    """Where a photo of this shape lies in the square."""
    spare = (SIDE * (1 - np.array([width, height]) / max(width, height)) / 2).astype(int)
    return np.r_[spare, SIDE - spare]


def _tight(rng: np.random.Generator, board: Stored) -> tuple[np.ndarray, np.ndarray, float]:
    box = _main(rng, board)
    tall = box[3] - box[1]
    frame = box + np.array([-1, -1, 1, 1]) * tall * rng.uniform(0.1, 0.85, 4) ** 2
    size = frame[2:] - frame[:2]
    scale = SIDE / size.max()
    return _homography(rng, (frame[:2] + frame[2:]) / 2, np.full(2, SIDE / 2), scale, 0.2), _shown(*size), tall * scale


def _loose(rng: np.random.Generator, board: Stored, sideways: float) -> tuple[np.ndarray, np.ndarray, float]:
    box = _main(rng, board)
    fitting = SIDE * HEIGHT / (box[2] - box[0])
    tall = np.exp(rng.uniform(np.log(6.5), np.log(np.clip(fitting, 10, 60)))) * (1 if rng.random() < 0.92 else 2)
    spare = np.maximum(SIDE - (box[2:] - box[:2]) * tall / HEIGHT, 20) / 2
    shown = _shown(*rng.permutation([1, min(1, rng.uniform(0.35, 2))], axis=0))
    if shown[0] > spare[0]:
        shown = shown[[1, 0, 3, 2]]
    place = SIDE / 2 + rng.uniform(-1, 1, 2) * np.maximum(spare - shown[:2], 6)
    return _homography(rng, (box[:2] + box[2:]) / 2, place, tall / HEIGHT, 1, sideways), shown, tall


def _homography(
    rng: np.random.Generator, centre: np.ndarray, place: np.ndarray, scale: float, freedom: float, sideways: float = 0
) -> np.ndarray:
    angle = (rng.normal(0, 0.07) if rng.random() < 0.6 else rng.uniform(-0.8, 0.8)) * freedom
    if sideways and rng.random() < sideways:
        angle = rng.normal(np.pi / 2, 0.1)
    linear = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    linear = (
        linear
        @ np.array(
            [[np.exp(rng.normal(-0.1, 0.17) * freedom), rng.normal(0, 0.13)], [rng.normal(0, 0.08) * freedom, 1]]
        )
        * scale
    )
    if rng.random() < 0.12:  # Upside down or mirrored, it is found all the same.
        linear = linear * (-1, pick(rng, [-1, -1, -1, 1]))
    to_view, from_board, middle = np.eye(3), np.eye(3), np.eye(3)
    middle[:2, :2], middle[2, :2] = linear, rng.normal(0, 0.0006, 2) * freedom
    to_view[:2, 2], from_board[:2, 2] = place, -centre
    return to_view @ middle @ from_board


def _note(target: np.ndarray, mark: Mark, to_view: np.ndarray, shown: np.ndarray) -> None:
    left, top, right, bottom = mark.box
    points = cv2.perspectiveTransform(_POINTS * (right - left, bottom - top) + (left, top), to_view)[0]
    row, (upper, lower) = points[:-2], points[-2:]
    visible = row[((row >= shown[:2] - 1) & (row <= shown[2:] + 1)).all(1)]
    if len(visible) < 2:
        return
    (x, y), (dx, dy) = (visible[0] + visible[-1]) / 2, visible[-1] - visible[0]
    angle, width = np.arctan(dy / (dx + 1e-6)), np.hypot(dx, dy) + 0.1
    if abs(angle) > _STEEPEST:
        return
    cos, sin = np.cos(angle), np.sin(angle)
    height = abs((lower - upper) @ (-sin, cos)) + 0.1
    along, across = (_X - x) * cos + (_Y - y) * sin, (_Y - y) * cos - (_X - x) * sin
    nearness = np.exp(-((along / max(5, width / 4)) ** 2) - (across / max(4, height / 3.5)) ** 2)
    nearness /= max(nearness.max(), 1e-3)
    nearest = nearness > np.maximum(target[..., 0], 0.02)
    if height < _LEAST_HEIGHT or len(visible) < 5:
        target[nearest, 1] = 0
        return
    fields = nearness, 1, (x - _X) / CELL, (y - _Y) / CELL, np.log(width / CELL), np.log(height / CELL), angle
    for place, field in enumerate(fields):
        np.copyto(target[..., place], field, where=nearest)
