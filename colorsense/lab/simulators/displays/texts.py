"""What is written."""

import string

import numpy as np

from colorsense.lab.simulators.things.canvas import pick

# Each unit that the reader knows: the ways that it is printed, and how common it is.
_UNITS = {
    "°C": ("°C °C °C °c", 7),
    "°F": ("°F", 3),
    "°": ("°", 3),
    "%": ("% % % %RH", 4),
    "kg": ("kg kg Kg KG", 3),
    "g": ("g", 2),
    "mg": ("mg", 2),
    "lb": ("lb lb Lb LB lbs", 2.5),
    "oz": ("oz OZ", 1),
    "ml": ("ml mL", 1),
    "cm": ("cm", 1),
    "mm": ("mm", 1),
    "mmHg": ("mmHg", 1),
    "mg/dL": ("mg/dL mg/dl", 1.5),
    "mmol/L": ("mmol/L mmol/l", 1),
    "/min": ("/min bpm BPM", 1),
    "kWh": ("kWh kWh KWh kwh", 2),
    "m³": ("m³", 1),
    "V": ("V", 1),
    "rpm": ("rpm RPM", 0.7),
    "€": ("€", 0.6),
    "$": ("$", 0.1),
    "£": ("£", 0),
}
UNITS = ("", *_UNITS)
LONGEST = 20  # signs in a row
# What stands beside a number and must not be taken for one of those.
_OTHER_LABELS = (
    "SYS DIA PUL PULSE min AM PM C F A B W L kW Wh MWh kVA Hz mA mV kV mcg ug mg/L dL cl km m ms kPa kcal kJ st kr "
    "Litres Gallons Price Total x h K"
)
_LOOK_ALIKES = "SOS BOSS OIL ISO BIO lol ZOO SOLD Bill IS Go SOIL BOIL Old GOOD Is II STOP START SET MEM No"
_STATUS_WORDS = "Err Err Err End OFF OFF On ON HI HI Lo Lo LO Hot dOnE OPEn CAL FULL bAt door COOL HEAt"
_CODE_STARTS = "E E E E E E Er Er Err F F H P C"
CODE_LETTERS = "".join(sorted(set(_STATUS_WORDS + _CODE_STARTS) - {" "}))


def digits(rng: np.random.Generator, count: int) -> str:
    # Real readings are rich in 0s and 1s.
    return "".join("0001112233445566778899"[index] for index in rng.integers(22, size=count))


def reading(rng: np.random.Generator, points: str = ".") -> str:
    """A measurement, price, count or time."""
    if rng.random() < 0.11:
        return time(rng)
    text = digits(rng, int(rng.choice(np.arange(1, 9), p=[0.07, 0.17, 0.25, 0.2, 0.14, 0.11, 0.03, 0.03])))
    if len(text) > 1 and rng.random() < 0.5:
        place = len(text) - int(rng.integers(1, min(4, len(text))))
        text = text[:place] + pick(rng, list(points)) + text[place:]
        if "," in points and place > 3 and rng.random() < 0.6:
            text = text[: place - 3] + ("," if "." in text else ".") + text[place - 3 :]
    if points == "." and rng.random() < 0.02 and len(text) < 5:  # a date or a meter's code
        text += "." + digits(rng, int(rng.integers(1, 3)))
    return "-" * (rng.random() < 0.07) + text


def time(rng: np.random.Generator) -> str:
    """Mostly one that a clock can show, so that a time is not as likely upside down."""
    parts = [f"{rng.integers(24 if rng.random() < 0.8 else 100):02}"]
    parts += [f"{rng.integers(60):02}" for _ in range(1 + (rng.random() < 0.2))]
    return ":".join(parts)[int(rng.random() < 0.3) :]


def printed_number(rng: np.random.Generator) -> str:
    """Also what only print shows: dates, fractions, groups, and a point with no digit before it."""

    def some(most: int) -> str:
        return digits(rng, int(rng.integers(1, most + 1)))

    match rng.integers(20):
        case 0 | 1 | 2:
            return date(rng)
        case 3:
            return f"{some(3)}/{some(3)}"
        case 4:
            return f"{some(1)} {some(1)}/{some(1)}" if rng.random() < 0.5 else f"{some(2)}-{some(3)}"
        case 5:
            return " ".join(some(2) for _ in range(2))
        case 6:
            return " ".join(digits(rng, int(rng.integers(2, 6))) for _ in range(rng.integers(2, 5)))[:LONGEST].strip()
        case 7 | 8:
            return "." + some(3)
        case 9:
            return digits(rng, int(rng.integers(9, 17)))
        case _:
            return reading(rng, "..,")


def date(rng: np.random.Generator) -> str:
    year = ("20" if rng.random() < 0.65 else "") + (str(rng.integers(10, 45)) if rng.random() < 0.7 else digits(rng, 2))
    parts = [f"{rng.integers(1, 32):02}", f"{rng.integers(1, 13):02}", year][int(rng.random() < 0.15) :]
    return pick(rng, list("//..-")).join(parts[:: pick(rng, [1, 1, -1])])


def code(rng: np.random.Generator) -> str:
    """What a device shows in place of a reading."""
    if rng.random() < 0.45:
        return pick(rng, _STATUS_WORDS.split())
    return pick(rng, _CODE_STARTS.split()) + pick(rng, ["", "", "-", "-", " "]) + digits(rng, pick(rng, [1, 1, 2]))


def label(rng: np.random.Generator) -> tuple[str, str]:
    """What is printed after a number, and the unit that it stands for, if any."""
    if rng.random() < 0.25:
        return pick(rng, _OTHER_LABELS.split()) if rng.random() < 0.75 else _made_up_word(rng), ""
    weights = np.array([weight for _, weight in _UNITS.values()])
    unit = UNITS[1 + rng.choice(len(weights), p=weights / weights.sum())]
    return pick(rng, _UNITS[unit][0].split()), unit


def word(rng: np.random.Generator) -> str:
    """Writing that is neither a number, a code nor a unit."""
    if rng.random() < 0.4:
        return pick(rng, f"{_OTHER_LABELS} {_LOOK_ALIKES} {_LOOK_ALIKES}".split())
    return _made_up_word(rng)


def _made_up_word(rng: np.random.Generator) -> str:
    alphabet = string.ascii_lowercase + "aeiou" * 2
    letters = "".join(alphabet[index] for index in rng.integers(len(alphabet), size=rng.integers(3, 9)))
    return pick(rng, [letters, letters.upper(), letters.upper(), letters.title()])
