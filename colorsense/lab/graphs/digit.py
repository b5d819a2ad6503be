"""The shipped digit net, which reads a digit and its angle together."""

from functools import partial
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from colorsense.lab.graphs.layers import conv as any_conv
from colorsense.lab.graphs.layers import holds, verdict
from colorsense.numbers.framing import SIDE

ANGLES = 12
POSES = 10 * ANGLES  # One logit for each digit at each angle.
# Then come those for a letter at each angle, since an upright E is a turned 3, and one for any other mark.
ALL_POSES = POSES + ANGLES
# How much likelier upright is than any one other angle. On validation digits, 100 in place of 1 gains 1.8 points
# upright and costs 2.3 at random angles, mostly 6 against 9. People mostly hold digits upright.
UPRIGHT_ODDS = 100
_FAINTEST_INK = 12
# A mark is solid if a square this many pixels across is all inked to this share of the peak. Blur fills a digit too,
# but leaves no step between neighbours that is this share of the peak.
_SOLID_SIDE, _SOLID_INK, _SHARP_STEP = 9, 0.18, 0.5


def digit_net(dtype: str | None = None) -> keras.Model:
    image, conv = keras.Input((SIDE, SIDE, 1), name="image"), partial(any_conv, dtype=dtype)
    x = conv(conv(_bright_on_black(image), 32, 5, strides=2), 32)
    x = conv(conv(x, 48, strides=2), 48)
    x = conv(x, 64, strides=2)
    x = layers.GlobalAveragePooling2D(keepdims=True)(conv(x, 96, padding="valid"))
    # A convolution, since older phone runtimes lack the quantised dense layer.
    return keras.Model(image, layers.Flatten()(layers.Conv2D(ALL_POSES + 1, 1)(x)), name="digit_net")


def _bright_on_black(image: Any) -> Any:
    """The same picture whatever its polarity and contrast, so the net need not learn them."""
    border = np.pad(np.zeros((SIDE - 2, SIDE - 2), np.float32), 1, constant_values=1)[..., None]
    ink = image - ops.sum(image * (border / border.sum()), (1, 2), keepdims=True)
    ink = ops.relu(ink * ops.clip(ops.mean(ink, (1, 2), keepdims=True) * 100, -1, 1))
    return ink / ops.maximum(ops.max(ink, (1, 2), keepdims=True), _FAINTEST_INK)


def _is_solid(ink: Any) -> Any:
    """Whether the mark is a thing, such as a flower or a fruit. Its shading can form a digit, but it has no strokes."""
    filled = -layers.MaxPooling2D(_SOLID_SIDE, 1)(-ink)
    steps = ink[:, 1:] - ink[:, :-1], ink[:, :, 1:] - ink[:, :, :-1]
    steepest = ops.maximum(*(ops.max(layers.Flatten()(ops.abs(each)), 1, keepdims=True) for each in steps))
    return holds(ops.max(layers.Flatten()(filled), 1, keepdims=True) > _SOLID_INK, steepest > _SHARP_STEP)


def from_four_sides(net: keras.Model) -> keras.Model:
    """The net's logits for one picture, averaged over its four quarter turns."""
    image = keras.Input((SIDE, SIDE, 1), batch_size=1, name="image")
    turned = [image]
    for _ in range(3):
        turned.append(ops.flip(ops.transpose(turned[-1], (0, 2, 1, 3)), 1))
    poses = np.arange(ALL_POSES).reshape(-1, ANGLES)
    same_pose = [
        np.append(np.roll(poses, -quarter * ANGLES // 4, 1), ALL_POSES) + quarter * (ALL_POSES + 1)
        for quarter in range(4)
    ]
    logits = ops.take(ops.reshape(net(ops.concatenate(turned, 0)), (1, -1)), np.array(same_pose, np.int32), axis=1)
    return keras.Model(image, ops.mean(logits, 1), name="four_sides")


def inference_graph(net: keras.Model, temperature: float, sure_from: float) -> keras.Model:
    """The net as it ships: seen from four sides, with the prior on angles, calibrated, and with a verdict."""
    image = keras.Input((SIDE, SIDE, 3), batch_size=1, name="image")
    grey = ops.mean(image, 3, keepdims=True)
    logits = from_four_sides(net)(grey)
    odds = np.ones(ANGLES, np.float32)
    odds[[-1, 0, 1]] = UPRIGHT_ODDS**0.6, UPRIGHT_ODDS, UPRIGHT_ODDS**0.6
    posed = ops.logsumexp(ops.reshape(logits[:, :ALL_POSES], (1, 11, ANGLES)) + np.log(odds / odds.mean()), axis=2)
    shares = ops.softmax(ops.concatenate([posed, logits[:, ALL_POSES:]], 1) / temperature)
    nothing = ops.sum(shares[:, 10:], 1, keepdims=True)
    probabilities = shares[:, :10] + nothing / 10
    trusted = probabilities * (1 - _is_solid(_bright_on_black(grey)))
    return keras.Model(image, {"probabilities": probabilities, "verdict": verdict(trusted, sure_from, [nothing > 0.5])})
