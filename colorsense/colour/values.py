"""Reading colour values, and naming them as people do."""

import functools
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from colorsense.colour.palette import NAMES, Rgb
from colorsense.colour.result import Finding, find
from colorsense.errors import ColorsenseError
from colorsense.models import load_model
from colorsense.pictures import as_bytes

Value = str | Sequence[int] | Sequence[float] | np.ndarray

CELL = 4  # levels per channel that the value model treats as one
_CHUNK = 1 << 15  # values at a time, so that the temporaries stay in the cache
_HEX = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)
_RGB = re.compile(r"rgb\s*\(\s*([^()]*?)\s*\)", re.IGNORECASE)
_VALUE_LIKE = re.compile(r"\s*(#[^./\\]*|rgba?\s*\([^()]*\)?\s*)", re.IGNORECASE)


def is_value(thing: object) -> bool:
    """Whether this is meant as a value, well-formed or not. "#1.jpg" is a path."""
    if isinstance(thing, str):
        return bool(_VALUE_LIKE.fullmatch(thing))
    return isinstance(thing, tuple | list) or (isinstance(thing, np.ndarray) and thing.shape == (3,))


def parse_value(value: Value) -> Rgb:
    """Three integers 0-255, three floats 0-1, "#rgb", "#rrggbb" or "rgb(r, g, b)", as three integers."""
    if isinstance(value, str):
        return _parse_text(value.strip())
    if len(value) != 3:
        raise ColorsenseError(f"a value has three channels (red, green, blue), not {len(value)}")
    red, green, blue = value
    if type(red) is type(green) is type(blue) is int and not (red | green | blue) >> 8:
        return red, green, blue
    integers = all(isinstance(level, int | np.integer) and not isinstance(level, bool) for level in value)
    if not integers and not all(isinstance(level, float | np.floating) for level in value):
        raise ColorsenseError(f"a value is three integers 0-255 or three floats 0-1, not {tuple(value)!r:.60}")
    return tuple(as_bytes(np.array(value)).tolist())


def _parse_text(text: str) -> Rgb:
    if found := _HEX.fullmatch(text):
        digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
        return parse_value(list(bytes.fromhex(digits)))
    if found := _RGB.fullmatch(text):
        parts = re.split(r"\s*,\s*|\s+", found[1])
        if all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts):
            return parse_value([int(part) for part in parts])
        if all(re.fullmatch(r"[0-9]+(\.[0-9]+)?%", part) for part in parts):
            return parse_value([float(part[:-1]) / 100 for part in parts])
    raise ColorsenseError(f"{text!r:.60} is not a colour value: write #1e3a5f or rgb(30, 58, 95)")


def name_value(value: Value) -> Finding:
    return find(load_model("value"), parse_value(value))


def as_values(values: ArrayLike) -> np.ndarray:
    """Integers 0-255 or floats 0-1 of shape (..., 3), as uint8."""
    try:
        levels = np.asarray(values)
    except ValueError:
        raise ColorsenseError("every value must have three channels (red, green, blue)") from None
    if levels.shape == (0,):
        levels = levels.reshape(0, 3)
    if levels.shape[-1:] != (3,):
        raise ColorsenseError(f"values have shape (..., 3), not {levels.shape}")
    return as_bytes(levels)


def classify_colours(values: ArrayLike) -> np.ndarray:
    """The name of each value in an array of shape (..., 3): the name that `classify_colour` gives it.

    The result is an object array of `str`, a fifth of the size of a fixed-width one.
    """
    levels = as_values(values)
    flat, table = levels.reshape(-1, 3), _name_table()
    indices = np.empty(len(flat), np.uint8)
    for start in range(0, len(flat), _CHUNK):
        red, green, blue = (flat[start : start + _CHUNK] // CELL).T
        cells = (red.astype(np.int32) * (256 // CELL) + green) * (256 // CELL) + blue
        table.take(cells, out=indices[start : start + _CHUNK], mode="clip")
    return np.array(NAMES, object)[indices].reshape(levels.shape[:-1])


@functools.cache
def _name_table() -> np.ndarray:
    with np.load(load_model("value").folder / "names.npz", allow_pickle=False) as saved:
        return saved["names"]
