"""The shipped colour model, and any others, on labelled photos."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from colorsense.colour.naming import classify_colour
from colorsense.colour.photos import central_colour
from colorsense.colour.result import ColourResult
from colorsense.lab.datasets.photos import PHOTO_SETS, Photo, PhotoSet, named_photos, own_photos
from colorsense.lab.studies.charts import confusion_chart
from colorsense.lab.studies.contest import Contest, Mark
from colorsense.lab.studies.copies import with_copies_joined
from colorsense.lab.studies.report import Block, Gallery, Matrix, Report
from colorsense.lab.studies.rivals.fitted import FittedClassifier
from colorsense.lab.studies.rivals.tasks import COLOUR
from colorsense.lab.studies.scoring import by_class, summary
from colorsense.lab.studies.studies import Request
from colorsense.pictures import load_picture

# Where only the basic names are labelled, a model that gives nothing but another name may mean either neighbour.
NEIGHBOURS = {"teal": {"green", "blue"}, "olive": {"green", "brown"}, "chartreuse": {"green", "yellow"}}
SECOND_NAME_RULE = (
    "Some photos have a second fair name besides their label, as for a colour between gray and white. Every table and "
    "matrix counts that answer as if it were the label."
)

_QUICK_PHOTOS = 100
_WORST_SHOWN = 28
_BLEND_RULE = "A blend, such as “pinkish red”, is a sure answer, and is true only if one of its two names is the label."


def best_of(result: ColourResult, names: Sequence[str]) -> str:
    return max(names, key=result.probabilities.__getitem__)


def best_names(result: ColourResult, names: Sequence[str]) -> set[str]:
    """What any model's best guess may stand for, among the names that a set uses."""
    if ranked := [name for name in names if name in result.probabilities]:
        return {best_of(result, ranked)}
    return NEIGHBOURS.get(result.name, set())


def mark_of(photo: Photo, names: Sequence[str], result: ColourResult) -> Mark:
    """A blend names two colours, so it is stated rightly only if one of them is the first label."""
    right = any(map(photo.accepts, best_names(result, names)))
    stated_rightly = photo.label in (result.name, result.between) if result.between else right
    return Mark(right, result.sure, stated_rightly, result.confidence)


def is_stated_rightly(photo: Photo, result: ColourResult, names: Sequence[str]) -> bool:
    return mark_of(photo, names, result).stated_rightly


def photo_matrix(title: str, given: PhotoSet, answers: Sequence[str]) -> Matrix:
    """By `SECOND_NAME_RULE`."""
    labels = [str(photo.label) for photo in given.photos]
    counted = [
        str(photo.label) if photo.accepts(said) else said for photo, said in zip(given.photos, answers, strict=True)
    ]
    return confusion_chart(title, labels, counted, given.names)


def run(request: Request) -> Report:
    contest = Contest(request, COLOUR)
    given, notes = _photos(request, contest)
    given, results = given.read(classify_colour)
    photos, names = given.photos, given.names
    marks = [
        contest.enter(given.title, photo.item, photo.path, result, partial(mark_of, photo, names))
        for photo, result in zip(contest.progress(photos), results, strict=True)
    ]
    right, sure, stated_rightly = np.array([(mark.right, mark.sure, mark.stated_rightly) for mark in marks]).T
    labels, answers = [str(photo.label) for photo in photos], [best_of(result, names) for result in results]
    strict = {"accuracy_on_first_label": np.array(labels) == answers} if any(photo.also for photo in photos) else {}
    blends = np.array([bool(result.between) for result in results])
    overall, headline = summary(right, sure, stated_rightly, **strict, blends=blends)
    notes += [f"{SECOND_NAME_RULE} Only “accuracy on first label” does not."] * bool(strict)
    matrix = photo_matrix("Confusion matrix", given, answers)

    worst = sorted(np.flatnonzero(~right).tolist(), key=lambda index: -results[index].confidence)[:_WORST_SHOWN]
    mistakes = [
        (
            load_picture(photos[index].path, 160),
            f"{photos[index].path.name}: labelled {labels[index]}; said “{results[index]}” "
            f"({results[index].confidence:.0%})",
        )
        for index in worst
    ]
    blocks: list[Block] = [
        replace(overall, note=f"{overall.note} {_BLEND_RULE}"),
        contest.chart(given.title),
        by_class(matrix),
        matrix,
        Gallery("Worst mistakes", mistakes, "The most confident first."),
    ]
    title = f"Colour of a photo: {given.title}"
    return contest.add_to(Report(f"colour-{given.title}", title, notes, headline, blocks, list(given.skipped)))


def _photos(request: Request, contest: Contest) -> tuple[PhotoSet, list[str]]:
    """The photos to score, and notes on how they were kept fair."""
    is_own = request.dataset not in PHOTO_SETS
    given = own_photos(Path(request.dataset)) if is_own else named_photos(request.dataset)
    notes = [given.note] if given.note else []
    tests = [photo for photo in given.photos if photo.split == "test"]
    if contest.rivals and 0 < len(tests) < len(given.photos):
        given = replace(given, photos=tests)
        notes.append("Only the photos whose split is test are scored, since a model may have learned from the others.")
    if contest.rivals and is_own:
        given, colours = with_copies_joined(given).read(central_colour)
        for name, rival in contest.rivals.items():
            if isinstance(rival, FittedClassifier) and (count := rival.hold_out(given.photos, colours)):
                notes.append(
                    f"{name} was trained on what {count} of the photos show. Each of those is answered by a refit "
                    "without it. Its settings were still chosen on them, which can flatter it by many points: for a "
                    "fair score use other photos, or the figure that colorsense train --photos prints."
                )
    return given.sample(_QUICK_PHOTOS) if request.quick else given, notes
