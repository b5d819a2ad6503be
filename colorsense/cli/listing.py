"""`colorsense-bench --list`: each named set, and what it needs before it can run."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec

from colorsense.lab.datasets.catalogue import cache_folder, is_obtainable, ready_folder
from colorsense.lab.datasets.number_photos import EXACT_DISPLAY_SETS, SCORED_SETS
from colorsense.lab.datasets.photos import PHOTO_SETS
from colorsense.lab.datasets.sources import Source, sources
from colorsense.lab.studies.studies import DATASETS

# The outside data that each named set reads.
NEEDS: dict[str, Sequence[str]] = {
    **{name: [name] for name in (*PHOTO_SETS, "codingtrain")},
    **{name: ["home_clothes", "ebay"] for name in ("trust", "aim")},
    **{name: ["mnist"] for name in ("mnist", "mnist-inverted", "rotation", "blur", "ishihara")},
    **{name: [] for name in ("pixel", "textile", "acuity")},
    "displays": [*SCORED_SETS, "home_clothes"],
    "clips": [*EXACT_DISPLAY_SETS, "home_clothes"],
    "digit": ["mnist", "usps"],
    "cifar-rotation": ["cifar10"],
    "plates": ["ishihara_real", "ishihara_generated"],
}
STUDIES_THAT_TRAIN = ("inversion", "rotation", "blur", "cifar_rotation", "ishihara", "acuity")


def listing() -> Iterator[str]:
    by_title = {source.title: source for source in sources().values()}
    yield "Named sets, for --dataset:"
    for name, (study, summary) in DATASETS.items():
        extra = f"Needs the train extra, which is {'installed' if find_spec('keras') else 'not installed'}."
        parts = [f"{name}: {summary}.", *_data_states([by_title[title] for title in NEEDS[name]])]
        yield " ".join([*parts, extra] if study in STUDIES_THAT_TRAIN else parts)
    yield ""
    yield f"Outside data, for those sets and for training. Sizes are estimates. Downloads go to {cache_folder()}:"
    for source in sources().values():
        yield f"{source.name}: {_state(source)}"


def _data_states(needed: Sequence[Source]) -> Iterator[str]:
    lacking = [source.title for source in needed if not is_obtainable(source.name)]
    to_fetch = [source for source in needed if source.can_be_fetched and not ready_folder(source.name)]
    if needed and len(lacking) == len(needed):
        yield "Cannot run: its data cannot be fetched."
        return
    if to_fetch:
        yield f"Would download roughly {sum(source.megabytes for source in to_fetch)} MB."
    else:
        yield "Its data is ready." if needed else "Needs no data."
    if lacking:
        yield f"Leaves out {' and '.join(lacking)}, which cannot be fetched."


def _state(source: Source) -> str:
    if folder := ready_folder(source.name):
        return f"ready in {folder}; licence: {source.licence}"
    if source.can_be_fetched:
        return f"would download {source.terms}"
    return f"cannot be fetched: {source.why_not}; licence: {source.licence}"
