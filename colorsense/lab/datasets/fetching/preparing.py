"""The steps that the preparations of several sets share."""

import csv
import gzip
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image

from colorsense.files import BUNDLED
from colorsense.lab.datasets.fetching.repository import Repository
from colorsense.pictures import load_picture, on_white

Files = Iterator[tuple[str, bytes]]
Rows = Sequence[Mapping[str, Any]]

MANIFESTS = BUNDLED / "manifests"


def manifest(title: str) -> list[dict[str, str]]:
    """Which files of its origin a set holds, where no rule tells."""
    return parse_table(gzip.decompress((MANIFESTS / f"{title}.csv.gz").read_bytes()))


def parse_table(content: bytes, delimiter: str = ",") -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig", "replace"), newline=None), delimiter=delimiter))


def table(name: str, rows: Rows) -> tuple[str, bytes]:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    content = text.getvalue().encode()
    return name, gzip.compress(content, mtime=0) if name.endswith(".gz") else content


def shrunk(content: bytes | np.ndarray, side: int) -> Image.Image:
    """Upright, in sRGB, on white, and at most `side` pixels long."""
    image = Image.fromarray(on_white(load_picture(content)))
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image


def encoded(image: Image.Image, kind: str = "JPEG", **options: Any) -> bytes:
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def photos(repository: Repository, paths: Mapping[str, str], side: int, **jpeg_options: Any) -> Files:
    """A shrunk JPEG for each name of ours in `paths`, from that path at the origin."""
    for name, content in zip(paths, repository.read_all(paths.values()), strict=True):
        yield name, encoded(shrunk(content, side), **jpeg_options)
