"""Runs the shipped `.tflite` files: the same files that a phone runs."""

import contextlib
import contextvars
import functools
import json
import os
import threading
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from colorsense.errors import ColorsenseError

FORMAT_VERSION = 1
NETS = ("colour", "value", "digit", "plate", "finder", "reader", "layout")
EXPORT_FORMATS = ("tflite", "coreml", "web")
PRECISIONS = ("float32", "float16", "int8")
SHIPPED = Path(__file__).parent

_FOLDER_NAMES = (*NETS, "classifiers")
# The config's key that lists the labels of each output. Those of any further outputs are under "details".
_LABEL_KEYS = {"probabilities": "labels", "verdict": "verdicts"}
_CTC_BLANK = ""


class Model:
    """A model folder. Calling it runs one input, and is safe from any thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
            version = self.config["format_version"]
            checksum = self.config["crc32"]
            self.tflite = (folder / "model.tflite").read_bytes()
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ColorsenseError(f"{folder}: not a readable model folder ({error})") from error
        if version != FORMAT_VERSION:
            raise ColorsenseError(f"{folder}: model format {version} needs a newer colorsense")
        if zlib.crc32(self.tflite) != checksum:
            raise ColorsenseError(f"{folder}: model.tflite is damaged or does not belong to config.json")
        self._threads = threading.local()
        try:
            self._check_config()
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ColorsenseError(f"{folder}: config.json does not describe model.tflite ({error!r:.80})") from error

    def _check_config(self) -> None:
        config = self.config
        graph = self._threads.graph = Graph(self.tflite)
        if config["input"]["shape"] != graph.input_shape():
            raise ValueError("the input has another shape")
        # A threshold just above 1 is that of a model that is never sure.
        if not 0 <= config.get("sure_from", 0) < 2:
            raise ValueError("sure_from is out of range")

        sizes = graph.output_sizes()
        labels_of = {output: config[key] for output, key in _LABEL_KEYS.items() if output in sizes}
        for output, labels in (labels_of | config.get("details", {})).items():
            if len(labels) != sizes[output]:
                raise ValueError(f"{output} has another size")
        if "kind" in sizes and config["labels"][:1] != [_CTC_BLANK]:
            raise ValueError("a reader needs a blank label")
        if "aim" in sizes and "search" in config and not config["search"]["views"]:
            raise ValueError("a reader needs views")

    def __call__(self, levels: Any) -> dict[str, np.ndarray]:
        try:
            graph = self._threads.graph
        except AttributeError:  # An interpreter holds its tensors, so each thread needs its own.
            graph = self._threads.graph = Graph(self.tflite)
        return graph(levels)

    def decide(self, levels: Any) -> tuple[np.ndarray, str]:
        """The probabilities, and the graph's own verdict on them: "sure", or why not."""
        outputs = self(levels)
        return outputs["probabilities"], self.verdict(outputs)

    def verdict(self, outputs: dict[str, np.ndarray]) -> str:
        return str(self.config["verdicts"][outputs["verdict"].argmax()])


class Graph:
    """One interpreter for a graph with one input and a batch of one."""

    def __init__(self, tflite: bytes) -> None:
        from ai_edge_litert.interpreter import Interpreter

        self._interpreter = Interpreter(model_content=tflite, num_threads=1)
        signature = self._interpreter.get_signature_runner()
        outputs = {name: detail["index"] for name, detail in signature.get_output_details().items()}
        del signature  # The interpreter refuses to run while a signature runner is alive.
        self._interpreter.allocate_tensors()
        # `tensor` returns a function that gives a view of the tensor, with no copy.
        self._input = self._interpreter.tensor(self._interpreter.get_input_details()[0]["index"])
        self._outputs = {name: self._interpreter.tensor(index) for name, index in outputs.items()}

    def input_shape(self) -> list[int]:
        return list(self._input().shape)

    def output_sizes(self) -> dict[str, int]:
        return {name: view().size for name, view in self._outputs.items()}

    def __call__(self, levels: Any) -> dict[str, np.ndarray]:
        self._input()[0] = levels
        self._interpreter.invoke()
        return {name: view()[0].copy() for name, view in self._outputs.items()}


def model_folder(name: str) -> Path:
    """The folder of this name inside the one that COLORSENSE_MODELS names, or else the shipped one."""
    own = Path(os.environ.get("COLORSENSE_MODELS") or SHIPPED)
    if not own.is_dir():
        raise ColorsenseError(f"COLORSENSE_MODELS names {own}, which is not a folder")
    if (own / name).exists():
        return own / name
    if (own / "model.tflite").exists():
        raise ColorsenseError(f"COLORSENSE_MODELS names {own}, which is one model's folder: name the folder above it")
    if not any((own / other).is_dir() for other in _FOLDER_NAMES):
        raise ColorsenseError(
            f"COLORSENSE_MODELS names {own}, which holds no model: it needs a folder named one of "
            f"{', '.join(_FOLDER_NAMES)}"
        )
    return SHIPPED / name


_overrides: contextvars.ContextVar[Mapping[str, Model] | None] = contextvars.ContextVar("models", default=None)


@contextlib.contextmanager
def using(models: Mapping[str, Model]) -> Iterator[None]:
    """Answer with these models, by name, in this thread."""
    token = _overrides.set(models)
    try:
        yield
    finally:
        _overrides.reset(token)


def load_model(name: str) -> Model:
    """The model that answers under this name. Its folder is read once."""
    overrides = _overrides.get() or {}
    return overrides.get(name) or _installed_model(name)


@functools.cache
def _installed_model(name: str) -> Model:
    model = Model(model_folder(name))
    found = model.config.get("name")
    if found != name:
        raise ColorsenseError(f"{model.folder} holds the model {found!r:.40}, where the {name} model is needed")
    return model
