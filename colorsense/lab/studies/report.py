"""What a study returns: notes, tables, charts and pictures, in reading order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.figure import Figure


class Percent(float):
    """A share that prints as a percentage and is stored as a number from 0 to 1."""

    def __str__(self) -> str:
        return f"{self:.2%}" if 0.95 < self < 1 else f"{self:.1%}"


@dataclass(frozen=True)
class Table:
    """Rows share their keys, which are the headings. None is an empty cell."""

    title: str
    rows: Sequence[Mapping[str, Any]]
    note: str = ""


@dataclass(frozen=True)
class Chart:
    """`numbers` is what the figure plots, for the JSON. `note` says it in words, for those who cannot see it."""

    title: str
    figure: Figure
    numbers: Any
    note: str = ""


@dataclass(frozen=True)
class Matrix:
    """`counts` has a row for each label and a column for each answer, both in the order of `names`."""

    title: str
    names: Sequence[str]
    counts: np.ndarray
    note: str = ""

    @property
    def numbers(self) -> dict[str, Any]:
        return {"names": self.names, "counts": self.counts}


@dataclass(frozen=True)
class Gallery:
    title: str
    pictures: Sequence[tuple[np.ndarray, str]]
    note: str = ""


Block = Table | Chart | Matrix | Gallery


@dataclass
class Report:
    """`name` names the files. `results` holds the headline figures, and `problems` the inputs that failed.

    `about` introduces the data and the paper to a reader who knows neither.
    """

    name: str
    title: str
    notes: list[str] = field(default_factory=list)
    results: dict[str, Any] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    reduced: bool = False
    about: list[str] = field(default_factory=list)
