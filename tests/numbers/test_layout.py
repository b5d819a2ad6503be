"""What is stated, and how, for readings that no model made."""

import math
from unittest.mock import patch

import numpy as np
import pytest

from colorsense import Number, read_digits
from colorsense.lab.simulators.displays.evidence import ROWS, Sighting, made_up
from colorsense.models import load_model
from colorsense.numbers.search import Search
from colorsense.numbers.windows import Box
from colorsense.numbers.wording import in_words
from colorsense.speech import LANGUAGES, phrases


def row(text, y, height=60, x=320, angle=0, **changes):
    return Sighting(text, Box(x, y, 0.7 * height * len(text), height, angle), **changes)


def answer(*sightings):
    with patch.object(Search, "run", return_value=load_model("layout")(made_up(list(sightings)))):
        return read_digits(np.zeros((480, 640), np.uint8))


def stated(*sightings):
    result = answer(*sightings)
    numbers = [number for number in result.numbers if number.stated]
    return [(each.text, each.caption or "", "sure" if each.sure else result.advice_code) for each in numbers]


def test_a_small_pulse_is_stated_and_the_clock_is_not():
    readings = row("62", 330, 24), row("12:30", 60, 35), row("84", 240), row("128", 150)
    assert stated(*readings) == [("128", "SYS", "sure"), ("84", "DIA", "sure"), ("62", "PULSE", "sure")]


@pytest.mark.parametrize(
    ("texts", "changes"),
    [
        (["230", "229", "231"], {}),
        (["84", "128", "62"], {}),
        (["128", "84"], {}),
        (["128", "84", "62"], {"unit": "°F"}),
        (["150", "100", "50"], {"on_display": False}),
    ],
)
def test_other_rows_are_no_blood_pressure(texts, changes):
    readings = [row(text, 150 + 90 * place, **changes) for place, text in enumerate(texts)]
    assert stated(*readings) == [(text, "", "sure") for text in texts]


def test_the_display_comes_before_the_case():
    assert stated(row("2019", 100, 70, on_display=False), row("473", 300)) == [("473", "", "sure")]


def test_a_measurement_comes_before_a_clock():
    assert stated(row("12:30", 100), row("21.5", 300, 50, unit="°C")) == [("21.5", "", "sure")]


def test_a_false_box_neither_crowds_out_a_number_nor_gives_advice():
    false = row("1", 100, 200, real=0.6, score=0.6, legible=0.2, kind="cut-off")
    assert stated(false, row("473", 300)) == [("473", "", "sure")]


def test_a_large_illegible_number_keeps_a_small_one_from_standing_for_it():
    assert stated(row("473", 200, 100, legible=0.3), row("25", 330, 30)) == [("473", "", "unreadable")]


def test_numbers_of_like_size_are_in_reading_order():
    places = [("4", 410, 300), ("1", 200, 110), ("3", 205, 310), ("2", 400, 100)]
    assert str(answer(*(row(text, y, x=x) for text, x, y in places))) == "1, 2, 3, 4"


def test_a_price_comes_before_a_bar_codes_digits():
    price, code = row("3.49", 100, 30, on_display=False), row("4006381333931", 300, 36, on_display=False)
    assert stated(price, code) == [("3.49", "", "sure")]


def test_of_overlapping_boxes_the_larger_and_surer_stays():
    assert [number.text for number in answer(row("73", 200, x=340), row("473", 200)).numbers] == ["473"]


def test_a_row_that_shows_which_way_is_up_turns_the_others():
    either_way = row("98", 300, angle=math.pi, turned="86")
    assert stated(either_way) == [("98", "", "maybe-turned")]
    assert str(answer(row("473", 200), either_way)) == "473, 86"


def test_with_more_numbers_than_rows_the_answer_is_not_sure():
    grid = [row(str(10 + place), 60 + place // 8 * 100, 30, 70 + place % 8 * 70) for place in range(ROWS)]
    assert answer(*grid[:-1]).sure and not answer(*grid).sure


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_unit_has_its_own_words(language):
    units = load_model("reader").config["details"]["unit"]
    said = {in_words([Number("25", 1, (0, 0, 1, 1), unit=unit)], phrases(language)) for unit in units}
    assert len(said) == len(units) and all("25" in each and "{" not in each for each in said)


def test_one_of_a_unit_is_singular():
    assert in_words([Number("1", 1, (0, 0, 1, 1), unit="kg")], phrases("en")) == "1 kilogram"
