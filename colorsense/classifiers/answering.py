"""`classify_colour(..., method=...)`."""

import functools
import os
import weakref
from pathlib import Path
from typing import Any

import numpy as np

from colorsense.classifiers.base import ColourClassifier
from colorsense.classifiers.evidence import Evidence
from colorsense.classifiers.storage import load_classifier
from colorsense.classifiers.tuning import METHODS
from colorsense.colour.palette import NAMES
from colorsense.colour.result import Finding
from colorsense.colour.words import meaning_of
from colorsense.errors import ColorsenseError
from colorsense.models import model_folder

SURE_FROM = 0.9

# Each classifier's evidence is kept with the samples that it was made from, since a classifier can be fitted again.
_evidence: weakref.WeakKeyDictionary[ColourClassifier, tuple[np.ndarray, Evidence]] = weakref.WeakKeyDictionary()


def name_with(method: object, colour: np.ndarray, *, from_photo: bool, fault: str | None = None) -> Finding:
    """A classifier's answer for one colour. A `fault` of the photo, such as "too-dark", overrules its verdict."""
    subject = "photo" if from_photo else "value"
    if hasattr(method, "predict") and not isinstance(method, ColourClassifier):
        # It keeps no samples, and its own probabilities may all be 1, so the shipped samples weigh its answer.
        label, witness = _outside_label(method, colour), classifier_for("knn", subject)
    else:
        witness = classifier_for(method, subject)
        [label] = witness.predict(colour[None])
    probabilities = evidence_of(witness).probabilities(colour, _palette_index(label))
    verdict = "sure" if probabilities.max() >= SURE_FROM else "unsure"
    return Finding(probabilities, fault or verdict)


def _outside_label(estimator: Any, colour: np.ndarray) -> object:
    """The answer of any scikit-learn classifier or pipeline."""
    if not hasattr(estimator, "classes_"):
        raise ColorsenseError(f"the {type(estimator).__name__} has not been fitted, or is not a classifier")
    palette_indices(estimator)  # A label that is no colour is refused at once, not when it first wins.
    try:
        [label] = estimator.predict(colour[None])
    except ValueError as error:
        cause = " ".join(str(error).split())
        raise ColorsenseError(f"the classifier must take rows of red, green and blue: {cause:.200}") from error
    return label


def palette_indices(classifier: ColourClassifier) -> np.ndarray:
    """The place in the palette of each of the classifier's classes."""
    return np.array([_palette_index(label) for label in classifier.classes_])


def _palette_index(label: object) -> int:
    if not (meaning := meaning_of(str(label))):
        raise ColorsenseError(f"the classifier's label {str(label)!r} is no palette colour: call its predict() instead")
    return NAMES.index(meaning.name)


def evidence_of(classifier: ColourClassifier) -> Evidence:
    samples, evidence = _evidence.get(classifier, (None, None))
    if evidence is None or samples is not classifier.colours_:
        evidence = Evidence(classifier.colours_, palette_indices(classifier)[classifier.codes_], classifier.items_)
        _evidence[classifier] = classifier.colours_, evidence
    return evidence


def classifier_for(method: object, subject: str) -> ColourClassifier:
    """The classifier that `method=` stands for. `subject` is "photo" or "value", which have their own shipped ones."""
    if isinstance(method, ColourClassifier):
        if not hasattr(method, "classes_"):
            raise ColorsenseError("the classifier has not been fitted")
        return method
    if isinstance(method, str) and method in METHODS:
        method = model_folder("classifiers") / f"{subject}-{method}.npz"
        if not method.is_file():
            raise ColorsenseError(f"{method.parent} lacks the classifier {method.name}")
    if not isinstance(method, str | os.PathLike) or not Path(method).is_file():
        raise ColorsenseError(
            f"method must be {', '.join(METHODS)}, a fitted colorsense classifier or its file, not {str(method)!r:.80}"
        )
    status = Path(method).stat()
    return _load_once(os.fspath(method), status.st_ino, status.st_mtime_ns)


@functools.lru_cache(maxsize=8)
def _load_once(path: str, inode: int, modified: int) -> ColourClassifier:
    """The last two arguments are only part of the cache's key, so that a changed file is read again."""
    return load_classifier(path)
