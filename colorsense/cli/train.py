"""`colorsense train`."""

import argparse
import importlib
from pathlib import Path

from colorsense.cli.terminal import CHECKPOINTS, RUNS, complain, positive_integer, say
from colorsense.errors import ColorsenseError
from colorsense.files import check_replaceable
from colorsense.models import NETS

MODELS = (*NETS, "classifiers")
_UNMARKED = (
    "each photo counts as another thing, unless it is a copy; several shots of one garment would flatter the score, "
    "so put them in a subfolder, such as blue/shirt/, or give them one item in labels.csv"
)


def configure(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("model", nargs="?", choices=MODELS, help="a shipped model, to train afresh")
    subject.add_argument(
        "--photos", type=Path, metavar="FOLDER", help="your own photos: a folder for each colour, or a labels.csv"
    )
    parser.add_argument("--method", choices=("tree", "svm", "knn"), help="with --photos; default: knn")
    parser.add_argument(
        "--out",
        type=Path,
        help=f"the folder that a model's folder goes in (default: {RUNS / 'models'}), "
        f"or the file for --photos (default: {RUNS / 'FOLDER-METHOD.npz'})",
    )
    parser.add_argument("--steps", type=positive_integer, help="train a net for this many steps, not the full recipe")
    parser.add_argument("--seed", type=positive_integer, default=0, help="another seed than the shipped net's")


def command(options: argparse.Namespace) -> int:
    if options.photos:
        return _tune_on_photos(options.photos, options.method or "knn", options.out)
    if options.method:
        raise ColorsenseError("--method goes with --photos")
    from colorsense.lab.training.shipping import Run, check_folder

    run = Run(options.out or RUNS / "models", CHECKPOINTS, options.steps, options.seed)
    check_folder(options.model, run)
    recipe = importlib.import_module(f"colorsense.lab.training.recipes.{options.model}")
    folder = recipe.train(run)
    say(f"wrote {folder}; to answer with it, set COLORSENSE_MODELS={folder.parent}")
    return 0


def _tune_on_photos(folder: Path, method: str, out: Path | None) -> int:
    from colorsense.classifiers import save_classifier, tune
    from colorsense.classifiers.storage import is_classifier_file
    from colorsense.classifiers.tuning import setting_text
    from colorsense.lab.datasets.photos import own_photos
    from colorsense.lab.datasets.tables import labels_table
    from colorsense.lab.studies.copies import with_copies_joined
    from colorsense.lab.studies.wardrobe import cross_validated

    labelled = own_photos(folder)
    path = _classifier_path(out, f"{labelled.title}-{method}.npz")
    inputs = [photo.path for photo in labelled.photos]
    if table := labels_table(folder):
        inputs.append(table)
    check_replaceable([path], inputs=inputs, recognise=is_classifier_file)

    training = labelled.without("test")
    photos, samples = with_copies_joined(training).as_colours()
    for problem in photos.skipped:
        complain(problem)
    tuning = tune(method, samples.colours, samples.labels, items=samples.items)
    save_classifier(tuning.classifier, path)
    count, things = len(samples.labels), len(set(samples.items))
    say(f"{count} photos of {things} things; {tuning.procedure}")
    if len({photo.item for photo in training.photos}) == len(training.photos):
        say(_UNMARKED)
    say(f"best: {setting_text(tuning.setting)}")
    say(f"wrote {path}; to answer with it, run colorsense colour --method {path} PHOTO")
    for line in cross_validated(method, photos, samples):
        say(line)
    return int(bool(photos.skipped))


def _classifier_path(out: Path | None, usual_name: str) -> Path:
    if out is None:
        return RUNS / usual_name
    return out / usual_name if out.is_dir() else out
