"""Our model and a user's on the same pictures, and whether they differ by more than chance."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from tqdm import tqdm

from colorsense.classifiers.answering import SURE_FROM
from colorsense.lab.studies.charts import Coverage, coverage_chart
from colorsense.lab.studies.report import Chart, Report, Table
from colorsense.lab.studies.rivals.loading import FAILURES, cause_of, load_rival
from colorsense.lab.studies.rivals.tasks import Task
from colorsense.lab.studies.scoring import CHANCE, PairedTest, measured, paired_test, share
from colorsense.lab.studies.studies import OURS, Request

Item = TypeVar("Item")

TRAP = "trap: "  # The title of a trial that `mark_of_trap` judges starts so.

_FAILURES_LISTED = 5
_SCORES_NOTE = (
    "Every model gets the same pictures. Right is the accuracy of the best guess, and surely wrong is the share of all "
    f"pictures on which a wrong answer is stated as a fact. A function or a .tflite is sure from a confidence of "
    f"{SURE_FROM}, or if it gives none. A picture on which a model fails counts as wrong."
)
_TRAP_NOTE = " A trap is a picture made to mislead, on which any answer is right but a sure wrong one."
_TEST_NOTE = (
    "This is McNemar's exact test, in which the photos of one item have one vote. p is how often two equally good "
    f"models would split at least so unevenly, and below {CHANCE} we call the difference real."
)
_MANY_TESTS_NOTE = f"Among many rows, about one in {1 / CHANCE:.0f} passes by luck."


class Mark(NamedTuple):
    """How one answer did. `stated_rightly` judges it if it is sure, when it may say more than the best guess."""

    right: bool
    sure: bool
    stated_rightly: bool
    confidence: float = 0
    failed: bool = False


_FAILED = Mark(right=False, sure=False, stated_rightly=False, failed=True)


def mark_of_trap(is_fooled: Callable[[Any], bool], result: Any) -> Mark:
    """For a picture made to mislead, where any answer is right but a sure wrong one."""
    return Mark(not is_fooled(result), result.sure, not is_fooled(result))


def sureness(marks: Sequence[Mark]) -> dict[str, Any]:
    """Table cells for how often the answers are sure, and how far that can be trusted."""
    return {
        "sure": share([mark.sure for mark in marks]),
        "right when sure": share([mark.stated_rightly for mark in marks if mark.sure]),
        "surely wrong": share([mark.sure and not mark.stated_rightly for mark in marks]),
    }


class Contest:
    """A study enters each picture with our answer, and the request's other models are asked about it too."""

    def __init__(self, request: Request, task: Task) -> None:
        self.rivals = {
            name: load_rival(name, model, task, request.input_range) for name, model in request.models.items()
        }
        self._marks = defaultdict[str, dict[str, list[Mark]]](lambda: {name: [] for name in (OURS, *self.rivals)})
        self._items = defaultdict[str, list[str]](list)
        self._failures = defaultdict[str, list[str]](list)

    def progress(self, pictures: Sequence[Item]) -> Iterable[Item]:
        return tqdm(pictures, "other models", delay=1, leave=False, disable=None) if self.rivals else pictures

    def enter(self, trial: str, item: object, picture: Any, ours: Any, judge: Callable[[Any], Mark]) -> Mark:
        """Returns our mark. Pictures that share an `item` show one thing."""
        self._items[trial].append(str(item))
        self._marks[trial][OURS].append(judge(ours))
        for name, rival in self.rivals.items():
            try:
                result = rival(picture)
            except FAILURES as error:
                place = picture if isinstance(picture, Path) else f"{item}, {trial}"
                self._failures[name].append(f"{name} failed on {place}: {cause_of(error)}")
                self._marks[trial][name].append(_FAILED)
            else:
                self._marks[trial][name].append(judge(result))
        return self._marks[trial][OURS][-1]

    def pool(self, title: str, trials: Iterable[str]) -> None:
        """Add a trial that is made of others."""
        for trial in trials:
            self._items[title] += self._items[trial]
            for name, marks in self._marks[trial].items():
                self._marks[title][name] += marks

    def chart(self, trial: str, title: str = "Accuracy against the share answered") -> Chart:
        models = {}
        for name, marks in self._marks[trial].items():
            cells = sureness(marks)
            right, confidence = np.array([(mark.right, mark.confidence) for mark in marks], float).T
            when_sure = (cells["sure"], cells["right when sure"]) if cells["sure"] else None
            models[name] = Coverage(right.astype(bool), confidence, when_sure)
        return coverage_chart(title, models)

    def add_to(self, report: Report, headline: str | None = None) -> Report:
        """The comparison goes first. It is put in words for the `headline` trial, or else the first."""
        if not self.rivals:
            return report
        headline = headline or next(iter(self._marks))
        scores, tests, records = [], [], []
        for trial, marks_of in self._marks.items():
            for name, marks in marks_of.items():
                row = {"model": name} if len(self._marks) == 1 else {"trial": trial, "model": name}
                cells = measured([mark.right for mark in marks], "right") | sureness(marks)
                cells["failed"] = sum(mark.failed for mark in marks)
                scores.append(row | cells)
                if name != OURS:
                    test = self._test(trial, name)
                    tests.append(row | _test_cells(test, name))
                    records.append(self._record(trial, name, cells, test))
        verdicts = [self._test(headline, name).in_words(OURS, name) for name in self.rivals]
        lead = [f"For {headline}:"] * (len(self._marks) > 1)
        note = " ".join([*lead, *verdicts, _TEST_NOTE, *[_MANY_TESTS_NOTE] * (len(tests) > 1)])
        has_traps = any(trial.startswith(TRAP) for trial in self._marks)
        report.blocks[:0] = [
            Table("Side by side", scores, _SCORES_NOTE + _TRAP_NOTE * has_traps),
            Table("Is the difference more than chance?", tests, note),
        ]
        report.results["comparisons"] = records
        for name, failures in self._failures.items():
            report.problems += failures[:_FAILURES_LISTED]
            if more := len(failures[_FAILURES_LISTED:]):
                report.problems.append(f"{name} failed on {more} more")
        return report

    def _right(self, trial: str, name: str) -> list[bool]:
        return [mark.right for mark in self._marks[trial][name]]

    def _test(self, trial: str, name: str) -> PairedTest:
        return paired_test(self._right(trial, OURS), self._right(trial, name), self._items[trial])

    def _record(self, trial: str, name: str, cells: dict[str, Any], test: PairedTest) -> dict[str, Any]:
        return {
            "trial": trial,
            "model": name,
            "count": cells["out of"],
            "accuracy": cells["right"],
            "our_accuracy": share(self._right(trial, OURS)),
            "sure": cells["sure"],
            "right_when_sure": cells["right when sure"],
            "failed": cells["failed"],
            "p": test.p,
            "better": test.better(OURS, name),
        }


def _test_cells(test: PairedTest, name: str) -> dict[str, Any]:
    better = test.better(OURS, name)
    return {
        "verdict": "could be chance" if better is None else f"{'worse' if better == OURS else 'better'} than {OURS}",
        "items it wins": test.theirs_wins,
        "items it loses": test.ours_wins,
        "p": test.p_text(),
    }
