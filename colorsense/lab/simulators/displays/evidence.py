"""The layout graph's input: what the finder and the reader saw of each number. Also made-up inputs, for checks."""

from typing import NamedTuple

import numpy as np

from colorsense.lab.simulators.displays import texts
from colorsense.lab.simulators.displays.reader_views import KINDS, SIGNS, WAYS
from colorsense.lab.simulators.displays.windows import VIEWS
from colorsense.lab.simulators.things.canvas import pick
from colorsense.numbers.windows import Box

# The input starts with the picture's width and height, and the finder's verdict on its light. Then come the rows,
# and zeros for those not used. A row is the finder's score, the box, and these outputs of the reader for each view.
HEADER = 4
ROWS = 32
OUTPUTS = {
    "text": texts.LONGEST,
    "legible": 1,
    "kind": len(KINDS),
    "way": len(WAYS),
    "display": 1,
    "unit": len(texts.UNITS),
}
ROW_START = 1 + len(Box._fields)
ROW = ROW_START + sum(map(len, VIEWS.values())) * sum(OUTPUTS.values())
SIZE = HEADER + ROWS * ROW


class Sighting(NamedTuple):
    """A made-up number. `turned` is the text that it shows, just as well, upside down."""

    text: str
    box: Box
    unit: str = ""
    kind: str = "number"
    on_display: bool = True
    score: float = 0.9
    real: float = 1
    legible: float = 0.99
    turned: str = ""


def made_up(sightings: list[Sighting], width: int = 640, height: int = 480) -> np.ndarray:
    numbers = [width, height, 0, 1]
    for each in sightings:
        numbers += [each.score, *each.box]  # type: ignore[list-item]
        for group, windows in VIEWS.items():
            numbers += _outputs(each, group) * len(windows)  # type: ignore[arg-type]
    return np.pad(np.array(numbers, np.float32), (0, SIZE - len(numbers)))


def _outputs(seen: Sighting, group: str) -> list[float]:
    text = {"as it lies": seen.text, "turned over": seen.turned}.get(group, "")
    way = "upright" if text else "mirrored" if group in ("mirrored", "flipped") else "upside-down"
    kinds = {seen.kind: seen.real, "no-number": 1 - seen.real}
    return [
        *(SIGNS.index(sign) for sign in [*text, *[""] * (texts.LONGEST - len(text))]),
        seen.legible * bool(text),
        *(kinds.get(kind, 0) for kind in KINDS),
        *(each == way for each in WAYS),
        seen.on_display,
        *(unit == (seen.unit if group == "as it lies" else "") for unit in texts.UNITS),
    ]


def any_evidence(rng: np.random.Generator) -> np.ndarray:
    sightings = []
    for _ in range(rng.integers(6)):
        text, tall = texts.reading(rng), rng.uniform(10, 120)
        box = Box(rng.uniform(0, 640), rng.uniform(0, 480), 0.7 * tall * len(text), tall, rng.normal(0, 0.3))
        kind, legible = pick(rng, [*KINDS, *["number"] * 10]), 1 - rng.random() ** 4
        sightings.append(Sighting(text, box, pick(rng, texts.UNITS), kind, rng.random() < 0.7, legible=legible))
    return made_up(sightings)
