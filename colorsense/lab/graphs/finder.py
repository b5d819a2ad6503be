"""The graph that ships to propose where numbers are."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from colorsense.lab.graphs.layers import first_that_holds, holds
from colorsense.lab.graphs.light import is_too_dark
from colorsense.lab.graphs.rows import Boxes, any_other, others
from colorsense.lab.simulators.displays.finder_views import CELL

SIDE = 256
PROPOSALS = 32
_CANDIDATES = 128  # from which repeats are dropped
_SAME_WITHIN = 0.25  # Repeats differ by less than this share in place, size and angle.
_LONG = 3.5  # digit heights
_HALF_SHARE = 0.6  # of its score, for each half of a long box
VERDICTS = ("too-dark", "lit")
_SIDEWAYS_SHARE = 0.8  # of its score, for a number on its side: most are not
# The net looks at the picture at three sizes, each for digits of these heights, in shares of the picture's side.
_HEIGHTS_AT = {256: (0, 0.16), 128: (0.07, 2), 64: (0.14, 2)}


def inference_graph(net: keras.Model) -> keras.Model:
    """The net as it ships: run at three sizes, upright and on its side, giving its best boxes and their scores."""
    image = keras.Input((SIDE, SIDE, 3), batch_size=1, name="image")
    levels = []
    for side in _HEIGHTS_AT:
        upright = layers.AveragePooling2D(SIDE // side)(image)
        scores, boxes = _proposals(net, ops.flip(ops.transpose(upright, (0, 2, 1, 3)), 1), side)
        levels += [_proposals(net, upright, side), (scores * _SIDEWAYS_SHARE, _turned_back(boxes))]
    scores, boxes = (ops.concatenate(parts, axis=1) for parts in zip(*levels, strict=True))
    scores, boxes = _best(*_with_halves(*_best(scores, boxes[0], _CANDIDATES)), _CANDIDATES)
    scores, boxes = _best(scores * ops.transpose(1 - _is_repeat(boxes)), boxes, PROPOSALS)
    verdict = first_that_holds(is_too_dark(image))
    return keras.Model(image, {"scores": scores, "boxes": ops.reshape(boxes, (1, PROPOSALS * 5)), "verdict": verdict})


def _best(scores: Any, boxes: Any, count: int) -> tuple[Any, Any]:
    scores, places = ops.top_k(scores, count)
    return scores, ops.take(boxes, places[0], axis=0)


def _with_halves(scores: Any, table: Any) -> tuple[Any, Any]:
    """A long box may hold two numbers, of which the reader would keep one. So its halves are proposed too."""
    across, down, width, height, angle = ops.split(table, 5, 1)
    dx, dy = width * ops.cos(angle) / 4, width * ops.sin(angle) / 4
    halves = [ops.concatenate([across + side * dx, down + side * dy, width / 2, height, angle], 1) for side in (-1, 1)]
    weaker = _HALF_SHARE * scores * ops.transpose(holds(width > _LONG * height))
    return ops.concatenate([scores, weaker, weaker], 1), ops.concatenate([table, *halves], 0)


def _is_repeat(table: Any) -> Any:
    """Whether each box is much the same as an earlier one."""
    boxes = Boxes(*ops.split(table, 5, 1))
    along, below = boxes.offsets(boxes.angle)
    gaps = [
        ops.abs(along) / boxes.width,
        ops.abs(below) / boxes.height,
        *(ops.abs(others(size) - size) / (others(size) + size) for size in (boxes.width, boxes.height)),
        ops.abs(ops.sin(others(boxes.angle) - boxes.angle)),
    ]
    return any_other(holds(*(gap < _SAME_WITHIN for gap in gaps)) * np.tri(_CANDIDATES, k=-1, dtype=np.float32))


def _turned_back(boxes: Any) -> Any:
    """For boxes in a picture that was turned a quarter anticlockwise."""
    across, down, width, height, angle = ops.split(boxes, 5, axis=2)
    return ops.concatenate([-down, across, width, height, angle + np.pi / 2], 2)


def _proposals(net: keras.Model, image: Any, side: int) -> tuple[Any, Any]:
    """Each cell's score, which is 0 unless it beats those beside it, and its box in shares of the picture.

    The cells above and below are no rivals, since small rows lie only a cell apart.
    """
    cells, seen, (least, most) = side // CELL, net(image), _HEIGHTS_AT[side]
    centres = (np.mgrid[:cells, :cells].T.astype(np.float32) + 0.5) / cells - 0.5
    logits, sizes, angle = seen[..., :1], ops.exp(seen[..., 3:5]) / cells, ops.clip(seen[..., 5:], -1, 1)
    counts = ops.cast(logits >= layers.MaxPooling2D((1, 3), 1, "same")(logits), "float32")
    counts = counts * ops.cast(sizes[..., 1:] > least, "float32") * ops.cast(sizes[..., 1:] < most, "float32")
    boxes = ops.concatenate([seen[..., 1:3] / cells + centres, sizes, angle], -1)
    return layers.Reshape((cells**2,))(ops.sigmoid(logits) * counts), layers.Reshape((cells**2, 5))(boxes)
