"""Which palette colour a word stands for, as in a folder named "navy"."""

import functools
import re
import unicodedata
from typing import NamedTuple

from colorsense.speech import LANGUAGES, phrases

_EVERYDAY_SHADES = {"navy": "blue", "burgundy": "red", "beige": "brown", "cream": "white"}
# We do not say these, but our labels file them so.
_OTHER_WORDS = {"turquoise": "teal", "army green": "olive", "lime": "chartreuse", "lilac": "purple"}


class Meaning(NamedTuple):
    """A palette colour. `between` is the other one of a blend, such as the pink of "pinkish red"."""

    name: str
    between: str | None = None


def meaning_of(word: str) -> Meaning | None:
    """For any word that we say of one colour, in any of our languages: "Navy", "light_grey", "azul marino"."""
    return _meanings().get(_plain(word))


def _plain(word: str) -> str:
    # macOS stores an accent apart from its letter.
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFC", word).casefold()).replace("grey", "gray")


@functools.cache
def _meanings() -> dict[str, Meaning]:
    found = [(word, Meaning(name)) for word, name in (_EVERYDAY_SHADES | _OTHER_WORDS).items()]
    for words in map(phrases, LANGUAGES):
        colours = [(word, Meaning(name)) for key in ("colours", "in_a_phrase") for name, word in words[key].items()]
        colours += [(name, Meaning(name)) for name in words["colours"]]
        colours += [(words["shades"][shade], Meaning(name)) for shade, name in _EVERYDAY_SHADES.items()]
        colours += [
            (word, Meaning(name, other)) for name, blends in words["blends"].items() for other, word in blends.items()
        ]
        for form in "{colour}", words["shades"]["dark"], words["shades"]["light"]:
            found += [(form.format(colour=word), meaning) for word, meaning in colours]
    # Where a word has two meanings, the first holds.
    return {_plain(word): meaning for word, meaning in reversed(found)}
