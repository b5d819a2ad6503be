"""The shipped value model against single human answers."""

from functools import partial

import numpy as np

from colorsense.colour.naming import classify_colour
from colorsense.colour.palette import BASIC_NAMES
from colorsense.colour.result import ColourResult
from colorsense.lab.datasets.named_values import codingtrain_answers
from colorsense.lab.studies.charts import confusion_chart
from colorsense.lab.studies.colour import best_names, best_of
from colorsense.lab.studies.contest import Contest, Mark
from colorsense.lab.studies.report import Gallery, Report
from colorsense.lab.studies.rivals.tasks import VALUE
from colorsense.lab.studies.scoring import by_class, summary
from colorsense.lab.studies.studies import Request

_SET = "codingtrain"


def run(request: Request) -> Report:
    contest = Contest(request, VALUE)
    values, labels = codingtrain_answers()
    if request.quick:
        values, labels = values[::10], labels[::10]
    results = [classify_colour(value) for value in values]
    for place, value in enumerate(contest.progress(list(values))):
        contest.enter(_SET, f"answer {place + 1}", value, results[place], partial(_mark, labels[place]))
    answers = [best_of(result, BASIC_NAMES) for result in results]
    right = np.array(labels) == answers
    overall, headline = summary(right, np.array([result.sure for result in results]))
    worst = sorted(np.flatnonzero(~right), key=lambda index: -results[index].confidence)[:14]
    swatches = [
        (np.full((8, 8, 3), values[index], np.uint8), f"named {labels[index]}; said “{results[index]}”")
        for index in worst
    ]
    matrix = confusion_chart("Confusion matrix", labels, answers, BASIC_NAMES)
    report = Report(
        name="values-codingtrain",
        title="Name of a value: codingtrain",
        notes=[
            "Agreement of our most probable basic name with single answers from Coding Train's crowd, who chose "
            "among nine names. People disagree with each other, so 100% is out of reach."
        ],
        results=headline,
        blocks=[overall, contest.chart(_SET), by_class(matrix), matrix, Gallery("Strongest disagreements", swatches)],
    )
    return contest.add_to(report)


def _mark(label: str, result: ColourResult) -> Mark:
    right = label in best_names(result, BASIC_NAMES)
    return Mark(right, result.sure, right, result.confidence)
