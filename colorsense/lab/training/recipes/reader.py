"""The model that reads one number, and corrects the box that it was shown."""

from pathlib import Path

import keras
import numpy as np

from colorsense.lab.graphs.reader import AIMS, inference_graph
from colorsense.lab.simulators.displays.reader_views import KINDS, SIGNS, WAYS, ReaderViews
from colorsense.lab.simulators.displays.stock import Stock
from colorsense.lab.simulators.displays.texts import UNITS
from colorsense.lab.simulators.displays.windows import VIEWS, WHOLE
from colorsense.lab.training.number_loss import reader_loss
from colorsense.lab.training.shipping import Run, ship
from colorsense.lab.training.tflite import to_tflite
from colorsense.lab.training.two_stages import Stages, train_net
from colorsense.licences import FINDER_AND_READER

STAGES = Stages(steady=4750, slowing=9500, batch=128, uses=2)
_BOARDS = 48_000
_SAMPLES = 40  # for checking the conversion

# For the steps around the graphs, in Python and in every port.
_SEARCH = {
    # The finder's squares: the centre's offset in shares of the picture, and the side in shares of its longer one.
    "looks": [[[0, 0, 1]], [[across, down, 0.56] for down in (-0.22, 0.22) for across in (-0.22, 0.22)]],
    "least_score": 0.2,  # A weaker proposal is not read.
    "strong_score": 0.55,  # A weaker one is kept only if it is legible.
    # Nothing is read inside a legible box, unless it is so many times taller, or so many digit heights longer.
    "taller": 1.3,
    "longer": 0.35,
    "smallest_pixels": 5,
    # The first window is wider, since the finder can leave out a 1 that stands apart.
    "corrections": [window._asdict() for window in (WHOLE.wider(1.5), WHOLE, WHOLE, WHOLE)],
    "views": [window._asdict() for windows in VIEWS.values() for window in windows],
}


def train(run: Run) -> Path:
    stock = Stock(run.seed, min(_BOARDS, STAGES.schedule(run).steps * STAGES.batch))
    views, finishing = ReaderViews(stock), ReaderViews(stock, finishing=True)
    net = train_net("reader", run, STAGES, reader_loss, (views.draw, finishing.draw))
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
        "details": {"kind": KINDS, "way": WAYS, "unit": UNITS, "aim": AIMS},
        "search": _SEARCH,
    }
    card = {"schedule": STAGES.schedule(run), "full_steps": STAGES.steps}
    return ship("reader", run, net, to_tflite(inference_graph(net), samples), config, card)
