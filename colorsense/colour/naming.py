"""`classify_colour`, which picks how to answer, and `match_colours`."""

import os
from typing import TYPE_CHECKING, cast

import numpy as np

from colorsense.colour.matching import MatchResult, compared
from colorsense.colour.photos import MEDIAN_SIDE, central_colour, load_square, name_square
from colorsense.colour.pointing import Point
from colorsense.colour.result import FAULTS, ColourResult, Finding, colour_result
from colorsense.colour.values import Value, is_value, name_value, parse_value
from colorsense.errors import ColorsenseError
from colorsense.pictures import Picture, Region, load_picture

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator


def classify_colour(
    source: Picture | Value,
    *,
    region: Region | None = None,
    point: Point | None = None,
    channels: str = "rgb",
    rotation: int = 0,
    method: "str | os.PathLike[str] | BaseEstimator | None" = None,
    audience: str | None = None,
    language: str = "en",
) -> ColourResult:
    """Name the colour of the thing in a photo, or of one value.

    Args:
        source: A picture (a path, bytes, a binary file, a PIL image, or an RGB, RGBA or grey array), or a
            value (three integers 0-255, three floats 0-1, "#1e3a5f" or "rgb(30, 58, 95)").
        region: Look only inside (left, top, right, bottom), in pixels of the upright, full-size picture.
        point: Name the thing at (x, y), in pixels of the upright, full-size picture. The rest of the picture still
            shows what the light is like. With `region`, the point must lie inside it.
        channels: "bgr" for a frame or a pixel from OpenCV.
        rotation: Degrees clockwise that make a camera frame upright.
        method: "tree", "svm" or "knn" for the colour paper's classifiers, a saved classifier's file, or any fitted
            scikit-learn classifier or pipeline that takes rows of sRGB, 0-255, and gives colour names. They take no
            point. The default is our best model.
        audience: Who is listening: "born-blind", "late-blind", "cvi", "total-colour-blind", "red-green" or
            "blue-yellow".
        language: "en", "es", "fr", "de", "pt" or "zh", for `description` and `advice`.

    Returns:
        A `ColourResult`. It always has a best guess; its description says so when that is not sure.

    Raises:
        ColorsenseError: The picture or value cannot be read, an option is not valid for it, or the point lies
            outside it. The message names the cause.

    Example:
        >>> from colorsense import classify_colour
        >>> classify_colour("examples/flower.jpg").name
        'orange'
        >>> print(classify_colour("#1e3a5f", language="de"))
        dunkelblau
    """
    box = None
    if is_value(source):
        if region is not None or point is not None or rotation:
            raise ColorsenseError("point, region and rotation are for pictures, not for a value")
        finding = _find_in_value(_as_rgb(cast(Value, source), channels), method)
    elif method is not None:
        if point is not None:
            raise ColorsenseError("only the default method takes a point: give this one a region")
        pixels = load_picture(cast(Picture, source), MEDIAN_SIDE, region=region, channels=channels, rotation=rotation)
        finding = _find_with_classifier(pixels, method)
    else:
        square = load_square(cast(Picture, source), region, channels, rotation)
        finding = name_square(square, point)
        if finding.box is not None:
            box = square.box_in_picture(finding.box)
    return colour_result(finding, audience, language, box)


def match_colours(
    first: Picture | Value, second: Picture | Value, *, channels: str = "rgb", rotation: int = 0, language: str = "en"
) -> MatchResult:
    """Say whether two things are the same colour, close or different, and name both.

    Photograph both in the same place and light. Patterns are compared when both are clear.

    Args:
        first: A picture or a value, of any kind that `classify_colour` takes.
        second: Another picture or value.
        channels: "bgr" if both are frames or pixels from OpenCV.
        rotation: Degrees clockwise that make both camera frames upright.
        language: "en", "es", "fr", "de", "pt" or "zh", for `description` and `advice`.

    Returns:
        A `MatchResult`. It is never sure if either thing could not be seen, and its advice then says which photo to
        take again.

    Raises:
        ColorsenseError: A picture or value cannot be read, or an option is not valid for it. The message names the
            cause.

    Example:
        >>> from colorsense import match_colours
        >>> print(match_colours("#141e50", "#101010"))
        different: the first is navy blue, the second is black
    """
    one, other = (
        classify_colour(each, channels=channels, rotation=rotation, language=language) for each in (first, second)
    )
    return compared(one, other, language)


def _find_in_value(value: Value, method: object) -> Finding:
    if method is None:
        return name_value(value)
    from colorsense.classifiers.answering import name_with

    return name_with(method, np.array(parse_value(value), np.uint8), from_photo=False)


def _find_with_classifier(pixels: np.ndarray, method: object) -> Finding:
    from colorsense.classifiers.answering import name_with

    # A classifier sees one colour, so our own model judges whether the frame is usable.
    verdict = name_square(load_square(pixels)).verdict
    return name_with(method, central_colour(pixels), from_photo=True, fault=verdict if verdict in FAULTS else None)


def _as_rgb(value: Value, channels: str) -> Value:
    if channels == "rgb":
        return value
    if channels != "bgr" or isinstance(value, str):
        raise ColorsenseError(f"channels={channels!r} does not fit this value")
    return value[::-1]
