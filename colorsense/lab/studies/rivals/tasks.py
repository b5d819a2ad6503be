"""What a model can be asked, and how an outside model's answer becomes one of our results."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from colorsense.classifiers.answering import SURE_FROM
from colorsense.colour.naming import classify_colour
from colorsense.colour.result import ColourResult
from colorsense.colour.words import meaning_of
from colorsense.errors import ColorsenseError
from colorsense.numbers.photos import read_digits
from colorsense.numbers.result import Number, NumbersResult

_NUMBER = re.compile(r"-?\.?[0-9]+(?:[-.,:/][0-9]+)*")
_BLANK_PICTURE = np.full((64, 64, 3), 128, np.uint8)
_NO_BOX = 0, 0, 0, 0
_ROUNDING = 1e-3  # A probability may pass 1 by this much.


class Task(NamedTuple):
    """A job that our models and others can do.

    Attributes:
        subject: The job in words.
        nets: The names of the model folders that do it.
        ours: Our function for it.
        as_result: Turns an outside model's answer into what `ours` returns. Raises if it makes no sense.
        understands: Whether a class label is an answer to this job.
        sample: An input that tries a model out.
    """

    subject: str
    nets: tuple[str, ...]
    ours: Callable[[Any], Any]
    as_result: Callable[[Any], Any]
    understands: Callable[[str], object]
    sample: Any


def _as_colour(answer: Any) -> ColourResult:
    if isinstance(answer, ColourResult):
        return answer
    if answer is None:
        return ColourResult("", {}, 0, **_said("no answer", sure=False))
    ranked = _ranked(answer)
    best = ranked[0][0]
    if not isinstance(best, str) or not meaning_of(best):
        raise ColorsenseError(f"the answer {best!r:.60} is not a colour's name")
    # A model may know both "navy" and "blue".
    totals = defaultdict[str, float](float)
    for word, probability in ranked:
        if (meaning := meaning_of(str(word))) and (probability or word == best):
            totals[meaning.name] += probability
    name = max(totals, key=totals.__getitem__)
    return ColourResult(name, dict(totals), totals[name], **_said(name, totals[name] >= SURE_FROM))


def _as_numbers(answer: Any) -> NumbersResult:
    if isinstance(answer, NumbersResult):
        return answer
    best, confidence = _ranked([] if answer is None else answer)[0]
    parts = best if isinstance(best, list) else [best]
    if not all(map(_is_text_or_number, parts)):
        raise ColorsenseError(f"the answer {best!r:.60} is not a number, a text or a list of them")
    texts = _NUMBER.findall(" ".join(map(str, parts)))
    sure = bool(texts) and confidence >= SURE_FROM
    numbers = tuple(Number(text, confidence, _NO_BOX, sure) for text in texts)
    return NumbersResult(numbers, **_said(" ".join(texts), sure))


def _is_text_or_number(part: Any) -> bool:
    return isinstance(part, str) or (isinstance(part, Real) and not isinstance(part, bool) and math.isfinite(part))


def _ranked(answer: Any) -> list[tuple[Any, float]]:
    """Each guess with its confidence, best first. A bare answer is stated as a fact."""
    if isinstance(answer, Mapping) and answer:
        guesses = list(answer.items())
    elif isinstance(answer, tuple) and len(answer) == 2:
        guesses = [answer]
    else:
        guesses = [(answer, 1)]
    for _, confidence in guesses:
        if not isinstance(confidence, Real) or not 0 <= float(confidence) <= 1 + _ROUNDING:
            raise ColorsenseError(f"the confidence {confidence!r:.60} is not a number from 0 to 1")
    return sorted(((guess, float(confidence)) for guess, confidence in guesses), key=lambda pair: -pair[1])


def _said(description: str, sure: bool) -> dict[str, Any]:
    return {"description": description, "sure": sure, "advice": None, "advice_code": None}


COLOUR = Task("the colour of a photo", ("colour",), classify_colour, _as_colour, meaning_of, _BLANK_PICTURE)
VALUE = COLOUR._replace(subject="the name of a value", nets=("value",), sample=(128, 128, 128))
NUMBERS = Task("numbers", ("finder", "reader", "layout"), read_digits, _as_numbers, _NUMBER.fullmatch, _BLANK_PICTURE)
