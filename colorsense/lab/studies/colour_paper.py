"""What the studies of the colour paper share: its figures, the three searches, and its tables' form."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from colorsense.classifiers.tuning import METHODS, Tuning, paper_grid, setting_text, tune
from colorsense.colour.distances import DISTANCES
from colorsense.files import BUNDLED
from colorsense.lab.datasets.photos import Samples
from colorsense.lab.studies.report import Chart, Percent, Table
from colorsense.lab.studies.scoring import measured

PAPER = json.loads((BUNDLED / "colour_paper.json").read_bytes())
DEFAULT_MODEL = "our default model"

_QUICK_STRIDE = 7


def tune_all(samples: Samples, quick: bool, checkpoints: Path | None = None) -> dict[str, Tuning]:
    return {
        method: tune(
            method,
            samples.colours,
            samples.labels,
            items=samples.items,
            settings=paper_grid(method)[::_QUICK_STRIDE] if quick and method != "knn" else None,
            checkpoints=checkpoints,
        )
        for method in METHODS
    }


def tuning_table(title: str, tunings: Mapping[str, Tuning], number: int | None = None, stage: str = "") -> Table:
    """With the figures of the paper's table of that number, and the settings that it found at that stage."""
    rows = []
    for method, tuning in tunings.items():
        row = {"classifier": method, "ours": Percent(tuning.accuracy), **_paper(number, method)}
        row["our setting"] = setting_text(tuning.setting)
        rows.append(row | ({"paper's setting": PAPER["settings"][stage][method]} if stage else {}))
    searches = "; ".join(f"{method}: {tuning.procedure}" for method, tuning in tunings.items())
    note = "Each accuracy is that of the best setting on samples left out. Being the best of many, it flatters."
    return Table(title, rows, f"{note} Scored for {searches}.")


def score_rows(hits: Mapping[str, np.ndarray], number: int | None = None) -> list[dict[str, Any]]:
    return [{"classifier": name, **measured(right, "ours"), **_paper(number, name)} for name, right in hits.items()]


def _paper(number: int | None, method: str) -> dict[str, Percent | None]:
    if number is None:
        return {}
    figure = PAPER["tables"][str(number)].get(method)
    return {"paper": figure and Percent(figure)}


def weight_triangle(title: str, tuning: Tuning) -> Chart:
    """k-NN's accuracy over all weightings of the winning distance, at the winning k."""
    best = tuning.setting
    places = [
        place
        for place, setting in enumerate(tuning.settings)
        if (setting["distance"], setting["k"]) == (best["distance"], best["k"])
    ]
    weights, scores = np.array([tuning.settings[place]["weights"] for place in places]), tuning.scores[places]
    corners = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])
    figure = Figure((6.5, 5), layout="constrained")
    axes = figure.subplots()
    floor = np.percentile(scores, 10) * 100
    across, up = (weights @ corners).T
    surface = axes.tripcolor(across, up, scores * 100, cmap="cividis", vmin=floor)
    axes.plot(*(np.array(best["weights"]) @ corners), "*", color="white", markeredgecolor="black", markersize=16)
    channels: Sequence[str] = DISTANCES[best["distance"]].channels
    for (x, y), channel in zip(corners, channels, strict=True):
        axes.text(x, y + (0.02 if y else -0.05), f"only {channel}", ha="center")
    axes.set(aspect="equal", xlim=(-0.1, 1.1), ylim=(-0.08, 0.95))
    axes.set_axis_off()
    figure.colorbar(surface, label="leave-one-out accuracy, % (lighter is better)", extend="min", shrink=0.8)
    note = f"The star is the winner: {setting_text(best)}. Scores run from {scores.min():.0%} to {scores.max():.0%}."
    return Chart(title, figure, {"weights": [",".join(map(str, row)) for row in weights], "scores": scores}, note)
