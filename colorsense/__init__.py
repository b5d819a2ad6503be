"""Offline colour and digit recognition for apps that help blind and colour-blind people."""

from colorsense.classify import classify_colour, match_colours
from colorsense.colour.matching import MatchResult
from colorsense.colour.result import ColourResult
from colorsense.colour.values import classify_colours
from colorsense.digits.numbers import read_digits
from colorsense.digits.plates import read_plate
from colorsense.digits.result import Number, NumbersResult
from colorsense.digits.single import DigitResult, classify_digit
from colorsense.errors import ColorsenseError
from colorsense.speech import Stream
from colorsense.vision.deficiency import simulate_deficiency
from colorsense.vision.plates import Plate, make_plate
from colorsense.vision.readable import Readability, readability

__all__ = [
    "ColorsenseError",
    "ColourResult",
    "DigitResult",
    "MatchResult",
    "Number",
    "NumbersResult",
    "Plate",
    "Readability",
    "Stream",
    "classify_colour",
    "classify_colours",
    "classify_digit",
    "make_plate",
    "match_colours",
    "read_digits",
    "read_plate",
    "readability",
    "simulate_deficiency",
]
