import io
import itertools

import numpy as np
import pytest
from conftest import ROOT, encoded, solid

from colorsense import ColorsenseError, Stream, classify_colour, read_digits
from colorsense.export.references import drawn_cloth, drawn_display
from colorsense.export.stream_cases import STORIES, stream_cases
from colorsense.live.claims import clashes, numbers_claim
from colorsense.speech import RULES, phrases

UNSETTLED = "not sure: the answer keeps changing"
RED, BLUE = (190, 30, 35), (30, 60, 170)
SAID_IN_STORY = {
    "a shade flickers": ["dark blue"],
    "a shade changes for good": ["blue", "dark blue"],
    "another thing of the same colour": ["blue", "blue"],
    "one doubt after another": ["not sure: maybe beige", "not sure: maybe burgundy"],
    "the light goes out": ["black", "not sure: too dark to tell"],
    "two sure answers alternate": [UNSETTLED, "not sure: maybe burgundy"],
    "a meter changes": ["105, 72", "113, 80"],
    "a meter shakes": ["105, 72"],
    "glare leaves a row": ["105", "105, 72"],
    "a colon blinks": ["12:30"],
    "the view never rests": [UNSETTLED],
    "guesses disagree": [UNSETTLED],
}


def recordings(name):
    """At each frame rate: the time of each frame, what was then current, and whether that was spoken."""
    recorded = stream_cases()
    return [
        [(seconds, recorded["outcomes"][outcome], speaks) for seconds, _, _, outcome, speaks in case["frames"]]
        for case in recorded["cases"]
        if case["name"] == name
    ]


def heard(stream, frames, rate):
    return [said for index, frame in enumerate(frames) if (said := stream.feed(frame, index / rate))]


@pytest.mark.parametrize("name", STORIES)
def test_the_same_is_said_at_any_frame_rate(name):
    slow, fast = ([current["description"] for _, current, speaks in frames if speaks] for frames in recordings(name))
    assert slow == fast == SAID_IN_STORY[name]


def test_a_reading_is_withdrawn_soon_after_the_meter_changes():
    for frames in recordings("a meter changes"):
        old = [seconds for seconds, current, _ in frames if current and current["description"] == "105, 72"]
        assert 1.5 <= max(old) < 2.25


@pytest.mark.parametrize(
    ("name", "code"), [("two sure answers alternate", "hold-still"), ("guesses disagree", "unreadable")]
)
def test_when_nothing_settles_it_says_what_to_do_and_that_stays_current(name, code):
    for frames in recordings(name):
        held = [current for seconds, current, _ in frames if 1 <= seconds < 3]
        assert {(each["sure"], each["advice_code"], each["advice"]) for each in held} == {
            (False, code, phrases("en")["advice"][code])
        }


@pytest.mark.parametrize(
    ("one", "other", "is_clash"),
    [
        (["73.4"], ["734"], True),
        (["6.4"], ["-6.4"], True),
        (["120", "80", "80"], ["120", "80", "75"], True),
        (["12:30"], ["12:31"], True),
        (["137", "74", "63"], ["137", "63"], False),
        (["12:30"], ["12", "30"], False),
    ],
)
def test_readings_clash_unless_one_only_says_less(one, other, is_clash):
    one, other = numbers_claim(one), numbers_claim(other)
    assert clashes(one, other) == clashes(other, one) == is_clash


def test_a_cut_withdraws_the_answer_at_once():
    stream = Stream(classify_colour)
    assert [said.name for said in heard(stream, [drawn_cloth(RED)] * 6, 10)] == [stream.current.name] == ["red"]
    assert stream.feed(drawn_cloth(BLUE), 0.6) is None and stream.current is None
    assert stream.feed(drawn_cloth(BLUE), 1.1).name == "blue"


def test_a_jerk_and_a_change_of_exposure_are_no_new_view():
    still = drawn_cloth(RED)
    jerked = (np.roll(still, (20, 30), (0, 1)) * 1.1).astype(np.uint8)
    assert len(heard(Stream(classify_colour), [still] * 10 + [jerked] * 10, 10)) == 1


def test_only_the_region_counts_as_the_view():
    frames = [np.hstack([drawn_cloth(RED), solid((level,) * 3, 480, 640)]) for level in (0, 0, 0, 255, 255, 255)]
    assert len(heard(Stream(classify_colour, region=(0, 0, 640, 480)), frames, 2)) == 1


def test_a_display_is_read_though_every_third_frame_is_blank():
    lit, blank = drawn_display(["73.4"]), drawn_display(["73.4"]).copy()
    blank[200:280, 185:400] = lit[190, 190]
    assert not read_digits(blank).sure
    said = heard(Stream(read_digits), [lit, lit, blank] * 4, 10)
    assert [(each.sure, each.numbers[0].text) for each in said] == [(True, "73.4")]


def test_it_asks_to_hold_still_in_the_language():
    said = heard(Stream(classify_colour, language="es"), [RED, BLUE] * 3, 2)
    assert [each.advice for each in said] == [phrases("es")["advice"]["hold-still"]]


def test_steady_counts_frames_however_slowly_they_come():
    stream = Stream(classify_colour, steady=4)
    assert [index for index, value in enumerate([RED, BLUE] * 2 + [RED] * 6) if stream.feed(value, index)] == [7]


def test_without_times_it_follows_the_clock_but_never_runs_ahead_of_video(monkeypatch):
    for gap, spoken_at in (0.25, 2), (0.001, 12):
        monkeypatch.setattr(
            "colorsense.live.stream.time", type("Clock", (), {"monotonic": itertools.count(0, gap).__next__})
        )
        stream = Stream(classify_colour)
        assert [index for index in range(20) if stream.feed(RED)] == [pytest.approx(spoken_at, abs=1)]


def test_frames_may_be_files():
    stream = Stream(classify_colour)
    frames = [io.BytesIO(encoded(drawn_cloth(colour))) for colour in (RED, RED, BLUE, BLUE)]
    assert [said.name for said in heard(stream, frames, 2)] == ["red", "blue"]


@pytest.mark.parametrize("seconds", ["1", float("nan"), 4])
def test_a_bad_time_is_refused(seconds):
    stream = Stream(classify_colour)
    stream.feed(RED, 5)
    with pytest.raises(ColorsenseError, match="seconds"):
        stream.feed(RED, seconds)


def test_the_manual_explains_every_limit():
    manual = (ROOT / "docs/live.md").read_text()
    assert [name for name in RULES["stream"] if f"`{name}`" not in manual] == []
