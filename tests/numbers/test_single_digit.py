import string

import cv2
import numpy as np
import pytest
from conftest import ROOT, encoded, solid
from PIL import Image, ImageDraw, ImageFont

from colorsense import classify_digit
from colorsense.lab.datasets.digits import mnist
from colorsense.pictures.glyphs import FONTS, glyph
from colorsense.vision.changes import rotate


def written(text, size=(200, 200), at=(100, 100), height=120, ink="black", paper="white", mode="RGB"):
    """In Pillow's own font, which the model never trained on."""
    picture = Image.new(mode, size, paper)
    ImageDraw.Draw(picture).text(at, str(text), ink, ImageFont.load_default(height), "mm")
    return np.asarray(picture)


def shadowed(picture):
    height, width = picture.shape[:2]
    light = np.where(np.add.outer(np.arange(height), np.arange(width)) < width * 0.7, 0.5, 0.9)
    noise = np.random.default_rng(0).normal(0, 3, picture.shape)
    return np.clip(picture * cv2.blur(light, (31, 31))[..., None] + noise, 0, 255).astype(np.uint8)


VIEWS = {
    "dark on light": lambda digit: written(digit),
    "light on dark": lambda digit: written(digit, ink="white", paper="black"),
    "tiny": lambda digit: written(digit, (16, 16), (8, 8), 16),
    "small and off-centre": lambda digit: written(digit, (1600, 1200), (300, 950), 170),
    "red on green": lambda digit: written(digit, ink=(220, 40, 40), paper=(40, 130, 40)),
    "faint": lambda digit: written(digit, ink=(170,) * 3, paper=(205,) * 3),
    "on nothing": lambda digit: written(digit, paper=(0, 0, 0, 0), mode="RGBA"),
    "under a shadow": lambda digit: shadowed(written(digit, (640, 480), (380, 260), 200, ink=(30, 40, 120))),
    "on a sheet on a table": lambda digit: np.pad(written(digit), ((90, 40), (120, 80), (0, 0)), constant_values=60),
    "above a bright rim": lambda digit: np.vstack(
        [written(digit, (32, 30), (16, 15), 30, (20,) * 3, (70,) * 3), solid((255,) * 3, 2, 32)]
    ),
    "beside a dark rim": lambda digit: np.hstack([solid((0,) * 3, 200, 8), written(digit, ink=(90,) * 3)]),
    "bold and tight": lambda digit: np.pad(
        cv2.dilate(np.pad(glyph(str(digit), "DejaVuSans-Bold"), 3), np.ones((3, 3))), 4
    ),
    "tilted, as JPEG": lambda digit: encoded(rotate(written(digit), 25), "JPEG"),
}


@pytest.mark.parametrize("view", VIEWS)
def test_any_picture_of_one_digit(view):
    results = [classify_digit(VIEWS[view](digit)) for digit in range(10)]
    assert [result.digit for result in results] == list(range(10))
    assert sum(result.sure for result in results) >= 7


@pytest.mark.parametrize("digit", [6, 9])
def test_upright_settles_six_and_nine(digit):
    assert {classify_digit(np.pad(glyph(str(digit), font), 20)).digit for font in FONTS} == {digit}


@pytest.mark.parametrize("digit", [2, 3, 4, 5, 7])
def test_a_digit_is_read_at_any_angle(digit):
    assert {classify_digit(rotate(written(digit), angle)).digit for angle in range(0, 360, 45)} == {digit}


def test_blanks_and_scribbles_are_not_sure():
    rng = np.random.default_rng(5)
    pictures = [
        solid((255,) * 3),
        solid((0,) * 3),
        solid((9,) * 3, 1, 1),
        solid((0, 0, 0, 0)),
        shadowed(solid((255,) * 3, 300, 400)),
    ]
    pictures += [rng.integers(0, 256, (side, side), np.uint8) for side in (28, 300)]
    pictures += [
        cv2.polylines(solid((255,) * 3, 200, 200), [rng.integers(20, 180, (12, 2), np.int32)], False, (0,) * 3, 4)
        for _ in range(20)
    ]
    pictures += [written(number, (400, 200), (200, 100)) for number in (10, 42, 128)]
    results = [classify_digit(picture) for picture in pictures]
    assert not [place for place, result in enumerate(results) if result.sure]
    assert all(str(result).startswith("not sure") for result in results)
    assert results[0].advice_code == "no-digit"


@pytest.mark.parametrize("part", [np.s_[:], np.s_[::-1], np.s_[..., 0], np.s_[::3, ::4]])
def test_a_flower_is_not_a_sure_zero(part):
    assert not classify_digit(np.asarray(Image.open(ROOT / "examples/flower.jpg"))[part]).sure


def test_letters_are_seldom_sure():
    assert sum(classify_digit(written(letter)).sure for letter in string.ascii_letters) <= 5


def test_handwriting_in_either_polarity(data):
    images, labels = mnist("validation").part(np.s_[:500])
    results = [classify_digit(image) for image in images]
    assert np.mean([result.digit for result in results] == labels) > 0.985
    assert [classify_digit(255 - image).digit for image in images] == [result.digit for result in results]
    assert sum(results[0].probabilities.values()) == pytest.approx(1, abs=1e-4)
