"""Where each outside data set is found: under COLORSENSE_DATA, or else in the cache, fetched on first use."""

import os
from collections.abc import Sequence
from pathlib import Path

import pooch

from colorsense.errors import ColorsenseError
from colorsense.lab.datasets.sources import Source, sources


def cache_folder() -> Path:
    return Path(pooch.os_cache("colorsense"), "data")


def ready_folder(name: str) -> Path | None:
    """The folder of a set such as "colour/ebay", if it needs no download."""
    if (root := os.environ.get("COLORSENSE_DATA")) and Path(root, name).is_dir():
        return Path(root, name)
    cached = _cached_folder(sources()[name])
    return cached if cached.is_dir() else None


def dataset_folder(name: str) -> Path:
    """The folder of a set such as "colour/ebay", which is downloaded if need be."""
    if folder := ready_folder(name):
        return folder
    source = sources()[name]
    if not source.can_be_fetched:
        raise ColorsenseError(
            f"the data set {name} is missing and cannot be fetched: {source.why_not}. It came from {source.address}. "
            f"If you have a copy, set COLORSENSE_DATA to the folder that holds {name}"
        )
    if os.environ.get("COLORSENSE_OFFLINE", "") not in ("", "0"):
        raise ColorsenseError(
            f"the data set {name} is missing, and COLORSENSE_OFFLINE forbids fetching it from {source.address}: "
            f"unset that, or set COLORSENSE_DATA to the folder that holds {name}"
        )
    from colorsense.lab.datasets.fetching import fetch  # Its libraries are slow to load, and seldom needed.

    fetch(source, folder := _cached_folder(source))
    return folder


def is_obtainable(name: str) -> bool:
    return sources()[name].can_be_fetched or ready_folder(name) is not None


def obtainable(kind: str, titles: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those of the "colour" or "digits" sets that are here or can be fetched, and a report's note on each other one."""
    kept = [title for title in titles if is_obtainable(f"{kind}/{title}")]
    others = [sources()[f"{kind}/{title}"] for title in titles if title not in kept]
    return kept, [f"{other.title} is left out of every figure here: {other.why_not}." for other in others]


def _cached_folder(source: Source) -> Path:
    return cache_folder() / f"{source.title}-{source.version}"
