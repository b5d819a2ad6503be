"""The shipped colour model for someone who cannot aim: things off centre, and whether advice helps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from colorsense.colour.naming import classify_colour, match_colours
from colorsense.colour.palette import BASIC_NAMES, NAMES
from colorsense.colour.result import ColourResult
from colorsense.lab.datasets.photos import Photo, home_clothes, named_photos
from colorsense.lab.simulators.things import shots, trials
from colorsense.lab.simulators.things.shots import Shot
from colorsense.lab.studies.colour import mark_of
from colorsense.lab.studies.contest import Contest
from colorsense.lab.studies.report import Report, Table
from colorsense.lab.studies.rivals.tasks import COLOUR
from colorsense.lab.studies.scoring import measured, share
from colorsense.lab.studies.studies import Request
from colorsense.pictures import load_picture

_SHOTS_OF_EACH, _PAIRS = 150, 200
_MOST_RETAKES = 3
_BOX_OVERLAP = 0.5  # intersection over union
_NOTE = (
    "Simulated: ebay's things are cut out and laid on corners of home_clothes photos, which are model-labelled. "
    "Every change of light, filter and finger is simulated too."
)


class Thing(NamedTuple):
    """A labelled photo, and its thing in RGBA."""

    photo: Photo
    cut_out: np.ndarray


class _Trial(NamedTuple):
    shot: Shot
    photo: Photo
    names: Sequence[str] = BASIC_NAMES

    def is_named(self, result: ColourResult) -> bool:
        return mark_of(self.photo, self.names, result).right

    def is_told(self, result: ColourResult) -> bool:
        return result.sure and mark_of(self.photo, self.names, result).stated_rightly


def run(request: Request) -> Report:
    contest, every = Contest(request, COLOUR), 12 if request.quick else 1
    things = [Thing(photo, shots.cut_out(photo)) for photo in named_photos("ebay").photos[::every]]
    clothes = [photo for photo in home_clothes("test") if photo.label][::every]
    rng = np.random.default_rng(0)
    rooms = [load_picture(photo.path) for photo in clothes]
    surfaces = [shots.surface(rng, rooms[index]) for index in rng.integers(len(rooms), size=len(things))]
    framing = _framing(contest, rng, things, surfaces)
    count = _SHOTS_OF_EACH // every
    badly_taken = [
        *_badly_aimed(rng, _some(rng, things, count), surfaces),
        *_badly_lit(rng, _some(rng, clothes, count)),
    ]
    blocks = [framing, _pairs(rng, things, surfaces, _PAIRS // every), _advice(badly_taken)]
    headline = {key: framing.rows[0][key] for key in ("named", "surely wrong")}
    return contest.add_to(Report("aim", "Colour without aiming", [_NOTE], headline, list(blocks)))


def _some(rng: np.random.Generator, items: list[Any], count: int) -> list[Any]:
    return [items[index] for index in rng.permutation(len(items))[:count]]


def _framing(contest: Contest, rng: np.random.Generator, things: list[Thing], surfaces: list[np.ndarray]) -> Table:
    def laid(heights: tuple[float, float]) -> list[_Trial]:
        return [
            _Trial(Shot(ground, (shots.anywhere(rng, thing.cut_out, heights),)), thing.photo)
            for thing, ground in zip(things, surfaces, strict=True)
        ]

    in_threes = [
        _Trial(Shot(ground, shots.in_a_ring(rng, [other.cut_out for other in _some(rng, things, 2)] + [cut])), photo)
        for (photo, cut), ground in zip(things, surfaces, strict=True)
    ]
    rows = [
        _framing_row(contest, "a third to three fifths of the frame high", laid((1 / 3, 3 / 5))),
        _framing_row(contest, "an eighth to a third", laid((1 / 8, 1 / 3))),
        _framing_row(contest, "one of three, with a point", in_threes, with_point=True),
    ]
    note = f"Things lie anywhere in the frame. A box fits if its intersection over union is {_BOX_OVERLAP} or more."
    return Table("Off centre", rows, note)


def _framing_row(contest: Contest, title: str, tried: list[_Trial], with_point: bool = False) -> dict[str, Any]:
    named, sure, told, boxed = [], [], [], []
    for trial in tried:
        thing, frame = trial.shot.things[-1], trial.shot.frame()
        result = classify_colour(frame, point=thing.inner_point() if with_point else None)
        if not with_point:  # Other models take none.
            contest.enter(title, trial.photo.item, frame, result, partial(mark_of, trial.photo, trial.names))
        named.append(trial.is_named(result))
        sure.append(result.sure)
        told.append(trial.is_told(result))
        boxed.append(result.box is not None and _overlap(np.array(result.box), thing.box()) >= _BOX_OVERLAP)
    surely_wrong = np.array(sure) & ~np.array(told)
    shares = {"sure": share(sure), "surely wrong": share(surely_wrong), "box fits": share(boxed)}
    return {"things": title, **measured(named, "named"), **shares}


def _overlap(first: np.ndarray, second: np.ndarray) -> float:
    common = np.prod(np.maximum(np.minimum(first[2:], second[2:]) - np.maximum(first[:2], second[:2]), 0))
    return float(common / (np.prod(first[2:] - first[:2]) + np.prod(second[2:] - second[:2]) - common))


def _pairs(rng: np.random.Generator, things: list[Thing], surfaces: list[np.ndarray], count: int) -> Table:
    results = []
    for ground in surfaces[:count]:
        first = things[rng.integers(len(things))]
        [second] = _some(rng, [thing for thing in things if thing.photo.label != first.photo.label], 1)
        frames = [Shot(ground, (shots.anywhere(rng, thing.cut_out),)).frame() for thing in (first, second)]
        results.append(match_colours(*frames))
    measures = {
        "surely the same": [result.sure and result.match == "same" for result in results],
        "surely different": [result.sure and result.match == "different" for result in results],
    }
    rows = [{"called": name, **measured(hits)} for name, hits in measures.items()]
    return Table("Two colours on one table", rows, "Two things with different labels, each off centre in its photo.")


def _badly_aimed(rng: np.random.Generator, things: list[Thing], surfaces: list[np.ndarray]) -> Iterator[_Trial]:
    for (photo, cut_out), ground in zip(things, surfaces, strict=False):
        others = [thing.cut_out for thing in _some(rng, things, 2)]
        yield _Trial(Shot(ground, (shots.at_edge(rng, cut_out),)), photo)
        yield _Trial(Shot(ground, (shots.anywhere(rng, cut_out, (1 / 16, 1 / 4)),)), photo)
        yield _Trial(Shot(ground, shots.in_a_ring(rng, [cut_out, *others])), photo)


def _badly_lit(rng: np.random.Generator, clothes: list[Photo]) -> Iterator[_Trial]:
    for photo in clothes:
        pixels = load_picture(photo.path)
        faults: list[dict[str, Any]] = [
            {"exposure": rng.uniform(0.002, 0.02)},
            {"exposure": rng.uniform(0.06, 0.25)},
            {"exposure": rng.uniform(6, 20)},
            {"cast": trials.LIGHTS["warm" if rng.random() < 0.5 else "cool"]},
            {"cast": tuple(rng.permutation([1.2, 0.4, 0.08]))},
            {"zoom": 4},
            {"is_grey_scale": True},
            {"finger": shots.finger_colour(rng)},
        ]
        yield from (_Trial(Shot(pixels, **fault), photo, NAMES) for fault in faults)


def _advice(tried: list[_Trial]) -> Table:
    outcomes = defaultdict(list)
    for trial in tried:
        before = classify_colour(trial.shot.frame())
        if before.advice_code:
            after = _followed(trial.shot, before)
            outcomes[before.advice_code].append((trial.is_named(before), trial.is_named(after), trial.is_told(after)))
    headings = "best guess right before", "best guess right after", "sure and right after"
    rows = [
        {"advice": code, "given": len(each), **dict(zip(headings, map(share, np.transpose(each)), strict=True))}
        for code, each in sorted(outcomes.items())
    ]
    note = (
        f"{len(tried):,} badly taken shots, by their first advice. Each is taken again with only what the advice "
        f"names put right, for as long as there is advice, and at most {_MOST_RETAKES} times."
    )
    return Table("Following the advice", rows, note)


def _followed(shot: Shot, result: ColourResult) -> ColourResult:
    """A small thing at the edge needs more than one step: towards it, and then closer."""
    for _ in range(_MOST_RETAKES):
        if result.advice_code:
            shot = shot.after(result.advice_code)
            result = classify_colour(shot.frame())
    return result
