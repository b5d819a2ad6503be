"""Whether a converted model still answers as its source does."""

import numpy as np

from colorsense.errors import ColorsenseError

Outputs = dict[str, np.ndarray]

# The mean difference that rounding explains, as a share of an output's range.
_TOLERANCE = {"float32": 1e-4, "float16": 3e-3, "int8": 3e-2}
_NEAR_A_LIMIT = 0.1  # the share of decisions that rounding may tip


def check_agreement(title: str, ours: list[Outputs], source: list[Outputs], precision: str = "float32") -> None:
    for name in source[0]:
        mine, theirs = (np.array([outputs[name].ravel() for outputs in side]) for side in (ours, source))
        if name == "boxes":  # proposals of like score change places, so only the best is compared
            mine, theirs = mine[:, :5], theirs[:, :5]
        errors = np.abs(mine - theirs).max(1) / max(1, np.abs(theirs).max())
        is_decision = name == "boxes" or np.isin(theirs, (0, 1)).all()
        error = np.sort(errors)[: len(errors) - int(_NEAR_A_LIMIT * len(errors)) * is_decision].mean()
        if not (error <= _TOLERANCE[precision] and np.isfinite(mine).all()):
            raise ColorsenseError(f"{title} disagrees with its source model by {error:.2g} in {name}")
