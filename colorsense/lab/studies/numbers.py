"""The shipped number finder and reader, and any other model, on the test sets or on a user's folder."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np

from colorsense.batches import readable
from colorsense.lab.datasets.catalogue import obtainable
from colorsense.lab.datasets.number_photos import (
    EXACT_DISPLAY_SETS,
    SCORED_SETS,
    Labelled,
    NumberSet,
    named_numbers,
    own_numbers,
)
from colorsense.lab.datasets.photos import home_clothes
from colorsense.lab.simulators.displays.spoiling import SPOILERS
from colorsense.lab.studies.contest import TRAP, Contest, Mark, mark_of_trap
from colorsense.lab.studies.report import Gallery, Report, Table
from colorsense.lab.studies.rivals.tasks import NUMBERS
from colorsense.lab.studies.scoring import measured, share
from colorsense.lab.studies.studies import Request
from colorsense.numbers.photos import read_digits
from colorsense.numbers.result import Number, NumbersResult
from colorsense.pictures import load_picture

_QUICK_PHOTOS, _SHOWN = 12, 21
_TURNS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "on its side": np.rot90,
    "upside down": partial(np.rot90, k=2),
    "mirrored": np.fliplr,
}
_POOLED = "displays, fuel aside"
_MEASURES = (
    "Exact is the accuracy: the share of photos whose numbers are read with no mistake, sure or not. Sure is the share "
    "of answers that are stated as a fact, and right when sure is the share of those that are exact."
)
_NOTE = (
    "Exact means that the labelled numbers come first, with their points where the set labels them. seg_mixed is "
    "model-labelled. seg_fuel_sacha labels whole litres, so the reading must have two decimals and round to the label. "
    "everyday is mostly model-labelled, and is validation data: the limits were set on it. There, the stated numbers "
    "must be the labelled ones, no more and no fewer."
)

Read = list[tuple[Labelled, NumbersResult]]
Scored = list[tuple[NumberSet, Labelled, NumbersResult]]


def run(request: Request) -> Report:
    contest = Contest(request, NUMBERS)
    is_own = request.dataset != "displays"
    names, left_out = obtainable("digits", () if is_own else SCORED_SETS)
    sets = [own_numbers(Path(request.dataset))] if is_own else [named_numbers(name) for name in names]
    if request.quick:
        sets = [replace(each, photos=each.photos[:: len(each.photos) // _QUICK_PHOTOS or 1]) for each in sets]
    report = Report(f"numbers-{sets[0].title}" if is_own else "displays", "Numbers in photos", [_NOTE] * (not is_own))
    report.notes += left_out
    report.problems += [problem for each in sets for problem in each.skipped]
    results = {each.title: readable(read_digits, each.photos, report.problems) for each in sets}
    scored = {each.title: [(each, *pair) for pair in results[each.title]] for each in sets}
    pooled = [name for name in names if name in EXACT_DISPLAY_SETS]
    displays = [one for title in pooled for one in scored[title]]
    for title, entries in scored.items():
        for given, photo, result in contest.progress(entries):
            contest.enter(title, photo.path, photo.path, result, partial(_mark, given, photo))
    rows = [_row(title, each) for title, each in scored.items()]
    rows += [] if is_own else [_row(_POOLED, displays)]
    report.results = {row["set"]: row["exact"] for row in rows}
    report.blocks = [Table("Readings", rows, _MEASURES)]
    if is_own:
        report.blocks.append(contest.chart(sets[0].title))
    else:
        contest.pool(_POOLED, pooled)
        charted = [_POOLED, *scored.keys() & {"everyday"}]
        report.blocks += [contest.chart(title, f"Accuracy against the share answered: {title}") for title in charted]
        report.blocks += [
            _whole_readings(results),
            _turned(contest, displays),
            _traps(contest, displays, request.quick),
        ]
    report.blocks += [
        Gallery(f"Mistakes: {title}", _mistakes(each), "Sure ones first.") for title, each in scored.items()
    ]
    return contest.add_to(report, None if is_own else _POOLED)


def _mark(given: NumberSet, photo: Labelled, result: NumbersResult) -> Mark:
    right = given.is_right(photo, result.numbers)
    confidence = min((number.confidence for number in result.numbers if number.stated), default=0)
    return Mark(right, result.sure, right, confidence)


def _row(title: str, scored: Scored) -> dict[str, Any]:
    right = np.array([given.is_right(photo, result.numbers) for given, photo, result in scored])
    sure = np.array([result.sure for *_, result in scored])
    return {"set": title, **measured(right, "exact"), "sure": share(sure), "right when sure": share(right[sure])}


def _mistakes(scored: Scored) -> list[tuple[np.ndarray, str]]:
    wrong = [(photo, result) for given, photo, result in scored if not given.is_right(photo, result.numbers)]
    return [
        (load_picture(photo.path, 200), f"{photo.path.name}: {' '.join(photo.numbers) or 'none'}; said “{result}”")
        for photo, result in sorted(wrong, key=lambda pair: not pair[1].sure)[:_SHOWN]
    ]


def _whole_readings(results: dict[str, Read]) -> Table:
    units = [
        any((number.text, (number.unit or "").lower()) == (text, unit.lower()) for number in result.numbers)
        for photo, result in results.get("everyday", [])
        for text, unit in zip(photo.numbers, photo.units, strict=False)
        if unit
    ]
    pulses = [
        [number.text for number in result.numbers if number.stated] == [*photo.numbers, photo.pulse]
        for photo, result in results["seg_bp_clifford"]
    ]
    parts = {"a labelled unit in everyday, with its number": units, "both pressures and the pulse": pulses}
    return Table("Units and pulses", [{"part": name, **measured(hits, "read")} for name, hits in parts.items()])


def _turned(contest: Contest, displays: Scored) -> Table:
    rows = []
    for name, turn in _TURNS.items():
        scored = []
        for given, photo, _ in contest.progress(displays):
            picture = turn(load_picture(photo.path))
            result = read_digits(picture)
            contest.enter(f"a display, {name}", photo.path, picture, result, partial(_mark, given, photo))
            scored.append((given, photo, result))
        fooled = [result.sure and not given.is_right(photo, result.numbers) for given, photo, result in scored]
        rows.append(_row(name, scored) | {"wrongly sure": share(fooled)})
    return Table("The displays, turned", rows)


def _traps(contest: Contest, displays: Scored, quick: bool) -> Table:
    fooled = defaultdict(list)

    def enter(trial: str, path: Path, picture: Path | np.ndarray, is_fooled: Callable[[NumbersResult], bool]) -> None:
        judge = partial(mark_of_trap, is_fooled)
        mark = contest.enter(TRAP + trial, path, picture, read_digits(picture), judge)
        fooled[trial].append(not mark.right)

    plain = [photo.path for photo in home_clothes("test") if photo.pattern == "plain"]
    for path in contest.progress(plain[: _QUICK_PHOTOS if quick else None]):
        enter("a plain garment", path, path, attrgetter("sure"))
    # Where the digits lie is known only for a number that was read right.
    located = [
        (photo, result.numbers[0])
        for given, photo, result in displays
        if given.is_right(photo, result.numbers) and sum(map(str.isdigit, result.numbers[0].text)) > 1
    ]
    for name, spoil in SPOILERS.items():
        for index, (photo, number) in enumerate(contest.progress(located)):
            picture = spoil(load_picture(photo.path), number, bool(index % 2))
            trial = f"a display, with an end digit {name} (simulated)"
            enter(trial, photo.path, picture, partial(_is_sure_of_another, number))
    rows = [{"picture": name, **measured(each, "wrongly sure")} for name, each in fooled.items()]
    return Table("Where no other number may be stated", rows)


def _is_sure_of_another(number: Number, result: NumbersResult) -> bool:
    return result.sure and number.text not in [each.text for each in result.numbers if each.stated]
