"""The model that reads one number, and corrects the box that it was shown."""

from pathlib import Path

import keras
import numpy as np
from keras import layers, ops

from colorsense.datasets.panels.reader_views import KINDS, SIGNS, ReaderViews
from colorsense.datasets.panels.stock import Stock
from colorsense.training.loop import Schedule, fit
from colorsense.training.nets import build
from colorsense.training.number_loss import reader_loss
from colorsense.training.shipping import Run, ship
from colorsense.training.tflite import to_tflite

STEPS, BOARDS = 27_000, 36_000
SURE_FROM = 0.95
# For the steps between the finder and the reader. They go in the config, so that Python and the phones share them.
LIMITS = {
    "least_score": 0.12,  # of a proposal that is worth a look
    "corrections": 4,
    "settled": 0.2,  # a box is, once no corner moves by this many digit heights
    "zooms": [0.93, 1.08],  # the settled box is read at each, and a reading is only as good as its worse view
    "smallest": 5,  # pixels
    "like_size": 0.7,  # the share of the tallest number's height down to which another is its like
    "worth_speaking": 0.4,  # and down to which it is spoken, if it is sure
    "surely_upright": 0.99,
}


def train(run: Run) -> Path:
    net = build("reader", run.seed)
    schedule = Schedule(run.steps or STEPS, 32, learning_rate=3e-3, weight_decay=0.04, seed=run.seed)
    views = ReaderViews(Stock(run.seed, min(BOARDS, schedule.steps * schedule.batch)))
    fit(net, views.draw, schedule, loss=reader_loss, name="reader", checkpoints=run.checkpoints)
    return _ship(run, net, views, schedule)


def _ship(run: Run, net: keras.Model, views: ReaderViews, schedule: Schedule) -> Path:
    config = {
        "input": {
            "shape": [1, *net.input_shape[1:]],
            "levels": "sRGB, 0 to 255",
            "resize": "the window around a box, with the picture's edge pixels repeated; average by area",
        },
        "labels": SIGNS,
        "details": {"kind": KINDS},
        "sure_from": SURE_FROM,
        "limits": LIMITS,
    }
    samples = views.draw(np.random.default_rng(run.seed), 50)[0]
    return ship(
        "reader", run, net, to_tflite(answering(net), samples), config, {"schedule": schedule, "full_steps": STEPS}
    )


def answering(net: keras.Model) -> keras.Model:
    image = keras.Input(net.input_shape[1:], name="image")
    seen = net(image)
    left, right, middle, height, slope = ops.split(seen["box"], 5, axis=1)
    outputs = {
        "signs": layers.Flatten()(ops.softmax(seen["signs"])),
        "kind": ops.softmax(seen["kind"]),
        "box": ops.concatenate([(left + right) / 2, middle, right - left, height, slope], 1),
    }
    return keras.Model(image, outputs)
