"""`colorsense export`."""

import argparse
import json
from pathlib import Path

from colorsense.cli.terminal import plain, say
from colorsense.models import EXPORT_FORMATS, PRECISIONS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model",
        nargs="?",
        default="all",
        metavar="MODEL",
        help="all (the default), colour, value, digit, plate, numbers, finder, reader, layout, tree, svm, knn, "
        "or your own model folder or classifier file",
    )
    parser.add_argument("--format", choices=EXPORT_FORMATS, default="tflite", help="default: tflite")
    parser.add_argument("--precision", choices=PRECISIONS, help="for TFLite; default: as shipped")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write into")


def command(options: argparse.Namespace) -> int:
    from colorsense.export import export_model

    written = export_model(options.model, options.out, options.format, options.precision)
    configs = [json.loads(path.read_bytes()) for path in written if path.name == "config.json"]
    say(f"checked {', '.join(config['name'] for config in configs)}; wrote {len(written)} files in {options.out}")
    for config in configs:
        say(plain(f"licence of {config['name']}: {config['licence']}"))
    return 0
