"""Pictures side by side, with captions."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps


def contact_sheet(panels: Sequence[tuple[np.ndarray, str]], columns: int, width: int) -> bytes:
    """A PNG in which each picture has a column of this width."""
    views = [ImageOps.contain(Image.fromarray(pixels), (width - 8, width - 8)) for pixels, _ in panels]
    font_size = max(12, width // 20)
    row = max((view.height for view in views), default=0) + font_size + 16
    sheet, png = Image.new("RGB", (columns * width, max(1, -(-len(views) // columns)) * row), "white"), io.BytesIO()
    for place, ((_, caption), view) in enumerate(zip(panels, views, strict=True)):
        left, top = place % columns * width + 4, place // columns * row
        ImageDraw.Draw(sheet).text((left, top + 8), caption, "black", ImageFont.load_default(font_size))
        sheet.paste(view, (left, top + font_size + 16))
    sheet.save(png, "PNG", compress_level=2)
    return png.getvalue()
