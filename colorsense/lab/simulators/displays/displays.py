"""A device with a lit or liquid-crystal display."""

from typing import NamedTuple

import cv2
import numpy as np

from colorsense.lab.simulators.displays import texts
from colorsense.lab.simulators.displays.board import HEIGHT, Board, Line, Mark, any_colour, standing_out
from colorsense.lab.simulators.displays.icons import icon, screw
from colorsense.lab.simulators.displays.lettering import TypeFace
from colorsense.lab.simulators.displays.segments import SegmentFace
from colorsense.lab.simulators.things.canvas import clouds, pick

_GLASS = np.array(
    [(150, 160, 145), (170, 175, 170), (110, 200, 70), (190, 210, 60), (90, 160, 240), (240, 160, 50), (70, 70, 255)]
)
_LAMPS = np.array(
    [(255, 25, 20), (255, 40, 40), (60, 255, 60), (70, 150, 255), (255, 170, 20), (245, 250, 255), (230, 240, 250)]
)


class _Row(NamedTuple):
    """One number, code or word. `label` comes after it: the word for its `unit`, or another word or number."""

    line: Line
    text: str = ""
    kind: str = "word"
    unit: str = ""
    label: "_Row | None" = None

    @property
    def height(self) -> float:
        return self.line.bottom - self.line.top


class _Screen:
    """How lit and unlit segments look."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.is_lit = rng.random() < 0.45
        if self.is_lit:
            self.ink = self._glow = _LAMPS[rng.integers(len(_LAMPS))] * rng.uniform(0.65, 1)
            self.ground = rng.uniform(0, 60) * rng.random() + self.ink * 0.4 * rng.random() ** 3
            if rng.random() < 0.1:
                self.ground, self.ink = np.array([20, 50, 200]) * rng.uniform(0.5, 1.2), _LAMPS[-1]
            self._bloom = rng.uniform(0.2, 1.8) * (rng.random() < 0.6)
            # The sensor clips, and the middle of each bar turns yellow or white.
            heat = rng.random() * (rng.random() < (0.75 if self._bloom > 0.7 else 0.15))
            self._core = np.minimum(self.ink + heat * np.array([255, 300, rng.uniform(0, 300)]), 255)
            # A coloured lamp's unlit bars can be pale plastic, and lighter than the lit ones.
            is_pale = np.ptp(self.ink) > 150 and rng.random() < 0.25
            self._unlit = np.full(3, rng.uniform(60, 230)) if is_pale else self._glow
            self._ghost = (
                rng.uniform(0.2, 0.9) if is_pale else rng.uniform(0.05, 0.38 + 0.3 * heat) * (rng.random() < 0.6)
            )
        else:
            self.ground = _GLASS[rng.choice(7, p=(0.35, 0.25, 0.11, 0.09, 0.08, 0.07, 0.05))] * rng.uniform(0.5, 1.25)
            self.ground = np.clip(self.ground + rng.normal(0, 8, 3), 0, 255)
            self.ink = self._unlit = self.ground * rng.uniform(0.05, 0.65) + rng.uniform(0, 10, 3)
            self._ghost = rng.uniform(0.03, 0.22) * (rng.random() < 0.4)
        self._unevenness, self._rim = rng.uniform(0, 0.3) * (rng.random() < 0.5), int(rng.choice([1, 1, 3]))
        self._spread = rng.uniform(1.5, 6)
        self._shadow, self._offset = rng.uniform(0, 0.4) * (rng.random() < 0.5), rng.normal(0, 2, 2)

    def show(self, rng: np.random.Generator, board: Board, row: _Row, x: float, y: float) -> None:
        """The left of the row's line goes at `x`, with any unlit digits."""
        line = row.line
        if line.ghost is not None and self._ghost:
            board.paint(line.ghost, x, y - line.top, self._unlit, self._ghost)
        if self.is_lit and self._bloom:
            glow = cv2.GaussianBlur(np.pad(line.ink, 10), (0, 0), self._spread)
            board.paint(glow, x - 10, y - line.top - 10, self._glow, self._bloom)
        elif not self.is_lit and self._shadow:
            dx, dy = self._offset
            board.paint(cv2.blur(line.ink, (3, 3)), x + dx, y - line.top + dy, self.ink, self._shadow)
        uneven = cv2.resize(clouds(rng, int(rng.integers(3, 12)), 64), line.ink.shape[::-1]) * self._unevenness
        line = line._replace(ink=(line.ink * np.clip(1 + uneven, 0.55, 1)).astype(np.uint8))
        start = cv2.boundingRect((line.ink > 30).view(np.uint8))[0]
        board.write(line, int(x) + start, y, self.ink, row.text, row.kind, row.unit)
        if self.is_lit:
            board.paint(cv2.erode(line.ink, np.ones((self._rim,) * 2, np.uint8)), x, y - line.top, self._core)


def display(rng: np.random.Generator) -> Board:
    screen, labels = _Screen(rng), TypeFace(rng)
    rows, side_row = _rows(rng, labels)
    inset, between = rng.uniform(0.08, 0.7, 2) * HEIGHT, rng.uniform(0.35, 0.85) ** 2 * HEIGHT
    label_on_case = rng.random() < 0.2 and not any(row.label and row.label.text for row in rows)
    beside = max(row.label.line.ink.shape[1] + 0.5 * HEIGHT if row.label else 0 for row in rows)
    if any(row.kind == "word" for row in rows):
        between = rng.uniform(0.05, 0.25) * HEIGHT
    side_gap = rng.uniform(0.25, 0.9) ** 2 * HEIGHT
    before = rng.uniform(0.5, 1.1) * HEIGHT * (rng.random() < 0.3)  # room for icons
    widths = [row.line.ink.shape[1] for row in rows]
    widths[-1] += side_row.line.ink.shape[1] + int(side_gap) if side_row else 0
    width = before + max(widths) + 2 * inset[0] + (0 if label_on_case else beside)
    height = sum(row.height + between for row in rows) - between + 2 * inset[1]
    left, top = max(rng.uniform(1.4, 2.4) * HEIGHT, label_on_case * beside + 20), rng.uniform(0.7, 1.8) * HEIGHT
    keys = rng.uniform(1, 2) * HEIGHT * (rng.random() < 0.3)  # room for buttons
    body = screen.ground if rng.random() < (0.4 if screen.is_lit else 0.05) else any_colour(rng)
    board = Board.of(rng, width + 2 * left, height + 2 * top + keys, body, rng.uniform(0, 0.06))
    print_colour = standing_out(rng, body)
    _dress(rng, board, labels, print_colour, top, keys)

    window = np.array([left, top, left + width, top + height])
    for rim in sorted(rng.uniform(1, 12, rng.integers(0, 3)), reverse=True):
        board.rectangle(tuple(window + rim * np.array([-1, -1, 1, 1])), any_colour(rng) * rng.random())
    board.rectangle(tuple(window), screen.ground)
    if rng.random() < 0.4:  # the bezel's shadow
        shade = cv2.blur(
            np.pad(np.full((int(rng.uniform(3, 16)), int(width)), 255, np.uint8), ((0, 6), (0, 0))), (5, 5)
        )
        board.paint(shade, left, top, 0, rng.uniform(0.1, 0.6))

    y = top + inset[1]
    right = left + width - inset[0] - (0 if label_on_case else beside)
    for row, wide in zip(rows, widths, strict=True):
        tall, is_loose = row.height, row.kind == "word" or rng.random() < 0.15
        end = right - (max(widths) - wide) * rng.random() * is_loose
        screen.show(rng, board, row, end - row.line.ink.shape[1], y)
        if label := row.label:
            label_y = y + (tall - label.height) * (0 if row.unit == "°" else pick(rng, [0, 1, 1, rng.random()]))
            gap = HEIGHT * (rng.uniform(0.25, 0.5) if label.text else 0.5 * rng.random() ** 2) - 3
            if label_on_case:
                board.write(label.line, left + width + 13, label_y, print_colour, "", "word", label.unit)
            else:
                screen.show(rng, board, label, end + gap, label_y)
        if side_row and row is rows[-1]:
            screen.show(rng, board, side_row, end - wide, y + (tall - side_row.height) * rng.uniform(0.6, 1))
        if before and rng.random() < 0.7:
            ink = icon(rng, min(tall, before * rng.uniform(0.5, 0.9)))
            screen.show(rng, board, _Row(Line(ink, 0, len(ink))), left + 4, y + (tall - len(ink)) * rng.random())
        if min(between, inset[1]) > 0.3 * HEIGHT and rng.random() < 0.6:
            size = HEIGHT * rng.uniform(0.14, 0.24)
            above = y - size - 3 if rng.random() < 0.5 else y + tall + 3
            screen.show(rng, board, _Row(labels.line(texts.word(rng), size)), left + width * rng.uniform(0, 0.6), above)
        elif rng.random() < 0.15:
            board.rectangle((left, y + tall + between / 2, left + width, y + tall + between / 2), screen.ink, 2)
        y += tall + between
    for _ in range(rng.integers(0, 12) * (rng.random() < 0.3)):  # dust
        x, y = rng.uniform(window[:2], window[2:])
        board.paint(np.full(rng.integers(1, 3, 2), 255, np.uint8), x, y, rng.choice([0, 220]), rng.uniform(0.2, 0.9))
    if rng.random() < 0.12:  # scratches, or the seams between a display's digits
        for x in np.arange(left + rng.uniform(0, 30), left + width, rng.uniform(25, 90)):
            board.paint(np.full((int(height), 1), 255, np.uint8), x, top, rng.choice([0, 200]), rng.uniform(0.1, 0.5))
    if rng.random() < 0.08:  # print on the glass
        x, y = rng.uniform(window[:2], window[2:])
        board.paint(
            labels.line(texts.word(rng), rng.uniform(5, 10)).ink, x, y, rng.uniform(0, 255), rng.uniform(0.2, 0.6)
        )
    return board


def cramped_display(rng: np.random.Generator) -> Board:
    """With a bezel and its shadow close against one end of a number. A 1 there looks much like the bezel's edge."""
    end, needs_one = (-1 if rng.random() < 0.7 else 0), rng.random() < 0.5
    while True:
        board = display(rng)
        marks = [mark for mark in board.marks if mark.kind == "segments" and (mark.text[end] == "1" or not needs_one)]
        if marks:
            break
    (left, top, right, bottom), (height, width) = marks[0].box, board.pixels.shape[:2]
    down, across = np.mgrid[:height, :width]
    across = across + (down - (top + bottom) / 2) * rng.normal(0, 0.04)
    gap = rng.uniform(-0.03, 0.08) if rng.random() < 0.55 else rng.uniform(0.08, 0.6)
    beyond = (across - right if end else left - across) / (bottom - top) - gap
    shadow = np.clip(1 + beyond / rng.uniform(0.05, 0.7), 0, 1) ** rng.uniform(0.3, 2)
    board.paint((shadow * 255).astype(np.uint8), 0, 0, 0, rng.uniform(0, 0.7))
    for start in 0, *np.sort(rng.uniform(0.05, 0.8, rng.integers(0, 3))):
        rim = np.clip((beyond - start) * 30, 0, 1) * 255
        board.paint(rim.astype(np.uint8), 0, 0, any_colour(rng) * rng.random() ** (1 if start else 2))

    def shows(mark: Mark) -> bool:
        return mark.box[2] <= right if end else mark.box[0] >= left

    marks = [mark._replace(unit="") if end else mark for mark in board.marks if shows(mark)]
    return Board(board.pixels, marks, list(filter(shows, board.words)))


def _rows(rng: np.random.Generator, labels: TypeFace) -> tuple[list[_Row], _Row | None]:
    """The rows, and perhaps a smaller number to the left of the last one."""
    face = TypeFace(rng, dotted=rng.random() < 0.3) if rng.random() < 0.17 else SegmentFace(rng, extremes=True)
    count, has_labels = pick(rng, [1, 1, 1, 1, 1, 2, 2, 3, 3, 3]), rng.random() < 0.62
    is_pressure = count == 3 and rng.random() < 0.5
    rows = []
    for place in range(count):
        is_small = place == 2 if is_pressure else count > 1 and rng.random() < 0.35
        text = str(rng.integers(90, 190) if place == 0 else rng.integers(40, 120)) if is_pressure else ""
        row = _row(rng, face, text, HEIGHT * (rng.uniform(0.42, 1) if is_small else 1))
        if has_labels and row.text[0] in "-0123456789" and rng.random() < 0.85:
            name, unit = texts.label(rng)
            in_segments = isinstance(face, SegmentFace) and name in ("°C", "°F", "°c", "°") and rng.random() < 0.3
            size = row.height * rng.uniform(0.15, 0.9 if name[0] in "°%" else 0.65 if len(name) < 3 else 0.4)
            label = (face if in_segments else labels).line(name, max(size, 7.5)).trimmed()
            row = row._replace(unit=unit, label=_Row(label, unit=unit))
        elif set(row.text) & set(".:") and rng.random() < 0.1:  # Without a point, the small digits would be cents.
            row = row._replace(label=_row(rng, face, texts.digits(rng, 2), row.height * rng.uniform(0.35, 0.55)))
        rows.append(row)
    first = rows[0]
    if count == 1 and first.label and first.label.height < 0.36 * HEIGHT and first.unit != "°" and rng.random() < 0.45:
        rows = [first._replace(label=None), first.label]  # The label stands below or above the number.
        return rows[:: pick(rng, [1, 1, -1])], None
    if len(rows[-1].text) < 5 and rng.random() < (0.35 if count > 1 else 0.06):
        text = texts.time(rng)[:5].rstrip(":") if rng.random() < 0.5 else ""
        return rows, _row(rng, face, text, rows[-1].height * rng.uniform(0.4, 0.7))
    return rows, None


def _row(rng: np.random.Generator, face: TypeFace | SegmentFace, text: str, height: float) -> _Row:
    text = text or (texts.code(rng) if rng.random() < 0.08 else texts.reading(rng))
    if isinstance(face, TypeFace):
        text = f"{rng.integers(85, 190)}/{rng.integers(45, 120)}" if rng.random() < 0.08 else text
        return _Row(face.line(text, height).trimmed(), text, "screen")
    shown, kind = text, "segments"
    if text[0] == "-" and rng.random() < 0.5:  # The minus has a place of its own, at the far left.
        shown = "- " + text[1:]
    elif text[:3].isdigit() and rng.random() < 0.045:
        place = pick(rng, [place for place in range(1, len(text) - 1) if text[place].isdigit()] or [1])
        shown, kind = f"{text[:place]} {text[place + 1 :] or text[0]}", "broken"
    unlit = " " * int(rng.integers(1, 3)) * (len(text) < 6 and rng.random() < 0.3)
    decimals = rng.uniform(0.5, 0.85) if rng.random() < 0.17 else 1
    return _Row(face.line(unlit + shown, height, decimals, raised=rng.random() < 0.15), text, kind)


def _dress(rng: np.random.Generator, board: Board, face: TypeFace, ink: np.ndarray, top: float, keys: float) -> None:
    """Labels, model numbers, screws and buttons around the window."""
    height, width = board.pixels.shape[:2]
    for y in (rng.uniform(0.05, 0.35) * top, height - keys - top + 14):
        x, size = rng.uniform(0, width / 2), min(HEIGHT * rng.uniform(0.18, 0.55), top - 22)
        while rng.random() < 0.7 and x < width:
            text, kind = (texts.printed_number(rng), "type") if rng.random() < 0.15 else (texts.word(rng), "word")
            x = board.write(face.line(text, size), x, y, ink, text, kind) + size * rng.uniform(1.3, 3)
    if rng.random() < 0.4:
        name = texts.word(rng)
        line = face.line(name, min(HEIGHT * rng.uniform(0.2, 0.5), HEIGHT / len(name)))
        board.write(line, 2, rng.uniform(top, height - keys - top - 10), ink, name, "word")
    elif rng.random() < 0.3:
        board.paint(screw(rng, rng.uniform(8, 22)), rng.uniform(15, 30), top + rng.uniform(0.3, 0.8) * HEIGHT, ink)
    if keys:
        size, colour = keys * rng.uniform(0.6, 0.9), any_colour(rng)
        for x in np.arange(rng.uniform(5, 60), width - size, size * rng.uniform(1.2, 2.5)):
            y = height - keys
            cv2.ellipse(board.pixels, ((x + size / 2, y + size / 2), (size, size), 0), colour.tolist(), -1)
            board.paint(icon(rng, size / 2), x + size / 4, y + size / 4, standing_out(rng, colour))
            board.note("", (x + size / 4, y + size / 4, x + size * 0.75, y + size * 0.75), "word")
