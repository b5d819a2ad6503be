"""The shipped colour model where it is hardest to trust: poor light, close-ups, spoiled frames, details and pairs."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from colorsense.colour.naming import classify_colour, match_colours
from colorsense.colour.palette import BASIC_NAMES, NAMES, PATTERNS
from colorsense.lab.datasets.photos import Photo, home_clothes, named_photos
from colorsense.lab.simulators.things import trials
from colorsense.lab.studies.colour import mark_of
from colorsense.lab.studies.contest import TRAP, Contest, mark_of_trap
from colorsense.lab.studies.report import Percent, Report, Table
from colorsense.lab.studies.rivals.tasks import COLOUR
from colorsense.lab.studies.scoring import measured, share
from colorsense.lab.studies.studies import Request
from colorsense.pictures import load_picture

_SPOILED_OF_EACH, _PAIRS_OF_EACH = 100, 300
_NOTE = "home_clothes is model-labelled. Every change of light, exposure and noise here is simulated on real photos."
_mark_of_spoiled = partial(mark_of_trap, attrgetter("sure"))


def run(request: Request) -> Report:
    contest, every = Contest(request, COLOUR), 12 if request.quick else 1
    clothes, things = home_clothes("test")[::every], named_photos("ebay").photos[::every]
    rng, named = np.random.default_rng(0), [photo for photo in clothes if photo.label]
    pixels = {photo: load_picture(photo.path) for photo in clothes}
    lights = [
        _row(contest, light, named, [trials.relit(pixels[photo], gains) for photo in named])
        for light, gains in trials.LIGHTS.items()
    ]
    for row in lights:
        row["points lost"] = round(100 * (lights[0]["right"] - row["right"]), 1)
    near = []
    for title, photos, names in ("home_clothes", named, NAMES), ("ebay", things, BASIC_NAMES):
        if crops := {photo: crop for photo in photos if (crop := trials.close_up(photo)) is not None}:
            exposed = list(map(trials.auto_exposed, crops.values()))
            for trial, pictures in (title, list(crops.values())), (f"{title}, auto-exposed", exposed):
                near.append(_row(contest, f"close-ups of {trial}", list(crops), pictures, names) | {"trial": trial})
    frames = [_spoiled_row(contest, rng, kind, named[: _SPOILED_OF_EACH // every], pixels) for kind in trials.SPOILED]
    details = _details(clothes)
    blocks = [Table("Under other light", lights), Table("Close-ups", near), Table("Spoiled frames", frames), details]
    blocks.append(_matches(rng, clothes, pixels, _PAIRS_OF_EACH // every))
    headline = {row["trial"]: row["right"] for row in lights} | {"pattern": details.rows[0]["share"]}
    return contest.add_to(Report("trust", "Colour under trial", [_NOTE], headline, list(blocks)))


def _row(
    contest: Contest, trial: str, photos: list[Photo], pictures: list[np.ndarray], names: Sequence[str] = NAMES
) -> dict[str, Any]:
    marks = [
        contest.enter(trial, photo.item, picture, classify_colour(picture), partial(mark_of, photo, names))
        for photo, picture in zip(photos, contest.progress(pictures), strict=True)
    ]
    return {
        "trial": trial,
        **measured([mark.right for mark in marks], "right"),
        "sure": share([mark.sure for mark in marks]),
        "wrong when sure": share([not mark.stated_rightly for mark in marks if mark.sure]),
    }


def _spoiled_row(
    contest: Contest, rng: np.random.Generator, kind: str, photos: list[Photo], pixels: dict[Photo, np.ndarray]
) -> dict[str, Any]:
    results = []
    for photo in photos:
        frame = trials.spoiled(rng, pixels[photo], kind)
        results.append(classify_colour(frame))
        contest.enter(TRAP + kind, photo.item, frame, results[-1], _mark_of_spoiled)
    advised = share([result.advice_code in ("too-dark", "lens-covered", "glare") for result in results])
    return {"frame": kind, **measured([result.sure for result in results], "sure"), "told why": advised}


def _details(photos: list[Photo]) -> Table:
    seen = [(photo, classify_colour(photo.path)) for photo in photos]
    blacks = [
        (photo, crop) for photo in photos if photo.label == "black" and (crop := trials.close_up(photo)) is not None
    ]
    measures = {
        "pattern": [result.pattern == photo.pattern for photo, result in seen],
        **{
            f"of {kind}": [result.pattern == kind for photo, result in seen if photo.pattern == kind]
            for kind in PATTERNS
        },
        "a labelled second colour is stated": [bool(result.second) for photo, result in seen if photo.second],
        "a stated second colour is among the labels": [
            result.second in (photo.label, photo.also, photo.second) for photo, result in seen if result.second
        ],
        "black garments called too dark": [
            result.advice_code == "too-dark" for photo, result in seen if photo.label == "black"
        ],
        "their close-ups called too dark": [classify_colour(crop).advice_code == "too-dark" for _, crop in blacks],
    }
    return Table("Details", [{"measure": name, **measured(hits)} for name, hits in measures.items()])


def _matches(rng: np.random.Generator, photos: list[Photo], pixels: dict[Photo, np.ndarray], count: int) -> Table:
    rows = []
    for kind, pairs in trials.pairs(rng, photos, count).items():
        results = [match_colours(*(trials.another_shot(rng, pixels[photo]) for photo in pair)) for pair in pairs]
        said, sure = np.array([result.match for result in results]), np.array([result.sure for result in results], bool)
        right = (said == "same") == (kind == "one garment, twice")
        shares: dict[str, Percent | None] = {
            outcome: share(said == outcome) for outcome in ("same", "close", "different")
        }
        rows.append(
            {"pairs": kind, "count": len(pairs), **shares, "sure": share(sure), "wrong when sure": share(~right[sure])}
        )
    return Table("Matching", rows, "Two garments are wrongly matched if called the same; one garment, if not.")
