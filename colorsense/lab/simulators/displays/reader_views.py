"""Windows around a number, as the finder and the reader's own corrections would place them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import cv2
import numpy as np

from colorsense.lab.simulators.displays.aiming import astray, box_of, jittered, short_of_an_end, with_its_neighbour
from colorsense.lab.simulators.displays.board import HEIGHT, Mark
from colorsense.lab.simulators.displays.covers import cover
from colorsense.lab.simulators.displays.stock import Stock, Stored
from colorsense.lab.simulators.displays.texts import CODE_LETTERS, LONGEST, UNITS
from colorsense.lab.simulators.displays.wear import worn
from colorsense.lab.simulators.displays.windows import UNIT_WINDOWS, WHOLE
from colorsense.lab.simulators.repeatable import plain_opencv
from colorsense.lab.simulators.things.canvas import pick
from colorsense.numbers.windows import Box, cut_out

SIZE = 160, 32
SIGNS = ("", *"0123456789.,:-/ ", *CODE_LETTERS)  # the first is CTC's blank
KINDS = ("number", "no-number", "cut-off", "covered", "glare", "unlit")
WAYS = ("upright", "upside-down", "mirrored")
UNKNOWN = -1

_TO_VIEW = np.array([[SIZE[0], 0, -0.5], [0, SIZE[1], -0.5], [0, 0, 1]])
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
# "flipped" is both upside down and mirrored, and counts as mirrored.
_CORNER_ORDERS = {
    "upright": [0, 1, 2, 3],
    "upside-down": [2, 3, 0, 1],
    "mirrored": [1, 0, 3, 2],
    "flipped": [3, 2, 1, 0],
}
# What each digit looks like when turned, and those that look like no digit.
_LOOKS = {
    "upside-down": str.maketrans("69", "96", "347.-"),
    "mirrored": str.maketrans("25", "52", "34679.-"),
    "flipped": str.maketrans("25", "52", "4679."),
}
_IS_DISPLAY = {"segments": 1, "broken": 1, "drums": 1, "screen": UNKNOWN, "type": 0, "pen": 0}
_NO_BOX = (0, 0, 0, 0, 0)
_VIEWS_OF_A_BOARD = 3  # in one batch, since decoding a board takes longer than drawing a view of it
_CLEAR_UNIT = 5  # pixels of a view. The reader is not marked on a lower unit, or it would learn to guess.

View = tuple[np.ndarray, dict[str, Any]]
Decoded = Callable[[int], np.ndarray]  # a board's pixels, shrunk by a factor


class ReaderViews:
    """Each target has its `kind`; its `text` if it is `legible`; and its `box`, which is 0 if there is none.

    Its `kind`, its `way`, its `unit` and whether it is on a `display` may each be UNKNOWN.
    `finishing` adds the hardest views: false boxes like the finder's, and fingers that stand further off.
    """

    def __init__(self, stock: Stock, finishing: bool = False) -> None:
        self._stock, self._finishing = stock, finishing

    @plain_opencv()
    def draw(self, rng: np.random.Generator, size: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        drawn: list[View] = []
        while len(drawn) < size:
            # Some boards are chosen for their units, or a rare unit would hardly be seen.
            choices = [self._stock.board(rng) for _ in range(6 if rng.random() < 0.22 else 1)]
            board = max(choices, key=lambda each: any(mark.unit for mark in each.marks))
            decoded = cache(board.pixels)
            drawn += [self._view(rng, board, decoded) for _ in range(_VIEWS_OF_A_BOARD if board.marks else 1)]
        views, targets = zip(*drawn[:size], strict=True)
        return np.stack(views), {key: np.array([each[key] for each in targets], np.float32) for key in targets[0]}

    def _view(self, rng: np.random.Generator, board: Stored, decoded: Decoded) -> View:
        if self._finishing and rng.random() < 0.1:
            return self._false_box(rng, board, decoded), _target("no-number")
        chance = rng.random()
        words = [word for word in board.words if word.box[3] - word.box[1] > HEIGHT / 4]
        if words and (chance < 0.07 or not board.marks):
            word = jittered(rng, box_of(_tall_one(rng, words)))
            turned = word._replace(angle=word.angle + np.pi * (rng.random() < 0.25))
            return self._seen(rng, decoded(1), turned), _target("no-number")
        if chance > 0.955 or not board.marks:
            return self._decoy(rng, board, decoded), _target("no-number")
        mark = _tall_one(rng, board.marks)
        if chance > 0.935:
            return self._seen(rng, decoded(1), astray(rng, box_of(mark))), _target("no-number")
        if chance > (0.62 if mark.unit else 0.895):
            return self._unit(rng, board, decoded(1), mark)
        return self._number(rng, board, decoded, mark)

    def _unit(self, rng: np.random.Generator, board: Stored, pixels: np.ndarray, mark: Mark) -> View:
        """A closer look for a unit, mostly at the place where it stands."""
        aimed, label = jittered(rng, box_of(mark), 0.7), _label(board, mark)
        windows = [aimed.window(shape._asdict()) for shape in UNIT_WINDOWS.values()]
        windows = [each._replace(width=each.width * rng.uniform(0.85, 1.3)) for each in windows]
        chances = np.array([1 + 12 * (label is not None and each.holds(label)) for each in windows])
        window = windows[rng.choice(len(windows), p=chances / chances.sum())]
        corners = window.corners()
        corners[:, 0] += np.array([1, 1, -1, -1]) * rng.normal(0, 0.07) * window.height
        to_window = cv2.getPerspectiveTransform(corners.astype(np.float32), _CORNERS)
        view = cv2.warpPerspective(pixels, _TO_VIEW @ to_window, SIZE, borderMode=cv2.BORDER_REPLICATE)
        target = _target("number") | {"kind": UNKNOWN, "unit": _unit_shown(mark, label, to_window)}
        return worn(rng, view, self._stock.rooms, min(1, rng.uniform(0.55, 1.8))), target

    def _false_box(self, rng: np.random.Generator, board: Stored, decoded: Decoded) -> np.ndarray:
        """Around several rows or buttons at once, across them, or in a room."""
        writing, chance = [box_of(each) for each in (*board.marks, *board.words)], rng.random()
        if chance < 0.4 or not writing:
            return self._decoy(rng, board, decoded)
        near = pick(rng, writing)
        x, y = near.point(*rng.normal(0, 0.3, 2))
        if chance < 0.68:
            tall = max(each.height for each in writing) * rng.uniform(2, 4)
            box = Box(x, y, tall * rng.uniform(0.6, 3), tall, rng.normal(0, 0.15) + np.pi * (rng.random() < 0.2))
        else:
            tall = max(near.height, min(near.width, 4 * near.height)) * rng.uniform(0.6, 1.5)
            box = Box(x, y, tall * rng.uniform(0.4, 3), tall, rng.normal(pick(rng, [-1.57, 1.57]), 0.2))
        return self._seen(rng, decoded(1), box)

    def _decoy(self, rng: np.random.Generator, board: Stored, decoded: Decoded) -> np.ndarray:
        """A whole device, or a room's busiest corner at any size."""
        if rng.random() < 0.2 and board.marks:
            box = box_of(_tall_one(rng, board.marks))
            tall = box.height * rng.uniform(3, 7)
            return self._seen(rng, decoded(1), box._replace(width=tall * rng.uniform(0.6, 2), height=tall))
        room, tall = pick(rng, self._stock.rooms), np.exp(rng.uniform(np.log(6), np.log(170)))
        grey = cv2.cvtColor(room, cv2.COLOR_RGB2GRAY).astype(np.float32)
        busy = np.abs(cv2.blur(grey, (int(tall / 4),) * 2) - cv2.blur(grey, (int(tall),) * 2))
        x, y = max(rng.integers(len(room), size=(25, 2)).tolist(), key=lambda spot: busy[spot[1], spot[0]])
        return self._seen(rng, room, Box(x, y, tall * rng.uniform(0.3, 3), tall, rng.normal(0, 0.3)))

    def _seen(self, rng: np.random.Generator, pixels: np.ndarray, box: Box) -> np.ndarray:
        view = cut_out(pixels, box.window(_any_window(rng)), SIZE)
        return worn(rng, view, self._stock.rooms, min(1, rng.uniform(0.4, 1.6)))

    def _number(self, rng: np.random.Generator, board: Stored, decoded: Decoded, mark: Mark) -> View:
        frame, is_cut = _frame(rng, board, mark)
        box = box_of(mark._replace(box=tuple(np.clip(mark.box, np.tile(frame[:2], 2), np.tile(frame[2:], 2)))))
        shrink = 2 if box.height > 36 and rng.random() < 0.6 else 1
        pixels = decoded(shrink)
        kind = "cut-off" if is_cut else "unlit" if mark.kind == "broken" else "number"
        is_touched = kind == "number" and mark.kind != "pen" and rng.random() < (0.06 if _is_door(mark) else 0.14)
        if is_touched:
            pixels = pixels.copy()
            kind, box = _covered(rng, pixels, box, shrink, frame, 0.6 if self._finishing else 0.3)
        way = _way(rng, mark)
        to_window = _to_window(rng, board, mark, box, way, mark.kind == "segments" or self._finishing)

        left, top, right, bottom = (frame / shrink).round().astype(int)
        to_board = np.array([[shrink, 0, shrink * (left + 0.5)], [0, shrink, shrink * (top + 0.5)], [0, 0, 1]])
        to_view = _TO_VIEW @ to_window @ to_board
        view = cv2.warpPerspective(pixels[top:bottom, left:right], to_view, SIZE, borderMode=cv2.BORDER_REPLICATE)
        if mark.kind == "pen" and rng.random() < 0.25:
            view = cv2.addWeighted(view, 0.3, cv2.erode(view, np.ones((2, 2), np.uint8)), 0.7, 0)
        if mark.kind == "type" and not is_touched:
            view = (view if rng.random() < 0.6 else 255 - view)[..., rng.permutation(3)]
        sharpness = min(1, rng.uniform(0.3, 1.1) if _is_door(mark) else rng.uniform(0.45, 1.7))

        sides = np.array([[box.point(*side) for side in ((-0.5, 0), (0.5, 0), (0, -0.5), (0, 0.5))]])
        start, end, upper, lower = cv2.perspectiveTransform(sides, to_window)[0] - 0.5
        ends, slope = np.sort([start[0], end[0]]), (end[1] - start[1]) / (end[0] - start[0])
        target = _target(kind, (*np.clip(ends, -0.5, 0.5), (start[1] + end[1]) / 2, abs(lower[1] - upper[1]), slope))
        target |= {"way": WAYS.index("mirrored" if way == "flipped" else way), "display": _IS_DISPLAY[mark.kind]}
        is_inside = np.abs(ends).max() < 0.5 and max(abs(upper[1]), abs(lower[1])) < 0.53
        if kind == "number" and way == "upright" and is_inside:
            target["text"][: len(mark.text)] = [SIGNS.index(sign) for sign in mark.text]
            label = _label(board, mark)
            is_framed = label is not None and ((label.corners() >= frame[:2]) & (label.corners() <= frame[2:])).all()
            unit = _unit_shown(mark, label if is_framed else None, to_window)
            target |= {"legible": True, "unit": UNKNOWN if is_touched else unit}
        return worn(rng, view, self._stock.rooms, sharpness), target


def _target(kind: str, box: tuple[float, ...] = _NO_BOX) -> dict[str, Any]:
    """`box` is left, right, middle, height and slope, in shares of the window from its centre."""
    text = [1] + [0] * (LONGEST - 1)  # CTC refuses an empty text, even one that is not marked
    unknown = dict.fromkeys(("way", "unit", "display"), UNKNOWN)
    return {"kind": KINDS.index(kind), "box": box, "text": text, "legible": False, **unknown}


def _is_door(mark: Mark) -> bool:
    return mark.kind == "type" and mark.text.isdigit() and len(mark.text) < 6 and not mark.unit


def _any_window(rng: np.random.Generator) -> dict[str, float]:
    return WHOLE.wider(rng.uniform(0, 2.2) if rng.random() < 0.35 else 0)._asdict()


def _label(board: Stored, mark: Mark) -> Box | None:
    """The box of the word that gives this number's unit."""
    number, labels = box_of(mark), [box_of(word) for word in board.words if mark.unit and word.unit == mark.unit]
    return min(labels, key=lambda label: np.abs(number.offset(label)) @ (1, 4), default=None)


def _unit_shown(mark: Mark, label: Box | None, to_window: np.ndarray) -> int:
    """A label that the window cuts stands for no unit, since the g of kg is not a gram."""
    if label is None:
        return UNITS.index("")
    corners = cv2.perspectiveTransform(label.corners()[None], to_window)[0]
    size = np.ptp(corners, 0)
    across, down = np.ptp(np.clip(corners, 0, 1), 0) / size
    if across < 0.9 or down < 0.5:
        return UNITS.index("")
    return UNITS.index(mark.unit) if down > 0.72 and size[1] * SIZE[1] >= _CLEAR_UNIT else UNKNOWN


def _to_window(
    rng: np.random.Generator, board: Stored, mark: Mark, box: Box, way: str, may_miss_an_end: bool
) -> np.ndarray:
    """The map from the board to shares of a window that is aimed at this box, as well as the finder aims."""
    aimed, is_door = jittered(rng, box), _is_door(mark)
    if may_miss_an_end and len(mark.text) > 1 and rng.random() < 0.2:
        aimed = short_of_an_end(rng, aimed, mark.text)
    elif rng.random() < 0.25:
        smaller = [each for each in board.marks if box_of(each).height < 0.75 * box.height]
        aimed = with_its_neighbour(rng, aimed, [box_of(each) for each in (*board.words, *smaller)])
    # Seen from one side, a number is narrower and leans. Doors are seen so most.
    squeeze = min(rng.uniform(0.9, 1.15), rng.uniform(*((0.5, 1.3) if is_door else (0.65, 2))))
    window = aimed._replace(width=aimed.width * squeeze).window(_any_window(rng))
    corners = window._replace(width=window.width / squeeze).corners()
    lean = rng.normal(0, 0.2 if rng.random() < (0.35 if is_door else 0.2) else 0.08)
    corners[:, 0] += np.array([1, 1, -1, -1]) * lean * box.height / squeeze
    corners[:, 1] += np.array([1, -1, 1, -1]) * rng.normal(0, 0.05) * box.height
    return cv2.getPerspectiveTransform(np.array(corners[_CORNER_ORDERS[way]], np.float32), _CORNERS)


def _covered(
    rng: np.random.Generator, pixels: np.ndarray, box: Box, shrink: int, frame: np.ndarray, reach: float
) -> tuple[str, Box]:
    """Paints a finger or glare near one end. Returns the kind of view that results, and the box of what still shows.

    Within `reach` digit heights of the end, it may hide a digit.
    """
    is_glare, side = rng.random() < 0.4, pick(rng, [-1, 1])
    is_harmless = rng.random() < 0.2
    gap = (
        rng.uniform(0.75, 1.3) + (reach - 0.3)
        if is_harmless
        else rng.uniform(-min(0.9, 0.5 * box.width / box.height), reach)
    )
    room = frame[2] - box.x if side > 0 else box.x - frame[0]
    if room < box.width / 2 + (gap + 0.3) * box.height:
        return "number", box
    cover(rng, pixels, Box(*np.divide(box[:4], shrink)), side, gap, is_glare)
    hidden = max(0, -gap) * box.height
    shown = box._replace(x=box.x - side * hidden / 2, width=box.width - hidden)
    return "number" if is_harmless else "glare" if is_glare else "covered", shown


def _tall_one(rng: np.random.Generator, marks: list[Mark]) -> Mark:
    chances = np.array([mark.box[3] - mark.box[1] for mark in marks]) ** 2.0
    return marks[rng.choice(len(marks), p=chances / chances.sum())]


def _frame(rng: np.random.Generator, board: Stored, mark: Mark) -> tuple[np.ndarray, bool]:
    """The part of the board that the photo shows, and whether that leaves out some of the number."""
    whole, box = np.array([0, 0, *board.size], float), box_of(mark)
    frame, outwards = whole.copy(), np.array([-1, -1, 1, 1])
    if rng.random() < 0.25:
        frame = mark.box + outwards * box.height * (rng.uniform(0.02, 0.75, 4) ** 2 + 0.01)
    if is_cut := bool(rng.random() < 0.04):
        side = rng.integers(4)
        depth = (
            rng.uniform(0.14, 0.5) * box.height
            if side % 2
            else rng.uniform(0.12 * box.height, 0.15 * box.height + 0.3 * box.width)
        )
        frame[side] = mark.box[side] - outwards[side] * min(depth, 0.6 * (box.height if side % 2 else box.width))
    frame[2:] = np.maximum(frame[2:], frame[:2] + 4)
    return np.clip(frame, 0, np.tile(board.size, 2) - np.array([4, 4, 0, 0])), is_cut


def _way(rng: np.random.Generator, mark: Mark) -> str:
    """Which way up to show it. What reads the same when turned is left upright, and so are codes: E2 is 23."""
    if rng.random() > (0.16 if mark.kind in ("segments", "screen") else 0.09) or mark.text[0] in CODE_LETTERS:
        return "upright"
    way = "upside-down" if rng.random() < 0.7 else pick(rng, ["mirrored", "mirrored", "flipped"])
    is_shaped = mark.kind != "segments" and bool(set(mark.text) & set("25"))
    order = mark.text if way == "flipped" else mark.text[::-1]
    return way if is_shaped or order.translate(_LOOKS[way]) != mark.text else "upright"
