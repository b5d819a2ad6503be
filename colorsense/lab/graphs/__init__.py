"""The one registry of nets. Each but the layout takes levels from 0 to 255 and gives logits."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import keras

from colorsense.lab.graphs import colour_net, digit, finder_and_reader, ishihara, layout, papers, plate, value

Net: TypeAlias = keras.Model

NETS: dict[str, Callable[..., keras.Model]] = {
    "value": value.value_net,
    "colour": colour_net.colour_net,
    "digit": digit.digit_net,
    "plate": plate.plate_net,
    "finder": finder_and_reader.finder_net,
    "reader": finder_and_reader.reader_net,
    "layout": layout.layout_net,
    "inverted-digits": papers.inverted_digits_net,
    "lenet": papers.lenet,
    "cifar": papers.cifar_net,
    "optotype": papers.optotype_net,
    "ishihara-mnist": ishihara.mnist_net,
    "ishihara-lenet5": ishihara.lenet5,
    "ishihara-vgg16": ishihara.vgg16,
    "ishihara-alexnet": partial(ishihara.alexnet, 1, 11, 0.5),
    "ishihara-custom1": partial(ishihara.alexnet, 4, 5, 0.1),
    "ishihara-custom2": partial(ishihara.alexnet, 8, 5, 0.1),
    "ishihara-residual": ishihara.residual_net,
    "vgg16": partial(papers.vgg, 16),
    "vgg19": partial(papers.vgg, 19),
}


def build(name: str, seed: int = 0, **options: Any) -> keras.Model:
    keras.utils.set_random_seed(seed)
    return NETS[name](**options)


def parameters(net: Net) -> tuple[int, int]:
    """The trainable parameters, with and without those of batch normalisation."""
    sizes = [(weight.name, math.prod(weight.shape)) for weight in net.trainable_weights]
    return sum(size for _, size in sizes), sum(size for name, size in sizes if name not in ("gamma", "beta"))
