"""Downloading a set from its origin, and preparing it like the copy behind our figures.

Each set has a function of its name in `colour`, `numbers` or `digits`. That takes the set's repositories, in the order
of `sources.json`, and yields the name and content of each file of the prepared set.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import pooch
from filelock import FileLock

from colorsense.errors import ColorsenseError
from colorsense.files.folders import remove_folder, write_new_folder
from colorsense.lab.datasets.fetching import colour, digits, numbers
from colorsense.lab.datasets.fetching.preparing import Files
from colorsense.lab.datasets.fetching.repository import Repository
from colorsense.lab.datasets.sources import Source

_ALL: tuple[Callable[..., Files], ...] = (*colour.PREPARERS, *digits.PREPARERS, *numbers.PREPARERS)
PREPARERS = {prepare.__name__: prepare for prepare in _ALL}


def fetch(source: Source, folder: Path) -> None:
    """Make `folder`. It appears only once it is whole and checked, and what has arrived is kept until then."""
    partial = folder.with_suffix(".partial")
    print(f"downloading {source.name}: {source.terms}", file=sys.stderr)
    try:
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():  # Another process may have fetched it while we waited.
                write_new_folder(folder, _files(source, partial), partial / "draft", lambda new: _check(source, new))
            remove_folder(partial)
    except (ColorsenseError, OSError) as error:
        raise ColorsenseError(f"cannot fetch {source.name}: {error}") from error
    except (LookupError, ValueError) as error:
        raise ColorsenseError(f"cannot fetch {source.name}: its origin is not as expected ({error!r})") from error
    print(f"{source.name} is ready in {folder}", file=sys.stderr)


def _files(source: Source, partial: Path) -> Files:
    if source.sha256:
        return PREPARERS[source.title](_download(source, partial))
    repositories = (Repository(name, commit, partial / name) for name, commit in source.repositories.items())
    return PREPARERS[source.title](*repositories)


def _download(source: Source, folder: Path) -> Path:
    try:
        return Path(pooch.retrieve(source.origin, source.sha256, path=folder, progressbar=True))
    except ValueError as error:
        raise ColorsenseError(f"what came from {source.origin} does not have the pinned hash") from error


def _check(source: Source, folder: Path) -> None:
    if source.check and source.check.digest(folder) != source.check.sha256:
        raise ColorsenseError(f"{source.check.file} came out unlike the copy behind our figures, so it is not used")
