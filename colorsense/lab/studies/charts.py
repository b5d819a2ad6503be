"""Charts for reports. None relies on colour alone."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from colorsense.lab.studies.report import Chart, Matrix
from colorsense.vision.sweeps import LINE_STYLES

_PHONE_INCHES = 4
_COVERAGE_STEPS = 20
_LONGEST_LABEL = 36


class Coverage(NamedTuple):
    """One model's answers: whether each is right, and its confidence. `when_sure` is (share sure, then right)."""

    right: np.ndarray
    confidence: np.ndarray
    when_sure: tuple[float, float] | None


def confusion_chart(title: str, labels: Sequence[str], answers: Sequence[str], names: Sequence[str]) -> Matrix:
    pairs = Counter(zip(labels, answers, strict=True))
    names = [name for name in names if name in {*labels, *answers}]
    counts = np.array([[pairs[label, answer] for answer in names] for label in names])
    mistakes = [f"{label} as {answer} ({count})" for (label, answer), count in pairs.most_common() if label != answer]
    note = f"Most often confused: {', '.join(mistakes[:3])}." if mistakes else "Nothing is confused."
    return Matrix(title, names, counts, note)


def coverage_chart(title: str, models: Mapping[str, Coverage]) -> Chart:
    """Accuracy against the share answered, if each model gave only its most confident answers."""
    figure = Figure((_PHONE_INCHES, 3.3 + 0.22 * len(models)), layout="constrained")
    axes = figure.subplots()
    curves, sentences = {}, []
    for style, (name, model) in zip(itertools.cycle(LINE_STYLES), models.items()):
        answered, right = _coverage_curve(model)
        curves[name] = {"answered": answered, "right": right}
        # A dollar sign would start a formula, and a leading underscore would hide the entry.
        label = " " + name[-_LONGEST_LABEL:].replace("$", r"\$")
        [line] = axes.plot(answered * 100, right * 100, style, markersize=3.5, linewidth=1.2, label=label)
        if model.when_sure:
            axes.plot(
                *np.multiply(model.when_sure, 100), marker=line.get_marker(), mfc="none", mec="black", markersize=11
            )
        half = np.abs(answered - 0.5).argmin()
        of_some = f"{right[half]:.0%} of its most confident {answered[half]:.0%}, and " * bool(answered[half] < 1)
        sentences.append(f"{name} is right on {of_some}{right[-1]:.0%} of all.")
    axes.set(xlabel="share answered, %", ylabel="right, % of those answered", xlim=(0, 104))
    axes.set_yticks([tick for tick in axes.get_yticks() if 0 <= tick <= 100])
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center")
    note = (
        "Each curve shows how often the best guess would be right if only the most confident answers were given. "
        f"A large mark is the model's own choice: how often it is sure, and then right. {' '.join(sentences)}"
    )
    return Chart(title, figure, curves, note)


def _coverage_curve(model: Coverage) -> tuple[np.ndarray, np.ndarray]:
    """Answers of equal confidence are given or withheld together."""
    limits = np.unique(np.quantile(model.confidence, np.arange(_COVERAGE_STEPS) / _COVERAGE_STEPS, method="higher"))
    given = model.confidence >= limits[::-1, None]
    return given.mean(1), (given & model.right).sum(1) / given.sum(1)


def panel_chart(
    title: str, x: ArrayLike, x_label: str, panels: Mapping[str, Mapping[str, ArrayLike]], note: str = ""
) -> Chart:
    """Small plots side by side, each with the same named curves of shares from 0 to 1."""
    rows = -(-len(panels) // 5)
    columns = -(-len(panels) // rows)
    figure = Figure((max(7, 2.3 * columns), 1.1 + (2.1 if len(panels) > 1 else 3) * rows), layout="constrained")
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    for axes, (name, curves) in zip(grid, panels.items(), strict=False):
        for style, (label, shares) in zip(LINE_STYLES, curves.items(), strict=False):
            every = max(1, np.size(x) // 9)
            axes.plot(x, np.asarray(shares) * 100, style, markersize=3.5, markevery=every, linewidth=1.2, label=label)
        axes.set(title=name, ylim=(-3, 103))
        axes.grid(alpha=0.3)
    for axes in grid[len(panels) :]:
        axes.remove()
    figure.supxlabel(x_label, fontsize=10)
    figure.supylabel("%", fontsize=10)
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper left", ncols=4)
    return Chart(title, figure, {"x": x, "panels": panels}, note)
