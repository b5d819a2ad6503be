"""Boxes that miss a number in the ways that the finder's do."""

import numpy as np

from colorsense.lab.simulators.displays.board import Mark
from colorsense.lab.simulators.things.canvas import pick
from colorsense.numbers.windows import Box


def box_of(mark: Mark) -> Box:
    left, top, right, bottom = mark.box
    return Box((left + right) / 2, (top + bottom) / 2, max(1, right - left), bottom - top)


def jittered(rng: np.random.Generator, box: Box, error: float | None = None) -> Box:
    error = error or (1 if rng.random() < 0.7 else 3)
    left, right = rng.normal(0, (0.07 * box.height + 0.015 * box.width) * error, 2)
    height, width = box.height * np.exp(rng.normal(0, 0.065 * error)), max(2, box.width + right - left)
    tilt = rng.normal(0, 0.05 * error) * min(1, 2 * box.height / box.width)
    return Box(box.x + (left + right) / 2, box.y + rng.normal(0, 0.04 * error) * box.height, width, height, tilt)


def short_of_an_end(rng: np.random.Generator, box: Box, text: str) -> Box:
    """An end 1 or a minus stands apart, so the finder can leave it out. The reader must then widen the box."""
    side = 1 if text[-1] == "1" else -1 if text[0] in "1-" else 0
    missed = min(rng.uniform(0.2, 1.2 if text[0] == "-" and side < 0 else 0.7) * box.height, box.width / 2) * abs(side)
    return box._replace(x=box.x - side * missed / 2, width=box.width - missed)


def with_its_neighbour(rng: np.random.Generator, box: Box, others: list[Box]) -> Box:
    """The finder can take in a word or a smaller number beside a number. The reader must then narrow the box."""
    level = [each for each in others if abs(each.y - box.y) < box.height / 2]
    near = [each for each in level if abs(each.x - box.x) < (each.width + box.width) / 2 + box.height]
    if not near:
        return box
    word = pick(rng, near)
    extra = min(word.width, 3 * box.height) * rng.uniform(0.5, 1.2)
    return box._replace(x=box.x + np.copysign(extra / 2, word.x - box.x), width=box.width + extra)


def astray(rng: np.random.Generator, box: Box) -> Box:
    """A piece of one digit, or the number from its side."""
    if rng.random() < 0.4 and box.width > box.height:
        return Box(*box.point(rng.uniform(-0.3, 0.3), 0), box.height, box.height * 0.7, rng.choice([-1.57, 1.57]))
    tall = box.height * rng.uniform(0.15, 0.42)
    return Box(*box.point(*rng.uniform(-0.5, 0.5, 2)), tall * rng.uniform(0.3, 3), tall, rng.normal(0, 0.15))
