"""`colorsense`."""

from collections.abc import Sequence

from colorsense.cli import colour, demo, digits, export, match, plate, relabel, simulate, train
from colorsense.cli.terminal import Parser, run

_COMMANDS = {
    "colour": (colour, "name the colour of photos or values"),
    "match": (match, "say whether two things are the same colour"),
    "digits": (digits, "read the numbers in photos"),
    "plate": (plate, "read or make Ishihara-style plates"),
    "simulate": (simulate, "show a picture as each colour-blind eye sees it, with what is lost"),
    "relabel": (relabel, "give each colour of a list a palette label, as the colour paper does"),
    "train": (train, "train a model; run it again to resume"),
    "export": (export, "write models for a phone, or the camera page"),
    "demo": (demo, "serve the camera page on this machine"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="colorsense", description="Colours and digits from photos, offline.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        module.configure(subparser)
        subparser.set_defaults(command=module.command)
    return run(parser, arguments)
