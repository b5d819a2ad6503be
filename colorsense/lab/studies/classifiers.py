"""The colour paper's tuning and comparison, on real photos."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from colorsense.classifiers.tuning import Tuning
from colorsense.colour.naming import classify_colour
from colorsense.errors import ColorsenseError
from colorsense.lab.datasets.photos import PHOTO_SETS, PhotoSet, named_photos, own_photos
from colorsense.lab.studies.colour import SECOND_NAME_RULE, best_of, photo_matrix
from colorsense.lab.studies.colour_paper import DEFAULT_MODEL, score_rows, tune_all, tuning_table, weight_triangle
from colorsense.lab.studies.copies import with_copies_joined
from colorsense.lab.studies.report import Block, Gallery, Report, Table
from colorsense.lab.studies.studies import Request
from colorsense.pictures import load_picture

_QUICK_PHOTOS = 150
_TEST_SHARE = 0.3


def run(request: Request) -> Report:
    training, tests = _splits(request.dataset)
    if request.quick:
        training, tests = training.sample(_QUICK_PHOTOS), [test.sample(_QUICK_PHOTOS) for test in tests]
    training, samples = training.as_colours()
    tunings = tune_all(samples, request.quick, request.checkpoints)
    report = Report(
        f"classifiers-{Path(request.dataset).resolve().name}",
        f"The colour paper's classifiers: {training.title}",
        notes=[SECOND_NAME_RULE] * any(photo.also for test in tests for photo in test.photos),
        blocks=[tuning_table(f"Tuning on {len(samples.labels)} photos of {training.title}", tunings)],
        problems=list(training.skipped),
    )
    charts: list[Block] = [weight_triangle("k-NN weights", tunings["knn"])]
    for test in tests:
        test, answers = _answers(test, tunings)
        hits = {
            name: np.array([photo.accepts(answer) for photo, answer in zip(test.photos, said, strict=True)])
            for name, said in answers.items()
        }
        report.blocks.append(Table(f"Tested on {test.title}", score_rows(hits), test.note))
        report.results[test.title] = {name: right.mean() for name, right in hits.items()}
        report.problems += test.skipped
        charts += [photo_matrix(f"{test.title}: {name}", test, answers[name]) for name in tunings]
    shown = [
        (_with_median(photo.path, samples.colours[place]), str(photo.label))
        for place, photo in enumerate(training.photos[:14])
    ]
    report.blocks += [*charts, Gallery("Training photos", shown, "Under each is the median of its central third.")]
    return report


def _answers(test: PhotoSet, tunings: dict[str, Tuning]) -> tuple[PhotoSet, dict[str, list[str]]]:
    methods = {name: tuning.classifier for name, tuning in tunings.items()} | {DEFAULT_MODEL: None}
    test, rows = test.read(
        lambda path: [best_of(classify_colour(path, method=method), test.names) for method in methods.values()]
    )
    return test, dict(zip(methods, map(list, zip(*rows, strict=True)), strict=True))


def _with_median(path: Path, median: np.ndarray) -> np.ndarray:
    return np.vstack([load_picture(path, (128, 100))[..., :3], np.full((28, 128, 3), median)])


def _splits(dataset: str) -> tuple[PhotoSet, list[PhotoSet]]:
    if dataset == "ebay":
        raise ColorsenseError("ebay is for testing only: the study on home_clothes scores it")
    if dataset == "home_clothes":
        return named_photos(dataset, "train"), [named_photos(dataset), named_photos("ebay")]
    if dataset == "myntra":
        return named_photos(dataset, "train"), [named_photos(dataset)]
    whole = named_photos(dataset) if dataset in PHOTO_SETS else with_copies_joined(own_photos(Path(dataset)))
    held_out = {photo.item for photo in whole.photos if photo.split == "test"} or _some_items(whole)
    training, test = ([photo for photo in whole.photos if (photo.item in held_out) == side] for side in (False, True))
    if not training or not test:
        raise ColorsenseError(f"{dataset} needs photos of more items: some of each colour to tune on, and some to test")
    return replace(whole, photos=training), [replace(whole, title="held-out items", photos=test, skipped=())]


def _some_items(whole: PhotoSet) -> set[str]:
    """A share of each colour's items."""
    rng, chosen = np.random.default_rng(0), set()
    for name in whole.names:
        items = sorted({photo.item for photo in whole.photos if photo.label == name})
        chosen |= set(rng.permutation(items)[: round(_TEST_SHARE * len(items))])
    return chosen
