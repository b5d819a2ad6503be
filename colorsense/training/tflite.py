"""The one TFLite writer: builtin ops, batch 1, static shapes, float32 in and out."""

from typing import Literal

import keras
import numpy as np
import tensorflow as tf

from colorsense.errors import ColorsenseError
from colorsense.models import Graph

Precision = Literal["float32", "float16", "int8"]

# The mean difference in probability that rounding explains.
_TOLERANCE = {"float32": 1e-4, "float16": 3e-3, "int8": 3e-2}


def to_tflite(model: keras.Model, samples: np.ndarray, precision: Precision = "float16") -> bytes:
    """Convert a model with named outputs, and check the result against it.

    Args:
        model: Its outputs are a dict that includes "probabilities".
        samples: Varied inputs for the check.
        precision: How the weights are stored. int8 takes each activation's range as it runs, so there is no
            calibration set to get wrong.
    """
    samples = samples.astype(np.float32)
    # Weights go in as constants. `from_keras_model` hides a failure behind a fallback that loses the output names.
    weights = [[part.numpy() for part in kind] for kind in (model.trainable_variables, model.non_trainable_variables)]
    single = tf.TensorSpec((1, *samples.shape[1:]), name=model.inputs[0].name)
    frozen = tf.function(lambda x: model.stateless_call(*weights, x)[0], autograph=False)
    converter = tf.lite.TFLiteConverter.from_concrete_functions([frozen.get_concrete_function(single)], tf.Module())
    if precision != "float32":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if precision == "float16":
        converter.target_spec.supported_types = [tf.float16]
    tflite: bytes = converter.convert()

    graph = Graph(tflite)
    converted = np.array([graph(sample)["probabilities"] for sample in samples])
    source = model.predict(samples, batch_size=1, verbose=0)["probabilities"]
    difference = np.abs(converted - source).max(1).mean()
    if not difference <= _TOLERANCE[precision]:
        raise ColorsenseError(
            f"the {precision} TFLite file disagrees with its source model by {difference:.2g} in probability"
        )
    return tflite
