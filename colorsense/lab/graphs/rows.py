"""Tables inside a graph. A column has a value for each number in a picture, and a truth is 1 or 0.

A column against a transposed one gives a square table, whose cell [i, j] says how number j stands to number i.
"""

from typing import Any, NamedTuple

import numpy as np
from keras import ops

from colorsense.lab.graphs.layers import holds

_FAR_BELOW = 1e4  # any value that is compared


def others(column: Any) -> Any:
    return ops.transpose(column)


def any_other(pairs: Any) -> Any:
    return ops.max(pairs, 1, keepdims=True)


def count_others(pairs: Any) -> Any:
    return ops.sum(pairs, 1, keepdims=True)


def largest(column: Any) -> Any:
    return ops.max(column, 0, keepdims=True)


def total(column: Any) -> Any:
    return ops.sum(column, 0, keepdims=True)


def either(truth: Any, if_so: Any, if_not: Any) -> Any:
    return truth * if_so + (1 - truth) * if_not


def places(column: Any) -> np.ndarray:
    return np.arange(column.shape[0], dtype=np.float32)[:, None]


def rank(column: Any) -> Any:
    """0 for the lowest value, 1 for the next, and so on. Of equal values, the earlier comes first."""
    is_earlier = (places(column) > places(column).T).astype(np.float32)
    return count_others(either(is_earlier, holds(others(column) <= column), holds(others(column) < column)))


def best(column: Any, among: Any) -> Any:
    """True for the one highest value among these, if there are any."""
    return among * holds(rank((1 - among) * _FAR_BELOW - column) < 0.5)


def index_of(one_hot: Any) -> Any:
    return ops.sum(one_hot * np.arange(one_hot.shape[1], dtype=np.float32), 1, keepdims=True)


class Boxes(NamedTuple):
    """A column for each field of `numbers.windows.Box`."""

    x: Any
    y: Any
    width: Any
    height: Any
    angle: Any

    def offsets(self, angle: Any) -> tuple[Any, Any]:
        """For each pair, how far the other's centre lies along rows that run at this angle, and below them."""
        dx, dy, cos, sin = others(self.x) - self.x, others(self.y) - self.y, ops.cos(angle), ops.sin(angle)
        return dx * cos + dy * sin, dy * cos - dx * sin

    def overlaps(self) -> Any:
        """For each pair, whether one holds the other's centre."""
        along, below = self.offsets(self.angle)
        is_inside = holds(ops.abs(along) < self.width / 2, ops.abs(below) < self.height / 2)
        return ops.maximum(is_inside, ops.transpose(is_inside))

    def reach(self) -> tuple[Any, Any]:
        """How far the corners lie from the centre, across the picture and down it."""
        cos, sin = ops.abs(ops.cos(self.angle)), ops.abs(ops.sin(self.angle))
        return (self.width * cos + self.height * sin) / 2, (self.width * sin + self.height * cos) / 2
