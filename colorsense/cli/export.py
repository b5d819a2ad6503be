"""`colorsense export`."""

import argparse
from pathlib import Path

from colorsense.cli.terminal import say
from colorsense.models import EXPORT_FORMATS, PRECISIONS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model",
        nargs="?",
        default="all",
        metavar="MODEL",
        help="all (the default), colour, value, digit, plate, numbers, finder, reader, tree, svm, knn, "
        "or your own model folder or classifier file",
    )
    parser.add_argument("--format", choices=EXPORT_FORMATS, default="tflite", help="default: tflite")
    parser.add_argument("--precision", choices=PRECISIONS, help="for TFLite; default: as shipped")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write into")


def command(options: argparse.Namespace) -> int:
    from colorsense.export import export_model

    written = export_model(options.model, options.out, options.format, options.precision)
    models = [path.parent.name for path in written if path.name == "config.json"]
    say(f"checked {', '.join(models)}; wrote {len(written)} files in {options.out}")
    return 0
