"""Support vector machines, one for each pair of classes."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

# SVC's own solver. Tuning makes half a million tiny fits, and SVC's checks take ten times as long as one of them.
from sklearn.svm import _libsvm

from colorsense.classifiers.base import ColourClassifier, Setting, check_choice, check_positive
from colorsense.colour.spaces import CHANNELS, SPACES, convert

# The extremes of each channel over the sRGB gamut. They are fixed, so no sample changes another's features.
RANGES = {
    "rgb": ((0, 0, 0), (255, 255, 255)),
    "hsv": ((0, 0, 0), (360, 1, 1)),
    "lab": ((0, -86.2, -107.9), (100, 98.3, 94.5)),
    "lch": ((0, 0, 0), (100, 133.9, 360)),
    "xyz": ((0, 0, 0), (0.9505, 1, 1.089)),
}
_LIBSVM_KERNELS = {"gaussian": "rbf", "linear": "linear", "polynomial": "poly"}
_KERNEL_CELLS_AT_ONCE = 1 << 20
_DIGITS = 9  # a decision smaller than this is a tie, whatever order it was summed in
_CLEARLY_WRONG = -0.05  # fifty times the solver's tolerance


def scaled(colours: np.ndarray, space: str) -> np.ndarray:
    """Channels from 0 to 1. Hue becomes two, a point on a circle, so that 359 degrees lies next to 0."""
    low, high = np.array(RANGES[space])
    features = (convert(colours, space) - low) / (high - low)
    if "hue" not in CHANNELS[space]:
        return features
    hue = CHANNELS[space].index("hue")
    angle = 2 * np.pi * features[:, hue]
    return np.column_stack([np.delete(features, hue, 1), (1 + np.cos(angle)) / 2, (1 + np.sin(angle)) / 2])


class _Machine(NamedTuple):
    """Positive for the first class of its pair."""

    support: np.ndarray
    coefficients: np.ndarray
    intercept: float


class SvmClassifier(ColourClassifier):
    """One against one. A tied vote goes to the first class.

    Args:
        space: "rgb", "hsv", "lab", "lch" or "xyz".
        kernel: "gaussian" is exp(-gamma |x - y|^2), "linear" is x.y, and "polynomial" is (offset + x.y)^degree.
        C: The penalty for a sample inside the margin.

    Attributes:
        support_: The samples that any machine rests on.
        coefficients_: Of shape (support, pairs), with pairs in the order of `itertools.combinations`.
        intercepts_: One for each pair.
    """

    shared_by = ("space", "kernel", "degree")
    learned = ("support_", "coefficients_", "intercepts_")

    def __init__(
        self,
        space: str = "lab",
        kernel: str = "gaussian",
        gamma: float = 10,
        C: float = 1,
        degree: int = 2,
        offset: float = 1,
    ) -> None:
        self.space = space
        self.kernel = kernel
        self.gamma = gamma
        self.C = C
        self.degree = degree
        self.offset = offset

    def check_parameters(self) -> None:
        check_choice("space", self.space, SPACES)
        check_choice("kernel", self.kernel, tuple(_LIBSVM_KERNELS))
        check_choice("degree", self.degree, range(1, 6))
        for name in ("gamma", "C", "offset"):
            check_positive(name, getattr(self, name))

    def pairs(self) -> np.ndarray:
        return np.array(list(itertools.combinations(range(len(self.classes_)), 2)), int).reshape(-1, 2)

    def _kernel(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        if self.kernel == "gaussian":
            return np.exp(-self.gamma * cdist(first, second, "sqeuclidean"))
        return first @ second.T if self.kernel == "linear" else (self.offset + first @ second.T) ** int(self.degree)

    def _machine(self, features: np.ndarray, rows: np.ndarray, is_second: np.ndarray) -> _Machine:
        support, _, _, coefficients, intercept, *_ = _libsvm.fit(
            features[rows],
            is_second,
            kernel=_LIBSVM_KERNELS[self.kernel],
            degree=int(self.degree),
            gamma=self.gamma if self.kernel == "gaussian" else 1,
            coef0=self.offset,
            C=self.C,
        )
        return _Machine(rows[support], coefficients[0], intercept[0])

    def _pair_rows(self, pair: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rows = np.flatnonzero((self.codes_ == pair[0]) | (self.codes_ == pair[1]))
        return rows, (self.codes_[rows] == pair[1]).astype(float)

    def _learn(self) -> None:
        _libsvm.set_verbosity_wrap(0)
        features, pairs = scaled(self.colours_, self.space), self.pairs()
        coefficients, self.intercepts_ = np.zeros((len(features), len(pairs))), np.zeros(len(pairs))
        for place, pair in enumerate(pairs):
            machine = self._machine(features, *self._pair_rows(pair))
            coefficients[machine.support, place], self.intercepts_[place] = machine.coefficients, machine.intercept
        self.support_ = np.flatnonzero(coefficients.any(1))
        self.coefficients_ = coefficients[self.support_]

    def _decisions(self, features: np.ndarray) -> np.ndarray:
        vectors = scaled(self.colours_[self.support_], self.space)
        parts = np.array_split(features, 1 + len(features) * len(vectors) // _KERNEL_CELLS_AT_ONCE)
        sums = np.concatenate([self._kernel(part, vectors) @ self.coefficients_ for part in parts])
        return (sums + self.intercepts_).round(_DIGITS)

    def _votes(self, colours: np.ndarray) -> np.ndarray:
        first, second = np.eye(len(self.classes_))[self.pairs().T]
        first_wins = self._decisions(scaled(colours, self.space)) > 0
        return first_wins @ first + ~first_wins @ second

    def leave_out(self, settings: Sequence[Setting]) -> np.ndarray:
        right = []
        for setting in settings:
            self.set_params(**setting)._learn()
            right.append(self._right_when_left_out())
        return np.array(right)

    def _right_when_left_out(self) -> int:
        """Refits only the machines that rest on the left-out item, and only while the answer can still be right."""
        features, pairs = scaled(self.colours_, self.space), self.pairs()
        decisions, members = self._decisions(features), [self._pair_rows(pair) for pair in pairs]
        first, second = np.eye(len(self.classes_))[pairs.T]
        # 1 where a sample's class is the pair's first, -1 where it is the second.
        sides = (first - second).T[self.codes_]
        margins = decisions * sides
        rests_on = np.zeros(decisions.shape, bool)
        rests_on[self.support_] = self.coefficients_ != 0
        # With every coefficient at its bound, even a sample that is no support vector can move the intercept.
        sizes = np.abs(self.coefficients_)
        rests_on |= (sides != 0) & ~((sizes > 0) & (sizes < self.C)).any(0)
        head_start = np.arange(len(self.classes_), 0, -1) / (len(self.classes_) + 1)  # breaks ties
        class_sizes = np.bincount(self.codes_)

        right = 0
        for left_out in self._item_rows():
            truth = self.codes_[left_out]
            remaining = class_sizes > np.bincount(truth, minlength=len(class_sizes))
            exists = remaining[pairs].all(1)
            stale = rests_on[left_out].any(0) & exists
            if len(left_out) == 1:  # leaving a sample out never improves its own margin
                stale &= margins[left_out[0]] > _CLEARLY_WRONG
            # Each stale machine is first taken to vote for the truth, so the votes can only get worse.
            first_wins = np.where(stale, sides[left_out] > 0, decisions[left_out] > 0)
            votes = (first_wins & exists) @ first + (~first_wins & exists) @ second + head_start - 2 * ~remaining
            hits = votes.argmax(1) == truth
            can_stop = (truth == truth[0]).all()
            for place in sorted(np.flatnonzero(stale).tolist(), key=margins[left_out[0]].__getitem__):
                if can_stop and not hits.any():
                    break
                rows, is_second = members[place]
                kept = self.items_[rows] != self.items_[left_out[0]]
                machine = self._machine(features, rows[kept], is_second[kept])
                sums = self._kernel(features[left_out], features[machine.support]) @ machine.coefficients
                changed = ((sums + machine.intercept).round(_DIGITS) > 0) - first_wins[:, place].astype(int)
                if changed.any():
                    votes += changed[:, None] * (first[place] - second[place])
                    hits = votes.argmax(1) == truth
            right += int(hits.sum())
        return right
