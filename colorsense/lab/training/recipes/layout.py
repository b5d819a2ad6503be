"""The model that decides what to say of a picture's numbers. It has rules and no weights, so it is only converted."""

from pathlib import Path

import numpy as np

from colorsense.lab.graphs import build
from colorsense.lab.graphs.layout import CAPTIONS
from colorsense.lab.graphs.number_doubts import SURE_FROM, VERDICTS
from colorsense.lab.simulators.displays.evidence import OUTPUTS, ROWS, SIZE, any_evidence
from colorsense.lab.training.shipping import Run, ship
from colorsense.lab.training.tflite import to_tflite

_SAMPLES = 60  # for checking the conversion


def train(run: Run) -> Path:
    net, rng = build("layout"), np.random.default_rng(run.seed)
    config = {
        "licence": "MIT. Rules, learned from no data.",
        "input": {"shape": [1, SIZE], "levels": "what the finder and the reader saw of a picture's numbers"},
        "rows": ROWS,
        "reader_outputs": list(OUTPUTS),
        "captions": CAPTIONS,
        "verdicts": VERDICTS,
        "sure_from": SURE_FROM,
    }
    samples = np.array([any_evidence(rng) for _ in range(_SAMPLES)])
    return ship("layout", run, net, to_tflite(net, samples, "float32"), config, {})
