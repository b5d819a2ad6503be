"""What `data/sources.json` records of each outside data set."""

import csv
import functools
import gzip
import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from colorsense.files import BUNDLED

GIT_HOST = "https://github.com"


@dataclass(frozen=True)
class Check:
    """The fields of one file, such as the photos' names and labels, and their digest in the copy behind our figures."""

    file: str
    fields: str
    sha256: str

    def digest(self, folder: Path) -> str:
        path, fields = folder / self.file, self.fields.split()
        if path.suffix == ".npz":
            with np.load(path, allow_pickle=False) as saved:
                return hashlib.sha256(b"".join(saved[name].astype(np.uint8).tobytes() for name in fields)).hexdigest()
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as table:
            rows = sorted([row[name] for name in fields] for row in csv.DictReader(table))
        return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


@dataclass(frozen=True)
class Source:
    """A set with neither `repositories` nor `sha256` cannot be fetched.

    Attributes:
        origin: Where it is, if not in `repositories`.
        sha256: Of the one file at `origin`.
        repositories: The commit of each, or None where the set's manifest pins each file by its own hash.
        megabytes: An estimate of the download.
        why_not: Why it cannot be fetched.
    """

    name: str
    licence: str
    use: str
    origin: str = ""
    sha256: str = ""
    repositories: dict[str, str | None] = field(default_factory=dict)
    megabytes: int = 0
    check: Check | None = None
    why_not: str = "its files are not pinned, since no headline figure or recipe needs it"

    @property
    def title(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def can_be_fetched(self) -> bool:
        return bool(self.repositories or self.sha256)

    @property
    def address(self) -> str:
        return self.origin or ", ".join(f"{GIT_HOST}/{name}" for name in self.repositories)

    @property
    def terms(self) -> str:
        return f"roughly {self.megabytes} MB from {self.address}; licence: {self.licence}"

    @property
    def version(self) -> str:
        """Changes when a release pins other data, so that an older download is not taken for it."""
        pins = [self.sha256, self.repositories, self.check and self.check.sha256]
        return hashlib.sha256(json.dumps(pins).encode()).hexdigest()[:8]


@functools.cache
def sources() -> dict[str, Source]:
    """By names such as "colour/ebay"."""
    records = json.loads((BUNDLED / "sources.json").read_bytes())
    return {
        name: Source(name, **record | {"check": Check(**record["check"]) if "check" in record else None})
        for name, record in records.items()
    }
