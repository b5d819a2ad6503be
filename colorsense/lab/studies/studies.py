"""Which study runs on which data set."""

import importlib
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colorsense.errors import ColorsenseError
from colorsense.lab.studies.introductions import introduction

if TYPE_CHECKING:
    from colorsense.lab.studies.report import Report

# Each set's usual study, which is a module here with `run(request)`, and a summary.
DATASETS = {
    "home_clothes": ("colour", "amateur photos of garments at home; test split; model-labelled"),
    "ebay": ("colour", "cars, dresses, pottery and shoes; never trained on"),
    "objects_val": ("colour", "everyday things, model-labelled; for validation"),
    "myntra": ("colour", "shop photos, many of worn clothes; test split; never trained on"),
    "digistyle": ("colour", "shop photos with rough labels; for validation"),
    "fabric_swatches": ("colour", "close-ups of plain cloth; for validation"),
    "trust": ("trust", "colour under simulated light, in close-ups and spoiled frames; patterns and matching"),
    "aim": ("aim", "the colour of things laid off centre, and whether advice helps (simulated)"),
    "displays": ("numbers", "the number reader on real displays, door numbers, cheques and everyday things"),
    "clips": ("clips", "the live stream on simulated shaking video of garments and displays"),
    "codingtrain": ("values", "single colour values named by people"),
    "pixel": ("pixel", "the colour paper's relabelled NTC, RAL and Resene values"),
    "textile": ("textile", "the colour paper's Tables 1-9, on simulated cloth"),
    "digit": ("digit", "the shipped digit model on MNIST (plain, inverted, turned, blurred) and USPS"),
    "mnist": ("inversion", "the inverted-digits paper's net, and its failure on inverted digits"),
    "mnist-inverted": ("inversion", "the same, with its cure"),
    "rotation": ("rotation", "LeNet over a full turn, and augmentation models 1-3"),
    "blur": ("blur", "LeNet under blur, and augmentation model 4"),
    "cifar-rotation": ("cifar_rotation", "a rotation detector, and classifying after turning back"),
    "plates": ("plates", "the shipped plate reader on real and third-party plates"),
    "ishihara": ("ishihara", "the Ishihara-MNIST paper's six nets and eight tests, on our simulated plates"),
    "acuity": ("acuity", "a net's eye test, on simulated optotypes"),
}
# The studies that take any labelled photos.
STUDIES = ("colour", "classifiers", "numbers")
# The nets that --net can choose in a study.
NETS = {
    "acuity": ("vgg16", "vgg19"),
    "ishihara": ("mnist", "lenet5", "vgg16", "alexnet", "custom1", "custom2", "residual"),
}
# What a report calls our model beside others.
OURS = "colorsense"
_STUDIES_OF_OTHER_MODELS = ("colour", "trust", "aim", "values", "numbers")
_LONGEST_SUFFIX = 80


@dataclass(frozen=True)
class Request:
    """`models` are scored beside ours, by name. `input_range` is for those that are a `.tflite`."""

    dataset: str
    quick: bool = False
    full: bool = False
    checkpoints: Path | None = None
    net: str | None = None
    weights: Path | None = None
    models: Mapping[str, Any] = field(default_factory=dict)
    input_range: tuple[float, float] | None = None


def named_models(models: Any) -> dict[str, Any]:
    """One model, several, or a dict of them, each under a short name of its own."""
    if isinstance(models, Mapping):
        if OURS in models:
            raise ColorsenseError(f"{OURS} is the name of our own model: give yours another")
        return {str(name): model for name, model in models.items()}
    # A pipeline or a forest can be iterated over too.
    is_one = isinstance(models, str) or hasattr(models, "predict") or not isinstance(models, Iterable)
    named: dict[str, Any] = {}
    for place, model in enumerate([models] if is_one else models, 1):
        if isinstance(model, str | os.PathLike):
            name = Path(model).name if Path(model).is_absolute() else str(Path(model))
        else:
            name = getattr(model, "__name__", type(model).__name__)
        named[f"{name} ({place})" if name in (OURS, *named) else name] = model
    return named


def run_study(request: Request, study: str | None = None) -> "Report":
    if study not in (None, *STUDIES):
        raise ColorsenseError(f"the study must be one of {', '.join(STUDIES)}, not {study!r:.40}")
    if request.dataset in DATASETS:
        usual = DATASETS[request.dataset][0]
    elif request.dataset and Path(request.dataset).is_dir():
        usual = "colour"
    else:
        raise ColorsenseError(f"{request.dataset} is neither a folder nor a named set: see colorsense-bench --list")
    if study and study != usual and request.dataset in DATASETS and (usual, study) != ("colour", "classifiers"):
        raise ColorsenseError(f"the {study} study needs labelled photos, and {request.dataset} has its own study")
    if request.net and not set(request.net.split(",") if usual == "ishihara" else [request.net]) <= set(
        NETS.get(usual, ())
    ):
        choices = "; ".join(f"{dataset} takes {', '.join(nets)}" for dataset, nets in NETS.items())
        raise ColorsenseError(f"--net {request.net} does not fit {request.dataset}: {choices}")
    if request.weights and not (request.net and usual == "acuity"):
        raise ColorsenseError("--weights goes with --dataset acuity and --net")
    _check_other_models(request, study or usual)
    report: Report = importlib.import_module(f"colorsense.lab.studies.{study or usual}").run(request)
    report.name += _suffix(request)
    report.about = introduction(request.dataset, study or usual)
    report.reduced = request.quick
    return report


def _check_other_models(request: Request, study: str) -> None:
    if request.models and study not in _STUDIES_OF_OTHER_MODELS:
        raise ColorsenseError(
            f"the {study} study takes no other model: use the colour or numbers study, trust, aim or codingtrain"
        )
    if (levels := request.input_range) is not None:
        if not request.models:
            raise ColorsenseError("--input-range goes with --model")
        if len(levels) != 2 or levels[0] == levels[1] or not all(map(math.isfinite, levels)):
            raise ColorsenseError("the input range is two different numbers, for black and for white")


def _suffix(request: Request) -> str:
    """A comparison does not replace the report on our model alone."""
    return "".join(f"-vs-{name}" for name in request.models).encode()[:_LONGEST_SUFFIX].decode(errors="ignore")


def report_names(request: Request, study: str | None) -> list[str]:
    """The names that the study may give to its report, so that a file in the way is refused before the work."""
    return [name + _suffix(request) for name in _plain_report_names(request, study)]


def _plain_report_names(request: Request, study: str | None) -> list[str]:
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
