"""The shipped plate reader on real plates and on other people's generated ones."""

import numpy as np

from colorsense.lab.datasets.catalogue import dataset_folder, obtainable
from colorsense.lab.datasets.tables import read_table
from colorsense.lab.studies.report import Block, Gallery, Report, Table
from colorsense.lab.studies.scoring import measured, share
from colorsense.lab.studies.studies import Request
from colorsense.pictures import load_picture
from colorsense.plates.reading import read_plate

_NOTES = [
    "ishihara_real holds three scans of the same 21 designs, so its plates are not independent. "
    "Twelve labels of ishihara_generated are model-labelled."
]


def run(request: Request) -> Report:
    rows, unnumbered, galleries = [], [], list[Block]()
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
        if not numbered.all():
            unnumbered.append({"set": name, **measured(sure[~numbered], "sure of a number")})
        mistakes = [
            (load_picture(folder / plates[place]["file"], 160), f"{labels[place] or 'none'}: said “{results[place]}”")
            for place in np.flatnonzero(~right & (numbered | sure)).tolist()[:28]
        ]
        galleries.append(Gallery(f"Mistakes: {name}", mistakes))
    results_by_set = {str(row["set"]): row["exact"] for row in rows}
    tables = [Table("Plates with a number", rows), Table("Line and hidden-digit plates", unnumbered)]
    return Report("plates", "The shipped plate reader", _NOTES + left_out, results_by_set, [*tables, *galleries])
