"""The graph that ships to say what a sighted helper would read out, from all that was seen of a picture's numbers.

It has rules and no weights. They are in a graph so that no app has to write them.
"""

from typing import Any

import keras
from keras import layers, ops

from colorsense.lab.graphs.layers import holds
from colorsense.lab.graphs.number_doubts import Picture, first_verdict, named, verdicts
from colorsense.lab.graphs.readings import Readings, count_of, length_of, readings
from colorsense.lab.graphs.rows import any_other, best, count_others, either, largest, others, places, rank, total
from colorsense.lab.simulators.displays.evidence import HEADER, ROW, ROWS, SIZE
from colorsense.lab.simulators.displays.reader_views import SIGNS
from colorsense.lab.simulators.displays.texts import UNITS

CAPTIONS = ("", "SYS", "DIA", "PULSE")
EVIDENT = 0.15  # A reading with less weight of evidence may be no number, so it is not stated beside one that is.
LEGIBLE_BESIDE = 0.9  # It is stated all the same if it is this legible...
SAME_SIZE = 0.75  # ...and the lower of the two has this share of the height of the taller.
PRINT_SIZE = 0.5  # Beside a display, print counts for this share of its height.
SERIAL_DIGITS = 9  # So long a run of digits is a serial number or a bar code's...
SERIAL_SIZE = 0.5  # ...and counts for this share of its height.
LIKE_SIZE = 0.7  # A number is stated down to this share of the tallest one's height...
WORTH_SPEAKING = 0.55  # ...and down to this share if it is on a display and sure.
TIERS = 3  # of like size, each in reading order. Smaller numbers follow by size alone.
# A picture of so many pixels gets a closer look, unless it shows a number that is this share of its longer side high.
CLOSER_PIXELS = 400
LARGE_NUMBER = 0.05

PRESSURE_RANGES = (70, 260), (35, 150), (30, 200)
PRESSURE_UNITS = "mmHg", "mmHg", "/min"
LEAST_DIFFERENCE = 15  # between the two pressures
PULSE_SIZE = 0.3


def layout_net() -> keras.Model:
    evidence = keras.Input((SIZE,), batch_size=1, name="evidence")
    return keras.Model(evidence, LayoutRules()(evidence), name="layout_net")


def inference_graph(net: keras.Model) -> keras.Model:
    return net


class LayoutRules(layers.Layer):
    def call(self, evidence: Any) -> dict[str, Any]:
        width, height, is_dark, _ = ops.split(evidence[:, :HEADER], HEADER, 1)
        return _outputs(readings(ops.reshape(evidence[:, HEADER:], (ROWS, ROW))), Picture(width, height, is_dark))


def _outputs(found: Readings, picture: Picture) -> dict[str, Any]:
    vote, boxes, verdict = found.vote, found.boxes, verdicts(found, picture)
    evident = _is_evident(found)
    real = either(largest(evident), evident, found.kept)
    size, is_sure = _size(found), count_others(verdict * named("sure"))
    caption = _pressure_captions(found, real, size)
    pressure_unit = sum(_is(caption, place) * UNITS.index(unit) for place, unit in enumerate(PRESSURE_UNITS, 1))
    unit = either(holds(caption > 0.5), pressure_unit, vote.unit)
    has_unit = holds(unit > 0.5)
    stated = ops.maximum(holds(caption > 0.5), real * _is_worth_stating(found, size * real, is_sure, has_unit))

    prominence = _prominence(found, size, real)
    order = rank(either(holds(caption > 0.5), caption - len(CAPTIONS), prominence + ROWS * (2 - real - found.kept)))
    columns = {
        "signs": vote.text,
        "unit": unit,
        "caption": caption,
        "confidence": vote.legible * vote.upright,
        "sure": is_sure,
        "stated": stated,
        "box": ops.concatenate(list(boxes), 1),
    }
    moves = _is(others(order), places(order))
    outputs = {name: ops.reshape(ops.matmul(moves, column), (1, -1)) for name, column in columns.items()}
    longer = ops.maximum(picture.width, picture.height)
    is_found = largest(evident * stated * holds(boxes.height >= LARGE_NUMBER * longer))
    return outputs | {
        "count": total(found.kept),
        "verdict": _whole_verdict(found, picture, verdict, stated, best(-order, stated * (1 - is_sure))),
        "look_closer": (1 - is_found) * holds(longer >= CLOSER_PIXELS),
    }


def _is(index: Any, value: Any) -> Any:
    return holds(ops.abs(index - value) < 0.5)


def _whole_verdict(found: Readings, picture: Picture, verdict: Any, stated: Any, first_doubt: Any) -> Any:
    """That of the first stated number that is not sure."""
    is_full = holds(found.score[-1:] > 0)  # so there may be numbers that were left out
    cases = [
        (1 - largest(stated), named("nothing-to-read")),
        (total(first_doubt), total(first_doubt * verdict)),
        (is_full, named("unreadable")),
    ]
    own = first_verdict(cases, named("sure"))
    has_no_cause = count_others(own * (named("nothing-to-read") + named("unreadable")))
    return either(picture.is_dark * has_no_cause, named("too-dark"), own)


def _is_evident(found: Readings) -> Any:
    """Whether a number is clearly there. A legible one needs less evidence beside its like, as on a lift's panel."""
    alone, is_legible = found.kept * holds(found.weight >= EVIDENT), holds(found.vote.legible >= LEGIBLE_BESIDE)
    return ops.maximum(alone, found.kept * is_legible * _is_as_tall_as_one(found, alone))


def _is_as_tall_as_one(found: Readings, among: Any) -> Any:
    height = found.boxes.height
    return any_other(others(among) * holds(height >= SAME_SIZE * others(height), others(height) >= SAME_SIZE * height))


def _size(found: Readings) -> Any:
    """A number's height, as far as it counts."""
    text = found.vote.text
    # One or two digits say little about what they are on. If print of their size is there too, they are buttons.
    is_short = found.kept * holds(length_of(text) < 2.5)
    is_printed = is_short * (1 - found.vote.on_display) * holds(found.vote.legible >= LEGIBLE_BESIDE)
    is_button = is_short * _is_as_tall_as_one(found, is_printed)
    on_display = found.vote.on_display * (1 - is_button)
    is_serial = holds(count_of("09", text) > SERIAL_DIGITS - 0.5, count_of(".,:-/", text) < 0.5)
    return found.boxes.height * either(on_display, 1, PRINT_SIZE * either(is_serial, SERIAL_SIZE, 1))


def _is_worth_stating(found: Readings, size: Any, is_sure: Any, has_unit: Any) -> Any:
    share = size / (largest(size) + 1e-3)
    measures = largest(has_unit * holds(share >= WORTH_SPEAKING))
    is_clock_aside = measures * holds(count_of(":", found.vote.text) > 0.5) * (1 - has_unit)
    return holds(share >= either(is_sure * found.vote.on_display, WORTH_SPEAKING, LIKE_SIZE)) * (1 - is_clock_aside)


def _prominence(found: Readings, size: Any, real: Any) -> Any:
    """Each number's place: largest first, and those of like size in reading order."""
    boxes, lead = found.boxes, best(size, real)
    along, below = boxes.offsets(total(lead * boxes.angle))
    is_same_row = holds(ops.abs(below) < (boxes.height + others(boxes.height)) / 4)
    is_read_earlier = either(is_same_row, holds(along < 0), holds(below < 0))
    left, tier = real, rank(-size) + TIERS
    for place in range(TIERS):
        alike = left * holds(size >= LIKE_SIZE * largest(size * left))
        left, tier = left - alike, either(alike, place, tier)
    return rank(count_others(either(_is(others(tier), tier), is_read_earlier, holds(others(tier) < tier))))


def _pressure_captions(found: Readings, real: Any, size: Any) -> Any:
    """An index into CAPTIONS for the rows of a blood pressure monitor: two pressures, and a pulse below them."""
    vote, boxes, lead = found.vote, found.boxes, best(size, real)
    length = length_of(vote.text)
    is_whole = _is(count_of("09", vote.text), length) * holds(length > 1.5, length < 3.5)
    unit_fits = sum(_is(vote.unit, UNITS.index(unit)) for unit in sorted({"", *PRESSURE_UNITS}))
    fits = real * is_whole * unit_fits * holds(boxes.height >= PULSE_SIZE * total(lead * boxes.height))
    rows = fits * holds(rank(-size * fits) < len(PRESSURE_RANGES) - 0.5)

    below = boxes.offsets(total(lead * boxes.angle))[1]
    place = count_others(others(rows) * holds(below < -others(boxes.height) / 2))
    first, second, third = ops.split(vote.text[:, :3] - SIGNS.index("0"), 3, 1)
    value = either(_is(length, 3), 100 * first + 10 * second + third, 10 * first + second)
    values = [total(rows * _is(place, row) * value) for row in range(len(PRESSURE_RANGES))]
    ranges = zip(values, PRESSURE_RANGES, strict=True)
    is_monitor = holds(
        total(lead * rows),
        total(rows * vote.on_display) > len(PRESSURE_RANGES) - 0.5,
        values[0] - values[1] >= LEAST_DIFFERENCE,
        *(holds(each >= least, each <= most) for each, (least, most) in ranges),
    )
    return is_monitor * rows * (place + 1)
