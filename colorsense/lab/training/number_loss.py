"""What the finder and the reader are marked on."""

from typing import Any

import numpy as np
import tensorflow as tf
from keras import ops

# How much each of the reader's choices counts, beside its text.
_WEIGHTS = {"kind": 1.5, "way": 1, "unit": 1.2, "display": 0.2}


def finder_loss(targets: Any, outputs: Any) -> Any:
    nearness, counts, logits = targets[..., 0], targets[..., 1], outputs[..., 0]
    # Cells that are already right weigh little, or the empty ones would drown the rest.
    found = ops.binary_crossentropy(nearness, logits, from_logits=True) * ops.abs(nearness - ops.sigmoid(logits))
    heights = ops.exp(targets[..., 5:6])
    offsets = ops.abs(outputs[..., 1:3] - targets[..., 2:4]) / ops.maximum(heights, 1)
    shapes = ops.abs(outputs[..., 3:] - targets[..., 4:]) * np.array([1, 1.3, 2], np.float32)
    near = nearness * ops.cast(nearness > 0.25, "float32") * counts
    boxes = ops.sum(near * (ops.sum(offsets, -1) + ops.sum(shapes, -1))) / (ops.sum(near) + 1)
    return ops.sum(found * counts) / (ops.sum(near) + 1) + boxes


def reader_loss(targets: dict[str, Any], outputs: dict[str, Any]) -> Any:
    # Sparse labels get TensorFlow's compiled kernel, which Keras's own CTC loss does not use.
    labels = tf.sparse.from_dense(ops.cast(targets["text"], "int32"))
    steps = tf.fill(outputs["signs"].shape[:1], outputs["signs"].shape[1])
    read = tf.nn.ctc_loss(labels, outputs["signs"], None, steps, logits_time_major=False, blank_index=0)

    chosen = sum(weight * _choice_loss(targets[name], outputs[name]) for name, weight in _WEIGHTS.items())
    width = targets["box"][:, 1] - targets["box"][:, 0]
    errors = ops.abs(outputs["box"] - targets["box"])
    # A short number's slope hardly shows, and hardly matters.
    placed = ops.sum(errors[:, :4] * np.array([7, 7, 3, 3], np.float32), -1) + 2 * width * errors[:, 4]
    return ops.mean(read * targets["legible"] + chosen + placed * ops.cast(width > 0, "float32"))


def _choice_loss(right: Any, logits: Any) -> Any:
    """Cross-entropy, which is 0 where the right choice is unknown: the one-hot form of -1 is all zero."""
    return -ops.sum(tf.one_hot(ops.cast(right, "int32"), logits.shape[1]) * ops.log_softmax(logits), -1)
