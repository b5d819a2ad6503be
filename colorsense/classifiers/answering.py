"""`classify_colour(..., method=...)`."""

import functools
import os
import weakref
from pathlib import Path

import numpy as np

from colorsense.classifiers.base import ColourClassifier
from colorsense.classifiers.evidence import Evidence
from colorsense.classifiers.storage import load_classifier
from colorsense.classifiers.tuning import METHODS
from colorsense.colour.palette import NAMES, palette_name
from colorsense.colour.result import Finding
from colorsense.errors import ColorsenseError
from colorsense.models import model_folder

SURE_FROM = 0.9

# With the samples that it was made from, since a classifier can be fitted again.
_evidence: weakref.WeakKeyDictionary[ColourClassifier, tuple[np.ndarray, Evidence]] = weakref.WeakKeyDictionary()


def name_with(method: object, colour: np.ndarray, *, from_photo: bool, fault: str | None = None) -> Finding:
    classifier = classifier_for(method, "photo" if from_photo else "value")
    answer = palette_indices(classifier)[classifier.classes_ == classifier.predict(colour[None])[0]][0]
    probabilities = evidence_of(classifier).probabilities(colour, answer)
    doubt = "unclear" if from_photo else "unsure"
    return Finding(probabilities, fault or ("sure" if probabilities.max() >= SURE_FROM else doubt))


def palette_indices(classifier: ColourClassifier) -> np.ndarray:
    names = [palette_name(str(label)) for label in classifier.classes_]
    if None in names:
        stranger = str(classifier.classes_[names.index(None)])
        raise ColorsenseError(f"the classifier's label {stranger!r} is no palette colour: call its predict() instead")
    return np.array([NAMES.index(str(name)) for name in names])


def evidence_of(classifier: ColourClassifier) -> Evidence:
    samples, evidence = _evidence.get(classifier, (None, None))
    if evidence is None or samples is not classifier.colours_:
        evidence = Evidence(classifier.colours_, palette_indices(classifier)[classifier.codes_], classifier.items_)
        _evidence[classifier] = classifier.colours_, evidence
    return evidence


def classifier_for(method: object, subject: str) -> ColourClassifier:
    if isinstance(method, ColourClassifier):
        if not hasattr(method, "classes_"):
            raise ColorsenseError("the classifier has not been fitted")
        return method
    if isinstance(method, str) and method in METHODS:
        method = model_folder("classifiers") / f"{subject}-{method}.npz"
    if not isinstance(method, str | os.PathLike) or not Path(method).is_file():
        raise ColorsenseError(
            f"method must be {', '.join(METHODS)}, a fitted colorsense classifier or its file, not {str(method)!r:.80}"
        )
    status = Path(method).stat()
    return _loaded(os.fspath(method), status.st_ino, status.st_mtime_ns)


@functools.lru_cache(maxsize=8)
def _loaded(path: str, *version: int) -> ColourClassifier:
    return load_classifier(path)
