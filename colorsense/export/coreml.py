"""The Core ML writer. It computes in float32, since float16 overflows in colour arithmetic."""

import json
import logging
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import coremltools as ct
import numpy as np
import tensorflow as tf

from colorsense.export.coreml_replay import replayed
from colorsense.export.metadata import output_labels
from colorsense.models.agreement import Outputs, check_agreement

logging.getLogger("coremltools").setLevel(logging.ERROR)  # it warns of every int64 constant

_CHECKED_SAMPLES = 10  # replaying is slow


def package_files(
    function: Any, config: Mapping[str, Any], samples: np.ndarray, expected: Callable[[np.ndarray], list[Outputs]]
) -> dict[str, bytes]:
    """The files of an .mlpackage that has been saved, loaded again and checked."""
    samples = samples[:: -(-len(samples) // _CHECKED_SAMPLES)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.mlpackage")
        _converted(function, config).save(str(path))
        check_agreement(f"the Core ML package for {config['name']}", replayed(path, samples), expected(samples))
        return {file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()}


def _converted(function: Any, config: Mapping[str, Any]) -> Any:
    given = function.structured_input_signature[0][0]
    names = sorted(function.structured_outputs, key=lambda name: name != "probabilities")
    in_order = tf.function(lambda x: list(map(function(x).get, names)), autograph=False).get_concrete_function(given)
    kind = ct.ImageType if len(given.shape) == 4 else ct.TensorType
    is_classifier = names[0] == "probabilities"
    first = {"predicted_probabilities_output": in_order.outputs[0].op.name}
    model = ct.convert(
        [in_order],
        source="tensorflow",
        convert_to="mlprogram",
        inputs=[kind(name=given.name, shape=tuple(given.shape))],
        classifier_config=ct.ClassifierConfig(list(output_labels(config)["probabilities"]), **first)
        if is_classifier
        else None,
        minimum_deployment_target=ct.target.iOS15,
        compute_precision=ct.precision.FLOAT32,
        skip_model_load=True,
    )
    spec = model.get_spec()
    for name, tensor in list(zip(names, in_order.outputs, strict=True))[is_classifier:]:
        ct.utils.rename_feature(spec, tensor.op.name, name)
    spec.description.metadata.userDefined["config"] = json.dumps(config)
    return ct.models.MLModel(spec, weights_dir=model.weights_dir, skip_model_load=True)
