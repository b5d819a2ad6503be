"""The layout graph's verdict on each number: sure, or what to do about it. Lengths are in digit heights."""

from typing import Any, NamedTuple

import numpy as np
from keras import ops

from colorsense.lab.graphs.layers import first_that_holds, highest, holds
from colorsense.lab.graphs.readings import FAULTS, Readings, length_of
from colorsense.lab.graphs.rows import any_other, either, others

MOVES = ("move-left", "move-right", "move-up", "move-down")
VERDICTS = (
    "sure",
    "unreadable",
    "maybe-turned",
    "covered",
    "glare",
    *MOVES,
    "move-back",
    "nothing-to-read",
    "too-dark",
)
SURE_FROM = 0.94
SURE_SCORE = 0.5  # Where the finder barely sees one number, it misses others.
FAULT = 0.1  # From this probability, a number counts as cut off, covered, or the like.
# A picture is a crop made around the number if it is lower than the first, or has less room at both ends.
CROP_HEIGHT = 2.2
CROP_ROOM = 1
DIGIT_ROOM = 0.5  # With less room at one end, the frame may have cut off a whole digit.
# Even a crop may have, if it leaves less than the gap between two digits there, and this much to spare on another side.
DIGIT_GAP = 0.1
SPARE_ROOM = 0.2
LIKE_HEIGHT = 1.3  # A box that is this much taller holds something else.
RIVAL_TEXT = 0.1  # A longer text this likely puts a shorter one in doubt.
TOUCHING = 0.25  # An edge this near is the one that cuts a number.


class Picture(NamedTuple):
    width: Any
    height: Any
    is_dark: Any


def named(verdict: str) -> np.ndarray:
    """One-hot over VERDICTS."""
    return np.eye(len(VERDICTS), dtype=np.float32)[VERDICTS.index(verdict)]


def first_verdict(cases: list[tuple[Any, Any]], otherwise: Any) -> Any:
    """The verdict of the first case whose condition holds."""
    conditions, verdicts = zip(*cases, strict=True)
    chosen = ops.split(first_that_holds(*conditions), len(cases) + 1, 1)
    return sum(truth * verdict for truth, verdict in zip(chosen, (*verdicts, otherwise), strict=True))


def verdicts(found: Readings, picture: Picture) -> Any:
    vote, boxes = found.vote, found.boxes
    across, down = boxes.reach()
    sides = boxes.x - across, picture.width - boxes.x - across, boxes.y - down, picture.height - boxes.y - down
    rooms = [side / ops.maximum(boxes.height, 1) for side in sides]
    has_fault = holds(ops.sum(vote.faults, 1, keepdims=True) >= FAULT)
    fault = dict(zip(FAULTS, ops.split(highest(vote.faults) * has_fault, len(FAULTS), 1), strict=True))
    cases = [
        _too_near_an_end(found, picture, rooms),
        (fault["cut-off"], _way_out(rooms)),
        (fault["covered"], named("covered")),
        (fault["glare"], named("glare")),
        (fault["unlit"], named("unreadable")),
        (found.score < SURE_SCORE, named("unreadable")),
        (_may_be_a_part(found), named("unreadable")),
        (vote.legible * vote.upright >= SURE_FROM, named("sure")),
        (vote.legible >= SURE_FROM, named("maybe-turned")),
    ]
    return first_verdict(cases, named("unreadable"))


def _too_near_an_end(found: Readings, picture: Picture, rooms: list[Any]) -> tuple[Any, Any]:
    """An edge that falls between two digits leaves no trace. A crop made around the number is trusted more."""
    boxes, (left, right, top, bottom) = found.boxes, rooms
    is_level = holds(ops.abs(ops.cos(boxes.angle)) >= ops.abs(ops.sin(boxes.angle)))
    start, end = either(is_level, left, top), either(is_level, right, bottom)
    is_roomy = holds(either(is_level, picture.height, picture.width) >= CROP_HEIGHT * boxes.height)
    is_too_near = is_roomy * holds(ops.minimum(start, end) < DIGIT_ROOM, ops.maximum(start, end) >= CROP_ROOM)
    is_lopsided = holds(ops.minimum(start, end) < DIGIT_GAP, any_other(ops.concatenate(rooms, 1)) >= SPARE_ROOM)
    is_too_near = ops.maximum(is_too_near, is_lopsided)
    to_start, to_end = (either(is_level, named(MOVES[side]), named(MOVES[side + 2])) for side in (0, 1))
    return is_too_near, either(holds(start < end), to_start, to_end)


def _may_be_a_part(found: Readings) -> Any:
    """Whether a longer box of like height overlaps it, and was read as more signs."""
    boxes, length = found.boxes, length_of(found.vote.text)
    return any_other(
        boxes.overlaps()
        * holds(
            others(length) > length,
            others(boxes.width) > boxes.width + DIGIT_ROOM * boxes.height,
            others(boxes.height) < LIKE_HEIGHT * boxes.height,
            others(found.vote.legible) >= RIVAL_TEXT,
        )
    )


def _way_out(rooms: list[Any]) -> Any:
    touches = [holds(room < TOUCHING) for room in rooms]
    cases = [(sum(touches) > 1.5, named("move-back")), *zip(touches, map(named, MOVES), strict=True)]
    return first_verdict(cases, named("unreadable"))
