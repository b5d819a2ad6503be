"""Outside sets of small labelled pictures. Digits are uint8, bright on black."""

import functools
import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colorsense.lab.datasets.catalogue import dataset_folder
from colorsense.pictures import load_picture

_MNIST_FIT = 56_000


class Labelled(NamedTuple):
    images: np.ndarray
    labels: np.ndarray

    def part(self, chosen: slice | np.ndarray) -> "Labelled":
        return Labelled(self.images[chosen], self.labels[chosen])

    def first_of_each(self, count: int) -> "Labelled":
        chosen = [np.flatnonzero(self.labels == label)[:count] for label in np.unique(self.labels)]
        return self.part(np.concatenate(chosen))


def mnist(split: str) -> Labelled:
    """ "train" or "test"; or "fit" and "validation", the first 56,000 and last 4,000 of "train"."""
    if split in ("fit", "validation"):
        return mnist("train").part(np.s_[:_MNIST_FIT] if split == "fit" else np.s_[_MNIST_FIT:])
    return _read_mnist(dataset_folder("digits/mnist"), split)


@functools.cache
def _read_mnist(folder: Path, split: str) -> Labelled:
    prefix = "t10k" if split == "test" else "train"
    images, labels = (
        np.frombuffer(gzip.decompress((folder / f"{prefix}-{kind}-ubyte.gz").read_bytes()), np.uint8, offset=header)
        for kind, header in (("images-idx3", 16), ("labels-idx1", 8))
    )
    return Labelled(images.reshape(-1, 28, 28), labels.astype(int))


def packed(name: str, split: str = "") -> Labelled:
    """A set stored as one .npz, such as usps or printed_sudoku."""
    suffix = f"_{split}" if split else ""
    with np.load(dataset_folder(f"digits/{name}") / f"{name}.npz", allow_pickle=False) as saved:
        return Labelled(saved[f"x{suffix}"], saved[f"y{suffix}"].astype(int))


def cifar10(split: str) -> tuple[Labelled, list[str]]:
    """RGB pictures, and the names of their classes."""
    with np.load(dataset_folder("digits/cifar10") / "cifar10.npz", allow_pickle=False) as saved:
        jpegs = np.split(saved[f"jpeg_{split}"], saved[f"offsets_{split}"][1:-1])
        images = np.array([load_picture(jpeg.tobytes()) for jpeg in jpegs])
        return Labelled(images, saved[f"y_{split}"].astype(int)), saved["classes"].tolist()
