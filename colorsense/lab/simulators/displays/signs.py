"""Door numbers and handwritten amounts."""

import cv2
import numpy as np

from colorsense.lab.simulators.displays import texts
from colorsense.lab.simulators.displays.board import HEIGHT, Board, any_colour, standing_out
from colorsense.lab.simulators.displays.icons import characters, screw
from colorsense.lab.simulators.displays.lettering import Hands, TypeFace
from colorsense.lab.simulators.things.canvas import clouds, pick

_SUFFIXES = ("A", "B", "a", "b", "bis")


def wall(rng: np.random.Generator, width: float, height: float) -> Board:
    """Plaster, brick or boards, with the edges of doors and pipes."""
    colour = any_colour(rng)
    board = Board.of(rng, width, height, colour, rng.uniform(0, 0.12))
    if rng.random() < 0.4:
        course, joint, line = rng.uniform(10, 50), colour * rng.uniform(0.5, 1.4), int(rng.integers(1, 5))
        brick = course * rng.uniform(1, 3.5) if rng.random() < 0.6 else 2 * width
        for row, y in enumerate(np.arange(-course * rng.random(), height, course)):
            for x in np.arange(-brick * (0.2 + row % 2 / 2), width, brick):
                board.rectangle((x, y, x + brick, y + course), colour * rng.uniform(0.85, 1.15))
                board.rectangle((x, y, x + brick, y + course), joint, line)
    for _ in range(rng.integers(0, 6)):
        x, y, thick = rng.uniform(0, width), rng.uniform(0, height), np.exp(rng.uniform(1, 4))
        bar = (x, -1, x + thick, height) if rng.random() < 0.65 else (-1, y, width, y + thick)
        board.rectangle(bar, colour * rng.uniform(0.3, 1.4) if rng.random() < 0.5 else any_colour(rng))
    return board


def facade(rng: np.random.Generator, side: int) -> Board:
    """A wall with panelled doors, windows and railings, whose frames pass for 0s and 1s."""
    board = wall(rng, side, side)
    for _ in range(rng.integers(1, 5)):
        counts, cell = rng.integers(1, 5, 2), np.exp(rng.uniform(2.3, 4.8)) * rng.uniform((0.3, 0.8), (1, 1.8))
        corner, paint, bar = rng.uniform(-20, side - 40, 2), any_colour(rng), cell.min() * rng.uniform(0.08, 0.3)
        board.rectangle((*(corner - bar), *(corner + counts * cell + bar)), paint)
        pane = paint * rng.uniform(0.8, 1.1) if rng.random() < 0.5 else any_colour(rng)
        edge, line = paint * rng.uniform(0.3, 1.5), int(rng.integers(1, 5))
        for place in np.ndindex(*counts):
            box = (*(corner + place * cell + bar), *(corner + np.add(place, 1) * cell - bar))
            board.rectangle(box, pane)
            board.rectangle(box, edge, line)
    return board


def door_number(rng: np.random.Generator) -> Board:
    face = TypeFace(rng, by_hand=rng.random() < 0.06, spacing=0.2 if rng.random() < 0.8 else 0.45)
    text = texts.digits(rng, int(rng.choice([1, 2, 3, 4, 5], p=(0.16, 0.45, 0.27, 0.1, 0.02))))
    text, kind = (texts.word(rng), "word") if rng.random() < 0.07 else (text, "type")
    line = face.line(text, HEIGHT, rng.uniform(-0.3, 0.2) * (len(text) < 5 and rng.random() < 0.08))
    start, _, wide, _ = cv2.boundingRect(line.ink)
    tall, x, y = line.bottom - line.top, rng.uniform(2, 3) * HEIGHT, rng.uniform(1, 1.8) * HEIGHT
    board = wall(rng, wide + 2 * x, tall + 2 * y)
    margin = rng.uniform((0.25, 0.25), (0.85, 0.8)) ** 2 * HEIGHT
    plaque = np.array([x, y, x + wide, y + tall]) + np.r_[-margin, margin]
    ground = board.pixels[int(y + tall / 2), int(x + wide / 2)].copy()
    style = rng.choice(["bare", "plaque", "oval"], p=(0.33, 0.55, 0.12))
    ground = ground if style == "bare" else any_colour(rng)
    ink = standing_out(rng, ground)
    if style == "oval":
        oval = (x + wide / 2, y + tall / 2), (wide * 1.25 + 2 * margin[0], tall * 1.25 + 2 * margin[1]), 0
        cv2.ellipse(board.pixels, oval, ground.tolist(), -1)
        cv2.ellipse(board.pixels, oval, any_colour(rng).tolist(), int(rng.integers(1, 4)))
    elif style == "plaque":
        board.rectangle(tuple(plaque + rng.normal(0, 2)), 0.5 * ground * rng.random())
        board.rectangle(tuple(plaque), ground)
        if rng.random() < 0.45:
            board.rectangle(tuple(plaque + np.r_[margin, -margin] * rng.uniform(0, 0.4)), ink, int(rng.integers(1, 4)))
    else:
        patch = cv2.blur(np.pad(np.full((int(tall) + 8, wide + 8), 255, np.uint8), 10), (15, 15))
        board.paint(patch, x - 14, y - 14, ground, rng.uniform(0.7, 1))
    if rng.random() < 0.2:
        head, away, colour = screw(rng, rng.uniform(5, 16)), rng.uniform(5, 25), ink if rng.random() < 0.5 else 128
        for left in (x - away - len(head), x + wide + away):
            board.paint(head, left, y + (tall - len(head)) / 2, colour)
    if rng.random() < 0.45:  # raised digits cast a shadow
        board.paint(
            cv2.blur(line.ink, (3, 3)),
            x - start + rng.normal(0, 2),
            y - line.top + rng.uniform(0, 4),
            0,
            rng.uniform(0.2, 0.8),
        )
    board.write(line, x, y, ink, text, kind)
    if rng.random() < 0.08:
        size = HEIGHT * rng.uniform(0.5, 1)
        suffix = characters(rng, size) if rng.random() < 0.4 else face.line(pick(rng, _SUFFIXES), size).ink
        board.paint(suffix, x + wide + rng.uniform(2, 16), y + tall - len(suffix) * 0.85, ink)
    if rng.random() < 0.2:
        name = texts.word(rng)
        board.write(
            face.line(name, HEIGHT * rng.uniform(0.2, 0.5)), x - rng.uniform(0, 40), plaque[3] + 4, ink, name, "word"
        )
    return board


def handwritten(rng: np.random.Generator, hands: Hands) -> Board:
    is_word = rng.random() < 0.08
    text = (
        texts.word(rng)
        if is_word
        else texts.reading(rng, "..,")
        if rng.random() < 0.5
        else texts.digits(rng, int(rng.integers(2, 8)))
    )
    by_font = is_word or rng.random() < 0.15
    line = TypeFace(rng, by_hand=True).line(text, HEIGHT) if by_font else hands.line(rng, text, HEIGHT)
    paper = np.clip(rng.uniform(160, 250) + rng.normal(0, 8, 3), 0, 255)
    x, y = rng.uniform(1, 2.2) * HEIGHT, rng.uniform(0.8, 1.6) * HEIGHT
    board = Board.of(rng, line.ink.shape[1] + 2 * x, HEIGHT + 2 * y, paper, rng.uniform(0, 0.04))
    height, width = board.pixels.shape[:2]
    if rng.random() < 0.4:  # a cheque's fine waves
        phase = np.arange(height)[:, None] + cv2.resize(clouds(rng, 6, 64), (width, height)) * rng.uniform(0, 8)
        board.pixels *= (1 + np.sin(phase * rng.uniform(0.8, 2)) * rng.uniform(0, 0.12))[..., None]
    if rng.random() < 0.4:
        for rule in np.arange(
            (y + HEIGHT * rng.uniform(0.9, 1.25)) % (gap := HEIGHT * rng.uniform(1.1, 2.5)), height, gap
        ):
            board.rectangle((0, rule, width, rule + rng.integers(2)), paper * rng.uniform(0.3, 0.85))
    ink = paper * rng.uniform(0, 0.55) * ((0.5, 0.6, 1.5) if rng.random() < 0.4 else 1)
    board.write(line, x, y, ink, text, "word" if is_word else "pen")
    return board
