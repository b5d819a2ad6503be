"""The shipped digit model, through `classify_digit`."""

import numpy as np

from colorsense.lab.datasets.catalogue import obtainable
from colorsense.lab.datasets.photos import named_photos
from colorsense.lab.simulators.digits.trials import letters, mnist_trials, non_digits, usps_trial
from colorsense.lab.studies.charts import confusion_chart
from colorsense.lab.studies.report import Block, Gallery, Report, Table
from colorsense.lab.studies.scoring import measured, share
from colorsense.lab.studies.studies import Request
from colorsense.numbers.single_digit import classify_digit

_PAPERS = {
    "MNIST": "99.22%",
    "MNIST, inverted": "97.1% with half inverted",
    "MNIST, any angle": "over 90% probability",
}


def run(request: Request) -> Report:
    trials = mnist_trials("test") | usps_trial("test")
    rows, blocks = [], list[Block]()
    for name, whole in trials.items():
        images, labels = whole.part(np.s_[:: 10 if request.quick else 1])
        results = [classify_digit(image) for image in images]
        digits, sure = np.array([result.digit for result in results]), np.array([result.sure for result in results])
        right = digits == labels
        rows.append(
            {
                "test set": name,
                **measured(right, "right"),
                "sure": share(sure),
                "right when sure": share(right[sure]),
                "6 read as 9": int(((labels == 6) & (digits == 9)).sum()),
                "papers' best": _PAPERS.get(name),
            }
        )
        worst = sorted(np.flatnonzero(~right), key=lambda index: -results[index].confidence)[:14]
        blocks.append(
            Gallery(f"Worst mistakes: {name}", [(images[i], f"{labels[i]}: said “{results[i]}”") for i in worst])
        )
        if name == "MNIST, any angle":
            blocks.append(confusion_chart(name, labels.astype(str).tolist(), digits.astype(str).tolist(), "0123456789"))
    fooled = np.array([classify_digit(mark).sure for mark in non_digits("test")])
    lettered = [classify_digit(letter).sure for letter in letters()]
    photo_sets, left_out = obtainable("colour", ("ebay", "home_clothes"))
    things = []
    for name in photo_sets:
        photos = named_photos(name).photos[:: 10 if request.quick else 1]
        things.append({"set": name, **measured([classify_digit(photo.path).sure for photo in photos], "sure")})
    return Report(
        "digit",
        "The shipped digit model",
        ["USPS is never trained on.", *left_out],
        {row["test set"]: row["right"] for row in rows} | {"sure_of_non_digits": share(fooled)},
        [
            Table("Accuracy", rows),
            Table(
                "Marks that are no digit (simulated)",
                [
                    {"marks": "scribbles, signs, blots, specks, rows of digits", **measured(fooled, "sure")},
                    {"marks": "printed letters", **measured(lettered, "sure")},
                ],
                "The first are new marks from the generator that training uses.",
            ),
            Table("Photos of things", things),
            *blocks,
        ],
    )
