"""The stream on simulated clips: test photos shown in turn to a shaking camera, at three frame rates."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from colorsense.colour.naming import classify_colour
from colorsense.colour.result import ColourResult
from colorsense.lab.datasets.catalogue import obtainable
from colorsense.lab.datasets.number_photos import EXACT_DISPLAY_SETS, Labelled, NumberSet, named_numbers
from colorsense.lab.datasets.photos import Photo, home_clothes
from colorsense.lab.simulators.clips import DISPLAYS, GARMENTS, PAN_SECONDS, Clip, Filming
from colorsense.lab.studies.report import Report, Table
from colorsense.lab.studies.scoring import measured, share
from colorsense.lab.studies.studies import Request
from colorsense.live import Stream
from colorsense.numbers.photos import read_digits
from colorsense.numbers.result import NumbersResult
from colorsense.pictures import load_picture
from colorsense.speech import Answer

FRAME_RATES = (2, 10, 30)
PROMPT_SECONDS = 1.5
STALE_SECONDS = 1
_THINGS_IN_A_CLIP = 10
# How many clips a usual run films, and one in how many of them it films at the highest rate too.
_GARMENT_CLIPS, _GARMENTS_AT_FULL_RATE = 24, 3
_DISPLAY_CLIPS, _DISPLAYS_AT_FULL_RATE = 10, 5
_QUICK_THINGS = 3
_NOTES = [
    "The clips are simulated: each is real test photos in turn, with drawn shake, roll, blur, exposure drift, pans and "
    "cuts. Displays get glare and flicker too. The garments and some displays are model-labelled.",
    "Neighbours in a clip are mostly by one photographer or of one device, so a new thing often looks like the last.",
]


class Thing(NamedTuple):
    path: Path
    is_right: Callable[[Any], bool]


@dataclass
class Viewing:
    """What happened while one thing was in view.

    Attributes:
        said: Each spoken result, with the seconds since the thing came into view.
        frames: The result of each frame outside the pans.
        kept_old_answer: Whether the result of an earlier thing's frame was current for too long.
    """

    thing: Thing
    said: list[tuple[float, Answer]] = field(default_factory=list)
    frames: list[Answer] = field(default_factory=list)
    kept_old_answer: bool = False

    @property
    def sure_answers(self) -> list[bool]:
        """Whether each was right."""
        return [self.thing.is_right(result) for _, result in self.said if result.sure]


def run(request: Request) -> Report:
    garments = _filmed(request, _garments(), classify_colour, GARMENTS, _GARMENT_CLIPS, _GARMENTS_AT_FULL_RATE)
    names, left_out = obtainable("digits", EXACT_DISPLAY_SETS)
    displays = _filmed(request, _displays(names), read_digits, DISPLAYS, _DISPLAY_CLIPS, _DISPLAYS_AT_FULL_RATE)
    tables = [_table("Garments", garments), _table("Displays", displays)]
    headline = {
        f"{table.title.lower()} at {row['frames a second']} frames a second": row["one sure answer, right"]
        for table in tables
        for row in table.rows
    }
    return Report("clips", "The stream on simulated clips", _NOTES + left_out, headline, list(tables))


def _garments() -> list[Thing]:
    def is_right(photo: Photo, result: ColourResult) -> bool:
        # A blend names two colours, so one of them must be the first label.
        return photo.label in (result.name, result.between) if result.between else photo.accepts(result.name)

    photos = sorted((photo for photo in home_clothes("test") if photo.label), key=lambda photo: photo.group)
    return [Thing(photo.path, functools.partial(is_right, photo)) for photo in photos]


def _displays(names: Sequence[str]) -> list[Thing]:
    def is_right(given: NumberSet, photo: Labelled, result: NumbersResult) -> bool:
        return given.is_right(photo, [number for number in result.numbers if number.stated])

    sets = map(named_numbers, names)
    return [Thing(photo.path, functools.partial(is_right, given, photo)) for given in sets for photo in given.photos]


def _filmed(
    request: Request, things: list[Thing], answer: Callable[..., Answer], filming: Filming, count: int, one_in: int
) -> dict[int, list[Viewing]]:
    """The viewings at each frame rate."""
    clips = [things[start : start + _THINGS_IN_A_CLIP] for start in range(0, len(things), _THINGS_IN_A_CLIP)]
    if request.quick:
        clips = [things[:_QUICK_THINGS]]
    elif not request.full:
        clips = [clips[index] for index in np.linspace(0, len(clips) - 1, count).round().astype(int)]
    viewings: dict[int, list[Viewing]] = {rate: [] for rate in FRAME_RATES}
    for seed, shown in enumerate(clips):
        rates = FRAME_RATES if request.full or seed % one_in == 0 else FRAME_RATES[:-1]
        clip = Clip(seed, [load_picture(thing.path) for thing in shown], filming)
        for rate, seen in watched(clip, shown, answer, rates).items():
            viewings[rate] += seen
    return viewings


def watched(
    clip: Clip, things: Sequence[Thing], answer: Callable[..., Answer], rates: Sequence[int]
) -> dict[int, list[Viewing]]:
    """Feed the clip to a stream at each rate. The streams share each frame's result, so the model runs once."""
    results: list[Answer] = []
    thing_of_result: dict[int, int] = {}
    streams = {rate: Stream(lambda _: results[-1]) for rate in rates}
    viewings = {rate: [Viewing(thing) for thing in things] for rate in rates}
    for seconds, due in _moments(clip.starts[-1], rates):
        frame, index = clip.frame(seconds), clip.thing_at(seconds)
        results.append(answer(frame))
        thing_of_result[id(results[-1])] = index
        since, until = seconds - clip.starts[index], clip.starts[index + 1] - seconds
        for rate in due:
            stream, viewing = streams[rate], viewings[rate][index]
            if said := stream.feed(frame, seconds):
                viewing.said.append((since, said))
            if min(since, until) > PAN_SECONDS / 2:
                viewing.frames.append(results[-1])
            # What is current now stays so until the next frame.
            if since + 1 / rate > STALE_SECONDS and thing_of_result.get(id(stream.current), index) != index:
                viewing.kept_old_answer = True
    return viewings


def _moments(length: float, rates: Sequence[int]) -> Iterator[tuple[float, list[int]]]:
    """The time of each frame, and the rates that have a frame then. Each rate divides the highest."""
    highest = max(rates)
    for tick in range(int(length * highest)):
        yield tick / highest, [rate for rate in rates if tick % (highest // rate) == 0]


def _table(title: str, viewings: dict[int, list[Viewing]]) -> Table:
    note = "The last two columns are for one frame of the same clips, taken at random, with no stream."
    return Table(title, [{"frames a second": rate, **scores(seen)} for rate, seen in viewings.items()], note)


def scores(viewings: Sequence[Viewing]) -> dict[str, Any]:
    def of_one_frame(is_right: bool) -> Any:
        return share(
            [np.mean([one.sure and each.thing.is_right(one) == is_right for one in each.frames]) for each in viewings]
        )

    return {
        **measured([each.sure_answers == [True] for each in viewings], "one sure answer, right"),
        "spoken of in time": share([bool(each.said) and each.said[0][0] <= PROMPT_SECONDS for each in viewings]),
        "spoken of more than twice": share([len(each.said) > 2 for each in viewings]),
        "old answer kept": share([each.kept_old_answer for each in viewings]),
        "sure, never wrongly": share([set(each.sure_answers) == {True} for each in viewings]),
        "ever wrongly sure": share([False in each.sure_answers for each in viewings]),
        "one frame: right and sure": of_one_frame(True),
        "one frame: wrongly sure": of_one_frame(False),
    }
