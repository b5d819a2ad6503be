"""`colorsense simulate`."""

import argparse
import json
from pathlib import Path

import numpy as np

from colorsense.cli.terminal import refuse_to_replace, say
from colorsense.errors import ColorsenseError
from colorsense.files import write_file
from colorsense.pictures import load_picture, on_white
from colorsense.pictures.sheets import contact_sheet
from colorsense.vision.readable import eye_view, readability


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("picture", metavar="PICTURE")
    parser.add_argument(
        "--out", type=Path, metavar="FILE.png", help="for the eight views; default: PICTURE-simulated.png"
    )
    parser.add_argument("--maps", action="store_true", help="hatch the places where structure is lost")
    parser.add_argument("--json", action="store_true", help="print the scores as one JSON object")


def command(options: argparse.Namespace) -> int:
    out = options.out or Path(f"{Path(options.picture).stem}-simulated.png")
    if out.suffix.lower() != ".png":
        raise ColorsenseError(f"{out}: the views are saved as .png")
    refuse_to_replace(options.picture, out)
    pixels = on_white(load_picture(options.picture, 512))
    result, panels = readability(pixels), {"normal sight": pixels}
    hatching = (np.indices(pixels.shape[:2]).sum(0)[..., None] % 6 // 3 * 255).astype(np.uint8)
    for name, share in result.lost.items():
        marked = (result.maps[name][..., None] > 0.5) & options.maps
        panels[f"{name}: {share:.0%} lost"] = np.where(marked, hatching, eye_view(pixels, name))
    write_file(out, contact_sheet([(view, caption) for caption, view in panels.items()], 4, 400))
    if options.json:
        say(json.dumps({"input": options.picture, "lost": result.lost, "description": str(result), "out": str(out)}))
    else:
        say("\n".join([*list(panels)[1:], str(result), f"wrote {out}"]))
    return 0
