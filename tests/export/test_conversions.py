import shutil
import sys

import numpy as np
import pytest

ct = pytest.importorskip("coremltools", reason="needs the train extra")

from PIL import Image  # noqa: E402

from colorsense import ColorsenseError  # noqa: E402
from colorsense.classifiers import C45Classifier, KnnClassifier, SvmClassifier  # noqa: E402
from colorsense.colour import DISTANCES, SPACES  # noqa: E402
from colorsense.colour.palette import NAMES  # noqa: E402
from colorsense.colour.values import classify_colours  # noqa: E402
from colorsense.export import coreml, export_model  # noqa: E402
from colorsense.export.classifier_graphs import classifier_function  # noqa: E402
from colorsense.export.coreml_replay import replayed  # noqa: E402
from colorsense.lab.simulators.things.canvas import SIDE  # noqa: E402
from colorsense.lab.training import tflite  # noqa: E402
from colorsense.licences import licence_of  # noqa: E402
from colorsense.models import NETS, SHIPPED, Graph, Model  # noqa: E402

COLOURS = np.random.default_rng(0).integers(0, 256, (900, 3))
COLOURS[::30] = COLOURS[::30, :1]
TRAIN, QUERIES = COLOURS[:300], COLOURS[200:]
CLASSIFIERS = [
    *(C45Classifier(space) for space in SPACES),
    *(KnnClassifier(distance, (1, 2, 1.5), 3) for distance in DISTANCES),
    SvmClassifier("lch"),
    SvmClassifier("xyz", "linear", C=100),
    SvmClassifier("hsv", "polynomial", degree=3, offset=100),
]


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    export_model("all", folder := tmp_path_factory.mktemp("coreml"), "coreml")
    return folder


def test_core_ml_comes_with_the_notices(packages):
    assert "Stanford University" in (packages / "licences/THIRD_PARTY_NOTICES.md").read_text("utf-8")


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=str)
def test_a_classifiers_graph_predicts_as_it_does(classifier):
    classifier.fit(TRAIN, classify_colours(TRAIN))
    graph = Graph(tflite.converted(classifier_function(classifier, with_doubt=False), "float32"))
    said = classifier.classes_[[graph(query)["probabilities"].argmax() for query in QUERIES]]
    assert np.mean(said == classifier.predict(QUERIES)) > 0.995


@pytest.mark.parametrize(
    ("model", "kind"), [("knn", "coreml"), ("tree", "coreml"), ("svm", "coreml"), ("svm", "tflite")]
)
def test_the_shipped_classifiers_export(model, kind, tmp_path):
    (tmp_path / model).mkdir()  # as an earlier export into the current folder leaves it
    assert tmp_path / model / "config.json" in export_model(model, tmp_path, kind)


def test_a_classifier_with_its_own_labels_exports(tmp_path):
    export_model(KnnClassifier().fit([(250, 0, 0), (0, 200, 0)], ["ripe", "unripe"]), tmp_path)
    model = Model(tmp_path / "classifier")
    assert "MIT" not in model.config["licence"]
    assert model.config["labels"][model((20, 180, 20))["probabilities"].argmax()] == "unripe"


@pytest.mark.parametrize("name", NETS)
def test_a_package_takes_a_picture_and_names_its_outputs(name, packages):
    description = ct.utils.load_spec(str(packages / name / f"{name}.mlpackage")).description
    outputs = set(Model(SHIPPED / name)(0))
    if "probabilities" in outputs:
        outputs = outputs - {"probabilities"} | {
            description.predictedFeatureName,
            description.predictedProbabilitiesName,
        }
    assert {output.name for output in description.output} == outputs
    assert description.metadata.license == licence_of(Model(SHIPPED / name).config)
    takes_array = name in ("value", "layout")
    assert description.input[0].type.WhichOneof("Type") == ("multiArrayType" if takes_array else "imageType")


def test_core_ml_takes_raw_pixels_in_rgb_order_and_does_not_overflow(packages):
    solids = {"red": (200, 30, 40), "blue": (30, 60, 180), "white": (255, 255, 255), "black": (0, 0, 0)}
    pictures = np.array([np.full((SIDE, SIDE, 3), colour) for colour in solids.values()])
    results = replayed(packages / "colour/colour.mlpackage", pictures)
    assert [NAMES[result["probabilities"].argmax()] for result in results] == list(solids)
    assert all(np.isfinite(output).all() for result in results for output in result.values())


@pytest.mark.skipif(sys.platform != "darwin", reason="Apple's runtime needs macOS")
def test_apples_runtime_agrees(packages):
    picture = Image.open(packages / "reference/stripes.png").resize((SIDE, SIDE))
    result = ct.models.MLModel(str(packages / "colour/colour.mlpackage")).predict({"image": picture})
    ours = Model(SHIPPED / "colour")(np.asarray(picture))["probabilities"]
    assert [result["classLabel_probs"][name] for name in NAMES] == pytest.approx(ours, abs=0.01)


def test_int8_keeps_white_and_yellow(tmp_path):
    export_model("colour", tmp_path, precision="int8")
    model = Model(tmp_path / "colour")
    assert [NAMES[model(colour)["probabilities"].argmax()] for colour in [(250, 250, 250), (250, 230, 30)]] == [
        "white",
        "yellow",
    ]
    assert len(model.tflite) < 0.75 * len(Model(SHIPPED / "colour").tflite)


@pytest.mark.parametrize("kind", ["tflite", "coreml"])
def test_a_conversion_that_is_wrong_for_bright_colours_leaves_no_file(kind, tmp_path, monkeypatch):
    import tensorflow as tf

    module, name = (tflite, "converted") if kind == "tflite" else (coreml, "_converted")
    convert = getattr(module, name)

    def clipping(function, setting):
        clipped = tf.function(lambda value: function(tf.minimum(value, 90)))
        return convert(clipped.get_concrete_function(*function.structured_input_signature[0]), setting)

    monkeypatch.setattr(module, name, clipping)
    with pytest.raises(ColorsenseError, match="disagrees"):
        export_model("value", tmp_path / "out", kind, "int8" if kind == "tflite" else None)
    assert not (tmp_path / "out").exists()


def test_damaged_weights_are_named(tmp_path):
    own = shutil.copytree(SHIPPED / "value", tmp_path / "own")
    (own / "weights.npz").write_bytes(b"PK")
    with pytest.raises(ColorsenseError, match=r"weights\.npz"):
        export_model(own, tmp_path / "out", "coreml")
