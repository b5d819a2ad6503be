"""The 14 colours of the palette, and the rule that mixes them."""

from collections.abc import Mapping
from types import MappingProxyType

Rgb = tuple[int, int, int]


def mix(first: Rgb, second: Rgb) -> Rgb:
    """The mean of two colours, rounded up."""
    red, green, blue = ((a + b + 1) // 2 for a, b in zip(first, second, strict=True))
    return red, green, blue


_GREEN, _RED, _YELLOW, _BLUE = (0, 255, 0), (255, 0, 0), (255, 255, 0), (0, 0, 255)

PALETTE: Mapping[str, Rgb] = MappingProxyType(
    {
        "black": (0, 0, 0),
        "white": (255, 255, 255),
        "green": _GREEN,
        "red": _RED,
        "yellow": _YELLOW,
        "blue": _BLUE,
        "olive": mix(_GREEN, _RED),
        "chartreuse": mix(_GREEN, _YELLOW),
        "teal": mix(_GREEN, _BLUE),
        "purple": mix(_RED, _BLUE),
        "gray": mix(_YELLOW, _BLUE),
        "brown": (150, 75, 0),
        "pink": (255, 192, 203),
        "orange": (255, 165, 0),  # the paper prefers Berlin and Kay's orange to red + yellow
    }
)
NAMES = tuple(PALETTE)
BASIC_NAMES = tuple(name for name in NAMES if name not in ("olive", "chartreuse", "teal"))
PATTERNS = ("plain", "stripes", "checks", "dots", "print", "graphic", "blocks")


def palette_name(word: str) -> str | None:
    name = word.strip().casefold().replace("grey", "gray")
    return name if name in NAMES else None
