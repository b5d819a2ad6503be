"""Photos with colour labels: the named sets, and a user's own folder."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from colorsense.batches import readable
from colorsense.colour.palette import BASIC_NAMES, NAMES, palette_name
from colorsense.colour.photos import central_colour
from colorsense.colour.words import meaning_of
from colorsense.errors import ColorsenseError
from colorsense.files import BUNDLED
from colorsense.lab.datasets.catalogue import dataset_folder
from colorsense.lab.datasets.tables import FILE_HEADINGS, Row, labels_table, read_table
from colorsense.pictures import pictures_under

Reading = TypeVar("Reading")

_COLUMNS = {
    "file": FILE_HEADINGS,
    "label": ("colour", "color", "class", "colour name", "color name"),
    "also": (),
    "second": (),
    "pattern": (),
    "item": (),
    "split": (),
}
_NO_SINGLE_COLOUR = ("", "multi")
_VALIDATION_ONE_IN, _FEW_PHOTOS = 3, 60


@dataclass(frozen=True)
class Photo:
    """`also` is a second fair name. Photos that share an `item` stay on one side of any split.

    Where no colour leads, there is no `label`, and `also` and `second` are the two that share the lead.
    """

    path: Path
    label: str | None
    also: str | None = None
    item: str = ""
    split: str = ""
    group: str = ""
    second: str | None = None
    pattern: str = ""
    category: str = ""
    mask: Path | None = None

    def accepts(self, name: str) -> bool:
        return name in (self.label, self.also)


class Samples(NamedTuple):
    """One colour for each photo or value, as the paper's classifiers take them."""

    colours: np.ndarray
    labels: np.ndarray
    items: np.ndarray

    def part(self, chosen: slice | np.ndarray) -> "Samples":
        return Samples(*(column[chosen] for column in self))


@dataclass(frozen=True)
class PhotoSet:
    """`names` are the answers that a model may give. `skipped` says why any photos were left out."""

    title: str
    photos: Sequence[Photo]
    names: Sequence[str] = NAMES
    note: str = ""
    skipped: Sequence[str] = ()

    def sample(self, count: int) -> "PhotoSet":
        chosen = np.random.default_rng(0).permutation(len(self.photos))[:count]
        return replace(self, photos=[self.photos[index] for index in sorted(chosen)])

    def without(self, split: str) -> "PhotoSet":
        if not (rest := [photo for photo in self.photos if photo.split != split]):
            raise ColorsenseError(f"every photo of {self.title} is in the {split} split, so none can be trained on")
        return replace(self, photos=rest)

    def as_colours(self) -> tuple["PhotoSet", Samples]:
        kept, colours = self.read(central_colour)
        labels, items = zip(*((photo.label, photo.item) for photo in kept.photos), strict=True)
        return kept, Samples(np.array(colours), np.array(labels), np.array(items))

    def read(self, job: Callable[[Path], Reading]) -> tuple["PhotoSet", list[Reading]]:
        """The set without the photos that cannot be read, and the job's result for each of the rest."""
        photos, readings = zip(*readable(job, self.photos, skipped := list(self.skipped)), strict=True)
        return replace(self, photos=list(photos), skipped=skipped), list(readings)


def own_photos(folder: Path) -> PhotoSet:
    """The labelled photos of a folder that has a labels.csv, or a folder for each colour."""
    photos, skipped = _read_folder(folder)
    labelled = [photo for photo in photos if photo.label]
    if not labelled:
        cause = skipped[0] if skipped else "give it a folder for each colour, or a labels.csv with file and label"
        raise ColorsenseError(f"{folder} has no labelled photos: {cause}")
    return PhotoSet(folder.resolve().name, labelled, skipped=skipped)


def _read_folder(folder: Path) -> tuple[list[Photo], list[str]]:
    if table := labels_table(folder):
        found = [_from_row(table, row) for row in read_table(table, _COLUMNS, ["file", "label"])]
    else:
        found = [_from_place(folder, path) for path in pictures_under(folder)]
    skipped = list(dict.fromkeys(entry for entry in found if isinstance(entry, str)))
    return [entry for entry in found if isinstance(entry, Photo)], skipped


def _from_row(table: Path, row: Row) -> Photo | str:
    for word in (row["label"], row["also"]):
        if word.casefold() not in _NO_SINGLE_COLOUR and not meaning_of(word):
            return f"{table}, line {row.line}: {_not_a_colour(word)}"
    if row["label"] and not row["file"]:
        return f"{table}, line {row.line}: no file is named"
    file = row["file"].replace("\\", "/")
    label, also = meaning_of(row["label"]) or (None, None)
    if fair := meaning_of(row["also"]):
        also = fair.name
    place = row["item"] or file, row["split"].casefold(), row["group"]
    look = palette_name(row["second"]), row["pattern"].casefold(), row["category"]
    return Photo(table.parent / file, label, also, *place, *look, table.parent / row["mask"] if row["mask"] else None)


def _from_place(folder: Path, path: Path) -> Photo | str:
    colour, *below = path.relative_to(folder).parts
    if not below:
        return f"{path}: not in a folder named for its colour"
    if not (meaning := meaning_of(colour)):
        return f"{folder / colour}: {_not_a_colour(colour)}"
    return Photo(path, meaning.name, meaning.between, item=f"{colour}/{below[0]}")


def _not_a_colour(word: str) -> str:
    return f"{word!r} is not one of the colours {', '.join(NAMES)}, or a shade such as navy or light blue"


def home_clothes(split: str) -> list[Photo]:
    """Labelled or not. "validation" is a third of the training photographers who took few, and "fit" is the rest.

    Three photographers took two fifths of the training photos. Validating on one of them would measure one room.
    """
    photos = _with_further_labels(_read_folder(dataset_folder("colour/home_clothes"))[0])
    if split in ("train", "test"):
        return [photo for photo in photos if photo.split == split]
    photos = [photo for photo in photos if photo.split == "train"]
    few = [group for group, count in Counter(photo.group for photo in photos).items() if count <= _FEW_PHOTOS]
    held_out = {group for group in few if zlib.crc32(group.encode()) % _VALIDATION_ONE_IN == 0}
    return [photo for photo in photos if (photo.group in held_out) == (split == "validation")]


def _with_further_labels(photos: list[Photo]) -> list[Photo]:
    """The package holds model-assigned labels for the training photos that the set's own table leaves blank."""
    rows = {row["id"]: row for row in read_table(BUNDLED / "garment_labels.csv", {}, ["id"])}

    def filled(photo: Photo, row: Row) -> Photo:
        label, also, second = (palette_name(row[key]) for key in ("label", "also", "second"))
        return replace(photo, label=label, also=also, second=second, pattern=row["pattern"])

    return [filled(photo, row) if (row := rows.get(photo.path.stem[:13])) else photo for photo in photos]


def training_objects() -> list[Photo]:
    """Openly licensed photos of things other than clothes, with no labels. `group` is the set that each is from."""
    table = dataset_folder("colour/objects") / "index.csv"
    rows = read_table(table, {}, ["file", "source"])
    return [Photo(table.parent / row["file"], None, group=row["source"], category=row["category"]) for row in rows]


def backdrop_views() -> list[Path]:
    """Pictures of halls, studios and streets, with no thing in them."""
    return list(pictures_under(dataset_folder("colour/backdrops")))


_NOTES = {
    "home_clothes": "The labels are model-labelled. A second fair name counts as right.",
    "ebay": "Labelled by eBay sellers with the 11 basic names, so the most probable of those 11 is the answer.",
    "objects_val": "Everyday things, model-labelled. A second fair name counts as right. Validation photos.",
    "myntra": "Labelled by Myntra's catalogue.",
    "digistyle": "Labelled by the folder names of its source; many name a trim colour or are wrong.",
    "fabric_swatches": "Labelled from the makers' names.",
}
PHOTO_SETS = tuple(_NOTES)


def named_photos(name: str, split: str = "test") -> PhotoSet:
    """The labelled photos of a named set. A set with a single split is given whole."""
    if name == "home_clothes":
        photos, title = home_clothes(split), f"{name} {split}"
    else:
        photos, title = _read_folder(dataset_folder(f"colour/{name}"))[0], name
        if len({photo.split for photo in photos}) > 1:
            photos, title = [photo for photo in photos if photo.split == split], f"{name} {split}"
    names = BASIC_NAMES if name == "ebay" else NAMES
    return PhotoSet(title, [photo for photo in photos if photo.label], names, _NOTES[name])
