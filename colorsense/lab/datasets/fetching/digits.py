"""Preparing the sets of small pictures."""

import bz2
import gzip
import io
import lzma
import struct
from pathlib import Path

import numpy as np
from PIL import Image

from colorsense.files import npz_bytes
from colorsense.lab.datasets.fetching.preparing import Files, manifest
from colorsense.lab.datasets.fetching.repository import Repository

_IDX_OF_BYTES = 0x800  # An IDX file starts with this plus its number of dimensions.
_USPS_DIGITS = {"train": 7291, "test": 2007}
_USPS_COLUMNS = 1 + 16 * 16  # the label, then the pixels
_R_COMPRESSIONS = {b"\x1f\x8b": gzip.decompress, b"BZ": bz2.decompress, b"\xfd7": lzma.decompress}
_CIFAR_CLASSES = ("airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck")
_CIFAR_OF_EACH = {"train": 1000, "test": 200}


def mnist(archive: Path) -> Files:
    with np.load(archive, allow_pickle=False) as saved:
        for split, prefix in ("train", "train"), ("test", "t10k"):
            for kind, array in ("images", saved[f"x_{split}"]), ("labels", saved[f"y_{split}"]):
                header = struct.pack(f">{1 + array.ndim}i", _IDX_OF_BYTES + array.ndim, *array.shape)
                content = gzip.compress(header + array.astype(np.uint8).tobytes(), compresslevel=1)
                yield f"{prefix}-{kind}-idx{array.ndim}-ubyte.gz", content


def printed_sudoku(origin: Repository) -> Files:
    paths = [row["source_file"] for row in manifest("printed_sudoku")]
    images = [Image.open(io.BytesIO(content)).convert("L").resize((28, 28)) for content in origin.read_all(paths)]
    yield "printed_sudoku.npz", npz_bytes(x=np.array(images), y=[int(path.split("/")[-2]) for path in paths])


def usps(origin: Repository) -> Files:
    arrays = {}
    for split, count in _USPS_DIGITS.items():
        matrix = _r_matrix(origin.read(f"data/zip.{split}.RData"), count, _USPS_COLUMNS)
        arrays[f"y_{split}"] = matrix[:, 0].astype(np.uint8)
        arrays[f"x_{split}"] = ((matrix[:, 1:] + 1) / 2 * 255).round().astype(np.uint8).reshape(-1, 16, 16)
    yield "usps.npz", npz_bytes(**arrays)


def _r_matrix(r_data: bytes, rows: int, columns: int) -> np.ndarray:
    """R saves a matrix as its number of cells, and then each column as big-endian doubles."""
    content, cells = _R_COMPRESSIONS[r_data[:2]](r_data), struct.pack(">i", rows * columns)
    start = content.index(cells) + len(cells)
    return np.frombuffer(content, ">f8", rows * columns, start).reshape(columns, rows).T


def cifar10(origin: Repository) -> Files:
    arrays = {"classes": np.array(_CIFAR_CLASSES)}
    for split, count in _CIFAR_OF_EACH.items():
        paths = (f"{split}/{name}/{index:04}.jpg" for index in range(count) for name in _CIFAR_CLASSES)
        jpegs = list(origin.read_all(paths))
        arrays[f"jpeg_{split}"] = np.frombuffer(b"".join(jpegs), np.uint8)
        arrays[f"offsets_{split}"] = np.cumsum([0, *map(len, jpegs)])
        arrays[f"y_{split}"] = np.tile(np.arange(len(_CIFAR_CLASSES), dtype=np.uint8), count)
    yield "cifar10.npz", npz_bytes(**arrays)


PREPARERS = (mnist, printed_sudoku, usps, cifar10)
