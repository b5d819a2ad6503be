"""What can be exported: a net's model folder, or a fitted classifier."""

import functools
import os
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

import numpy as np

from colorsense.errors import ColorsenseError
from colorsense.export import references
from colorsense.export.host_limits import host_limits
from colorsense.licences import licence_of
from colorsense.models import NETS, Model, load_model
from colorsense.models.agreement import Outputs

_GROUPS = {"all": NETS, "numbers": ("finder", "reader", "layout"), **{name: (name,) for name in NETS}}
_EXTRAS = ("names.npz", "failures.png", "credits.txt")
_SAMPLES_FOR_A_COPY = 3  # A graph that is only copied needs few inputs to show any damage.
SHIPPED_METHODS = ("tree", "svm", "knn")


class Conversion(NamedTuple):
    """A TFLite file with no metadata yet, some inputs, and what it should give for them."""

    tflite: bytes
    samples: np.ndarray
    expected: list[Outputs]


class Source(Protocol):
    """A model to export. Its `config` always has a "licence"."""

    name: str
    config: dict[str, Any]

    def input_files(self) -> list[Path]:
        """The files that it is read from."""

    def samples(self) -> np.ndarray:
        """Varied inputs, for checking a conversion."""

    def function(self) -> Any:
        """The model as a TensorFlow function."""

    def expected(self, samples: np.ndarray) -> list[Outputs]:
        """Its outputs before any conversion."""

    def tflite(self, precision: str | None) -> Conversion:
        """The model as TFLite. A precision of None is the one that it was saved in."""

    def extras(self) -> dict[str, bytes]:
        """The card, and any other files that go beside the model, by name."""

    def cases(self) -> list[references.Case]:
        """Inputs with Python's answers, for an app's own tests."""


class NetSource:
    """A model folder. TensorFlow is loaded only if the graph must be converted afresh."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.name = str(model.config.get("name"))
        if self.name not in NETS:
            raise ColorsenseError(f"{model.folder}: config.json names no colorsense model")
        self.config: dict[str, Any] = model.config | host_limits(self.name) | {"licence": licence_of(model.config)}

    def input_files(self) -> list[Path]:
        return list(self.model.folder.iterdir())

    def samples(self, count: int = references.SAMPLES) -> np.ndarray:
        return references.samples(self.name, self.config["input"]["shape"][1:], count)

    @functools.cached_property
    def _function(self) -> Any:
        from colorsense.lab.training.restoring import restored
        from colorsense.lab.training.tflite import frozen

        return frozen(restored(self.model))

    def function(self) -> Any:
        return self._function

    def expected(self, samples: np.ndarray) -> list[Outputs]:
        from colorsense.lab.training.tflite import outputs_of

        return outputs_of(self._function, samples)

    def tflite(self, precision: str | None) -> Conversion:
        if precision is None:
            samples = self.samples(_SAMPLES_FOR_A_COPY)
            return Conversion(self.model.tflite, samples, [self.model(sample) for sample in samples])
        from colorsense.lab.training.tflite import Precision, converted

        samples = self.samples()
        return Conversion(converted(self._function, cast(Precision, precision)), samples, self.expected(samples))

    def extras(self) -> dict[str, bytes]:
        paths = [self.model.folder / name for name in _EXTRAS]
        return {"README.md": self._card()} | {path.name: path.read_bytes() for path in paths if path.exists()}

    def _card(self) -> bytes:
        """The folder's own card. An older one states no licence, or a wrong one, so it gets the true one."""
        path = self.model.folder / "README.md"
        card = path.read_bytes() if path.exists() else f"# Model card: {self.name}\n".encode()
        licence = self.config["licence"].encode()
        if licence in card:
            return card
        return card + b"\n## Licence\n\n" + licence + b" This holds over anything above.\n"

    def cases(self) -> list[references.Case]:
        return references.cases(self.name)


def sources_named(model: object) -> list[Source]:
    """What the `model` argument of `export_model` stands for."""
    if isinstance(model, str) and model in _GROUPS:
        return [NetSource(load_model(name)) for name in _GROUPS[model]]
    # A name comes before a folder of that name, which an earlier export may have made.
    if isinstance(model, str | os.PathLike) and model not in SHIPPED_METHODS:
        if Path(model).is_dir():
            return [NetSource(Model(Path(model)))]
        if not Path(model).is_file():
            raise ColorsenseError(
                f"{os.fspath(model)!r} is neither a model folder, a classifier's file, nor one of "
                f"{', '.join(_GROUPS)}, tree, svm and knn"
            )
    from colorsense.export.classifier_source import ClassifierSource

    return [ClassifierSource(model)]
