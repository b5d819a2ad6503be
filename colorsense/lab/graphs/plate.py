"""The net that reads a plate. Its logits are for no number, each single digit, and each pair."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import layers, ops

from colorsense.lab.graphs.layers import conv, highest, holds, opponents, verdict
from colorsense.lab.graphs.light import is_too_dark
from colorsense.plates.finder import SIDE

# The answer is unsure if a turned view shows another number with this many times less doubt.
_CLEARER = 3
VERDICTS = ("sure", "unclear", "no-number", "too-dark", "glare", "covered")
# Something hides the figure if a patch this many pixels across has under this share of the figure's mean detail.
_PATCH, _SMOOTH = 7, 0.3
_GLARING_LEVEL = 230
# One side is lost if both its corners have more detail than the other two, by this share of the figure's mean detail.
_DOTTED_CORNERS = 0.5
_FAINTEST_DETAIL = 0.1  # In levels. Less is rounding in a blank picture.


def plate_net() -> keras.Model:
    image = keras.Input((SIDE, SIDE, 3), name="image")
    colours = opponents(image / 255, gain=3)
    # Judged against the plate's own middle, so that fading and coloured light change little.
    middle = colours[:, SIDE // 6 : -SIDE // 6, SIDE // 6 : -SIDE // 6]
    mean = ops.mean(middle, (1, 2), keepdims=True)
    spread = ops.sqrt(ops.mean((middle - mean) * (middle - mean), (1, 2, 3), keepdims=True) + 1e-4)
    x = conv(conv(ops.clip((colours - mean) / spread, -4, 4), 16, 4, strides=2), 20)
    x = conv(conv(x, 40, strides=2), 40)
    x = conv(conv(x, 64, strides=2), 80)
    x = layers.Dense(192, "relu")(layers.Flatten()(conv(x, 96, strides=2)))
    # How many digits there are, and then each digit by itself: every pair teaches about both of its digits.
    count, only, first, second = (ops.log_softmax(layers.Dense(width)(x)) for width in (3, 10, 10, 10))
    pairs = ops.repeat(first, 10, axis=1) + ops.concatenate([second] * 10, axis=1)
    return keras.Model(
        image, ops.concatenate([count[:, :1], count[:, 1:2] + only, count[:, 2:] + pairs], 1), name="plate_net"
    )


def inference_graph(
    net: keras.Model, temperature: float, sure_from: float, verdicts: Sequence[str] = VERDICTS
) -> keras.Model:
    """The net as it ships: calibrated, checked against turned views, and with one of these verdicts."""
    image = keras.Input(net.input_shape[1:], name="image")
    probabilities, *turned = (
        ops.softmax(net(view) / temperature) for view in (image, ops.flip(image, 2), ops.flip(ops.flip(image, 2), 1))
    )
    # A plate that is mirrored or upside down reads better the other way. A 6 and a 9 read equally well.
    doubt = 1 - ops.max(probabilities, 1, keepdims=True)
    rival = ops.max(ops.concatenate([each[:, 1:] * (1 - highest(probabilities)[:, 1:]) for each in turned], 1), 1, True)
    trusted = probabilities * ops.cast(doubt <= _CLEARER * (1 - rival) + 1e-3, "float32")
    nothing = probabilities[:, :1] >= ops.max(probabilities[:, 1:], axis=1, keepdims=True)
    detail = ops.abs(image - layers.AveragePooling2D(3, 1, "same")(image))
    is_dark, (has_glare, has_patch) = is_too_dark(image), _smooth_patches(image, detail)
    lacks_a_side = _lacks_a_side(detail)
    # Darkness or a lost side explains why no number shows.
    is_explained = ops.maximum(holds(is_dark), lacks_a_side) * float("too-dark" in verdicts)
    faults = {
        "no-number": holds(nothing) * (1 - is_explained),
        "too-dark": is_dark,
        "glare": has_glare,
        "covered": ops.maximum(holds(has_patch), lacks_a_side),
    }
    chosen = verdict(trusted, sure_from, [faults[name] for name in verdicts[2:]])
    return keras.Model(image, {"probabilities": probabilities, "verdict": chosen})


def _around_the_figure(levels: Any) -> Any:
    patches = layers.AveragePooling2D(_PATCH, 1, "same")(ops.mean(levels, 3, keepdims=True))
    return layers.Flatten()(patches[:, SIDE // 4 : -SIDE // 4, _PATCH:-_PATCH])


def _smooth_patches(image: Any, detail: Any) -> tuple[Any, Any]:
    """Whether a white patch with no dots lies where the figure does, and whether one of any colour does."""
    patches = _around_the_figure(detail)
    is_smooth = holds(patches < _SMOOTH * ops.mean(patches, 1, keepdims=True))
    brightest = ops.max(is_smooth * _around_the_figure(image), 1, keepdims=True)
    return brightest > _GLARING_LEVEL, ops.max(is_smooth, 1, keepdims=True) > 0


def _lacks_a_side(detail: Any) -> Any:
    """Whether the dots end in a straight edge. The finder takes a thumb for the plate's rim, and crops it away.

    A whole disc leaves all four corners of its box bare. Part of one fills the two corners along the cut.
    """
    corners = layers.Flatten()(layers.AveragePooling2D(_PATCH, SIDE - _PATCH)(ops.mean(detail, 3, keepdims=True)))
    top_left, top_right, bottom_left, bottom_right = ops.split(corners, 4, axis=1)
    clockwise = [top_left, top_right, bottom_right, bottom_left] * 2
    excesses = [
        ops.minimum(*clockwise[side : side + 2]) - ops.maximum(*clockwise[side + 2 : side + 4]) for side in range(4)
    ]
    usual = ops.mean(_around_the_figure(detail), 1, keepdims=True)
    return holds(ops.max(ops.concatenate(excesses, 1), 1, keepdims=True) > _DOTTED_CORNERS * usual + _FAINTEST_DETAIL)
