"""Telling a new view from a shaken one, by the mix of colours in the frame and by their layout."""

import statistics
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from colorsense.live.limits import Limits


class Glance(NamedTuple):
    """A frame in brief. The first axis of each array is brightness, redness and blueness.

    Attributes:
        mix: The values of a grid of pixels, sorted. That forgets where each lay, so shake and roll change little.
        layout: Their means over the cells of a coarse grid, which tell two things of one colour apart.
    """

    mix: np.ndarray
    layout: np.ndarray


def glance_at(pixels: np.ndarray, limits: Limits) -> Glance:
    cells, per_cell = limits.glance_cells, limits.samples_across_a_cell
    places = (np.arange(cells * per_cell) + 0.5) / (cells * per_cell)
    rows, columns = ((places * length).astype(int) for length in pixels.shape[:2])
    # Logarithms turn a change of exposure or white balance into a shift of all values.
    red, green, blue = np.log(pixels[rows[:, None], columns, :3] + float(limits.glance_floor)).transpose(2, 0, 1)
    samples = np.array([green, red - green, blue - green])
    return Glance(np.sort(samples.reshape(3, -1)), samples.reshape(3, cells, per_cell, cells, per_cell).mean((2, 4)))


def unlikeness(glance: Glance, earlier: Glance, limits: Limits) -> float:
    """How much has changed that a shaking hand and a drifting exposure do not explain, relative to the contrast."""
    most_drift, reach = np.array(limits.most_drift)[:, None], limits.shake_cells
    means = earlier.mix.mean(1, keepdims=True)
    drift = (glance.mix.mean(1, keepdims=True) - means).clip(-most_drift, most_drift)
    mix_change = np.abs(glance.mix - earlier.mix - drift).mean()

    # The middle of the new layout is laid on the earlier one, wherever it fits best.
    middle = glance.layout[:, reach:-reach, reach:-reach] - drift[..., None]
    places = sliding_window_view(earlier.layout, middle.shape)[0]
    layout_change = np.abs(places - middle).mean((2, 3, 4)).min()

    contrast = np.abs(earlier.mix - means).mean()
    return float((mix_change + limits.layout_weight * layout_change) / (contrast + limits.least_contrast))


class ViewChanges:
    """Finds the frames that differ from those of a moment ago by much more than is usual for this hand."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._earlier: deque[tuple[float, Glance]] = deque()
        self._changes: deque[float] = deque(maxlen=limits.shake_frames)

    def is_new(self, pixels: np.ndarray, seconds: float) -> bool:
        limits, earlier = self._limits, self._earlier
        glance, is_new = glance_at(pixels, limits), False
        # At 30 frames a second, a pan moves too little from one frame to the next.
        while len(earlier) > 1 and seconds - earlier[0][0] >= limits.look_back_seconds:
            earlier.popleft()
        if earlier:
            change = unlikeness(glance, earlier[0][1], limits)
            usual = statistics.median_high(self._changes) if self._changes else limits.new_view_from
            is_new = change > limits.new_view_from + limits.shake_allowance * usual
            self._changes.append(change)
        if is_new:
            earlier.clear()
        earlier.append((seconds, glance))
        return is_new
