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
NETS = ("colour", "value", "digit", "plate", "finder", "reader")
EXPORT_FORMATS, PRECISIONS = ("tflite", "coreml", "web"), ("float32", "float16", "int8")
SHIPPED = Path(__file__).parent


class Model:
    """A model folder. Calling it runs one input, and is safe from any thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
            version, checksum = self.config["format_version"], self.config["crc32"]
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
        self._threads.graph = graph = Graph(self.tflite)
        config, sizes = self.config, graph.output_sizes()
        lists = {"probabilities": "labels", "verdict": "verdicts"}
        labels = {output: config[key] for output, key in lists.items() if output in sizes} | config.get("details", {})
        is_whole = config["input"]["shape"] == graph.input_shape() and 0 <= config.get("sure_from", 0) < 2
        if "signs" in sizes:  # a reader's labels begin with CTC's blank, and it is steered by its limits
            is_whole &= config["labels"][:1] == [""] and bool(config["limits"]["views"])
        if not is_whole or any(len(each) != sizes[output] for output, each in labels.items()):
            raise ValueError("its sizes differ")

    def __call__(self, levels: Any) -> dict[str, np.ndarray]:
        try:
            graph = self._threads.graph
        except AttributeError:  # an interpreter holds its tensors, so each thread needs its own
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
        del signature  # the interpreter refuses to run while a signature runner is alive
        self._interpreter.allocate_tensors()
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
    return own / name if (own / name).exists() else SHIPPED / name


_chosen: contextvars.ContextVar[Mapping[str, Model] | None] = contextvars.ContextVar("models", default=None)


@contextlib.contextmanager
def using(models: Mapping[str, Model]) -> Iterator[None]:
    """Answer with these models, by name, in this thread."""
    token = _chosen.set(models)
    try:
        yield
    finally:
        _chosen.reset(token)


def load_model(name: str) -> Model:
    return (_chosen.get() or {}).get(name) or _usual(name)


@functools.cache
def _usual(name: str) -> Model:
    return Model(model_folder(name))
