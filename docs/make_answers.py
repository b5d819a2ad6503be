"""Draw the README's picture: sample inputs, each with what colorsense says of it."""

from pathlib import Path

from colorsense import classify_colour, make_plate, read_digits, read_plate
from colorsense.export.references import drawn_cloth
from colorsense.pictures import load_picture
from colorsense.pictures.sheets import contact_sheet

DOCS = Path(__file__).parent
stripes = drawn_cloth((25, 45, 105), (240, 240, 240), 36)
asked = [
    (stripes, classify_colour),
    (stripes // 9, classify_colour),
    (load_picture(DOCS.parent / "examples/pressure.jpg"), read_digits),
    (make_plate(74, size=480).pixels[60:420], read_plate),
]
(DOCS / "answers.png").write_bytes(contact_sheet([(pixels, str(answer(pixels))) for pixels, answer in asked], 4, 300))
