"""What `colorsense train --photos` says of its classifier."""

from pathlib import Path

import numpy as np
from conftest import ROOT, encoded, solid, write_photos
from PIL import Image

from colorsense.cli.main import main
from colorsense.lab.datasets.photos import own_photos
from colorsense.lab.studies.copies import with_copies_joined


def train(capsys, method="tree"):
    assert main(["train", "--photos", "wardrobe", "--method", method]) == 0
    return capsys.readouterr().out


def test_a_classifier_that_beats_the_default_is_recommended(capsys):
    write_photos(Path("wardrobe"), {"beige": (200, 30, 40), "cream": (30, 60, 180)}, each=6)  # a very odd camera
    out = train(capsys)
    assert "your tree: 100.0% right" in out and "the default model: 0.0% right" in out
    assert out.endswith("recommended: your tree\n")


def test_a_tie_goes_to_the_default(capsys):
    write_photos(Path("wardrobe"), {"red": (200, 30, 40), "navy": (20, 35, 110)}, each=6)
    assert train(capsys).endswith("do equally well on every item.\nrecommended: the default model\n")


def test_neither_copies_nor_shots_of_one_item_vouch_for_each_other(capsys):
    # Each colour has one garment, so only a leak could name it.
    for place, name in enumerate(["red", "pink", "teal", "gray", "olive", "brown"]):
        colour = np.array([20 + 40 * place, 90, 200 - 30 * place])
        write_photos(Path("wardrobe"), {f"{name}/shirt": colour})
        for copy in "ab":
            Path(f"wardrobe/{name}/{copy}.jpg").write_bytes(encoded(solid(colour, 40, 40), "JPEG", quality=95))
    out = train(capsys)
    assert "30 photos of 6 things" in out and "your tree: 0.0% right" in out


def test_a_smaller_copy_is_found_and_another_view_is_not():
    Path("wardrobe/orange").mkdir(parents=True)
    flower = Image.open(ROOT / "examples/flower.jpg")
    for name, picture in {"a": flower, "b": flower.reduce(2), "c": flower.rotate(180)}.items():
        picture.save(f"wardrobe/orange/{name}.jpg", quality=70)
    items = [photo.item for photo in with_copies_joined(own_photos(Path("wardrobe"))).photos]
    assert items == ["orange/a.jpg", "orange/a.jpg", "orange/c.jpg"]


def test_a_colour_that_a_fold_lacks_is_only_got_wrong(capsys):
    write_photos(Path("wardrobe"), {"red": (200, 30, 40)}, each=5)
    write_photos(Path("wardrobe"), {"blue": (30, 60, 180)}, each=1)
    assert "your svm: 83.3% right" in train(capsys, "svm")


def test_too_few_things_get_no_score(capsys):
    write_photos(Path("wardrobe"), {"red": (200, 30, 40), "blue": (30, 60, 180)}, each=2)
    out = train(capsys)
    assert "%" not in out and "recommended: the default model" in out
