"""How much of a picture's visible structure a colour-blind eye loses, and where."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from colorsense.pictures import Picture, Region, load_picture, on_white
from colorsense.vision.deficiency import DEFICIENCIES, simulate_deficiency

_VERDICTS = {"hard to read with": (0.1, np.inf), "perhaps hard to read with": (0.02, 0.1)}

_WORKING_SIDE = 512
# A plain picture has next to no structure, and losing that little is no loss.
_LEAST_STRUCTURE = 0.004


@dataclass(frozen=True)
class Readability:
    """For each of the seven deficiencies:

    Attributes:
        lost: The share of the visible structure that is lost, from 0 to 1, at the scale that suffers most.
        maps: Where it is lost, from 0 to 1, for the picture shrunk to at most 512 pixels a side.
        description: The outcome in words: hard to read from a share of 0.1, and perhaps so from 0.02.
    """

    lost: Mapping[str, float]
    maps: Mapping[str, np.ndarray] = field(repr=False, compare=False)
    description: str

    def __str__(self) -> str:
        return self.description


def readability(
    picture: Picture, *, region: Region | None = None, channels: str = "rgb", rotation: int = 0
) -> Readability:
    """Compare the edges that a normal eye sees with those that each colour-blind eye still sees."""
    from colorsense.vision.edges import edges_in, edges_lost, resized, visible  # OpenCV is slow to import

    pixels = on_white(load_picture(picture, _WORKING_SIDE, region=region, channels=channels, rotation=rotation))
    normal = edges_in(pixels)
    structure = [max(visible(edges).mean(), _LEAST_STRUCTURE) for edges in normal]
    lost, maps = {}, {}
    for name in DEFICIENCIES:
        gone = edges_lost(normal, edges_in(eye_view(pixels, name)))
        shares = [float(each.mean() / whole) for each, whole in zip(gone, structure, strict=True)]
        lost[name], maps[name] = max(shares), resized(gone[int(np.argmax(shares))], pixels.shape[1::-1])
    eyes = {words: [name for name in lost if low <= lost[name] < high] for words, (low, high) in _VERDICTS.items()}
    description = "; ".join(f"{words} {', '.join(names)}" for words, names in eyes.items() if names)
    return Readability(lost, maps, description or "next to nothing is lost with any colour deficiency")


def eye_view(pixels: np.ndarray, deficiency: str) -> np.ndarray:
    """The view that is scored. What an achromat can tell apart depends on the rods, to which red is dark."""
    return simulate_deficiency(pixels, deficiency, model="rods" if deficiency == "achromatopsia" else None)
