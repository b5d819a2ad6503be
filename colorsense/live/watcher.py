"""The stream's rule: what holds of the view, and when that is worth saying.

docs/live.md states the rule. The ports follow this package, and `reference/stream.json` holds them to it.
"""

from dataclasses import replace

import numpy as np

from colorsense.live.claims import Claim, clashes
from colorsense.live.glances import ViewChanges
from colorsense.live.limits import LIMITS, Limits
from colorsense.live.pooling import Sighting, guesses_agree, sure_sighting, usual_doubt
from colorsense.speech import Answer
from colorsense.speech.phrases import Phrases

HOLD_STILL = "hold-still"


class Watcher:
    """Takes the result of each frame in turn. `current` is what holds of the latest ones, or None."""

    def __init__(self, words: Phrases, limits: Limits = LIMITS) -> None:
        self.current: Answer | None = None
        self._words = words
        self._limits = limits
        self._views = ViewChanges(limits)
        self._view_began = 0.0
        self._recent: list[Sighting] = []
        # What has been said of this view, in order.
        self._said: list[Sighting] = []
        # Since when no frame has borne out what was last said, and since when none has had its very words.
        self._waiting_since = 0.0
        self._reworded_since = 0.0

    def feed(self, result: Answer, claim: Claim, seconds: float, pixels: np.ndarray | None) -> Answer | None:
        """The result to speak now, if any."""
        is_new_view = pixels is not None and self._views.is_new(pixels, seconds)
        if is_new_view or not self._recent:
            self._start_afresh(seconds)
        is_guess = result.description not in self._words["no_guess"].values()
        self._remember(Sighting(result, claim if is_guess else [], seconds))

        holding = self._what_holds(seconds)
        if holding is None or not self._is_news(holding, seconds):
            # A view's first answer is not shown before it is spoken.
            self.current = holding.result if holding and self._said else None
            return None
        self.current = holding.result
        self._said.append(holding)
        self._waiting_since = self._reworded_since = seconds
        return holding.result

    def _start_afresh(self, now: float) -> None:
        if self._said and self._said[-1].result.advice_code == HOLD_STILL:
            # That is said once, however long the view keeps changing.
            self._said = self._said[-1:]
        elif self._said or not self._recent:
            # If nothing was said of the last view, its wait runs on.
            self._said = []
            self._waiting_since = now
        self._recent = []
        self._view_began = now

    def _remember(self, latest: Sighting) -> None:
        limits, recent = self._limits, self._recent
        recent.append(latest)
        while len(recent) > limits.least_frames and latest.seconds - recent[0].seconds >= limits.memory_seconds:
            del recent[0]
        if self._said and _bears_out(latest, self._said[-1]):
            self._waiting_since = latest.seconds
        if self._said and latest.result.description == self._said[-1].result.description:
            self._reworded_since = latest.seconds

    def _what_holds(self, now: float) -> Sighting | None:
        limits, recent = self._limits, self._recent
        doubt = None
        if len(recent) >= limits.least_frames and now - self._view_began >= limits.settling_seconds:
            if sure := sure_sighting(recent, limits):
                return sure
            doubt = usual_doubt(recent, limits)
            if doubt and guesses_agree(recent, doubt, limits):
                return doubt
        is_overdue = now - self._waiting_since >= limits.deadline_seconds
        was_unsettled = bool(self._said) and self._said[-1].result.description == self._words["no_guess"][HOLD_STILL]
        return self._unsettled(doubt) if is_overdue or was_unsettled else None

    def _unsettled(self, doubt: Sighting | None) -> Sighting:
        """Says that the answer keeps changing, with the frames' own advice if they have some."""
        latest, words = self._recent[-1], self._words
        advice, code = words["advice"][HOLD_STILL], HOLD_STILL
        if doubt and doubt.result.advice_code:
            advice, code = doubt.result.advice, doubt.result.advice_code
        description = words["no_guess"][HOLD_STILL]
        result = replace(latest.result, sure=False, description=description, advice=advice, advice_code=code)
        return Sighting(result, [], latest.seconds)

    def _is_news(self, holding: Sighting, now: float) -> bool:
        limits, waited = self._limits, now - self._waiting_since
        said = self._said[-1] if self._said else None
        is_repeat = any(_sounds_alike(holding.result, each.result) for each in self._said)
        if not holding.result.sure:
            # Doubt waits, since a sure answer may still come.
            overturns = said is not None and (said.result.sure or clashes(holding.claim, said.claim))
            return waited >= limits.patience_seconds and (overturns or not is_repeat)
        if said is None or not said.result.sure:
            return True
        if clashes(holding.claim, said.claim):
            return waited >= limits.settling_seconds
        if is_repeat or len(holding.claim) < len(said.claim):
            return False
        is_unanimous = all(each.result.description == holding.result.description for each in self._recent)
        is_reworded = is_unanimous and now - self._reworded_since >= limits.rewording_seconds
        return is_reworded or len(holding.claim) > len(said.claim)


def _bears_out(sighting: Sighting, said: Sighting) -> bool:
    if clashes(sighting.claim, said.claim):
        return False
    return bool(sighting.claim) if said.result.sure else sighting.result.advice_code == said.result.advice_code


def _sounds_alike(result: Answer, other: Answer) -> bool:
    return (result.description, result.advice) == (other.description, other.advice)
