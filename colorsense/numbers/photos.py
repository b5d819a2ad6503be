"""`read_digits`: the numbers in a photo, and how sure they are."""

import re
from collections.abc import Iterator

import numpy as np

from colorsense.models import load_model
from colorsense.numbers.result import Number, NumbersResult
from colorsense.numbers.wording import in_words
from colorsense.pictures import Picture, Region, View, load_view, on_white
from colorsense.speech import phrases, spoken

WORKING_SIDE = 960


def read_digits(
    picture: Picture, *, region: Region | None = None, channels: str = "rgb", rotation: int = 0, language: str = "en"
) -> NumbersResult:
    """Find and read the numbers in a photo: on a display, a door or a label, or written by hand.

    It may lie any way up. Units, and codes such as E-3, are read too.

    Args:
        picture: A path, bytes, a binary file, a PIL image, or an RGB, RGBA or grey array.
        region: The part to look at, as (left, top, right, bottom) in pixels of the upright, full-size picture.
        channels: "bgr" for an array from OpenCV.
        rotation: Degrees clockwise that make a camera frame upright: 0, 90, 180 or 270.
        language: That of the description and the advice: "en", "es", "fr", "de", "pt" or "zh".

    Returns:
        The numbers, most prominent first, and a description that is safe to speak.

    Raises:
        ColorsenseError: The picture cannot be read, or an option is not valid.

    Example:
        >>> from colorsense import read_digits
        >>> result = read_digits("examples/pressure.jpg")
        >>> print(result)
        137 over 74, pulse 63
        >>> result.numbers[0].text
        '137'
    """
    from colorsense.numbers.search import Search  # OpenCV would slow the start of every command.

    words = phrases(language)
    view = load_view(picture, WORKING_SIDE, region=region, channels=channels, rotation=rotation)
    decided = Search(on_white(view.pixels)).run()
    numbers = tuple(number for row in range(round(decided["count"].item())) for number in _numbers(decided, row, view))
    said = in_words([number for number in numbers if number.stated], words)
    return NumbersResult(numbers, **spoken(words, load_model("layout").verdict(decided), said))


def _numbers(decided: dict[str, np.ndarray], row: int, view: View) -> Iterator[Number]:
    """A number for each group of digits in a row of the layout, such as 3 and 3/4. The unit is that of the last."""
    from colorsense.numbers.windows import Box

    reader, layout = load_model("reader").config, load_model("layout").config
    signs, place = (decided[name].reshape(layout["rows"], -1)[row].tolist() for name in ("signs", "box"))
    text = "".join(reader["labels"][round(index)] for index in signs).strip()
    unit, is_code = reader["details"]["unit"][round(decided["unit"][row])], text[0].isalpha()
    groups = list(re.finditer(".+" if is_code else "[^ ]+", text))
    for group in groups:
        start, end = group.start() / len(text), group.end() / len(text)
        yield Number(
            text=group[0],
            confidence=float(decided["confidence"][row]),
            box=view.box_around(Box(*place).part((start + end - 1) / 2, 0, end - start, 1, 0).corners()),
            sure=bool(decided["sure"][row]),
            stated=bool(decided["stated"][row]),
            unit=unit if unit and group is groups[-1] else None,
            caption=layout["captions"][round(decided["caption"][row])] or None,
            is_code=is_code,
        )
