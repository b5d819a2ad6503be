from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from conftest import ROOT, encoded, solid
from scipy.spatial.distance import pdist
from sklearn.metrics import roc_auc_score

from colorsense import ColorsenseError, make_plate, read_plate, simulate_deficiency
from colorsense.cli.main import main
from colorsense.colour import convert, delta_e
from colorsense.plates.themes import MEASURED

SQUARE = np.pad(np.full((40, 40), 255, np.uint8), 12)


def contrast(plate, eye=None):
    """The difference between the mean colours of figure and ground, as that eye sees them."""
    lab = convert(simulate_deficiency(plate.colours[None], eye)[0] if eye else plate.colours, "lab")
    return delta_e(lab[plate.inside].mean(0), lab[~plate.inside].mean(0))


def stands_out(plate, eye=None):
    """How well the eye's main axis of hue separates figure from ground: 0.5 is chance."""
    hues = convert(simulate_deficiency(plate.colours[None], eye)[0] if eye else plate.colours, "lab")[:, 1:]
    area = roc_auc_score(plate.inside, hues @ np.linalg.eigh(np.cov(hues.T))[1][:, -1])
    return max(area, 1 - area)


@pytest.mark.parametrize("seed", range(4))
def test_dots_fill_the_disc_without_touching(seed):
    dots = make_plate(86, seed=seed).dots.astype(float)
    radii = dots[:, 2]
    assert (pdist(dots[:, :2]) > np.add.outer(radii, radii)[np.triu_indices(len(dots), 1)] - 1e-4).all()
    assert (np.hypot(*dots[:, :2].T) + radii).max() <= 1.0001 and (radii**2).sum() > 0.5


def test_dots_follow_the_outline_of_a_silhouette():
    plate = make_plate(SQUARE)
    reach, radii = np.abs(plate.dots[:, :2]).max(1), plate.dots[:, 2]
    assert (reach + radii)[plate.inside].max() == pytest.approx(
        np.percentile((reach - radii)[~plate.inside], 3), abs=0.03
    )


def test_any_form_of_a_silhouette_gives_one_plate():
    forms = [255 - SQUARE, encoded(SQUARE), np.dstack([solid((9, 9, 9)), SQUARE])]
    assert all(np.array_equal(make_plate(form, size=64), make_plate(SQUARE, size=64)) for form in forms)
    assert not np.array_equal(make_plate(SQUARE, seed=1, size=64), make_plate(SQUARE, size=64))


@pytest.mark.parametrize("theme", [*MEASURED, "red-green"])
def test_red_green_plates_hide_from_red_green_eyes_only(theme):
    plate = make_plate(74, theme)
    assert min(contrast(plate), contrast(plate, "tritan")) > 12
    assert max(contrast(plate, "protan"), contrast(plate, "deutan")) < contrast(plate) / 3


def test_blue_yellow_plates_hide_from_tritans_only():
    plate = make_plate(74, "blue-yellow")
    assert contrast(plate, "tritan") < 2 and min(contrast(plate, eye) for eye in (None, "protan", "deutan")) > 25


def test_hidden_digits_stand_out_to_red_green_eyes_only():
    plates = [make_plate(74, "hidden", seed=seed) for seed in range(5)]
    assert min(stands_out(plate, eye) for plate in plates for eye in ("protan", "deutan")) > 0.95
    assert np.mean([stands_out(plate) for plate in plates]) < 0.8


def test_random_plates_have_no_colour_clue():
    assert stands_out(make_plate(74, "random")) < 0.6


def test_svg_and_png_show_the_same_dots(tmp_path):
    assert main(["plate", "make", "05", "--out", "a.svg"]) == main(["plate", "make", "05", "--out", "a.png"]) == 0
    circles = [node.attrib for node in ElementTree.parse("a.svg").getroot() if node.tag.endswith("circle")]
    pixels = cv2.imread("a.png")[..., ::-1]
    assert len(circles) > 600
    for circle in circles:
        x, y = (int((float(circle[axis]) + 1) * 256) for axis in ("cx", "cy"))
        assert f"#{bytes(pixels[y, x]).hex()}" == circle["fill"]


@pytest.mark.parametrize(
    ("figure", "options"),
    [(1234, {}), (-5, {}), (solid((9, 9, 9)), {}), (7, {"theme": 1}), (7, {"size": 10**5}), (7, {"seed": -1})],
)
def test_a_plate_that_cannot_be_made_is_refused(figure, options):
    with pytest.raises(ColorsenseError):
        make_plate(figure, **options)


@pytest.mark.parametrize("theme", [2, 6, "red-green", "blue-yellow"])
def test_our_own_plates_are_read(theme):
    numbers = ["0", "3", "6", "9", "12", "45", "78"]
    results = {number: read_plate(make_plate(number, theme).pixels) for number in numbers}
    missed = [result for number, result in results.items() if result.numbers[0].text != number]
    assert len(missed) <= 1 and not any(result.sure for result in missed)


def test_a_faded_plate_is_found_on_a_page_with_text():
    page = solid((235, 230, 220), 1500, 2000)
    page[700:1400, 1100:1800] = make_plate(29, 4, size=700).pixels * 0.6 + 80
    for line in range(8):
        cv2.putText(page, "What number do you see in plate 4?", (60, 100 + 70 * line), 0, 1.6, (20, 20, 20), 3)
    result = read_plate(encoded(page, "JPEG"))
    assert (str(result), result.sure) == ("29", True)
    assert result.numbers[0].box == pytest.approx((1100, 700, 1800, 1400), abs=45)
    assert read_plate(page, region=(1000, 600, 2000, 1500)).numbers[0].box == pytest.approx(
        (1100, 700, 1800, 1400), abs=45
    )


def test_what_shows_no_number_is_not_sure():
    pictures = [make_plate(number, "hidden", seed=number).pixels for number in range(2, 40, 4)]
    pictures += [
        make_plate(SQUARE).pixels,
        solid((200, 200, 200)),
        solid((9, 9, 9), 1, 1),
        ROOT / "examples/flower.jpg",
    ]
    assert not any(read_plate(picture).sure for picture in pictures)
    assert read_plate(solid((200, 200, 200))).numbers == ()


@pytest.mark.parametrize(
    ("part", "way"), [(np.s_[:, :170], "right"), (np.s_[:, 130:], "left"), (np.s_[:190], "down"), (np.s_[110:], "up")]
)
def test_a_plate_that_the_frame_cuts_is_not_sure(part, way):
    results = [read_plate(make_plate(number, 3, size=300, seed=number).pixels[part]) for number in (56, 90, 28, 71)]
    assert {result.advice_code for result in results} - {"no-number"} == {f"move-{way}"}


def test_a_plate_that_reads_better_upside_down_is_not_sure():
    plates = [make_plate(number, 4, size=300, seed=number).pixels for number in (28, 20, 29, 25, 57)]
    assert all(read_plate(plate).sure for plate in plates)
    assert not any(read_plate(plate, rotation=180).sure for plate in plates)


def test_darkness_and_what_hides_the_figure_are_named():
    plate = make_plate(74, size=400).pixels
    assert read_plate(plate // 8).advice_code == "too-dark"
    for colour, advice in ((255, 255, 255), "glare"), ((200, 150, 120), "covered"):
        spoiled = plate.copy()
        spoiled[150:220, 240:310] = colour
        assert read_plate(spoiled).advice_code == advice


@pytest.mark.parametrize("side", [-1, 1])
def test_a_thumb_over_one_digit_does_not_pass_for_the_edge_of_the_plate(side):
    for number in (29, 74, 15, 57, 83):
        page = np.pad(
            make_plate(number, 4, size=320, seed=number).pixels, [(40, 40)] * 2 + [(0, 0)], constant_values=255
        )
        cv2.line(page, (200 + 72 * side, 120), (200 + 72 * side, 400), (225, 170, 140), 136)
        assert read_plate(page).advice_code == "covered"


def test_a_thumb_on_a_scanned_plate_is_named(data):
    assert read_plate(data / "faults/thumb_on_plate.jpg").advice_code == "covered"


def test_a_plate_held_by_its_rim_is_read():
    plate = make_plate(29, 4, size=400).pixels.copy()
    cv2.line(plate, (370, 330), (400, 400), (225, 170, 140), 110)
    assert str(read_plate(plate)) == "29"
