"""How the digit, finder and reader nets are trained: steadily at one rate, and then ever more slowly."""

from dataclasses import replace
from typing import NamedTuple

import keras

from colorsense.lab.graphs import build
from colorsense.lab.training.loop import Draw, Loss, Schedule, fit
from colorsense.lab.training.shipping import Run

_LEARNING_RATE = 3e-3
_WEIGHT_DECAY = 0.05


class Stages(NamedTuple):
    """The steps of each stage in a full run, the pictures in a step, and how often each is used."""

    steady: int
    slowing: int
    batch: int
    uses: int = 1

    @property
    def steps(self) -> int:
        return self.steady + self.slowing

    def schedule(self, run: Run) -> Schedule:
        """Both stages as one, for the model card."""
        return Schedule(
            run.steps or self.steps, self.batch, _LEARNING_RATE, _WEIGHT_DECAY, seed=run.seed, muon=True, uses=self.uses
        )


def train_net(name: str, run: Run, stages: Stages, loss: Loss, draws: tuple[Draw, Draw]) -> keras.Model:
    """Convolutions learn in bfloat16, which is nearly twice as fast on a processor that has it."""
    learner, whole = build(name, run.seed, dtype="mixed_bfloat16"), stages.schedule(run)
    steady = replace(whole, steps=max(1, whole.steps * stages.steady // stages.steps), constant=True)
    slowing = replace(whole, steps=max(1, whole.steps - steady.steps), seed=run.seed + 1)
    for draw, schedule in zip(draws, (steady, slowing), strict=True):
        fit(learner, draw, schedule, loss=loss, name=name, checkpoints=run.checkpoints)
    net = build(name)
    net.set_weights(learner.get_weights())
    return net
