"""Lets NumPy code build a TensorFlow graph, so that the colour distances are written once."""

import operator
from typing import Any

import numpy as np
import tensorflow as tf


def as_number(condition: Any) -> Any:
    return tf.cast(condition, tf.float32)


def arctan2(y: Any, x: Any) -> Any:
    """To 1e-7. TFLite has no ATAN and Core ML no ATAN2, so both get a rough angle and two Newton steps."""
    length = tf.abs(x) + tf.abs(y)
    x = x + as_number(length < 1e-12)  # NumPy's angle at the origin is 0
    length = tf.abs(x) + tf.abs(y)
    angle = (1 - x / length) * (np.pi / 2) * (1 - 2 * as_number(y < 0))
    for _ in range(2):
        cos, sin = tf.cos(angle), tf.sin(angle)
        angle += (y * cos - x * sin) / (x * cos + y * sin)
    return angle


# A truth is 0 or 1.
_OPERATIONS: dict[str, Any] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "bitwise_and": operator.mul,
    "invert": lambda a: 1 - a,
    "negative": lambda a: -1 * a,
    "power": lambda a, exponent: {2: a * a}[exponent],
    "absolute": tf.abs,
    "hypot": lambda a, b: tf.sqrt(a * a + b * b),
    "arctan2": arctan2,
    "copysign": lambda a, b: tf.abs(a) * (1 - 2 * as_number(b < 0)),
    "equal": lambda a, b: as_number(tf.equal(a, b)),
    "less": lambda a, b: as_number(a < b),
    "greater": lambda a, b: as_number(a > b),
    "greater_equal": lambda a, b: as_number(a >= b),
    **{name: getattr(tf, name) for name in ("sqrt", "exp", "sin", "cos", "minimum", "maximum")},
}


class Traced(np.lib.mixins.NDArrayOperatorsMixin):
    dtype = np.dtype(np.float32)

    def __init__(self, tensor: Any) -> None:
        self.tensor = tensor

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, out: Any = None) -> "Traced":
        arguments = [each.tensor if isinstance(each, Traced) else np.asarray(each).tolist() for each in inputs]
        return Traced(_OPERATIONS[ufunc.__name__](*arguments))
