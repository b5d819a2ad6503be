"""Whether two things are the same colour, and how they differ."""

import math
from dataclasses import dataclass

import numpy as np

from colorsense.colour.distances import delta_e
from colorsense.colour.result import FAULTS, ColourResult
from colorsense.errors import ColorsenseError
from colorsense.speech import Answer, phrases, spoken
from colorsense.speech.phrases import Phrases

SURE_FROM = 0.9
# The gaps at which "same" and "close" end, and how vague those ends are. A value is exact; a photo's colour is an
# estimate. Those for photos were set by judgement, and checked on pairs of validation garments.
_VALUE_LIMITS, _PHOTO_LIMITS = (2.5, 11, 0.2), (6.5, 12, 1.1)
_PHOTO_LIGHTNESS_WEIGHT = 0.6  # exposure moves lightness more than white balance moves hue
_NAMES_WEIGHT = 12


@dataclass(frozen=True)
class MatchResult(Answer):
    """A best guess with its doubt.

    Attributes:
        match: "same", "close" or "different".
        difference: How the first differs most: "darker", "lighter", "redder", "greener", "yellower", "bluer",
            "more-vivid", "duller" or "second-colour". None if they are the same.
        confidence: The probability of `match`.
        first, second: The answer for each by itself.
    """

    match: str
    difference: str | None
    confidence: float
    first: ColourResult
    second: ColourResult


def compared(first: ColourResult, second: ColourResult, language: str = "en") -> MatchResult:
    words, labs = phrases(language), _labs(first, second)
    in_photo = bool(first.pattern or second.pattern)
    *ends, vagueness = _PHOTO_LIMITS if in_photo else _VALUE_LIMITS
    gap = _photo_gap(first, second, labs) if in_photo else float(delta_e(*labs))
    same, near = (0.5 + 0.5 * math.tanh((end - gap) / vagueness / 2) for end in ends)
    chances = {"same": same, "close": near - same, "different": 1 - near}
    match, rival, _ = sorted(chances, key=lambda outcome: -chances[outcome])
    confidence, difference = chances[match], None if match == "same" else _difference(*labs)
    if (
        match == "same"
        and first.second
        and second.second
        and {first.name, first.second} != {second.name, second.second}
    ):
        match, difference = "close", "second-colour"

    fault = next((each.advice_code for each in (first, second) if each.advice_code in FAULTS), None)
    verdict = fault or ("sure" if confidence >= SURE_FROM else "unclear" if in_photo else "unsure")
    best = words["match"][match]
    if difference and verdict == "sure":
        best = words["match"]["how"].format(outcome=best, difference=_how(words, first, second, match, difference))
    said = spoken(words, verdict, best, words["match"][rival] if rival != match else "", chances[rival])
    return MatchResult(match, difference, confidence, first, second, **said)


def _photo_gap(first: ColourResult, second: ColourResult, labs: np.ndarray) -> float:
    """CIEDE2000, plus disagreement between the names, since they draw on more than one colour."""
    labs, middle = labs.copy(), labs[:, 0].mean()
    labs[:, 0] = middle + (labs[:, 0] - middle) * _PHOTO_LIGHTNESS_WEIGHT
    overlap = sum(math.sqrt(share * second.probabilities[name]) for name, share in first.probabilities.items())
    return float(delta_e(*labs)) + _NAMES_WEIGHT * max(0, 1 - overlap)


def _labs(first: ColourResult, second: ColourResult) -> np.ndarray:
    import cv2  # it would slow the start of every command

    if first.rgb is None or second.rgb is None:
        raise ColorsenseError("your own colour model gives no rgb output, which matching needs: train it again")
    return cv2.cvtColor(np.array([[first.rgb, second.rgb]], np.float32) / 255, cv2.COLOR_RGB2Lab)[0].astype(float)


def _difference(first: np.ndarray, second: np.ndarray) -> str:
    lighter, redder, yellower = first - second
    chromas = np.hypot(*first[1:]), np.hypot(*second[1:])
    tint = math.hypot(redder, yellower)
    if abs(lighter) > tint / (1 + 0.03 * min(chromas)):
        return "lighter" if lighter > 0 else "darker"
    if min(chromas) > 12 and abs(chromas[0] - chromas[1]) > 0.8 * tint:
        return "more-vivid" if chromas[0] > chromas[1] else "duller"
    if abs(redder) > abs(yellower):
        return "redder" if redder > 0 else "greener"
    return "yellower" if yellower > 0 else "bluer"


def _how(words: Phrases, first: ColourResult, second: ColourResult, match: str, difference: str) -> str:
    if match == "different" and first.sure and second.sure and first.name != second.name:
        return str(words["match"]["two"].format(first=first.description, second=second.description))
    return str(words["differences"][difference])
