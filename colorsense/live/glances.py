"""Telling a new view from a shaken one, by the mix of colours in the frame and by their layout."""

import math
import statistics
from collections import deque
from typing import NamedTuple

import numpy as np

from colorsense.live.limits import Limits

# A pose is how far the hand has moved: across, down, closer and round. These leave it, or change one part each way.
_NUDGES = np.vstack([np.zeros(4), np.kron(np.eye(4), [[-1], [1]])])


class Glance(NamedTuple):
    """A frame in brief. The first axis of each array is brightness, redness and blueness.

    Attributes:
        mix: The values of a grid of pixels, sorted. That forgets where each lay, so shake and roll change little.
        layout: The mean of each square of four, which tells two things of one colour apart. Every second square
            across and down is a cell. Those between let a cell move by half its width.
        detail: The mean difference between neighbouring cells.
    """

    mix: np.ndarray
    layout: np.ndarray
    detail: float


def glance_at(pixels: np.ndarray, limits: Limits) -> Glance:
    places = (np.arange(limits.glance_side) + 0.5) / limits.glance_side
    rows, columns = ((places * length).astype(int) for length in pixels.shape[:2])
    # Logarithms turn a change of exposure or white balance into a shift of all values.
    red, green, blue = np.log(pixels[rows[:, None], columns, :3] + float(limits.glance_floor)).transpose(2, 0, 1)
    samples = np.array([green, red - green, blue - green])
    layout = (samples[:, :-1, :-1] + samples[:, :-1, 1:] + samples[:, 1:, :-1] + samples[:, 1:, 1:]) / 4
    detail = statistics.fmean(np.abs(np.diff(layout[:, ::2, ::2], axis=axis)).mean() for axis in (1, 2))
    return Glance(np.sort(samples.reshape(3, -1)), layout, detail)


def unlikeness(glance: Glance, earlier: Glance, limits: Limits) -> float:
    """How much has changed that a shaking hand and a drifting exposure do not explain, relative to the detail."""
    most_drift = np.array(limits.most_drift)[:, None]
    gaps = glance.mix - earlier.mix
    # The middle gap is the camera's drift, even if the thing has come to fill more of the frame.
    drift = np.sort(gaps)[:, [gaps.shape[1] // 2]].clip(-most_drift, most_drift)
    mix_change = np.abs(gaps - drift).mean()
    layout_change = _least_misfit(glance.layout - drift[..., None], earlier.layout, limits.fitting_strides)
    return float((mix_change + layout_change) / ((glance.detail + earlier.detail) / 2 + limits.least_detail))


def _least_misfit(layout: np.ndarray, earlier: np.ndarray, strides: list[float]) -> float:
    """Lays the cells on the earlier layout, and at each stride takes the nudge that makes them fit best."""
    side = layout.shape[1]
    rows, columns = np.mgrid[:side:2, :side:2].reshape(2, -1)
    cells, squares = layout[:, None, rows, columns], earlier.reshape(3, -1)
    right, below = (2 * np.array([columns, rows]) - (side - 1)) / (side + 1)
    pose = np.zeros(4)
    for stride in strides:
        poses = pose + stride * _NUDGES
        across, down, closer, turn = poses.T[..., None]
        x = np.floor(columns + across + closer * right - turn * below + 0.5).astype(int)
        y = np.floor(rows + down + closer * below + turn * right + 0.5).astype(int)
        overlaps = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < side)
        errors = np.abs(cells - squares.take(y * side + x, axis=1, mode="clip")).sum(0)
        misfits = (errors * overlaps).sum(1) / (3 * overlaps.sum(1))
        pose = poses[misfits.argmin()]
    return float(misfits.min())


class ViewChanges:
    """Finds the frames that differ from all those kept of this view, by much more than is usual for this hand."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._kept: deque[Glance] = deque(maxlen=limits.kept_glances)
        self._kept_at = -math.inf
        self._changes: deque[float] = deque(maxlen=limits.kept_changes)

    def is_new(self, pixels: np.ndarray, seconds: float) -> bool:
        limits, kept = self._limits, self._kept
        glance, is_new = glance_at(pixels, limits), False
        # At 30 frames a second, a pan moves too little from one frame to the next.
        is_due = seconds - self._kept_at >= limits.keeping_seconds
        if kept:
            usual = statistics.median_high(self._changes or [limits.new_view_from])
            most_shake = limits.new_view_from + limits.shake_allowance * usual
            change = math.inf
            for earlier in reversed(kept):
                change = min(change, unlikeness(glance, earlier, limits))
                if change <= most_shake and not is_due:
                    return False
            is_new = change > most_shake
            self._changes.append(change)
        if is_new:
            kept.clear()
        kept.append(glance)
        self._kept_at = seconds
        return is_new
