"""Scoring a user's model beside ours."""

import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from conftest import ROOT, solid, write_photos
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from colorsense import ColorsenseError, classify_colour, read_digits
from colorsense.bench import score
from colorsense.classifiers import KnnClassifier, central_colour, save_classifier
from colorsense.cli.bench import main
from colorsense.lab.studies.rivals.tasks import COLOUR, NUMBERS
from colorsense.lab.studies.rivals.tflite import TfliteClassifier
from colorsense.lab.studies.scoring import paired_test
from colorsense.models import SHIPPED

COLOURS = {"red": (200, 30, 40), "navy": (20, 35, 110), "green": (30, 150, 40)}
MODULE = """
def by_channel(pixels):
    return ["red", "green", "blue"][pixels[0, 0].argmax()]

def unsteady(pixels):
    red = pixels[0, 0, 0]
    if red == 200:
        raise SystemExit("no licence")
    return {203: 1.5, 206: "sock"}.get(red) or by_channel(pixels)
"""


@pytest.fixture(autouse=True)
def photos(tmp_path, monkeypatch):
    write_photos(tmp_path / "photos", COLOURS)
    Path("mine.py").write_text(MODULE)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def comparison(model, dataset="photos", **options):
    [found] = score(dataset, model, **options).results["comparisons"]
    return found


def write_tflite(path, shape, weights, labels, kind=np.float32):
    """One dense layer. As integers, its input is 0 to 1 and its weights are 0 or 1."""
    kinds = {np.float32: schema.TensorType.FLOAT32, np.uint8: schema.TensorType.UINT8, np.int8: schema.TensorType.INT8}

    def tensor(shape, buffer, step, zero):
        steps = None if kind is np.float32 else schema.QuantizationParametersT(scale=[step], zeroPoint=[zero])
        return schema.TensorT(shape=list(shape), type=kinds[kind], buffer=buffer, quantization=steps)

    weights, zero, dense = np.array(weights, kind), -128 * (kind is np.int8), schema.BuiltinOperator.FULLY_CONNECTED
    tensors = [tensor([1, *shape], 0, 1 / 255, zero), tensor(weights.shape, 1, 1, 0)]
    tensors.append(tensor([1, len(weights)], 0, 4 / 255, zero))
    graph = schema.SubGraphT(tensors, [0], [2], [schema.OperatorT(inputs=[0, 1, -1], outputs=[2])])
    buffers = [schema.BufferT(), schema.BufferT(np.frombuffer(weights.tobytes(), np.uint8))]
    model = schema.ModelT(3, [schema.OperatorCodeT(dense, builtinCode=dense, version=6)], [graph], buffers=buffers)
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    Path(path).write_bytes(builder.Output())
    Path(path).with_suffix(".txt").write_text(labels, "utf-8")


def test_the_paired_test_is_mcnemars_exact_one_with_a_vote_for_each_item():
    ours, theirs = [True] * 10 + [False] * 2 + [True] * 50, [False] * 10 + [True] * 52
    test = paired_test(ours, theirs, range(62))
    assert test == (10, 2, pytest.approx(2 * (1 + 12 + 66) / 2**12))
    assert test.in_words("A", "B").startswith("A beats B by more than chance")
    assert paired_test(theirs, ours, range(62)).in_words("A", "B").startswith("B beats A")
    grouped = paired_test(ours, theirs, [0] * 10 + list(range(1, 53)))
    assert grouped == (1, 2, 1) and "could be chance" in grouped.in_words("A", "B")
    assert paired_test(ours, ours, range(62)) == (0, 0, 1)


def test_a_function_that_fails_loses_only_those_photos(capsys):
    assert main(["--dataset", "photos", "--model", "mine:unsteady", "--model", "mine.py:by_channel"]) == 1
    [path] = Path("colorsense-runs").glob("colour-photos-vs-*.json")
    results = json.loads(path.read_text())["results"]
    assert [(each["accuracy"], each["failed"]) for each in results["comparisons"]] == [(0.66667, 3), (1, 0)]
    out, errors = capsys.readouterr()
    assert results["accuracy"] == 1 and "could be chance" in out
    assert errors.count("\n") == 3 and "0.png: SystemExit: no licence" in errors and "'sock' is not a colour" in errors


def test_two_files_of_one_name_are_two_models():
    for name in "red", "pink":
        Path(name).mkdir()
        Path(name, "model.py").write_text(f"def predict(pixels): return {name!r}")
    found = score("photos", ["red/model.py:predict", "pink/model.py:predict"]).results["comparisons"]
    assert [each["accuracy"] for each in found] == [1 / 3, 0]


def test_a_function_cannot_change_what_the_next_one_sees():
    def scribble(pixels):
        pixels[:] = 0

    scores = score("photos", {"first": scribble, "second": classify_colour})
    first, second = scores.results["comparisons"]
    assert (first["accuracy"], first["failed"], first["better"]) == (0, 0, "colorsense")
    assert (second["accuracy"], second["p"], scores.files) == (1, 1, [])


def test_copies_of_a_photo_have_one_vote():
    for index in range(9):
        shutil.copy("photos/red/0.png", f"photos/red/copy{index}.png")
    found = comparison(lambda pixels: None)
    assert (found["count"], found["p"]) == (18, pytest.approx(2 / 2**9))


@pytest.mark.parametrize(
    ("answer", "name", "sure"),
    [
        ("Navy Blue", "blue", True),
        (("red", np.float32(0.6)), "red", False),
        ({"black": 0.4, "navy": 0.3, "blue": 0.25, "other": 0.05}, "blue", False),
        (None, "", False),
    ],
)
def test_the_forms_of_a_colour_answer(answer, name, sure):
    result = COLOUR.as_result(answer)
    assert (result.name, result.sure) == (name, sure)


@pytest.mark.parametrize(
    ("answer", "texts", "sure"),
    [
        ("SYS 137 / 74.", ["137", "74"], True),
        ([-3.5, "12:30"], ["-3.5", "12:30"], True),
        (0, ["0"], True),
        (("36.5", 0.5), ["36.5"], False),
        ({"7": 0.95, "1": 0.05}, ["7"], True),
        (None, [], False),
    ],
)
def test_the_forms_of_a_number_answer(answer, texts, sure):
    result = NUMBERS.as_result(answer)
    assert ([number.text for number in result.numbers], result.sure) == (texts, sure)


@pytest.mark.parametrize("task", [COLOUR, NUMBERS], ids=["colour", "numbers"])
@pytest.mark.parametrize("answer", [{}, np.zeros(3), ("red", 80), ("7", np.nan), {"red": "high"}, True, np.nan, b"7"])
def test_nonsense_is_named(task, answer):
    with pytest.raises(ColorsenseError, match=r"the (answer|confidence) "):
        task.as_result(answer)


def test_a_pipeline_and_a_shipped_classifier():
    pipeline = make_pipeline(KNeighborsClassifier(1)).fit(list(COLOURS.values()), list(COLOURS))
    assert comparison(pipeline)["accuracy"] == comparison("knn")["accuracy"] == 1


def test_a_classifier_is_not_scored_from_memory():
    colours = {name: np.add(COLOURS["red"], 10 * place) for place, name in enumerate(["red", "pink", "teal", "gray"])}
    paths = sorted(write_photos(Path("lookalikes"), colours, each=1).glob("*/*.png"))
    labels = [path.parent.name for path in paths]
    save_classifier(KnnClassifier().fit(list(map(central_colour, paths)), labels), "mine.npz")
    scores = score("lookalikes", "mine.npz")
    assert scores.results["comparisons"][0]["accuracy"] == 0 and "trained on what 4 of the photos" in str(scores)


def test_only_the_test_split_is_compared():
    Path("photos/labels.csv").write_text("file,label,split\nred/0.png,red,train\nnavy/0.png,navy,Test")
    assert comparison("mine:by_channel")["count"] == 1


@pytest.mark.parametrize(
    "folder", ["tests/stored/colour-0.3.0", "tests/stored/colour/model.tflite", "colorsense/models"]
)
def test_a_model_folder_of_any_release_is_scored(folder):
    scores = score("photos", {"mine": ROOT / folder}, out="out")
    assert scores.results["comparisons"][0]["accuracy"] == 1
    curves = json.loads(scores.files[0].read_text())["charts"]["Accuracy against the share answered"]
    assert list(curves) == ["colorsense", "mine"]


def test_a_model_folder_stands_in_only_for_the_other_model():
    shutil.copytree(SHIPPED / "colour", "models/colour")
    config = json.loads(Path("models/colour/config.json").read_text())
    Path("models/colour/config.json").write_text(
        json.dumps(config | {"verdicts": ["unclear"] * len(config["verdicts"])})
    )
    results = score("photos", "models").results
    assert results["sure"] > 0 == results["comparisons"][0]["sure"]


@pytest.mark.parametrize("kind", [np.float32, np.uint8, np.int8])
@pytest.mark.parametrize("shape", [(2, 2, 3), (3, 2, 2)])
def test_a_tflite_with_labels(shape, kind):
    weights = np.tile(np.eye(3), 4) if shape[2] == 3 else np.eye(3).repeat(4, 1)
    write_tflite("net.tflite", shape, weights, "\ufeff0 Red\r\n1 green\r\n2 navy blue\r\n\r\n", kind)
    logits = np.array(COLOURS["red"]) * 4 / 255
    for levels in [(0, 1)] + [None] * (kind is not np.float32):
        probabilities = TfliteClassifier(Path("net.tflite"), levels)(solid(COLOURS["red"]))
        assert list(probabilities.values()) == pytest.approx(np.exp(logits) / np.exp(logits).sum(), abs=0.01)
    assert comparison("net.tflite", input_range=(0, 1))["accuracy"] == 1


def test_an_exported_tflite_needs_nothing_beside_it(exported):
    shutil.copy(exported / "colour/model.tflite", "alone.tflite")
    assert comparison("alone.tflite")["accuracy"] == 1


def test_numbers_by_function_folder_and_tflite():
    shutil.copy(ROOT / "examples/pressure.jpg", "photos")
    Path("photos/labels.csv").write_text("file,label\npressure.jpg,137 74\nred/0.png,")
    write_tflite("net.tflite", (1, 1, 1), [[0], [1]], "0\n1")
    models = {"same": read_digits, "folder": SHIPPED, "fixed": lambda pixels: "74 137", "net": "net.tflite"}
    found = score("photos", models, study="numbers", input_range=(0, 1)).results["comparisons"]
    assert [(each["accuracy"], each["failed"]) for each in found] == [(1, 0), (1, 0), (0.5, 0), (0, 0)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nothing", "no such file"),
        ("mine:nothing", "cannot be imported"),
        ("mine:__name__", "neither a function"),
        ("mine.py", "name the function too"),
        ("mine:by_channel.pkl", "pickle"),
        ("photos", "neither one .tflite"),
        ("photos/red/0.png", "not a colorsense classifier"),
        ("empty.tflite", "not a TFLite model"),
        ("bare.tflite", "no labels"),
        ("net.tflite", "--input-range"),
        ("net.tflite --input-range 1 1", "two different numbers"),
        ("net.tflite --input-range -1 1", "its labels are ['cat', 'dog']"),
        (f"{SHIPPED}/digit", "holds the digit model"),
        ("knn --study numbers", "names colours"),
        ("knn --study classifiers", "takes no other model"),
    ],
)
def test_a_model_that_cannot_be_scored_is_one_line(arguments, cause, capsys):
    write_tflite("net.tflite", (1, 1, 1), [[0], [1]], "cat\ndog")
    shutil.copy("net.tflite", "bare.tflite")
    for name in "empty.tflite", "mine:by_channel.pkl":
        Path(name).touch()
    assert main(["--dataset", "photos", "--model", *arguments.split()]) == 1
    out, error = capsys.readouterr()
    assert not out and cause in error and error.count("\n") == 1


def test_an_outdated_folder_is_refused_before_the_work(monkeypatch):
    older = SimpleNamespace(folder="reader", config={"name": "reader", "limits": {}})
    monkeypatch.setattr("colorsense.lab.studies.rivals.loading.Model", lambda folder: older)
    with pytest.raises(ColorsenseError, match="run colorsense train reader again"):
        score("displays", SHIPPED / "reader")


def test_a_model_that_always_answers_falls_into_the_traps(data):
    found = score("trust", lambda pixels: "black", quick=True).results["comparisons"]
    traps = [each for each in found if each["trial"].startswith("trap: ")]
    assert [(each["accuracy"], each["better"]) for each in traps] == [(0, "colorsense")] * 4


def test_a_file_named_like_a_function_is_not_imported():
    Path("mine:by_channel").touch()
    for model in "mine:by_channel", Path("mine:unsteady"):
        with pytest.raises(ColorsenseError):
            score("photos", model)
    assert "mine" not in sys.modules
