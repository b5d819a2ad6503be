"""From what a user names as a model to a function that answers as ours does."""

import importlib.util
import os
import re
import sys
from collections.abc import Callable
from functools import partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from colorsense.classifiers import ColourClassifier
from colorsense.classifiers.answering import classifier_for
from colorsense.classifiers.tuning import METHODS
from colorsense.colour.naming import classify_colour
from colorsense.colour.values import is_value
from colorsense.errors import ColorsenseError
from colorsense.lab.studies.rivals.fitted import FittedClassifier
from colorsense.lab.studies.rivals.tasks import NUMBERS, VALUE, Task
from colorsense.lab.studies.rivals.tflite import InputRange, TfliteClassifier
from colorsense.models import NETS, Model, using
from colorsense.pictures import load_picture, on_white

Rival = Callable[[Any], Any]

# What someone else's code may raise. Ctrl-C is not among them.
FAILURES = Exception, SystemExit

_IMPORTABLE = re.compile(r"(?P<module>[\w.]+|.+\.py):(?P<name>[\w.]+)")
_PICKLES = ".pkl", ".pickle", ".joblib", ".pt", ".pth"
_PATCH_SIDE = 64


def load_rival(name: str, model: Any, task: Task, input_range: InputRange | None = None) -> Rival:
    """Only the text "module:function" imports anything, and never if it is the name of a file."""
    try:
        if isinstance(model, str) and (found := _IMPORTABLE.fullmatch(model)) and not os.path.lexists(model):
            return _from_object(_imported(found["module"], found["name"]), task)
        if isinstance(model, str | os.PathLike) and model not in METHODS:
            return _from_path(Path(model), task, input_range)
        return _classifier(model, task) if isinstance(model, str) else _from_object(model, task)
    except ColorsenseError as error:
        cause = " ".join(str(error).split())
        raise ColorsenseError(cause if cause.startswith(name) else f"{name}: {cause}") from error


def cause_of(error: BaseException) -> str:
    text = str(error) if isinstance(error, ColorsenseError) else f"{type(error).__name__}: {error}"
    return " ".join(text.split())[:200]


def _imported(module: str, name: str) -> Any:
    """As with `python -m`, the current folder is searched first."""
    file = Path(module).resolve() if module.endswith(".py") else None
    folder = str(file.parent if file else Path.cwd())
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        return attrgetter(name)(_module_in(file) if file else importlib.import_module(module))
    except FAILURES as error:
        raise ColorsenseError(f"it cannot be imported ({cause_of(error)})") from error


def _module_in(file: Path) -> ModuleType:
    """It is named for its whole path, since two models may each have a model.py."""
    name = re.sub(r"\W", "_", str(file))
    loader = SourceFileLoader(name, str(file))
    module = sys.modules[name] = importlib.util.module_from_spec(ModuleSpec(name, loader))
    module.__file__ = str(file)
    loader.exec_module(module)
    return module


def _from_object(model: Any, task: Task) -> Rival:
    if callable(model):
        return _function(model, task)
    if hasattr(model, "predict"):
        return _classifier(model, task)
    raise ColorsenseError(f"it is of type {type(model).__name__}, and neither a function nor a classifier")


def _from_path(path: Path, task: Task, input_range: InputRange | None) -> Rival:
    if not path.exists():
        raise ColorsenseError("there is no such file or folder, and it is not of the form module:function")
    if path.name == "model.tflite" and (path.parent / "config.json").is_file():
        path = path.parent
    if path.is_dir():
        return _from_folder(path, task, input_range)
    if path.suffix.lower() in _PICKLES:
        raise ColorsenseError("loading a pickle runs its code: load it in a module of yours, and give module:function")
    if path.suffix.lower() == ".py":
        raise ColorsenseError(f"name the function too, as in {path}:predict")
    return _tflite(path, task, input_range) if path.suffix.lower() == ".tflite" else _classifier(path, task)


def _from_folder(folder: Path, task: Task, input_range: InputRange | None) -> Rival:
    """One model's folder, or the folder above several. Ours stand in for any that the task needs and it lacks."""
    places = [folder, *(folder / name for name in task.nets)]
    found = {str(model.config.get("name")): model for model in map(Model, filter(_is_our_folder, places))}
    if nets := {name: model for name, model in found.items() if name in task.nets}:
        return _tried(partial(_with_nets, nets, task), task)
    if others := found.keys() & NETS:
        raise ColorsenseError(f"it holds the {others.pop()} model, and this study scores {task.subject}")
    graphs = sorted(folder.glob("*.tflite"))
    if len(graphs) != 1:
        raise ColorsenseError(f"it holds neither one .tflite file nor a model folder named {' or '.join(task.nets)}")
    return _tflite(graphs[0], task, input_range)


def _is_our_folder(folder: Path) -> bool:
    """Other tools write a config.json too."""
    config = folder / "config.json"
    return config.is_file() and b'"crc32"' in config.read_bytes()


def _with_nets(nets: dict[str, Model], task: Task, source: Any) -> Any:
    with using(nets):
        return task.ours(source)


def _classifier(method: Any, task: Task) -> Rival:
    if not hasattr(method, "predict"):
        method = classifier_for(method, "value" if task is VALUE else "photo")
    if task is NUMBERS:
        raise ColorsenseError("a classifier names colours, and this study scores numbers")
    answer = _tried(partial(classify_colour, method=method), task)
    return FittedClassifier(method) if isinstance(method, ColourClassifier) else answer


def _tflite(path: Path, task: Task, input_range: InputRange | None) -> Rival:
    classifier = TfliteClassifier(path, input_range)
    if not any(map(task.understands, classifier.labels)):
        raise ColorsenseError(f"this study scores {task.subject}, and its labels are {classifier.labels!s:.80}")
    return _function(classifier, task)


def _function(function: Callable[[np.ndarray], Any], task: Task) -> Rival:
    def answer(source: Any) -> Any:
        if is_value(source):
            source = np.full((_PATCH_SIDE, _PATCH_SIDE, 3), source, np.uint8)
        # It gets a copy, so that what it does to the pixels reaches no other model.
        return task.as_result(function(on_white(load_picture(source)).copy()))

    return answer


def _tried(rival: Rival, task: Task) -> Rival:
    """A model that can never answer, such as an outdated one, is refused before the work."""
    rival(task.sample)
    return rival
