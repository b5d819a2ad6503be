"""Photos labelled with the numbers that they show: the named sets, and a user's own folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from colorsense.errors import ColorsenseError
from colorsense.lab.datasets.catalogue import dataset_folder
from colorsense.lab.datasets.tables import FILE_HEADINGS, labels_table, read_table
from colorsense.numbers.result import Number

# "exact" wants every sign, "digits" is for labels without points, and "litres" for labels without decimals.
# "stated" is like "exact", and also wants the description to name those numbers and no others.
Rule = Literal["exact", "digits", "litres", "stated"]

EXACT_DISPLAY_SETS = ("seg_mixed", "seg_gaspump_kazmiekr", "seg_meter_yuva", "seg_bp_clifford")
DISPLAY_SETS = (*EXACT_DISPLAY_SETS, "seg_fuel_sacha")
TEST_SETS = (*DISPLAY_SETS, "svhn_full", "hand_orand_car_a")
SCORED_SETS = (*TEST_SETS, "everyday")  # The last is for validation: the limits were set on it.
_RULES: dict[str, Rule] = {"seg_meter_yuva": "digits", "svhn_full": "digits", "hand_orand_car_a": "digits"}
_RULES |= {"seg_fuel_sacha": "litres", "everyday": "stated"}
_COLUMNS = {
    "file": FILE_HEADINGS,
    "label": ("number", "numbers", "reading", "value", "text"),
    "split": (),
}
_NUMBERS = re.compile(r"[-0-9.,:/\s]*")


class Labelled(NamedTuple):
    """`units` has one for each number, or is empty. `pulse` is the third row of a blood pressure monitor."""

    path: Path
    numbers: tuple[str, ...]
    units: tuple[str, ...] = ()
    pulse: str = ""


@dataclass(frozen=True)
class NumberSet:
    title: str
    photos: Sequence[Labelled]
    rule: Rule = "exact"
    skipped: Sequence[str] = ()

    def is_right(self, photo: Labelled, numbers: Sequence[Number]) -> bool:
        """Whether the labelled numbers come first, in any order."""
        chosen = numbers[: len(photo.numbers) or None]
        if self.rule == "stated":
            chosen = [number for number in numbers if number.stated]
        first = [number.text for number in chosen]
        if self.rule == "litres":
            return any(self.is_reading(photo.numbers[0], text) for text in first)
        return sorted(map(self.plain, first)) == sorted(photo.numbers)

    def is_reading(self, label: str, text: str) -> bool:
        if self.rule != "litres":
            return self.plain(text) == label
        found = re.fullmatch(r"([0-9]+)[.,][0-9]{2}", text)
        return found is not None and int(label) - int(found[1]) in (0, 1)

    def plain(self, text: str) -> str:
        return re.sub(r"[^0-9]", "", text) if self.rule == "digits" else text


def named_numbers(name: str, splits: Sequence[str] = ("test", "val", "")) -> NumberSet:
    photos, skipped = _read(dataset_folder(f"digits/{name}") / "labels.csv", splits)
    return NumberSet(name, photos, _RULES.get(name, "exact"), skipped)


def own_numbers(folder: Path) -> NumberSet:
    """From a labels.csv with file and label. A space parts the rows of a display, and an empty label means none."""
    if not (table := labels_table(folder)):
        raise ColorsenseError(f"{folder} needs a labels.csv with the columns file and label")
    photos, skipped = _read(table, None)
    if not photos:
        raise ColorsenseError(f"{folder} has no labelled photos{f': {skipped[0]}' if skipped else ''}")
    return NumberSet(folder.resolve().name, photos, skipped=skipped)


def _read(table: Path, splits: Sequence[str] | None) -> tuple[list[Labelled], list[str]]:
    photos, skipped = [], []
    for row in read_table(table, _COLUMNS, ["file", "label"]):
        if not row["file"] or not _NUMBERS.fullmatch(row["label"]):
            cause = f"{row['label']!r} is not a number" if row["file"] else "no file is named"
            skipped.append(f"{table}, line {row.line}: {cause}")
        elif splits is None or row["split"] in splits:
            path, units = table.parent / row["file"].replace("\\", "/"), row["units"].split("|") * bool(row["units"])
            photos.append(Labelled(path, tuple(row["label"].split()), tuple(units), row["pulse"]))
    return photos, skipped
