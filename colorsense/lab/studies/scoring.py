"""Accuracy with its uncertainty, overall and by class, and the paired test of two models."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest

from colorsense.lab.studies.report import Matrix, Percent, Table

CHANCE = 0.05  # A difference is more than chance if its p is below this.
_SMALLEST_P = 0.001


class PairedTest(NamedTuple):
    """On how many items each of two models does better, and how often chance gives a split as uneven."""

    ours_wins: int
    theirs_wins: int
    p: float

    def better(self, ours: str, theirs: str) -> str | None:
        """The name of the model that is better by more than chance, if either is."""
        if self.p >= CHANCE:
            return None
        return ours if self.ours_wins > self.theirs_wins else theirs

    def p_text(self) -> str:
        return f"under {_SMALLEST_P}" if self.p < _SMALLEST_P else f"{self.p:.2g}"

    def in_words(self, ours: str, theirs: str) -> str:
        if not self.ours_wins + self.theirs_wins:
            return f"{ours} and {theirs} do equally well on every item."
        leader, trailer = (ours, theirs) if self.ours_wins >= self.theirs_wins else (theirs, ours)
        fewer, more = sorted([self.ours_wins, self.theirs_wins])
        counts = f"better on {more} of the items and worse on {fewer} (p is {self.p_text()})"
        if self.better(ours, theirs):
            return f"{leader} beats {trailer} by more than chance: it does {counts}."
        return f"The difference from {trailer} could be chance: {leader} does {counts}."


def paired_test(ours: ArrayLike, theirs: ArrayLike, items: ArrayLike) -> PairedTest:
    """McNemar's exact two-sided test of who is right. Photos of one item are not independent, so it has one vote."""
    leads = np.bincount(np.unique(items, return_inverse=True)[1], np.subtract(ours, theirs, dtype=int))
    wins, losses = int((leads > 0).sum()), int((leads < 0).sum())
    return PairedTest(wins, losses, float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0)


def share(hits: ArrayLike) -> Percent | None:
    return Percent(np.mean(np.asarray(hits))) if np.size(hits) else None


def interval(hits: ArrayLike) -> tuple[Percent, Percent] | None:
    """The 95% Wilson interval."""
    if not np.size(hits):
        return None
    low, high = binomtest(int(np.count_nonzero(hits)), np.size(hits)).proportion_ci(method="wilson")
    return Percent(low), Percent(high)


def measured(hits: ArrayLike, heading: str = "share") -> dict[str, Any]:
    """Table cells for a share."""
    bounds = interval(hits)
    return {heading: share(hits), "95% interval": bounds and "{} to {}".format(*bounds), "out of": np.size(hits)}


def summary(
    right: np.ndarray, sure: np.ndarray, stated_rightly: np.ndarray | None = None, **others: np.ndarray
) -> tuple[Table, dict[str, Any]]:
    """How often the answer is right, sure, and then right: as a table and as headline results.

    `stated_rightly` judges the sure answers, where they can say more than the best guess.
    """
    right_when_sure = (right if stated_rightly is None else stated_rightly)[sure]
    measures = {"accuracy": right, **others, "sure": sure, "right_when_sure": right_when_sure}
    rows = [{"measure": name.replace("_", " "), **measured(hits)} for name, hits in measures.items()]
    results = {name: share(hits) for name, hits in measures.items()}
    note = (
        "Accuracy is the share of best guesses that are right, sure or not. Sure is the share of answers that are "
        "stated as a fact, and right when sure is the share of those that are true."
    )
    return Table("Overall", rows, note), {"count": len(right), **results, "accuracy_interval": interval(right)}


def by_class(matrix: Matrix) -> Table:
    """The table is made from the matrix, so the two cannot disagree."""
    right, labelled, answered = matrix.counts.diagonal(), matrix.counts.sum(1), matrix.counts.sum(0)
    rows = [
        {
            "colour": name,
            "count": int(labelled[place]),
            "recall": Percent(right[place] / labelled[place]) if labelled[place] else None,
            "precision": Percent(right[place] / answered[place]) if answered[place] else None,
        }
        for place, name in enumerate(matrix.names)
    ]
    note = (
        "Recall is the share of a colour's labels that were named rightly: the confusion matrix's diagonal over its "
        "row. Precision is the share of a colour's answers that were right: the diagonal over its column."
    )
    return Table("By colour", rows, note)
