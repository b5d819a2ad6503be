"""`colorsense-bench`."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from colorsense.cli.terminal import CHECKPOINTS, RUNS, Parser, complain, run, say
from colorsense.lab.studies.studies import STUDIES, Request, named_models, report_names, run_study


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="colorsense-bench", description="Score colorsense and your models, or run a study.")
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--dataset", metavar="NAME_OR_FOLDER", help="a named set, or a folder of your own photos")
    subject.add_argument("--list", action="store_true", help="list the named sets, and the data that they need")
    parser.add_argument("--study", choices=STUDIES, help="default: the set's usual study; colour for a folder")
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        help="also score this model: a classifier's file, a model folder, a .tflite with labels, or module:function; "
        "may be repeated",
    )
    parser.add_argument(
        "--input-range",
        type=float,
        nargs=2,
        metavar=("BLACK", "WHITE"),
        help="what a .tflite with a floating-point input takes, such as 0 1",
    )
    parser.add_argument("--out", type=Path, default=RUNS, help="the reports go in here (default: %(default)s)")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--quick", action="store_true", help="a reduced run, labelled as such")
    length.add_argument("--full", action="store_true", help="the longest form of the study")
    parser.add_argument(
        "--net", help="acuity: vgg16 or vgg19, not our small net; ishihara: only these nets, as custom2,residual"
    )
    parser.add_argument("--weights", type=Path, metavar="FILE", help="the VGG's ImageNet weights; default: from Keras")
    parser.set_defaults(command=_command)
    return run(parser, arguments)


def _command(options: argparse.Namespace) -> int:
    if options.list:
        from colorsense.cli.listing import listing

        say("\n".join(listing()))
        return 0
    from colorsense.lab.studies.writer import as_text, check_report, write_report

    request = Request(options.dataset, options.quick, options.full, CHECKPOINTS, options.net, options.weights)
    request = replace(request, models=named_models(options.model), input_range=options.input_range)
    for name in report_names(request, options.study):
        check_report(name, request.quick, options.out)
    report = run_study(request, options.study)
    for problem in report.problems:
        complain(problem)
    say(as_text(report))
    for path in write_report(report, options.out):
        say(f"wrote {path}")
    return int(bool(report.problems))
