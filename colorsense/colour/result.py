"""The answer to "what colour is this?"."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from colorsense.colour.palette import NAMES, Rgb
from colorsense.errors import ColorsenseError
from colorsense.models import Model
from colorsense.speech import AUDIENCES, RULES, Answer, phrases, spoken
from colorsense.speech.colours import Look, colour_word, described

FAULTS = ("too-dark", "glare", "coloured-light", "several-things")


@dataclass(frozen=True)
class ColourResult(Answer):
    """A best guess with its doubt.

    Attributes:
        name: The best guess: one of the 14 palette colours, in English.
        probabilities: All 14 colours, most probable first.
        confidence: The probability of `name`.
        shade: "dark", "light" or None.
        second: A clear second colour, or None.
        pattern: The best guess at a photo's pattern. None for a value.
        rgb: The main colour as it would look in neutral light.
    """

    name: str
    probabilities: dict[str, float]
    confidence: float
    shade: str | None = None
    second: str | None = None
    pattern: str | None = None
    rgb: Rgb | None = None

    def gist(self) -> str | None:
        # Which of two even colours comes first can flicker.
        is_even = self.second and self.probabilities[self.second] > 0.25
        return (
            " ".join(sorted([self.name, str(self.second)] if is_even else [self.name]))
            if self.sure
            else self.advice_code
        )


class Finding(NamedTuple):
    """A model's answer before it is worded. `probabilities` are in palette order, and `layout` is how to word it."""

    probabilities: np.ndarray
    verdict: str
    shade: str | None = None
    second: str | None = None
    pattern: str | None = None
    layout: str | None = None
    rgb: Rgb | None = None


def find(model: Model, levels: object) -> Finding:
    outputs = model(levels)
    details = {name: labels[outputs[name].argmax()] or None for name, labels in model.config.get("details", {}).items()}
    rgb = tuple(map(round, outputs["rgb"].tolist())) if "rgb" in outputs else None
    return Finding(outputs["probabilities"], model.verdict(outputs), rgb=rgb, **details)


def colour_result(finding: Finding, audience: str | None = None, language: str = "en") -> ColourResult:
    if audience is not None and audience not in AUDIENCES:
        raise ColorsenseError(f"the audience must be one of {', '.join(AUDIENCES)}, not {audience!r:.40}")
    probabilities, verdict, shade, second, pattern, layout, rgb = finding
    words, ranked = (
        phrases(language),
        sorted(zip(probabilities.tolist(), NAMES, strict=True), key=lambda pair: -pair[0]),
    )
    (confidence, name), (rival_probability, rival) = ranked[:2]
    if verdict == "sure":
        shown = pattern if pattern and layout in ("patterned", "even and patterned") else "plain"
        best = described(words, Look(name, shade, second, shown, layout in ("even", "even and patterned")), audience)
    else:
        best = colour_word(words, name, audience, shade if shade in RULES["everyday"] else None)
    said = spoken(words, verdict, best, colour_word(words, rival, audience), rival_probability)
    by_name = {each: probability for probability, each in ranked}
    return ColourResult(name, by_name, confidence, RULES["shade_of"].get(shade), second, pattern, rgb, **said)
