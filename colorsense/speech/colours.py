"""A colour in words, for each language and audience."""

from typing import NamedTuple

from colorsense.speech.phrases import RULES, Phrases


class Look(NamedTuple):
    """What is clear enough to say. `shade` may be an everyday word, and `even` is whether no colour leads."""

    name: str
    shade: str | None = None
    second: str | None = None
    pattern: str = "plain"
    even: bool = False


def colour_word(words: Phrases, name: str, audience: str | None, shade: str | None = None) -> str:
    """Someone born blind hears only the six primaries, and the others as mixes of those."""
    word: str = (audience == "born-blind" and words["mixes"].get(name)) or words["colours"][name]
    return words["shades"][shade].format(colour=word) if shade and audience not in ("born-blind", "cvi") else word


def described(words: Phrases, look: Look, audience: str | None) -> str:
    name, shade, second, pattern, even = look
    colour, forms = colour_word(words, name, audience, shade), words["patterns"][pattern]
    if audience == "born-blind":
        if second in words["mixes"] or (even and name in words["mixes"]):
            second, even = None, False
    elif audience == "cvi":
        second = second if even else None
        if words["mixes"].get(name, colour) != colour:
            colour = words["explained"].format(colour=colour, mix=words["mixes"][name])

    def agreeing(name: str) -> str:
        word: str = words["forms"][forms["form"]].get(name) or words["colours"][name]
        return word

    if second and even:
        return str(forms["even"].format(colour=agreeing(name), second=agreeing(second)))
    if audience == "born-blind":
        warmth = words["warmth"][RULES["warmth"][name]]
        colour = words["like"].format(colour=colour, thing=words["things"][name], warmth=warmth)
    description: str = forms["with" if second else "alone"].format(colour=colour, second=second and agreeing(second))
    confusions = RULES["taken_for"].get(audience, {})
    other = confusions.get(RULES["shade_of"].get(shade)) or confusions.get(name)
    return words["taken_for"].format(description=description, other=words["colours"][other]) if other else description
