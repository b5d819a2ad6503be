"""The graph that ships to read one number."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from colorsense.lab.graphs.layers import first_that_holds, holds
from colorsense.lab.graphs.spelling import likeliest_text, probability_of
from colorsense.lab.simulators.displays.reader_views import KINDS, SIGNS, WAYS
from colorsense.lab.simulators.displays.texts import LONGEST
from colorsense.lab.simulators.displays.windows import WHOLE

# What to do with the box that a window was aimed at: drop it, turn it over, keep it, or look again.
AIMS = ("no-number", "upside-down", "settled", "moved")
_WORTH_A_VOTE = 0.3  # from this probability of the text
_HOPELESS = 0.85  # From this probability of no number, a box is dropped.
_UPSIDE_DOWN = 0.55  # From this probability, it is turned over.
# A box has settled when its centre across, its centre down, its height and its slope are this near to the window's.
_SETTLED = np.array([0.025, 0.07, 0.07, 0.2], np.float32)


def inference_graph(net: keras.Model) -> keras.Model:
    """The net as it ships: the text and its probability, other probabilities, and the box's centre, size and slope."""
    image = keras.Input(net.input_shape[1:], batch_size=1, name="image")
    seen = net(image)
    spelled = layers.Lambda(_spelled, output_shape=(LONGEST + 1,))(seen["signs"])
    left, right, middle, height, slope = ops.split(seen["box"], 5, axis=1)
    kind, way = ops.softmax(seen["kind"]), ops.softmax(seen["way"])
    no_number = kind[:, KINDS.index("no-number"), None]
    errors = ops.abs(ops.concatenate([(left + right) / 2, middle, height - 1 / WHOLE.tall, slope], 1)) / _SETTLED
    aim = first_that_holds(
        no_number > _HOPELESS,
        way[:, WAYS.index("upside-down"), None] > _UPSIDE_DOWN,
        ops.max(errors, 1, keepdims=True) < 1,
    )
    outputs = {
        "aim": aim,
        "is_legible": holds(spelled[:, LONGEST:] * (1 - no_number) >= _WORTH_A_VOTE),
        "text": spelled[:, :LONGEST],
        "legible": spelled[:, LONGEST:],
        "kind": kind,
        "way": way,
        "unit": ops.softmax(seen["unit"]),
        "display": ops.softmax(seen["display"])[:, 1:],
        "box": ops.concatenate([(left + right) / 2, middle, right - left, height, slope], 1),
    }
    return keras.Model(image, outputs)


def _spelled(logits: Any) -> Any:
    """The index of each sign of the likeliest text, and then that text's probability."""
    steps = ops.softmax(logits[0])
    text = likeliest_text(steps, LONGEST)
    indexes = ops.sum(text * np.arange(len(SIGNS), dtype=np.float32), 1)
    return ops.concatenate([ops.reshape(indexes, (1, LONGEST)), probability_of(text, steps)], 1)
