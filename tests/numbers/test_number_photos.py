import itertools
import json
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from conftest import encoded, solid

from colorsense import ColorsenseError, read_digits
from colorsense.cli import bench
from colorsense.cli.main import main
from colorsense.export.references import drawn_display
from colorsense.models import using
from colorsense.pictures.glyphs import glyph

# Drawn here, and not by the generator that the models learned from.
BARS = {
    "a": (0, 0, 1, 0),
    "b": (1, 0, 1, 1),
    "c": (1, 1, 1, 2),
    "d": (0, 2, 1, 2),
    "e": (0, 1, 0, 2),
    "f": (0, 0, 0, 1),
}
BARS["g"] = (0, 1, 1, 1)
LIT = dict(zip("0123456789-", "abcdef bc abged abgcd fgbc afgcd afgecd abc abcdefg abcdfg g".split(), strict=True))  # noqa: SIM905
LIT |= {"E": "adefg", "r": "eg", "L": "def", "o": "cdeg", " ": ""}
LOOKS = {"lcd": ((170, 180, 165), (30, 35, 30)), "led": ((15, 10, 10), (255, 40, 30))}


def panel(text, look="lcd", stroke=9, point=None, lit=LIT, size=(300, 640), top=105):
    ground, ink = LOOKS[look]
    picture, x = solid(ground, *size), size[1] // 2 - 35 * len(text.replace(".", ""))
    for sign in text:
        if sign == ".":
            cv2.rectangle(
                picture, (x - 9, top + 94 - (point or stroke)), (x - 9 + (point or stroke), top + 94), ink, -1
            )
        elif sign == ":":
            for y in (28, 62):
                cv2.circle(picture, (x - 4, top + y), 5, ink, -1)
        else:
            for left, upper, right, lower in map(BARS.get, lit[sign]):
                dx, dy = 7 * (right - left), 7 * (lower - upper)
                ends = (x + 42 * left + dx, top + 45 * upper + dy), (x + 42 * right - dx, top + 45 * lower - dy)
                cv2.line(picture, *ends, ink, stroke - 1)
        x += 18 if sign in ".:" else 68
    return cv2.GaussianBlur(picture, (0, 0), 1)


def texts(picture):
    return [number.text for number in read_digits(picture).numbers]


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("text", ["128", "36.7", "12:45", "-18", "0.05", "007", "1234.56"])
def test_signs_and_leading_zeros_are_kept(text, look):
    assert texts(panel(text, look)) == [text]


@pytest.mark.parametrize(("text", "point"), list(itertools.product(["11.1", "1.11", "71.1"], [8, 11, 13])))
def test_a_point_as_wide_as_a_one_is_a_point(text, point):
    assert texts(panel(text, point=point)) == [text]


@pytest.mark.parametrize(
    ("six", "seven", "nine"), list(itertools.product(["afgecd", "fgecd"], ["abc", "abcf"], ["abcdfg", "abcfg"]))
)
def test_optional_bars_and_a_speck_change_nothing(six, seven, nine):
    picture = panel("679", lit={"6": six, "7": seven, "9": nine})
    assert texts(picture) == texts(cv2.circle(picture, (190, 170), 2, (40, 40, 40), -1)) == ["679"]


@pytest.mark.parametrize("shown", [15, 30, 45])
def test_a_bezel_and_part_of_another_row_spoil_nothing(shown):
    picture = np.minimum(panel("0042"), panel("8375", top=220))[60 : 220 + shown, 130:510]
    assert texts(cv2.copyMakeBorder(picture, 14, 0, 14, 14, cv2.BORDER_CONSTANT, value=(40, 40, 45)))[0] == "0042"


@pytest.mark.parametrize("angle", [-28, -12, 0, 15, 28])
def test_rows_of_a_tilted_display_stay_in_order(angle):
    result = read_digits(drawn_display(["137", "74", "63"], angle))
    assert (str(result), result.sure) == ("137 over 74, pulse 63", True)


def test_the_tallest_comes_first_and_boxes_are_in_full_size_pixels():
    picture = solid(LOOKS["lcd"][0], 2400, 3200)
    picture[:600, :1280] = cv2.resize(panel("45"), (1280, 600))
    picture[900:2100, 500:3060] = cv2.resize(panel("730"), (2560, 1200))
    for region in None, (100, 50, 3200, 2400):
        large, small = read_digits(picture, region=region).numbers
        assert (large.text, small.text) == ("730", "45")
        assert large.box == pytest.approx((1360, 1305, 2090, 1700), abs=60)


@pytest.mark.parametrize(
    ("part", "advice"),
    [
        (np.s_[:, 215:], "move-left"),
        (np.s_[:, 238:], "move-left"),
        (np.s_[:, :405], "move-right"),
        (np.s_[:165], "move-down"),
    ],
    ids=str,
)
def test_a_cut_number_says_which_way_to_move(part, advice):
    result = read_digits(panel("3847")[part])
    assert (result.sure, result.advice_code) == (False, advice)


@pytest.mark.parametrize("text", ["98", "120", "65", "52", "18.6", "0659", "73", "205"])
@pytest.mark.parametrize("turn", [np.s_[::-1, ::-1], np.s_[:, ::-1]], ids=["upside down", "mirrored"])
def test_a_turned_display_is_never_surely_another_number(text, turn):
    for look in LOOKS:
        result = read_digits(panel(text, look)[turn])
        assert not result.sure or str(result) == text


@pytest.mark.parametrize("word", ["HELLO", "SOS", "BOIL", "Open", "OFF"])
def test_letters_are_not_digits(word):
    assert not read_digits(printed(word)).sure


def printed(text):
    return cv2.putText(solid((235,) * 3, 240, 640), text, (60, 150), 0, 2, (20,) * 3, 4)


def test_a_printed_amount():
    assert texts(printed("Price: $4.99")) == ["4.99"]


@pytest.mark.parametrize("text", ["Total 24.37", "Room 214", "Bill 70"])
def test_a_word_never_surely_joins_its_number(text):
    result = read_digits(printed(text))
    assert not result.sure or str(result) == text.split()[1]


@pytest.mark.parametrize("size", [(1, 1), (1, 900), (900, 2), (480, 640)])
def test_an_empty_picture_has_no_number(size):
    result = read_digits(solid((150, 90, 90), *size))
    assert (result.numbers, result.sure, result.advice_code) == ((), False, "nothing-to-read")


def test_the_command_and_a_users_own_benchmark(tmp_path, capsys):
    (tmp_path / "scale.png").write_bytes(encoded(drawn_display(["73.4"])))
    assert main(["digits", "scale.png", "--language", "de"]) == 0
    assert capsys.readouterr().out == "73 Punkt 4\n"
    (tmp_path / "labels.csv").write_text("Photo;Reading\nscale.png;73.4\nscale.png;734\nscale.png;heavy\n")
    assert bench.main(["--dataset", ".", "--study", "numbers", "--out", "out"]) == 1
    assert "'heavy' is not a number" in capsys.readouterr().err
    assert list(json.loads(next((tmp_path / "out").glob("*.json")).read_text())["results"].values()) == [0.5]


@pytest.mark.parametrize(
    ("shown", "fair"), [("120/80", "120/80"), ("10/12", "10/12"), ("12B", "12"), ("Room 214", "214"), ("4x", "4")]
)
def test_slashes_and_letters_are_not_read_as_digits(shown, fair):
    result = read_digits(np.pad(255 - glyph(shown, "DejaVuSans"), 120, constant_values=255))
    assert result.numbers[0].text == fair and (str(result) == fair or not result.sure)


def typed(text):
    return np.pad(255 - glyph(text, "DejaVuSans"), 160, constant_values=255)


@pytest.mark.parametrize(
    ("shown", "numbers", "said"),
    [
        ("36.7 °C", [("36.7", "°C")], "36.7 degrees Celsius"),
        ("73.4 kg", [("73.4", "kg")], "73.4 kilograms"),
        ("45 %", [("45", "%")], "45 percent"),
        ("$3.75", [("3.75", "$")], "$3.75"),
        ("25 mcg", [("25", None)], "25"),
        ("- 7.3", [("-7.3", None)], "-7.3"),
        ("24-03-2031", [("24-03-2031", None)], "24-03-2031"),
        ("473 2574", [("473", None), ("2574", None)], "473, 2574"),
    ],
)
def test_signs_groups_and_units(shown, numbers, said):
    result = read_digits(typed(shown))
    assert [(number.text, number.unit) for number in result.numbers] == numbers
    assert str(result) in (said, f"not sure: maybe {said}")


def test_a_degree_sign_is_no_zero_and_a_leading_point_is_kept():
    assert str(read_digits(typed("47°"))) in ("47", "47 degrees")
    assert texts(typed(".375 mg")) == [".375"]


def test_raised_cents_get_their_point():
    whole, cents = glyph("24", "DejaVuSans-Bold"), glyph("35", "DejaVuSans-Bold", 52)
    price = np.hstack([whole, np.pad(cents, ((0, len(whole) - len(cents)), (8, 0)))])
    assert texts(np.pad(255 - price, 120, constant_values=255)) == ["24.35"]


@pytest.mark.parametrize(("shown", "said"), [("E-7", "error E-7"), ("Er 3", "error Er 3"), ("Lo", "Lo")])
def test_a_code_is_no_number(shown, said):
    result = read_digits(panel(shown))
    assert [(number.text, number.is_code) for number in result.numbers] == [(shown, True)]
    assert said in str(result)


@pytest.mark.parametrize("x", [205, 410])
@pytest.mark.parametrize(("colour", "advice"), [((210, 160, 130), "covered"), ((255, 255, 255), "glare")])
def test_a_hidden_end_digit_is_noticed(x, colour, advice):
    result = read_digits(cv2.ellipse(panel("3747"), (x, 170), (38, 90), 0, 0, 360, colour, -1))
    assert (result.sure, result.advice_code) == (False, advice)


@pytest.mark.parametrize("name", ["finger_on_digit", "glare_on_digit", "unlit_digit", "cut_between_digits"])
def test_a_part_of_a_number_is_not_sure(data, name):
    assert not read_digits(data / f"faults/{name}.jpg").sure


def test_both_of_two_lengths_are_read(data):
    numbers = read_digits(data / "faults/two_lengths.jpg").numbers
    assert [(number.text, number.unit) for number in numbers] == [("2.4", None), ("3.0", "cm")]


def test_an_unlit_digit_between_lit_ones_is_noticed():
    assert not read_digits(panel("37 4", "led")).sure


@pytest.mark.parametrize("angle", [45, 90, 135, 180, 225, 270])
def test_a_display_is_read_any_way_up(angle):
    result = read_digits(drawn_display(["137", "86", "73"], angle))
    assert str(result) == "137 over 86, pulse 73"
    assert [(number.caption, number.unit) for number in result.numbers] == [
        ("SYS", "mmHg"),
        ("DIA", "mmHg"),
        ("PULSE", "/min"),
    ]


def test_a_small_number_is_found_by_a_second_look():
    picture = solid(LOOKS["lcd"][0], 720, 960)
    picture[100:154, 600:715] = cv2.resize(panel("374"), (115, 54), interpolation=cv2.INTER_AREA)
    assert texts(picture) == ["374"]


def test_darkness_is_named_but_a_lit_display_is_read():
    assert read_digits(solid((12, 10, 10), 480, 640)).advice_code == "too-dark"
    assert str(read_digits(panel("374", "led"))) == "374"


def test_a_reader_of_an_earlier_release_is_refused_with_the_remedy():
    older = SimpleNamespace(folder="mine/reader", config={"name": "reader", "limits": {}})
    with using({"reader": older}), pytest.raises(ColorsenseError, match="colorsense train reader"):
        read_digits(panel("374"))
