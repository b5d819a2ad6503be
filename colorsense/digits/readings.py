"""From pixels to readings: the finder proposes boxes, and the reader corrects each one and reads it."""

from typing import NamedTuple

import numpy as np

from colorsense.digits.windows import READER_SIZE, Box, cut_out
from colorsense.models import load_model

_ONE_WAY_UP = "347.,"
NUMBER, NO_NUMBER, TURNED, CUT_OFF = range(4)


class Reading(NamedTuple):
    """With the probabilities that it is a number with this text, is the right way up, and is cut off."""

    text: str
    box: Box
    legible: float
    upright: float
    cut_off: float
    weight: float


def readings_in(pixels: np.ndarray) -> list[Reading]:
    finder, (height, width) = load_model("finder"), pixels.shape[:2]
    square, side = (
        Box(width / 2, height / 2, max(width, height), max(width, height)),
        finder.config["input"]["shape"][1],
    )
    found = finder(cut_out(pixels, square, (side, side)))
    limits, readings = load_model("reader").config["limits"], list[Reading]()
    for score, place in zip(found["scores"].tolist(), found["boxes"].reshape(-1, 5).tolist(), strict=True):
        box = square.part(*place)
        is_read = any(each.box.holds(box) and box.height < 1.3 * each.box.height for each in readings)
        if score >= limits["least_score"] and not is_read and (reading := _read(pixels, box, score)):
            readings.append(reading)
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: -reading.weight):
        if not any(each.box.holds(reading.box) or reading.box.holds(each.box) for each in kept):
            kept.append(reading)
    return kept


def _read(pixels: np.ndarray, box: Box, score: float) -> Reading | None:
    reader = load_model("reader")
    limits = reader.config["limits"]
    for _ in range(limits["corrections"]):
        seen = reader(cut_out(pixels, box.window(), READER_SIZE))
        before, box = box, box.window().part(*seen["box"].tolist())
        if seen["kind"][NO_NUMBER] > 0.9 or box.height < limits["smallest"] or box.width <= 0:
            return None
        if np.abs(box.corners() - before.corners()).max() < limits["settled"] * box.height:
            break
    views = [reader(cut_out(pixels, box.window().part(0, 0, *size, 0), READER_SIZE)) for size in limits["views"]]
    kind = np.mean([view["kind"] for view in views], 0).tolist()
    spellings = [view["signs"].reshape(-1, len(reader.config["labels"])) for view in views]
    guesses = [likeliest_signs(steps) for steps in spellings]
    chances = [[probability_of(guess, steps) for steps in spellings] for guess in guesses]
    best = int(np.argmax(np.sum(chances, 1)))
    text = "".join(reader.config["labels"][sign] for sign in guesses[best])
    is_number = 1 - kind[NO_NUMBER]
    legible = float(np.mean(chances[best])) * is_number * (0.5 if box.height < limits["clear"] else 1)
    is_convincing = score >= limits["convincing"][0] or legible >= limits["convincing"][1]
    if is_number < 0.5 or not is_convincing or not any(map(str.isdigit, text)):
        return None
    weight = score * box.height * box.width * (legible + 0.1)
    upright = 1 - kind[TURNED] / is_number
    if not set(text) & set(_ONE_WAY_UP) and _reads_otherwise_turned(pixels, box.window(), guesses[best]):
        upright = min(upright, 0.6)
    return Reading(text, box, legible, upright, kind[CUT_OFF], weight)


def _reads_otherwise_turned(pixels: np.ndarray, window: Box, signs: list[int]) -> bool:
    """Whether the reader would as gladly take it for another upright number, upside down or mirrored."""
    reader = load_model("reader")
    for turned in window._replace(angle=window.angle + np.pi), window._replace(width=-window.width):
        seen = reader(cut_out(pixels, turned, READER_SIZE))
        if (
            seen["kind"][NUMBER] > 0.3
            and likeliest_signs(seen["signs"].reshape(-1, len(reader.config["labels"]))) != signs
        ):
            return True
    return False


def likeliest_signs(steps: np.ndarray) -> list[int]:
    """The best sign of each step, without repeats and blanks."""
    best = steps.argmax(1).tolist()
    return [sign for sign, before in zip(best, [0, *best], strict=False) if sign and sign != before]


def probability_of(signs: list[int], steps: np.ndarray) -> float:
    """The sum over every way that the steps can spell these signs: CTC's forward pass."""
    path = np.zeros(2 * len(signs) + 1, int)
    path[1::2] = signs
    may_skip = path[2:] != path[:-2]
    reached = np.zeros(len(path))
    reached[0] = 1
    for step in steps[:, path]:
        moved = reached.copy()
        moved[1:] += reached[:-1]
        moved[2:] += reached[:-2] * may_skip
        reached = moved * step
    return min(1.0, float(reached[-2:].sum()))
