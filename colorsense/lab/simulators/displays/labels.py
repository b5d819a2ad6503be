"""Print: lines of a label or screen, shelf prices, drum counters and rows of buttons."""

import string

import cv2
import numpy as np

from colorsense.lab.simulators.displays import texts
from colorsense.lab.simulators.displays.board import HEIGHT, Board, Line, any_colour, standing_out
from colorsense.lab.simulators.displays.icons import barcode, characters, icon, square_code
from colorsense.lab.simulators.displays.lettering import TypeFace
from colorsense.lab.simulators.displays.segments import SegmentFace
from colorsense.lab.simulators.displays.signs import wall
from colorsense.lab.simulators.things.canvas import pick

# I, l and O are left out, since in many faces nobody could tell them from digits. So are units and starts of codes.
_LETTERS = [sign for sign in string.ascii_letters + "ABBDSbx" * 3 if sign not in "IlOgVEFHPC"]
_FLOOR_NAMES = ("B", "G", "L", "M", "P", "GF", "LG", "UG")


def _paper(rng: np.random.Generator) -> np.ndarray:
    return any_colour(rng) if rng.random() < 0.45 else np.full(3, rng.uniform(150, 250))


def printed(rng: np.random.Generator) -> Board:
    """Lines of a label, receipt or screen, with amounts among words."""
    face, paper = TypeFace(rng, dotted=rng.random() < 0.12), _paper(rng)
    ink, rows, pitch = standing_out(rng, paper), int(rng.integers(1, 4)), rng.uniform(1.35, 2.2) * HEIGHT
    board = Board.of(rng, 17 * HEIGHT, rows * pitch + 1.5 * HEIGHT, paper, rng.uniform(0, 0.04))
    widest = 0.0
    for row in range(rows):
        x, y, size = rng.uniform(0.5, 2) * HEIGHT, HEIGHT + row * pitch, HEIGHT * rng.uniform(0.6, 0.9)
        is_amount = rng.random() < 0.6
        for _ in range(rng.integers(1, 5)):
            if is_amount:
                x = _amount(rng, board, face, x, y, size, ink)
            else:
                text = texts.word(rng) + ":" * (rng.random() < 0.15) if rng.random() < 0.7 else "x"
                x = board.write(face.line(text, size), x, y, ink, text, "word")
            x += size * rng.uniform(0.3, 0.9)
            is_amount = not is_amount
        widest = max(widest, x)
    return Board(board.pixels[:, : int(widest + 1.5 * HEIGHT)], board.marks, board.words)


def _amount(
    rng: np.random.Generator, board: Board, face: TypeFace, x: float, y: float, size: float, ink: np.ndarray
) -> float:
    """A number or a code, with what is printed against it. Returns where it ends."""
    text, unit, after = texts.printed_number(rng), "", ""
    match rng.integers(14):
        case 0:
            text = texts.code(rng)
        case 1 | 2:
            text, sign = texts.reading(rng, "..,").lstrip("-"), pick(rng, list("$$$££€€#"))
            unit = sign.strip("#")
            x = board.write(face.line(sign, size), x, y, ink, sign, "word", unit) + size * rng.uniform(0.05, 0.3)
        case 3:
            text, after = texts.digits(rng, int(rng.integers(1, 4))), pick(rng, _LETTERS)
        case 4 | 5 | 6 | 7 | 8:
            after, unit = texts.label(rng)
            text = text if len(text) < 6 else texts.digits(rng, int(rng.integers(1, 4)))
    is_spaced = text[0] == "-" and rng.random() < 0.4
    x = board.write(face.line(text.replace("-", "- ") if is_spaced else text, size), x, y, ink, text, "type", unit)
    if not after:
        return x
    gap = rng.uniform(0.05, 0.2 if unit == "°" or (len(after) == 1 and not unit) else 0.55)
    return board.write(face.line(after, size), x + size * gap, y, ink, after, "word", unit)


def package(rng: np.random.Generator, photos: list[np.ndarray]) -> Board:
    """A date or an amount stamped among lines of small print, over a picture."""
    face, paper, height = TypeFace(rng), _paper(rng), 6 * HEIGHT
    board = Board.of(rng, 13 * HEIGHT, height, paper, rng.uniform(0, 0.1))
    picture, share = cv2.resize(pick(rng, photos), board.pixels.shape[1::-1]), rng.uniform(0, 0.5)
    board.pixels = cv2.addWeighted(board.pixels, 1 - share, picture, share, 0, dtype=cv2.CV_32F)
    ink, size, is_eastern = standing_out(rng, paper), HEIGHT * rng.uniform(0.35, 0.9), rng.random() < 0.3
    top, room = height / 2 - HEIGHT / 2, HEIGHT * rng.uniform(0.2, 1)
    for y in np.arange(rng.uniform(2, 20), height - size, size * rng.uniform(1.4, 2.2)):
        x = rng.uniform(0, 2 * HEIGHT)
        while not top - room - size < y < top + HEIGHT + room and x < 11 * HEIGHT and rng.random() < 0.85:
            line = Line(characters(rng, size), 0, size) if is_eastern else face.line(texts.word(rng), size)
            x = board.write(line, x, y, ink, "", "word") + size * rng.uniform(0.3, 0.7)
    stamp, x = TypeFace(rng, dotted=rng.random() < 0.5), rng.uniform(0.7, 2.5) * HEIGHT
    if rng.random() < 0.3:
        side = int(min(rng.uniform(1.2, 2.5) * HEIGHT, HEIGHT + 2 * room))
        x = board.write(Line(square_code(rng, side), 0, side), x / 2, (height - side) / 2, ink, "", "word") + HEIGHT / 2
    text = texts.date(rng) if rng.random() < 0.65 else texts.printed_number(rng)[:8].strip()
    x = board.write(stamp.line(text, 0.9 * HEIGHT), x, top, ink, text, "type") + rng.uniform(0.4, 1) * HEIGHT
    if rng.random() < 0.5:
        line = Line(characters(rng, HEIGHT), 0, HEIGHT) if is_eastern else stamp.line(texts.word(rng), 0.9 * HEIGHT)
        board.write(line, x, top, ink, "", "word")
    return board


def shelf_label(rng: np.random.Generator) -> Board:
    """A large price, mostly with small raised cents and no point, among small print."""
    face, small, paper = TypeFace(rng), TypeFace(rng), _paper(rng)
    ink, kind = standing_out(rng, paper), "segments" if rng.random() < 0.22 else "type"
    line, text = _price(rng, SegmentFace(rng, extremes=True) if kind == "segments" else face)
    left, top = rng.uniform(1.5, 3.5) * HEIGHT, rng.uniform(1.1, 1.9) * HEIGHT
    right, bottom = left + line.ink.shape[1] + rng.uniform(0.1, 0.8) * HEIGHT, top + rng.uniform(1.15, 1.9) * HEIGHT
    board = wall(rng, right + HEIGHT, bottom + 0.7 * HEIGHT)
    for rim, colour in ((rng.uniform(0, 12), any_colour(rng)), (0, paper)):
        board.rectangle((20 - rim, 18 - rim, right + rim, bottom + rim), colour)
    sign = pick(rng, list("$£€")) if kind == "type" and rng.random() < 0.35 else ""
    if sign:
        currency = face.line(sign, HEIGHT * rng.uniform(0.45, 1))
        board.write(currency, left - currency.ink.shape[1] - rng.uniform(1, 6), top, ink, sign, "word", sign)
    board.write(line, left, top, ink, text, kind, sign)

    size = HEIGHT * rng.uniform(0.2, 0.42)
    name = f"{texts.word(rng)} {texts.word(rng)}"
    board.write(small.line(name, size), 26, top - size - rng.uniform(4, 12), ink, name, "word")
    room = left - 34 - bool(sign) * 0.8 * HEIGHT
    if room > HEIGHT:
        board.paint(barcode(rng, room * rng.uniform(0.6, 1), HEIGHT * rng.uniform(0.2, 0.5)), 26, top, ink)
        each = f"{texts.digits(rng, 2)}.{texts.digits(rng, 2)}"
        board.write(small.line(each, min(size, room / 4.5)), 26, top + 0.65 * HEIGHT, ink, each, "type")
    if bottom - top > 1.5 * HEIGHT:
        name = texts.word(rng)
        board.write(small.line(name, size * 0.7), rng.uniform(26, right - HEIGHT), top + 50, ink, name, "word")
    return board


def _price(rng: np.random.Generator, face: TypeFace | SegmentFace) -> tuple[Line, str]:
    whole = texts.digits(rng, pick(rng, [1, 1, 2, 2, 2, 3]))
    cents = texts.digits(rng, 2) if rng.random() < 0.7 else pick(rng, ["90", "99", "50", "00", "95"])
    point = pick(rng, ["", "", "", "", "", ".", ".", ","]) if isinstance(face, TypeFace) else ""
    if point and rng.random() < 0.5:
        return face.line(whole + point + cents, HEIGHT).trimmed(), whole + point + cents
    share = rng.uniform(0.35, 0.75)
    drop = (1 - share) * HEIGHT if point and rng.random() < 0.5 else rng.normal(0, 1)
    gap = HEIGHT * rng.uniform(-0.1 if point and drop < 5 else 0.03, 0.2)
    line = face.line(whole + point, HEIGHT).followed_by(face.line(cents, share * HEIGHT), gap, drop)
    return line, whole + (point or ".") + cents


def drum_counter(rng: np.random.Generator) -> Board:
    """The wheels of a gas, water or power meter, each in a window of its own, above the maker's plate."""
    face, plate = TypeFace(rng), _paper(rng)
    text, pitch = texts.digits(rng, int(rng.integers(5, 9))), HEIGHT * rng.uniform(0.8, 1.45)
    text = ("0" * int(rng.integers(4)) + text)[: len(text)]
    left, top, red_from = 1.6 * HEIGHT, 1.3 * HEIGHT, len(text) - int(rng.integers(4))
    board = Board.of(rng, len(text) * pitch + 4.6 * HEIGHT, 4.6 * HEIGHT, plate, rng.uniform(0, 0.05))
    dark, light, red = np.full(3, rng.uniform(5, 70)), np.full(3, rng.uniform(170, 250)), np.array([190.0, 45, 40])
    is_dark, margin, bar = rng.random() < 0.65, HEIGHT * rng.uniform(0.1, 0.4), pitch * rng.uniform(0.02, 0.2)
    frame = np.array([left, top - margin, left + len(text) * pitch, top + HEIGHT + margin])
    board.rectangle(tuple(frame + rng.uniform(1, 9) * np.array([-1, -1, 1, 1])), pick(rng, [dark, plate, plate / 2]))
    ends = []
    for place, digit in enumerate(text):
        wheel, ink = (dark, light) if is_dark else (light, dark)
        if place >= red_from:
            wheel, ink = (red, light) if is_dark else (light, red)
        x = left + place * pitch
        board.rectangle((x + bar, frame[1], x + pitch - bar, frame[3]), wheel * rng.uniform(0.8, 1.1))
        line = face.line(digit, HEIGHT).trimmed()
        shape = cv2.resize(line.ink, (min(line.ink.shape[1], int(pitch - 2 * bar - 3)), len(line.ink)))
        ends += [x + (pitch - shape.shape[1]) / 2, x + (pitch + shape.shape[1]) / 2]
        board.paint(shape, ends[-2], top - line.top + rng.normal(0, 4 if place == len(text) - 1 else 1.3), ink)

    ink, unit = standing_out(rng, plate), pick(rng, ["kWh", "m³", ""])
    if red_from < len(text) and rng.random() < 0.3:
        comma = face.line(",", HEIGHT).trimmed()
        x = left + red_from * pitch - comma.ink.shape[1] / 2
        board.paint(comma.ink, x, top - comma.top + rng.uniform(0, 4), light if is_dark else dark)
        text = f"{text[:red_from]},{text[red_from:]}"
    board.note(text, (ends[0], top, ends[-1], top + HEIGHT), "drums", unit)
    name, size = unit or texts.word(rng), HEIGHT * rng.uniform(0.4, 0.9)
    board.write(
        face.line(name, size), frame[2] + rng.uniform(11, 28), top + (HEIGHT - size) / 2, ink, name, "word", unit
    )
    bars = barcode(rng, HEIGHT * rng.uniform(3, 6), HEIGHT * rng.uniform(0.3, 0.6))
    board.paint(bars, left, frame[3] + 12, ink)
    serial = texts.digits(rng, int(rng.integers(4, 12)))
    board.write(face.line(serial, HEIGHT * rng.uniform(0.4, 0.8)), left, frame[3] + 17 + len(bars), ink, serial, "type")
    return board


def buttons(rng: np.random.Generator) -> Board:
    """A lift's panel or a keypad."""
    face, panel, key = TypeFace(rng), any_colour(rng), any_colour(rng)
    rim, line_width = any_colour(rng), int(rng.integers(1, 12))
    size, has_key = HEIGHT * rng.uniform(1.45, 2.8), rng.random() < 0.85
    if rng.random() < 0.5:  # brushed steel
        panel, key, rim = (np.full(3, level) + rng.normal(0, 6, 3) for level in rng.uniform(20, 235, 3))
    key = key if has_key else panel
    ink = standing_out(rng, key)
    pitch, (columns, rows), is_round = size * rng.uniform(1.1, 1.6, 2), rng.integers(1, 4, 2), rng.random() < 0.55
    board = Board.of(rng, columns * pitch[0] + 2 * HEIGHT, rows * pitch[1] + HEIGHT, panel, rng.uniform(0, 0.1))
    for place in np.ndindex(columns, rows):
        x, y = (np.array(place) + 0.5) * pitch + (HEIGHT, HEIGHT / 2)
        rings = [(key, -1, size / 2), (rim / 2, 3, size / 2 + line_width / 2), (rim, line_width, size / 2)]
        for colour, width, radius in rings * has_key:
            if is_round:
                cv2.circle(board.pixels, (int(x), int(y)), int(radius), colour.tolist(), width)
            else:
                board.rectangle((x - radius, y - radius, x + radius, y + radius), colour, width)
        if rng.random() < 0.25:
            board.paint(icon(rng, HEIGHT), x - HEIGHT / 2, y - HEIGHT / 2, ink)
            board.note("", (x - HEIGHT / 2, y - HEIGHT / 2, x + HEIGHT / 2, y + HEIGHT / 2), "word")
            continue
        text = str(rng.integers(-2, 10) if rng.random() < 0.65 else rng.integers(10, 30))
        text, kind = (pick(rng, _FLOOR_NAMES), "word") if rng.random() < 0.12 else (text, "type")
        line = face.line(text, HEIGHT * (1 if len(text) == 1 else 0.8)).trimmed()
        board.write(line, x - line.ink.shape[1] / 2, y - (line.bottom - line.top) / 2, ink, text, kind)
    return board
