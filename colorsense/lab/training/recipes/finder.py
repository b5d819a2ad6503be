"""The model that proposes where numbers are in a photo."""

from pathlib import Path

import keras
import numpy as np

from colorsense.lab.graphs.finder import PROPOSALS, SIDE, VERDICTS, inference_graph
from colorsense.lab.simulators.displays.finder_views import FinderViews
from colorsense.lab.simulators.displays.stock import Stock
from colorsense.lab.training.number_loss import finder_loss
from colorsense.lab.training.shipping import Run, ship
from colorsense.lab.training.tflite import to_tflite
from colorsense.lab.training.two_stages import Stages, train_net
from colorsense.licences import FINDER_AND_READER

STAGES = Stages(steady=4750, slowing=15_000, batch=48, uses=3)
_BOARDS = 48_000
_SAMPLES = 30  # for checking the conversion


def train(run: Run) -> Path:
    stock = Stock(run.seed, min(_BOARDS, STAGES.schedule(run).steps * STAGES.batch))
    views, finishing = FinderViews(stock), FinderViews(stock, finishing=True)
    net = train_net("finder", run, STAGES, finder_loss, (views.draw, finishing.draw))
    return _ship(run, net, views.draw(np.random.default_rng(run.seed), _SAMPLES)[0])


def _ship(run: Run, net: keras.Model, samples: np.ndarray) -> Path:
    config = {
        "licence": FINDER_AND_READER,
        "input": {
            "shape": [1, SIDE, SIDE, 3],
            "levels": "upright sRGB, 0 to 255",
            "resize": "a square of the picture, with its edge pixels repeated; average by area",
        },
        "verdicts": VERDICTS,
    }
    card = {"schedule": STAGES.schedule(run), "full_steps": STAGES.steps, "proposals": PROPOSALS}
    return ship("finder", run, net, to_tflite(inference_graph(net), samples.repeat(2, 1).repeat(2, 2)), config, card)
