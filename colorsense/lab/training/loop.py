"""The one training loop: seeded, with progress, and resumable to the same result."""

import functools
import hashlib
import itertools
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np
import tensorflow as tf
from tqdm import tqdm

from colorsense.errors import ColorsenseError
from colorsense.files import npz_bytes, write_file
from colorsense.lab.training.muon import Muon

# Draws inputs and targets for a batch of the given size, using no randomness but the generator's.
Draw = Callable[[np.random.Generator, int], tuple[np.ndarray, Any]]
Loss = Callable[[Any, Any], Any]

_SECONDS_BETWEEN_CHECKPOINTS = 120
_STEPS_BETWEEN_USES = 250
ABSOLUTE_LOSS = keras.losses.MeanAbsoluteError()
CLASS_LOSS = keras.losses.SparseCategoricalCrossentropy(from_logits=True)


@dataclass(frozen=True)
class Schedule:
    """Adam, or Muon, with a warm-up and a cosine decay unless `constant`.

    Each batch has this many `uses`, which saves time where drawing one takes as long as learning from it.
    """

    steps: int
    batch: int = 64
    learning_rate: float = 3e-3
    weight_decay: float = 0.0
    constant: bool = False
    seed: int = 0
    muon: bool = False
    uses: int = 1

    def __str__(self) -> str:
        return f"{self.steps:,} steps of {self.batch}"


class Effort(NamedTuple):
    """After a resumption, `seconds` is scaled up from the steps that were timed. It is None if there were none."""

    steps: int
    seconds: float | None


def fit(
    model: keras.Model,
    draw: Draw,
    schedule: Schedule,
    *,
    loss: Loss = CLASS_LOSS,
    name: str | None = None,
    checkpoints: Path | None = None,
    until: Callable[[int], bool] = lambda step: False,
) -> Effort:
    """Train `model` in place.

    With `checkpoints`, an interrupted run goes on where it was last saved and a finished run is not repeated.
    `until` is asked before each step whether to stop early.
    """
    name = name or model.name
    optimizer = _optimizer(schedule)
    optimizer.build(model.trainable_variables)
    state = [*model.variables, *optimizer.variables]

    @functools.lru_cache(_STEPS_BETWEEN_USES * (schedule.uses > 1))
    def numbered_batch(number: int) -> tuple[np.ndarray, Any]:
        return draw(np.random.default_rng([schedule.seed, number]), schedule.batch)

    def batch(step: int) -> tuple[np.ndarray, Any]:
        rounds, place = divmod(step, _STEPS_BETWEEN_USES)
        return numbered_batch(rounds // schedule.uses * _STEPS_BETWEEN_USES + place)

    @tf.function(autograph=False)
    def learn(inputs: Any, targets: Any) -> Any:
        with tf.GradientTape() as tape:
            value = loss(targets, model(inputs, training=True))
        optimizer.apply(tape.gradient(value, model.trainable_variables), model.trainable_variables)
        return value

    path = checkpoints and checkpoints / f"{name}-{_fingerprint(model, schedule, batch(0))}.npz"
    if path and path.exists():
        _restore(path, state)
    start, saved_at, losses = int(optimizer.iterations.numpy()), time.monotonic(), []
    progress = tqdm(range(start, schedule.steps), name, schedule.steps, initial=start, mininterval=2, leave=False)
    began = time.monotonic()
    for step, drawn in zip(progress, _drawn_ahead(batch, start), strict=False):
        if until(step):
            break
        losses.append(float(learn(*drawn)))
        if not np.isfinite(losses[-1]):
            raise ColorsenseError(f"training {name} diverged at step {step}: lower the learning rate")
        progress.set_postfix_str(f"loss {np.mean(losses[-100:]):.3f}", refresh=False)
        if path and (step + 1 == schedule.steps or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS):
            write_file(path, npz_bytes(*(variable.numpy() for variable in state)))
            saved_at = time.monotonic()
    steps = start + len(losses)
    return Effort(steps, (time.monotonic() - began) / len(losses) * steps if losses else None)


def _drawn_ahead(batch: Callable[[int], tuple[np.ndarray, Any]], start: int) -> Iterator[tuple[np.ndarray, Any]]:
    """Each batch is drawn while the one before is learned, since TensorFlow alone leaves a core partly idle."""
    with ThreadPoolExecutor(1) as drawer:
        coming = drawer.submit(batch, start)
        for step in itertools.count(start + 1):
            ready, coming = coming.result(), drawer.submit(batch, step)
            yield ready


def _optimizer(schedule: Schedule) -> keras.Optimizer:
    warm_up = max(1, schedule.steps // 25)
    rate = schedule.learning_rate
    if not schedule.constant:
        rate = keras.optimizers.schedules.CosineDecay(
            0.0, max(1, schedule.steps - warm_up), warmup_target=rate, warmup_steps=warm_up
        )
    optimizer = (Muon if schedule.muon else keras.optimizers.AdamW)(rate, weight_decay=schedule.weight_decay)
    optimizer.exclude_from_weight_decay(var_names=["bias", "gamma", "beta"])
    return optimizer


def _fingerprint(model: keras.Model, schedule: Schedule, first_batch: Any) -> str:
    """Differs when the net, its starting weights, the schedule or the data do."""
    digest = hashlib.sha256(repr(schedule).encode())
    for array in [*model.get_weights(), *keras.tree.flatten(first_batch)]:
        digest.update(np.asarray(array).tobytes())
    return digest.hexdigest()[:12]


def _restore(path: Path, state: list[keras.Variable]) -> None:
    try:
        with np.load(path, allow_pickle=False) as saved:
            for variable, value in zip(state, saved.values(), strict=True):
                variable.assign(value)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise ColorsenseError(f"{path}: the checkpoint is damaged; delete it to start again") from error


def from_arrays(inputs: np.ndarray, targets: Any) -> Draw:
    """Batches drawn at random from a fixed set."""

    def draw(rng: np.random.Generator, size: int) -> tuple[np.ndarray, Any]:
        chosen = rng.integers(len(inputs), size=size)
        return inputs[chosen].astype(np.float32), keras.tree.map_structure(lambda part: part[chosen], targets)

    return draw
