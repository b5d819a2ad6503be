"""The shipped plate reader on real plates and on other people's generated ones."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from colorsense.lab.datasets.catalogue import dataset_folder, obtainable
from colorsense.lab.datasets.tables import read_table
from colorsense.lab.simulators.plates.trials import obstructed
from colorsense.lab.studies.report import Block, Gallery, Report, Table
from colorsense.lab.studies.scoring import measured, share
from colorsense.lab.studies.studies import Request
from colorsense.pictures import load_picture, on_white
from colorsense.plates.reading import WORKING_SIDE, read_plate

_NOTES = [
    "ishihara_real holds three scans of the same 21 designs, so its plates are not independent. "
    "Twelve labels of ishihara_generated are model-labelled."
]
_NAMED_OBSTACLES = "covered", "glare", "move-"


def run(request: Request) -> Report:
    rows, unnumbered, galleries = [], [], list[Block]()
    readable = []
    names, left_out = obtainable("digits", ("ishihara_real", "ishihara_generated"))
    for name in names:
        folder = dataset_folder(f"digits/{name}")
        plates = read_table(folder / "labels.csv", {}, ["file", "label"])[:: 5 if request.quick else 1]
        results = [read_plate(folder / plate["file"]) for plate in plates]
        labels = np.array([plate["label"] for plate in plates])
        texts = np.array(["".join(number.text for number in result.numbers) for result in results])
        sure, right, numbered = np.array([result.sure for result in results]), texts == labels, labels != ""
        rows.append(
            {
                "set": name,
                **measured(right[numbered], "exact"),
                "sure": share(sure[numbered]),
                "right when sure": share(right[sure & numbered]),
            }
        )
        readable += [folder / plates[place]["file"] for place in np.flatnonzero(right & numbered).tolist()]
        if not numbered.all():
            unnumbered.append({"set": name, **measured(sure[~numbered], "sure of a number")})
        mistakes = [
            (load_picture(folder / plates[place]["file"], 160), f"{labels[place] or 'none'}: said “{results[place]}”")
            for place in np.flatnonzero(~right & (numbered | sure)).tolist()[:28]
        ]
        galleries.append(Gallery(f"Mistakes: {name}", mistakes))
    results_by_set = {str(row["set"]): row["exact"] for row in rows}
    tables = [
        Table("Plates with a number", rows),
        Table("Line and hidden-digit plates", unnumbered),
        _obstructed_table(readable),
    ]
    return Report("plates", "The shipped plate reader", _NOTES + left_out, results_by_set, [*tables, *galleries])


def _obstructed_table(readable: list[Path]) -> Table:
    rng, outcomes = np.random.default_rng(2), defaultdict(list)
    for path in readable:
        pixels = on_white(load_picture(path, WORKING_SIDE))
        for number in read_plate(pixels).numbers:
            for name, picture in obstructed(rng, pixels, number.box).items():
                result = read_plate(picture)
                is_wrong = result.sure and result.numbers[0].text != number.text
                outcomes[name].append((is_wrong, result.sure, (result.advice_code or "").startswith(_NAMED_OBSTACLES)))
    rows = []
    for name, outcome in outcomes.items():
        is_wrong, sure, advised = np.array(outcome).T
        rows.append(
            {"in the way": name, **measured(is_wrong, "wrongly sure"), "sure": share(sure), "advised": share(advised)}
        )
    note = (
        "On the plates of both sets that are read right when clear. Advice counts if it names a cover, glare or a move."
    )
    return Table("Something in the way (simulated)", rows, note)
