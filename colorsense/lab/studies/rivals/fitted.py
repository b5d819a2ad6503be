"""A fitted colour classifier, which must not be tested on what it has learned."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone

from colorsense.classifiers import ColourClassifier
from colorsense.colour.naming import classify_colour
from colorsense.colour.result import ColourResult
from colorsense.lab.datasets.photos import Photo

_FOLDS = 10


class FittedClassifier:
    """One of ours keeps its training colours, so its training photos can be told from others."""

    def __init__(self, classifier: ColourClassifier) -> None:
        self._whole = classifier
        self._folds = classifier.items_ % _FOLDS
        self._folds_of_photo: dict[Path, frozenset[int]] = {}
        self._refits = {frozenset[int](): classifier}

    def hold_out(self, photos: Sequence[Photo], central_colours: Sequence[np.ndarray]) -> int:
        """From now on, a photo of an item that it was trained on is answered by a refit without that item.

        Returns how many such photos there are.
        """
        folds_of_colour, folds_of_item = defaultdict(set), defaultdict[str, set[int]](set)
        for colour, fold in zip(self._whole.colours_, self._folds.tolist(), strict=True):
            folds_of_colour[colour.tobytes()].add(fold)
        colours = [colour.tobytes() for colour in central_colours]
        # Among many photos, a few have the same colour by chance.
        if 2 * len(folds_of_colour.keys() & colours) <= min(len(folds_of_colour), len(set(colours))):
            return 0
        for photo, key in zip(photos, colours, strict=True):
            folds_of_item[photo.item] |= folds_of_colour[key]
        self._folds_of_photo = {photo.path: frozenset(folds_of_item[photo.item]) for photo in photos}
        return sum(map(bool, self._folds_of_photo.values()))

    def __call__(self, source: Any) -> ColourResult:
        folds = self._folds_of_photo.get(source, frozenset()) if isinstance(source, Path) else frozenset()
        if folds not in self._refits:
            whole, kept = self._whole, ~np.isin(self._folds, list(folds))
            labels = whole.classes_[whole.codes_]
            self._refits[folds] = clone(whole).fit(whole.colours_[kept], labels[kept], whole.items_[kept])
        return classify_colour(source, method=self._refits[folds])
