"""The phrase files, and `rules.json`, which holds what is the same in every language."""

import functools
import json
from pathlib import Path
from typing import Any

from colorsense.errors import ColorsenseError

Phrases = dict[str, Any]

FOLDER = Path(__file__).parent
RULES = json.loads((FOLDER / "rules.json").read_bytes())
LANGUAGES: tuple[str, ...] = tuple(RULES["languages"])
AUDIENCES: tuple[str, ...] = tuple(RULES["audiences"])


def phrases(language: str) -> Phrases:
    """For a code such as "es", or a phone's locale such as "pt-BR"."""
    code = str(language).lower().replace("_", "-").partition("-")[0]
    if code not in LANGUAGES:
        raise ColorsenseError(f"the language must be one of {', '.join(LANGUAGES)}, not {language!r:.40}")
    return _read(code)


@functools.cache
def _read(code: str) -> Phrases:
    return json.loads((FOLDER / f"{code}.json").read_bytes())
