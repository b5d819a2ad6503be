"""Whether a classifier tuned on a user's photos would beat the default model on more photos like them."""

import itertools
from collections import defaultdict

import numpy as np
from tqdm import tqdm

from colorsense.classifiers import tune
from colorsense.colour.naming import classify_colour
from colorsense.lab.datasets.photos import PhotoSet, Samples
from colorsense.lab.studies.colour import mark_of
from colorsense.lab.studies.contest import Mark
from colorsense.lab.studies.scoring import interval, paired_test, share

_FOLDS = 5
_ENOUGH_PHOTOS = 300  # Each fold repeats the whole search, so a large set is scored on fewer folds.
_DEFAULT = "the default model"


def cross_validated(method: str, given: PhotoSet, samples: Samples) -> list[str]:
    """The two scores in words, with a recommendation.

    The search is repeated without each fold. Its own best score is the luckiest of thousands, and would flatter.
    """
    if len(set(samples.items)) < _FOLDS:
        return [f"recommended: {_DEFAULT}, since it takes photos of {_FOLDS} things to test your {method}"]
    fold_of = _folds(samples)
    yours, default, tested = list[Mark](), list[Mark](), list[str]()
    for fold in tqdm(np.unique(fold_of), "cross-validating", delay=2, leave=False, disable=None):
        if len(tested) >= _ENOUGH_PHOTOS:
            break
        rest = samples.part(fold_of != fold)
        classifier = tune(method, rest.colours, rest.labels, items=rest.items).classifier
        for photo in itertools.compress(given.photos, fold_of == fold):
            yours.append(mark_of(photo, given.names, classify_colour(photo.path, method=classifier)))
            default.append(mark_of(photo, given.names, classify_colour(photo.path)))
            tested.append(photo.item)

    name = f"your {method}"
    test = paired_test([mark.right for mark in default], [mark.right for mark in yours], tested)
    is_better = test.better(_DEFAULT, name) == name
    return [
        f"cross-validated on {len(tested)} photos, each left out of the tuning with all others of the same thing:",
        f"{name}: {_score(yours)}",
        f"{_DEFAULT}: {_score(default)}",
        test.in_words(_DEFAULT, name),
        f"recommended: {name if is_better else _DEFAULT}",
    ]


def _folds(samples: Samples) -> np.ndarray:
    """Each colour's items are cut into runs, in the order of their names.

    Photos of one garment are mostly taken in a row, so a run keeps most of them together even if nothing marks them.
    """
    items_of = defaultdict(list)
    for item, place in zip(*np.unique(samples.items, return_index=True), strict=True):
        items_of[samples.labels[place]].append(item)
    runs = [run for items in items_of.values() for run in np.array_split(items, min(_FOLDS, len(items)))]
    fold_of = {item: place % _FOLDS for place, run in enumerate(runs) for item in run}
    return np.array([fold_of[item] for item in samples.items])


def _score(marks: list[Mark]) -> str:
    right = [mark.right for mark in marks]
    stated = [mark.stated_rightly for mark in marks if mark.sure]
    bounds = "{} to {}".format(*interval(right) or ())
    sure = f"sure of {len(stated)}, and wrong on {stated.count(False)} of those" if stated else "sure of none"
    return f"{share(right)} right (95% interval {bounds}); {sure}"
