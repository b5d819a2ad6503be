"""`colorsense-bench`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from colorsense.cli.terminal import CHECKPOINTS, RUNS, Parser, complain, run, say
from colorsense.lab.studies.studies import DATASETS, STUDIES, Request, run_study


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="colorsense-bench", description="Score colorsense, or run a study, and write a report.")
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--dataset", metavar="NAME_OR_FOLDER", help="a named set, or a folder of your own photos")
    subject.add_argument("--list", action="store_true", help="list the named sets, and the data that they need")
    parser.add_argument("--study", choices=STUDIES, help="default: the set's usual study; colour for a folder")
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
    for name in report_names(request, options.study):
        check_report(name, request.quick, options.out)
    report = run_study(request, options.study)
    for problem in report.problems:
        complain(problem)
    say(as_text(report))
    for path in write_report(report, options.out):
        say(f"wrote {path}")
    return int(bool(report.problems))


def report_names(request: Request, study: str | None) -> list[str]:
    """The names that the study may give to its report, so that a file in the way is refused before the work."""
    is_named = request.dataset in DATASETS
    study = study or (DATASETS[request.dataset][0] if is_named else "colour")
    if not is_named:
        return [f"{study}-{Path(request.dataset).resolve().name}"]
    if study == "colour":  # A set that has splits is scored on one of them.
        return [f"colour-{request.dataset}", f"colour-{request.dataset}-test"]
    if study in ("classifiers", "values"):
        return [f"{study}-{request.dataset}"]
    length = "full" if request.full and study == "ishihara" else None
    return ["-".join(filter(None, [request.dataset, request.net, length]))]
