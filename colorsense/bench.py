"""`colorsense-bench` from Python."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from colorsense.files import StrPath
from colorsense.lab.studies.studies import Request, named_models, report_names, run_study
from colorsense.lab.studies.writer import as_text, check_report, write_report

__all__ = ["Scores", "score"]


@dataclass(frozen=True)
class Scores:
    """What a study found. `str()` gives its tables, as the command prints them.

    Attributes:
        results: The headline figures, as in the JSON report. With other models, "comparisons" has a dict for each
            trial and model.
        problems: A line for each photo that could not be read, and for the first few on which a model failed.
        files: The JSON report and the page, if they were written.
        text: The tables.
    """

    results: dict[str, Any]
    problems: list[str]
    files: list[Path]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def score(
    dataset: StrPath,
    models: Mapping[str, Any] | Iterable[Any] = (),
    *,
    study: str | None = None,
    input_range: tuple[float, float] | None = None,
    quick: bool = False,
    out: StrPath | None = None,
) -> Scores:
    """Score colorsense, and any models of yours on the same pictures.

    Args:
        dataset: A set that `colorsense-bench --list` names, or a folder of labelled photos.
        models: One model, a list of them, or a dict that names them. Each is a function of a picture, a fitted
            scikit-learn classifier, or anything that `--model` takes.
        study: "colour", "numbers" or "classifiers". By default, the set's usual study, and colour for a folder.
        input_range: What a `.tflite` with a floating-point input takes for black and for white, such as (0, 1).
        quick: Make a reduced run.
        out: A folder to write the JSON report and the page in. By default, nothing is written.

    Returns:
        The figures. A model that fails on a picture gets that picture wrong, and the run goes on.

    Raises:
        ColorsenseError: The set or a model cannot be loaded, the study does not fit them, or a file is in the way.

    Example:
        >>> from pathlib import Path
        >>> from colorsense.bench import score
        >>> _ = Path("examples/labels.csv").write_text("file,label\\nflower.jpg,orange")
        >>> [comparison] = score("examples", {"mine": lambda pixels: "red"}).results["comparisons"]
        >>> comparison["accuracy"], comparison["our_accuracy"], comparison["better"]
        (0.0, 1.0, None)
    """
    request = Request(os.fspath(dataset), quick, models=named_models(models), input_range=input_range)
    if out is not None:
        for name in report_names(request, study):
            check_report(name, quick, Path(out))
    report = run_study(request, study)
    files = [] if out is None else write_report(report, Path(out))
    return Scores(report.results, report.problems, files, as_text(report))
