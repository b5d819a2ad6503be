"""Our colour models beside their peers.

uv run --group peers --with torch,transformers,sentencepiece python benchmarks/colour_accuracy.py
"""

import gzip
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import colornamer
import fast_colorthief
import numpy as np
import torch
from harness import MACHINE, record, side_by_side

from colorsense import classify_colour
from colorsense.classifiers import central_colour
from colorsense.colour import PALETTE, distance
from colorsense.colour.palette import BASIC_NAMES, NAMES
from colorsense.lab.datasets.catalogue import dataset_folder
from colorsense.lab.datasets.named_values import codingtrain_answers
from colorsense.lab.datasets.photos import named_photos
from colorsense.lab.studies.colour import NEIGHBOURS, best_of
from colorsense.lab.studies.report import Report, Table
from colorsense.lab.studies.scoring import share
from colorsense.models import load_model
from colorsense.pictures import load_picture

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "data"))
from siglip import Siglip  # noqa: E402

SIGLIP = Siglip()

with gzip.open(dataset_folder("colour/w2c") / "w2c.csv.gz", "rt") as table:
    W2C_NAMES = table.readline().strip().split(",")[3:]
    W2C = np.loadtxt(table, delimiter=",")[:, 3:]


def w2c(pixels: np.ndarray) -> str:
    return W2C_NAMES[W2C[(pixels.reshape(-1, 3) // 8) @ np.array([1, 32, 1024])].mean(0).argmax()]


def centre_half(path: Path) -> np.ndarray:
    pixels = load_picture(path)
    height, width = pixels.shape[:2]
    return pixels[height // 4 : -height // 4, width // 4 : -width // 4]


def nearest_swatch(colour: np.ndarray, names: Sequence[str] = NAMES) -> str:
    return names[distance(colour, [PALETTE[name] for name in names]).argmin()]


def colorthief_family(path: Path) -> str:
    try:
        dominant = fast_colorthief.get_dominant_color(str(path), quality=10)
    except RuntimeError:  # it discards near-white pixels, and fails when none is left
        return "no answer"
    return colornamer.get_color_from_rgb(list(dominant))["color_family"].replace("grey", "gray")


def by_siglip(picture: Path | np.ndarray, names: Sequence[str] = NAMES) -> str:
    probabilities = dict(zip(NAMES, SIGLIP.probabilities(SIGLIP.embed([load_picture(picture)]))[0], strict=True))
    return max(names, key=probabilities.__getitem__)


def cost_beside_siglip() -> Table:
    torch.set_num_threads(1)
    frame = load_picture(ROOT / "examples/flower.jpg", (640, 480))
    row = side_by_side("640 x 480 frame", lambda: classify_colour(frame), "SigLIP", lambda: by_siglip(frame), 21)
    row["ours, MB"] = len(load_model("colour").tflite) / 1e6
    row["theirs, MB"] = sum(weights.nbytes for weights in SIGLIP.vision.parameters()) / 1e6
    return Table("Cost", [row], f"{MACHINE} One thread each, and 16-bit weights. SigLIP's size is its picture half.")


# These give every name a probability, so they answer with the likeliest that a set uses.
RANKERS: dict[str, Callable[[Path, Sequence[str]], str]] = {
    "SigLIP base, zero-shot": by_siglip,
    "colorsense": lambda path, names: best_of(classify_colour(path), names),
}
PEERS: dict[str, Callable[[Path], str]] = {
    "fast-colorthief, then colornamer's family": colorthief_family,
    "nearest swatch to the central median": lambda path: nearest_swatch(central_colour(path)),
    "w2c on the centre half": lambda path: w2c(centre_half(path)),
    **{
        f"the paper's {method}": lambda path, method=method: classify_colour(path, method=method).name
        for method in ("tree", "svm", "knn")
    },
}


def main() -> None:
    rows = {name: {"method": name} for name in [*PEERS, *RANKERS]}
    for photos in map(named_photos, ["home_clothes", "ebay", "myntra", "objects_val"]):
        for name, row in rows.items():
            hits = []
            for photo in photos.photos:
                answer = PEERS[name](photo.path) if name in PEERS else RANKERS[name](photo.path, photos.names)
                fair = NEIGHBOURS.get(answer, {answer}) if answer not in photos.names else {answer}
                hits.append(any(photo.accepts(word) for each in fair for word in each.split()))
            row[f"{photos.title} ({len(hits)})"] = share(hits)

    values, labels = codingtrain_answers()
    namers = {
        "nearest swatch": lambda value: nearest_swatch(value, BASIC_NAMES),
        "w2c": w2c,
        "colorsense": lambda value: best_of(classify_colour(value), BASIC_NAMES),
    }
    named = [
        {"method": name, f"codingtrain ({len(labels)})": share(np.array(list(map(namer, values))) == labels)}
        for name, namer in namers.items()
    ]
    note = "home_clothes and objects_val are model-labelled. A peer's two-word family counts for either word."
    record(
        Report(
            "colour-accuracy",
            "Colour beside the peers",
            [note],
            blocks=[Table("Photos", list(rows.values())), Table("Values", named), cost_beside_siglip()],
        )
    )


if __name__ == "__main__":
    main()
