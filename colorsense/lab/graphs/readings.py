"""The first half of the layout graph: from the reader's many views of each box to one reading of it.

The limits were set on simulated pictures and on validation photos.
"""

from typing import Any, NamedTuple

import numpy as np
from keras import ops

from colorsense.lab.graphs.layers import highest, holds
from colorsense.lab.graphs.rows import Boxes, any_other, best, either, index_of, others, rank, total
from colorsense.lab.simulators.displays.evidence import OUTPUTS, ROW_START, ROWS
from colorsense.lab.simulators.displays.reader_views import KINDS, SIGNS, WAYS
from colorsense.lab.simulators.displays.texts import CODE_LETTERS, UNITS
from colorsense.lab.simulators.displays.windows import VIEWS

FAULTS = KINDS[2:]
STRONG_SCORE = 0.55  # A number that the finder scored lower must be this legible, if it is one sign or if it is more.
LEGIBLE_SIGN, LEGIBLE = 0.85, 0.4
LEAST_REAL = 0.55
CLEAR_PIXELS = 12  # In lower digits, a point can be missed without a trace...
UNCLEAR_SHARE = 0.5  # ...so the probability of their text is cut to this share.
ILLEGIBLE_WEIGHT = 0.1  # An illegible reading still has this share of a legible one's weight.
PLAIN_WEIGHT = 0.5  # the share of its weight for a short text of 0s and 1s
LONE_WEIGHT = 0.7  # and for a single sign
ON_DISPLAY = 0.5
CLEAR_UNIT = 0.85
RIVAL_UNIT = 0.5  # No unit is given if another is this likely in any view.
RIVAL_WAY = 0.5  # A text is in doubt if, turned, it is this likely to be another upright number...
DOUBTFUL_WAY = 0.5  # ...and it is then at most this likely to be upright.
MIRROR_HINT = 0.02  # From this probability, what seems upside down may be mirrored instead.
LONGEST_CODE = 2  # digits
SURELY_UPRIGHT = 0.95  # Such a number settles which way up the others are.
PARALLEL = 0.9  # Rows are one device's if the cosine of the angle between them is above this.

Views = dict[str, Any]  # each of the reader's outputs, by box and by view


class Vote(NamedTuple):
    """What a group of views makes of each box.

    Attributes:
        real: The probability that it is a number or a code at all.
        legible: The probability that it is one, with this text.
        upright: The probability that it is the right way up.
        mirrored: The probability that it is seen in a mirror.
        faults: The probability of each of FAULTS.
        unit: An index into UNITS.
    """

    text: Any
    real: Any
    legible: Any
    upright: Any
    mirrored: Any
    faults: Any
    on_display: Any
    unit: Any


class Readings(NamedTuple):
    """`weight` is that of the evidence that a number is there. Only those that are `kept` count."""

    vote: Vote
    boxes: Boxes
    score: Any
    weight: Any
    kept: Any


def count_of(signs: str, text: Any) -> Any:
    """How many of a text's signs are among these, which must be neighbours in SIGNS."""
    first, last = SIGNS.index(signs[0]), SIGNS.index(signs[-1])
    return ops.sum(holds(text > first - 0.5, text < last + 0.5), 1, keepdims=True)


def length_of(text: Any) -> Any:
    return ops.sum(holds(text > 0.5), 1, keepdims=True)


def readings(table: Any) -> Readings:
    score, *fields = ops.split(table[:, :ROW_START], ROW_START, 1)
    boxes, views = Boxes(*fields), _views(table)
    clarity = either(holds(boxes.height < CLEAR_PIXELS), UNCLEAR_SHARE, 1)
    lying = _vote(views["as it lies"], clarity, views["units"]["unit"])
    rivals = [_vote(views[name], clarity) for name in ("turned over", "mirrored", "flipped")]

    weight = lying.real * score * (lying.legible + ILLEGIBLE_WEIGHT) * _distinctness(lying.text)
    kept = _without_overlaps(boxes, weight, _is_worth_keeping(lying, score))
    vote, is_turned = _one_way_up(lying, rivals, boxes, kept)
    return Readings(vote, boxes._replace(angle=boxes.angle + np.pi * is_turned), score, weight, kept)


def _views(table: Any) -> dict[str, Views]:
    view_ends = np.cumsum([len(windows) for windows in VIEWS.values()])
    output_ends = np.cumsum(list(OUTPUTS.values()))
    seen = ops.reshape(table[:, ROW_START:], (ROWS, int(view_ends[-1]), int(output_ends[-1])))
    return {
        group: dict(zip(OUTPUTS, ops.split(views, output_ends[:-1].tolist(), 2), strict=True))
        for group, views in zip(VIEWS, ops.split(seen, view_ends[:-1].tolist(), 1), strict=True)
    }


def _vote(views: Views, clarity: Any, closer_units: Any = None) -> Vote:
    """Each view votes for its own text, with that text's probability."""
    texts = views["text"]
    agrees = holds(ops.max(ops.abs(texts[:, :, None] - texts[:, None]), 3) < 0.5)
    votes = ops.mean(agrees * ops.transpose(views["legible"], (0, 2, 1)), 2)
    wins = highest(votes)
    first_winner = wins * holds(ops.cumsum(wins, 1) < 1.5)
    kind, way, display = (ops.mean(views[name], 1) for name in ("kind", "way", "display"))
    real = 1 - _column(kind, KINDS.index("no-number"))
    units = views["unit"] if closer_units is None else ops.concatenate([views["unit"], closer_units], 1)
    text = ops.sum(texts * first_winner[:, :, None], 1)
    return Vote(
        text=text,
        real=real,
        legible=ops.max(votes, 1, keepdims=True) * real * clarity,
        upright=_column(way, WAYS.index("upright")),
        mirrored=_column(way, WAYS.index("mirrored")),
        faults=kind[:, -len(FAULTS) :],
        on_display=holds(display >= ON_DISPLAY),
        unit=_unit(ops.max(units, 1)),
    )


def _column(table: Any, index: int) -> Any:
    return table[:, index : index + 1]


def _unit(chances: Any) -> Any:
    """The unit that some view shows clearly, if no view shows another. A degree sign is no rival to °C."""
    is_named = np.array([unit != "" for unit in UNITS], np.float32)
    is_bare = np.array([unit == "°" for unit in UNITS], np.float32)
    is_scale = np.array([unit in ("°C", "°F") for unit in UNITS], np.float32)
    shown = holds(chances >= RIVAL_UNIT) * is_named
    shown = shown * (1 - is_bare * ops.max(shown * is_scale, 1, keepdims=True))
    return index_of(shown * holds(chances >= CLEAR_UNIT)) * holds(ops.sum(shown, 1, keepdims=True) < 1.5)


def _distinctness(text: Any) -> Any:
    """Any bar passes for a 1 and any ring for a 0, so a text of little else is weak evidence of a number."""
    is_plain = holds(count_of("01", text) > length_of(text) - 0.5, length_of(text) < 2.5)
    return either(is_plain, PLAIN_WEIGHT, 1) * either(holds(length_of(text) < 1.5), LONE_WEIGHT, 1)


def _is_worth_keeping(vote: Vote, score: Any) -> Any:
    # A word such as OFF is a code on a display, and only a label anywhere else.
    letters = count_of(CODE_LETTERS, vote.text)
    is_status = vote.on_display * holds(letters > 1.5, letters > length_of(vote.text) - 0.5)
    says_something = ops.maximum(holds(count_of("09", vote.text) > 0.5), is_status)
    is_legible = holds(vote.legible >= either(holds(length_of(vote.text) < 1.5), LEGIBLE_SIGN, LEGIBLE))
    is_convincing = ops.maximum(holds(score >= STRONG_SCORE), is_legible)
    return says_something * is_convincing * holds(vote.real >= LEAST_REAL)


def _without_overlaps(boxes: Boxes, weight: Any, candidates: Any) -> Any:
    """Of boxes that overlap, the longer and surer stays. One that gives way pushes out no other."""
    standing = rank(weight * boxes.width)
    beats = boxes.overlaps() * holds(others(standing) > standing)
    kept = candidates
    for _ in range(3):
        kept = candidates * (1 - any_other(beats * others(kept)))
    return kept


def _could_be_shown(text: Any) -> Any:
    """Upside down, 15.53 starts with an E, but no device has such a code."""
    return 1 - holds(count_of(CODE_LETTERS, text) > 0.5, count_of("09", text) > LONGEST_CODE + 0.5)


def _one_way_up(lying: Vote, rivals: list[Vote], boxes: Boxes, kept: Any) -> tuple[Vote, Any]:
    """The rows of a device are all one way up, so the tallest that shows which way settles the others.

    808 does not show which way is up, though it reads right either way. Also returns which boxes to turn over.
    The rivals are the votes on each box turned over, and then mirrored in each way.
    """
    turned, mirrored, flipped = rivals
    # What was taken for upside down may be mirrored instead. Only then can the flipped view be the true one.
    may_be_flipped = holds(ops.cos(boxes.angle) < 0, turned.mirrored > MIRROR_HINT)
    rivals = [turned, mirrored, flipped._replace(upright=flipped.upright * may_be_flipped)]
    chances = ops.concatenate([each.upright * each.legible * _could_be_shown(each.text) for each in rivals], 1)
    differs = ops.concatenate([ops.max(ops.abs(each.text - lying.text), 1, keepdims=True) for each in rivals], 1)
    is_in_doubt = any_other(holds(chances > RIVAL_WAY, differs > 0.5))
    upright = ops.minimum(lying.upright, either(is_in_doubt, DOUBTFUL_WAY, 1))
    shows_way = holds(upright * lying.legible * (1 - any_other(chances)) >= SURELY_UPRIGHT)

    guide = best(boxes.height, shows_way * kept)
    alignment = ops.cos(boxes.angle - total(guide * boxes.angle))
    follows = total(guide) * (1 - shows_way) * holds(ops.abs(alignment) > PARALLEL)
    is_turned = follows * holds(alignment < 0) * _is_worth_keeping(turned, 1.0)
    vote = Vote(*(either(is_turned, *fields) for fields in zip(turned, lying, strict=True)))
    is_settled = ops.maximum(is_turned, follows * holds(alignment > 0))
    return vote._replace(upright=either(is_settled, total(guide * upright), upright)), is_turned
