"""The stream's limits. Their values are in `speech/rules.json`, which the ports read too."""

import math
from dataclasses import dataclass, replace

from colorsense.speech import RULES


@dataclass(frozen=True)
class Limits:
    """docs/live.md says what each one does."""

    memory_seconds: float
    least_frames: int
    settling_seconds: float
    patience_seconds: float
    deadline_seconds: float
    rewording_seconds: float
    least_sure_share: float
    least_backing_share: float
    most_clashing_share: float
    least_unsure_share: float
    most_clashing_guesses: float
    glance_cells: int
    samples_across_a_cell: int
    shake_cells: int
    layout_weight: float
    glance_floor: float
    most_drift: list[float]
    least_contrast: float
    new_view_from: float
    look_back_seconds: float
    shake_frames: int
    shake_allowance: float

    def in_frames(self, steady: int) -> "Limits":
        """The limits under which an answer takes this many agreeing frames in a row, however fast they come."""
        return replace(
            self,
            least_frames=steady,
            memory_seconds=0,
            settling_seconds=0,
            patience_seconds=0,
            deadline_seconds=math.inf,
            rewording_seconds=0,
            least_sure_share=1,
            least_unsure_share=1,
            most_clashing_guesses=0,
        )


LIMITS = Limits(**RULES["stream"])
