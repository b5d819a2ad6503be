"""The model that reads one number, and corrects the box that it was shown."""

from pathlib import Path

import keras
import numpy as np

from colorsense.lab.graphs.reader import inference_graph
from colorsense.lab.simulators.displays.reader_views import KINDS, SIGNS, WAYS, ReaderViews
from colorsense.lab.simulators.displays.stock import Stock
from colorsense.lab.simulators.displays.texts import UNITS
from colorsense.lab.training.number_limits import LIMITS, SURE_FROM
from colorsense.lab.training.number_loss import reader_loss
from colorsense.lab.training.shipping import Run, ship
from colorsense.lab.training.tflite import to_tflite
from colorsense.lab.training.two_stages import Stages, train_net
from colorsense.licences import FINDER_AND_READER

STAGES = Stages(steady=3750, slowing=9000, batch=128, uses=2)
_BOARDS = 48_000
_SAMPLES = 40  # for checking the conversion


def train(run: Run) -> Path:
    views = ReaderViews(Stock(run.seed, min(_BOARDS, STAGES.schedule(run).steps * STAGES.batch)))
    net = train_net("reader", run, STAGES, reader_loss, (views.draw, views.draw))
    return _ship(run, net, views.draw(np.random.default_rng(run.seed), _SAMPLES)[0])


def _ship(run: Run, net: keras.Model, samples: np.ndarray) -> Path:
    config = {
        "licence": FINDER_AND_READER,
        "input": {
            "shape": [1, *net.input_shape[1:]],
            "levels": "sRGB, 0 to 255",
            "resize": "the window around a box, with the picture's edge pixels repeated; average by area",
        },
        "labels": SIGNS,
        "details": {"kind": KINDS, "way": WAYS, "unit": UNITS},
        "window": WINDOW,
        "sure_from": SURE_FROM,
        "limits": LIMITS,
    }
    card = {"schedule": STAGES.schedule(run), "full_steps": STAGES.steps}
    return ship("reader", run, net, to_tflite(inference_graph(net), samples), config, card)
