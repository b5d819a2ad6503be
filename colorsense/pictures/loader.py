"""Decode, crop, shrink, turn upright and convert: in that order, so the costly steps see few pixels."""

import math
import os
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from colorsense.errors import ColorsenseError
from colorsense.pictures.placement import Box, Region, stored_box, turned, upright_box, upright_steps
from colorsense.pictures.profiles import colour_space, to_srgb
from colorsense.pictures.sources import MAX_PIXELS, Picture, as_bytes, open_source

_STRIP_PIXELS = 1 << 18


class View(NamedTuple):
    """Loaded pixels, and the box of the upright, full-size picture that they show."""

    pixels: np.ndarray
    box: Box

    def box_around(self, points: np.ndarray) -> tuple[int, int, int, int]:
        """In the full-size picture, for rows of (x, y) in the loaded pixels."""
        size = self.pixels.shape[1::-1]
        points = self.box[:2] + np.clip(points, 0, size) * np.subtract(self.box[2:], self.box[:2]) / size
        return tuple(np.r_[points.min(0), points.max(0)].round().astype(int).tolist())


def load_picture(picture: Picture, size: int | tuple[int, int] | None = None, **options: Any) -> np.ndarray:
    """The pixels of `load_view`."""
    return load_view(picture, size, **options).pixels


def on_white(pixels: np.ndarray) -> np.ndarray:
    if pixels.shape[2] == 3:
        return pixels
    return np.asarray(
        Image.alpha_composite(Image.new("RGBA", pixels.shape[1::-1], "white"), Image.fromarray(pixels)).convert("RGB")
    )


def border_of(array: np.ndarray) -> np.ndarray:
    return np.concatenate([array[0], array[-1], array[:, 0], array[:, -1]])


def load_view(
    picture: Picture,
    size: int | tuple[int, int] | None = None,
    *,
    region: Region | None = None,
    channels: str = "rgb",
    rotation: int = 0,
) -> View:
    """The picture as an upright uint8 sRGB array, with a fourth channel only if part of it is transparent.

    The array may share memory with the caller's, so it is never written to.

    Args:
        picture: A path, bytes, a binary file, a PIL image, or an RGB, RGBA or grey array.
        size: The exact (width, height) wanted, or a limit for the longer side. None keeps the full size.
        region: (left, top, right, bottom) in pixels of the upright, full-size picture.
        channels: "bgr" for an array from OpenCV.
        rotation: Degrees clockwise that make a camera frame upright.
    """
    if channels not in ("rgb", "bgr"):
        raise ColorsenseError(f"channels must be 'rgb' or 'bgr', not {channels!r}")
    if channels == "bgr" and not isinstance(picture, np.ndarray):
        raise ColorsenseError("channels='bgr' is for arrays only: files and images state their own order")
    name = f"{os.fspath(picture)}: " if isinstance(picture, str | os.PathLike) else ""
    try:
        if isinstance(picture, np.ndarray) and region is None and rotation == 0 and _needs_no_work(picture, size):
            pixels = picture if picture.ndim == 3 else picture[..., None].repeat(3, 2)
            box: Box = 0, 0, picture.shape[1], picture.shape[0]
        else:
            with ExitStack() as files:
                pixels, box = _load(*open_source(picture, files), size, region, rotation)
    except ColorsenseError as error:
        raise ColorsenseError(f"{name}{error}") from error
    except MemoryError as error:
        raise ColorsenseError(f"{name}there is not enough memory to decode the picture") from error
    except Exception as error:  # decoders raise a dozen types for a damaged file
        detail = " ".join(str(error).split())
        raise ColorsenseError(f"{name}the picture is damaged or truncated ({detail})") from error
    return View(pixels[..., [2, 1, 0, 3][: pixels.shape[2]]] if channels == "bgr" else pixels, box)


def _needs_no_work(array: np.ndarray, size: int | tuple[int, int] | None) -> bool:
    is_plain = array.dtype == np.uint8 and (array.shape[2:] == (3,) or (array.ndim == 2 and array.shape[1] != 3))
    if not is_plain or not 0 < array.shape[0] * array.shape[1] <= MAX_PIXELS:
        return False
    return _target_size((0, 0, array.shape[1], array.shape[0]), size) == array.shape[1::-1]


def _load(
    image: Image.Image, header: bytes, size: int | tuple[int, int] | None, region: Region | None, rotation: int
) -> View:
    can_draft = bool(header) and image.format == "JPEG"
    transparent_grey = _transparent_grey(image, header)
    if not can_draft:
        image.load()  # first, since some decoders apply the orientation themselves
    space = colour_space(image, header)
    steps = upright_steps(image, rotation)
    shown = upright_box(region, turned(image.size, steps))
    box = stored_box(shown, image.size, steps)
    target = _target_size(box, turned(size, steps) if isinstance(size, tuple) else size)
    if can_draft:
        box = _draft(image, box, target)
    image = _resized(image, box, target, transparent_grey)
    for step in steps:
        image = image.transpose(step)
    pixels = to_srgb(image, space)
    if image.mode == "RGBA" and (alpha := np.asarray(image.getchannel("A"))).min() < 255:
        pixels = np.dstack([pixels, alpha])
    return View(pixels, shown)


def _target_size(box: Box, size: int | tuple[int, int] | None) -> tuple[int, int]:
    if isinstance(size, tuple):
        return size
    width, height = box[2] - box[0], box[3] - box[1]
    scale = min(1, size / max(width, height)) if size else 1
    return max(1, round(width * scale)), max(1, round(height * scale))


def _draft(image: Image.Image, box: Box, target: tuple[int, int]) -> Box:
    """Have the JPEG decoder shrink by up to 8, and return the box in the shrunk picture."""
    width, height = image.size
    # A small target is averaged from at least twice its size, since a pattern can beat with the decoder's blocks.
    spare = max(1, min((box[2] - box[0]) / target[0], (box[3] - box[1]) / target[1]) / (1 if max(target) > 400 else 2))
    drafted = image.draft(None, (math.ceil(width / spare), math.ceil(height / spare)))
    scale = drafted[1][2] / width if drafted else 1
    return box[0] * scale, box[1] * scale, box[2] * scale, box[3] * scale


def _resized(image: Image.Image, box: Box, target: tuple[int, int], transparent_grey: int | None) -> Image.Image:
    """The box at the target size, as L, RGB, RGBA or CMYK. Each pixel is a weighted mean of those it covers."""
    if image.mode in ("L", "RGB", "CMYK") and not image.has_transparency_data:
        # Plain block averaging goes first. A tiny target gets less of it, since its uneven last block would show.
        return image.resize(target, Image.Resampling.HAMMING, box, reducing_gap=3 if min(target) < 100 else 1.8)
    # Other modes need converting first. A strip at a time stays in the cache and needs no second full copy.
    left, top, right, bottom = map(round, box)
    width, height = right - left, bottom - top
    across, down = max(1, width // target[0] // 3), max(1, height // target[1] // 3)
    reduced = Image.new("RGBa", (math.ceil(width / across), math.ceil(height / down)))
    rows = down * max(1, _STRIP_PIXELS // width // down)
    for row in range(top, bottom, rows):
        strip = _as_rgba(image.crop((left, row, right, min(row + rows, bottom))), transparent_grey)
        reduced.paste(strip.convert("RGBa").reduce((across, down)), (0, (row - top) // down))
    return reduced.resize(target, Image.Resampling.HAMMING, (0, 0, width / across, height / down)).convert("RGBA")


def _transparent_grey(image: Image.Image, header: bytes) -> int | None:
    """The grey level that a PNG marks as transparent, on the scale of its decoded pixels."""
    level = image.info.get("transparency")
    if level is None or image.mode not in ("L", "I", "I;16"):
        return None
    bits = header[24] if header.startswith(b"\x89PNG") else 8
    return level * 255 // (2**bits - 1) if bits < 8 else level


def _as_rgba(strip: Image.Image, transparent_grey: int | None) -> Image.Image:
    # Pillow's own conversion clips deep grey and misses the transparent level of 2, 4 and 16-bit grey.
    if strip.mode == "F":
        return Image.fromarray(as_bytes(np.asarray(strip))).convert("RGBA")
    if not strip.mode.startswith("I") and transparent_grey is None:
        return strip if strip.mode == "RGBA" else strip.convert("RGBA")
    levels = np.asarray(strip)
    grey = Image.fromarray(levels if strip.mode == "L" else (levels >> 8).astype(np.uint8)).convert("RGBA")
    if transparent_grey is not None:
        grey.putalpha(Image.fromarray(levels != transparent_grey))
    return grey
