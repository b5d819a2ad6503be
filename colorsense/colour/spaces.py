"""The five colour spaces. All are relative to D65.

| Space | Channels |
|---|---|
| rgb | sRGB levels, 0-255 |
| hsv | hue in degrees; saturation and value, 0-1 |
| lab | L* 0-100, a*, b* |
| lch | L*, chroma, hue in degrees |
| xyz | X, Y, Z, with Y = 1 for white |
"""

import functools
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from colorsense.colour.values import as_values
from colorsense.errors import ColorsenseError

CHANNELS = {
    "rgb": ("R", "G", "B"),
    "hsv": ("hue", "S", "V"),
    "lab": ("L", "a", "b"),
    "lch": ("L", "C", "hue"),
    "xyz": ("X", "Y", "Z"),
}
SPACES = tuple(CHANNELS)


@functools.cache
def colour_science() -> ModuleType:
    """Imported on first use, as it takes half a second, and without the change that it makes to numpy's printing."""
    with np.printoptions():
        import colour
    return colour


def convert(values: ArrayLike, space: str) -> np.ndarray:
    """sRGB values of shape (..., 3), as integers 0-255 or floats 0-1, in one of the five spaces."""
    if space not in SPACES:
        raise ColorsenseError(f"the space must be one of {', '.join(SPACES)}, not {space!r}")
    levels = as_values(values)
    if space == "rgb":
        return levels.astype(float)
    colour = colour_science()
    # Rounding drops the last bits, which depend on the shape of the array and would break ties.
    with colour.domain_range_scale("reference"):
        if space == "hsv":
            return (colour.RGB_to_HSV(levels / 255) * (360, 1, 1)).round(9)
        linear, matrix, white = _srgb()
        xyz = linear[levels] @ matrix
        if space == "xyz":
            return xyz.round(9)
        # The standard's four-figure matrix would leave every gray with a trace of hue.
        lab = colour.XYZ_to_Lab(xyz, white).round(9) + 0.0
        return lab if space == "lab" else colour.Lab_to_LCHab(lab).round(9)


@functools.cache
def _srgb() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each level's linear value, the matrix to XYZ, and white. `sRGB_to_XYZ` would derive them anew on every call."""
    colour = colour_science()
    matrix = colour.sRGB_to_XYZ(np.eye(3))
    return colour.models.eotf_sRGB(np.arange(256) / 255), matrix, colour.XYZ_to_xy(matrix.sum(0))
