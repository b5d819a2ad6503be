"""Sequences of frames, with what Python's stream made of each, for testing a port without a model."""

import functools
import itertools
import random
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from colorsense.live.claims import Claim, numbers_claim
from colorsense.live.watcher import Watcher
from colorsense.speech import Answer, phrases, spoken

FORMAT_VERSION = 1
LANGUAGE = "en"
_WIDTH, _HEIGHT = 20, 15
# These give times that are exact in binary.
_NAMED_RATES, _RANDOM_RATES = (2, 32), (2, 8)
_RANDOM_STORIES, _SCENES_OF_A_RANDOM_STORY = 12, 6
_STATED_NUMBERS: tuple[list[str], ...] = ([], ["73.4"], ["137", "74", "63"], ["12:30"], ["1:02:03", "-5"])

# What a frame may be answered with: its verdict, its best guess and its claim.
_RESULTS: dict[str, tuple[str, str, Claim]] = {
    "blue": ("sure", "blue", [["blue"]]),
    "dark blue": ("sure", "dark blue", [["blue"]]),
    "black": ("sure", "black", [["black"]]),
    "blue?": ("dim-light", "blue or black", [["black", "blue"]]),
    "beige?": ("unclear", "beige", [["brown"]]),
    "burgundy?": ("unclear", "burgundy", [["red"]]),
    "dark": ("too-dark", "black", [["black"]]),
    "105 72": ("sure", "105, 72", numbers_claim(["105", "72"])),
    "105 72?": ("unreadable", "105, 72", numbers_claim(["105", "72"])),
    "105": ("sure", "105", numbers_claim(["105"])),
    "113 80": ("sure", "113, 80", numbers_claim(["113", "80"])),
    "13?": ("unreadable", "13", numbers_claim(["13"])),
    "118?": ("unreadable", "118", numbers_claim(["118"])),
    "12:30": ("sure", "12:30", numbers_claim(["12:30"])),
    "1230": ("sure", "1230", numbers_claim(["1230"])),
    "none": ("nothing-to-read", "", []),
}
# What a frame may show: a colour, and the half-width and half-height of its patch.
_THINGS = {"jeans": ((40, 60, 120), 3, 6), "jumper": ((40, 60, 120), 7, 3), "hoodie": ((120, 20, 40), 6, 5)}
_SHAKES = ((0, 0, 1.0), (1, 0, 1.1), (0, 1, 1.0))

# A scene is its length in seconds, the things that its frames show in turn, and their results in turn.
Scene = tuple[float, list[str], list[str]]
STORIES: dict[str, list[Scene]] = {
    "a shade flickers": [(3, ["jeans"], ["dark blue", "dark blue", "blue", "blue?"])],
    "a shade changes for good": [(1, ["jeans"], ["blue"]), (6, ["jeans"], ["dark blue"])],
    "another thing of the same colour": [(3, ["jeans"], ["blue"]), (2, ["jumper"], ["blue"])],
    "one doubt after another": [(2, ["jeans"], ["beige?"]), (2, ["jeans"], ["burgundy?"])],
    "the light goes out": [(1, ["jeans"], ["black"]), (2, ["jeans"], ["dark"])],
    "two sure answers alternate": [(3, ["jeans"], ["blue", "black"]), (2, ["hoodie"], ["burgundy?"])],
    "a meter changes": [(2, ["jeans"], ["105 72"]), (2, ["jeans"], ["113 80"])],
    "a meter shakes": [(3, ["jeans"], ["105 72", "105 72?", "105 72", "105", "none"])],
    "glare leaves a row": [(1, ["jeans"], ["105"]), (2, ["jeans"], ["105 72"]), (2, ["jeans"], ["105"])],
    "a colon blinks": [(0.5, ["jeans"], [name]) for name in ("12:30", "12:30", "1230", "12:30", "1230", "1230")],
    "the view never rests": [(3, ["jeans", "hoodie", "hoodie"], ["blue", "burgundy?", "black"])],
    "guesses disagree": [(3, ["jeans"], ["13?", "118?", "105 72?"])],
}


@functools.cache
def stream_cases() -> dict[str, Any]:
    """The content of `reference/stream.json`, which docs/live.md describes."""
    words = phrases(LANGUAGE)
    results = {name: Answer(**spoken(words, verdict, best)) for name, (verdict, best, _) in _RESULTS.items()}
    pictures = {f"{thing} {index}": _drawn(thing, *shake) for thing in _THINGS for index, shake in enumerate(_SHAKES)}
    outcomes: list[Answer | None] = [None]
    cases = []
    named = itertools.product(STORIES.items(), _NAMED_RATES)
    for (name, story), rate in [*named, *itertools.product(_random_stories().items(), _RANDOM_RATES)]:
        watcher, frames = Watcher(words), []
        for seconds, picture, result in _frames(story, rate):
            speaks = watcher.feed(results[result], _RESULTS[result][2], seconds, pictures[picture]) is not None
            if watcher.current not in outcomes:
                outcomes.append(watcher.current)
            frames.append([seconds, picture, result, outcomes.index(watcher.current), speaks])
        cases.append({"name": name, "frames_per_second": rate, "frames": frames})
    return {
        "format_version": FORMAT_VERSION,
        "language": LANGUAGE,
        "frame": {"width": _WIDTH, "height": _HEIGHT},
        "pictures": {name: pixels.ravel().tolist() for name, pixels in pictures.items()},
        "results": {name: asdict(result) | {"claim": _RESULTS[name][2]} for name, result in results.items()},
        "outcomes": [outcome and asdict(outcome) for outcome in outcomes],
        "claims": [{"stated": texts, "claim": numbers_claim(texts)} for texts in _STATED_NUMBERS],
        "cases": cases,
    }


def _drawn(thing: str, across: int, down: int, exposure: float) -> np.ndarray:
    colour, half_width, half_height = _THINGS[thing]
    rows, columns = np.mgrid[:_HEIGHT, :_WIDTH]
    is_thing = (abs(columns - _WIDTH // 2 - across) < half_width) & (abs(rows - _HEIGHT // 2 - down) < half_height)
    table = (150 + 2 * columns + rows)[..., None]
    return (np.where(is_thing[..., None], colour, table) * exposure).astype(np.uint8)


def _frames(story: list[Scene], rate: int) -> Iterator[tuple[float, str, str]]:
    count = itertools.count()
    for seconds, things, results in story:
        for step in range(round(seconds * rate)):
            index = next(count)
            shake = index * min(rate, 4) // rate % len(_SHAKES)
            yield index / rate, f"{things[step % len(things)]} {shake}", results[step % len(results)]


def _random_stories() -> dict[str, list[Scene]]:
    """These reach the turns of the rule that no named story does."""
    rng = random.Random(0)

    def scene() -> Scene:
        things = rng.sample(list(_THINGS), rng.choice([1, 1, 1, 2]))
        return rng.choice([0.5, 1, 2]), things, rng.choices(rng.sample(list(_RESULTS), rng.randint(1, 3)), k=5)

    return {f"random {index}": [scene() for _ in range(_SCENES_OF_A_RANDOM_STORY)] for index in range(_RANDOM_STORIES)}
