"""Drawn inputs: a few with Python's answers, for an app's own tests, and many for checking a conversion."""

import functools
import io
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from PIL import Image

from colorsense.colour.naming import classify_colour
from colorsense.colour.palette import PALETTE, PATTERNS
from colorsense.export import framing_cases
from colorsense.export.matching_cases import matching_cases
from colorsense.export.stream_cases import stream_cases
from colorsense.export.wording_cases import wording_cases
from colorsense.files import json_bytes
from colorsense.lab.simulators.digits.marks import printed_digit
from colorsense.lab.simulators.displays.board import Board
from colorsense.lab.simulators.displays.displays import display
from colorsense.lab.simulators.displays.evidence import any_evidence
from colorsense.lab.simulators.displays.reader_views import SIZE
from colorsense.lab.simulators.displays.segments import SegmentFace
from colorsense.lab.simulators.displays.windows import WHOLE
from colorsense.lab.simulators.things.motifs import motif
from colorsense.live.claims import claim_of
from colorsense.numbers.framing import frame_digit
from colorsense.numbers.photos import read_digits
from colorsense.numbers.single_digit import classify_digit
from colorsense.numbers.windows import Box, cut_out
from colorsense.pictures import load_picture
from colorsense.pictures.glyphs import glyph
from colorsense.plates.making import make_plate
from colorsense.plates.reading import read_plate
from colorsense.speech import AUDIENCES, LANGUAGES

Case = dict[str, Any]

FORMAT_VERSION = 1
SAMPLES = 40
_Y, _X = np.mgrid[:480, :640]


def drawn_cloth(
    ground: tuple[int, int, int], stripe: tuple[int, int, int] | None = None, period: int = 18
) -> np.ndarray:
    colours = np.where((_Y % period < period // 3)[..., None], stripe or ground, ground)
    folds = 0.93 + 0.07 * np.sin(_X / 37 + np.sin(_Y / 61))
    is_cloth = (np.abs(_X - 320) / 210) ** 4 + (np.abs(_Y - 240) / 190) ** 4 < 1
    return np.where(is_cloth[..., None], colours * folds[..., None], (150, 148, 145)).astype(np.uint8)


def drawn_display(rows: list[str], angle: float = 0, left: float = 190) -> np.ndarray:
    """A 640 x 480 frame of a liquid-crystal display."""
    face, board = SegmentFace(np.random.default_rng(3)), Board(np.full((480, 640, 3), 215, np.float32))
    lines, top = [face.line(row, 70) for row in rows], 240 - 48 * len(rows)
    width = max(line.ink.shape[1] for line in lines)
    board.rectangle((left - 25, top - 15, left + width + 25, 495 - top), (160, 170, 155))
    for index, line in enumerate(lines):
        board.paint(line.ink, left + width - line.ink.shape[1], top + 96 * index, (35, 40, 35))
    return cut_out(board.pixels.astype(np.uint8), Box(320, 240, 640, 480, np.radians(angle)), (640, 480))


def _printed(text: str) -> np.ndarray:
    return load_picture(np.pad(255 - glyph(text, "DejaVuSans", 72), 140, constant_values=255))


def _seven() -> np.ndarray:
    return load_picture(np.pad(255 - glyph("7", "DejaVuSans", 200), 60, constant_values=255))


# For each picture: how to draw it, and the model that it is for.
# None may lie near a limit, since runtimes round in different ways.
_PICTURES: dict[str, tuple[Callable[[], np.ndarray], str]] = {
    "red": (lambda: drawn_cloth((190, 30, 35)), "colour"),
    "stripes": (lambda: drawn_cloth((30, 60, 170), (240, 240, 240), 36), "colour"),
    "thin-stripes": (lambda: drawn_cloth((30, 140, 60), (240, 240, 240), 15), "colour"),
    "unlit": (lambda: drawn_cloth((190, 30, 35)) // 12, "colour"),
    "scale": (lambda: drawn_display(["73.4"], angle=12), "reader"),
    "pressure": (lambda: drawn_display(["137", "74", "63"]), "reader"),
    "sideways": (lambda: drawn_display(["473", "98"], angle=100), "reader"),
    "code": (lambda: drawn_display(["Err"]), "reader"),
    "weight": (lambda: _printed("73.4 kg"), "reader"),
    "groups": (lambda: _printed("473 2574"), "reader"),
    "dark": (lambda: drawn_cloth((190, 30, 35)) // 12, "reader"),
    "cut-off": (lambda: drawn_display(["4730"], left=-28), "reader"),
    "no-number": (lambda: drawn_cloth((190, 30, 35)), "reader"),
    "plate": (lambda: make_plate(74, size=480).pixels, "plate"),
    "small-plate": (lambda: framing_cases.plate_on_a_table(29, side=240, left=200, top=120), "plate"),
    "off-centre-plate": (lambda: framing_cases.plate_on_a_table(8, side=360, left=260, top=70), "plate"),
    "cut-plate": (lambda: framing_cases.plate_on_a_table(56, side=400, left=420, top=40), "plate"),
    "seven": (_seven, "digit"),
}
_TASKS: dict[str, tuple[str, Callable[..., Any]]] = {
    "colour": ("colour", classify_colour),
    "reader": ("numbers", read_digits),
    "plate": ("plate", read_plate),
    "digit": ("digit", classify_digit),
}


@functools.cache
def _picture(name: str) -> np.ndarray:
    return _PICTURES[name][0]()


def cases(model: str) -> list[Case]:
    if model == "value":
        values = [*PALETTE.values(), (20, 30, 70)]
        return [{"task": "value", "value": value, **_said(classify_colour(value))} for value in values]
    found = []
    for name in (name for name, (_, owner) in _PICTURES.items() if owner == model):
        (task, answer), pixels, options = _TASKS[model], _picture(name), [{"language": "en"}]
        options += [{"language": language} for language in LANGUAGES[1:]] * (name in ("stripes", "scale", "weight"))
        options += [{"language": "en", "audience": audience} for audience in AUDIENCES] * (name in ("stripes", "red"))
        found += [{"task": task, "picture": f"{name}.png", **each, **_said(answer(pixels, **each))} for each in options]
    return found


def _said(result: Any) -> Case:
    said = {
        field: getattr(result, field)
        for field in ("sure", "description", "advice", "advice_code", "name")
        if hasattr(result, field)
    }
    said["claim"] = claim_of(result)
    return said | ({"numbers": [number.text for number in result.numbers]} if hasattr(result, "numbers") else {})


def files(chosen: list[Case]) -> dict[str, bytes]:
    contents = {"reference/cases.json": json_bytes({"format_version": FORMAT_VERSION, "cases": chosen})}
    if any(case["task"] == "colour" for case in chosen):
        contents["reference/wording.json"] = json_bytes(wording_cases(), indent=None)
        contents["reference/matching.json"] = json_bytes(matching_cases(), indent=None)
    pictures = {case["picture"]: _picture(case["picture"].removesuffix(".png")) for case in chosen if "picture" in case}
    if pictures:
        framing, more_pictures = framing_cases.framing_cases(chosen, pictures)
        contents["reference/framing.json"] = json_bytes(framing)
        contents["reference/stream.json"] = json_bytes(stream_cases(), indent=None)
        pictures |= more_pictures
    for name, pixels in sorted(pictures.items()):
        Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
        contents[f"reference/{name}"] = png.getvalue()
    return contents


def samples(model: str, shape: list[int], count: int = SAMPLES) -> np.ndarray:
    """Inputs like those that the model meets, and the brightest and darkest that it can."""
    rng = np.random.default_rng(0)
    if model == "value":
        return np.concatenate([list(PALETTE.values()), rng.integers(256, size=(5 * count, 3))])
    if model == "layout":
        return np.array([any_evidence(rng) for _ in range(count)])
    drawn = [_sample(rng, model) for _ in range(count)]
    drawn += [np.full((8, 8, 3), level, np.uint8) for level in ((255, 255, 255), (255, 255, 0), (0, 0, 0))]
    return np.array([load_picture(pixels, (shape[1], shape[0])) for pixels in drawn])


def _sample(rng: np.random.Generator, model: str) -> np.ndarray:
    if model == "colour":
        return cv2.convertScaleAbs(motif(rng, str(rng.choice(PATTERNS)), 2))
    if model == "digit":
        return frame_digit(load_picture(printed_digit(rng)[0])).astype(np.uint8)
    if model == "plate":
        return make_plate(int(rng.integers(100)), str(rng.integers(2, 10)), size=96, seed=int(rng.integers(99))).pixels
    while not (board := display(rng)).marks:
        pass
    (left, top, right, bottom), pixels = board.marks[-1].box, cv2.convertScaleAbs(board.pixels)
    box = Box((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)
    return (
        cut_out(pixels, box.window(WHOLE._asdict()), SIZE)
        if model == "reader"
        else cut_out(pixels, box._replace(width=500, height=500), (256, 256))
    )
