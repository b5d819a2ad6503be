import json

import numpy as np
import pytest
from conftest import ROOT, solid
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

from colorsense import ColorsenseError, classify_colour
from colorsense.classifiers import (
    C45Classifier,
    KnnClassifier,
    SvmClassifier,
    central_colour,
    load_classifier,
    save_classifier,
)
from colorsense.classifiers.svm import scaled
from colorsense.colour import DISTANCES, distance
from colorsense.lab.datasets.colour_lists import pixel_set

COLOURS, LABELS, _ = pixel_set()[0].part(np.s_[::8])
QUERIES = np.random.default_rng(0).integers(0, 256, (300, 3))
KINDS = [C45Classifier, SvmClassifier, KnnClassifier]


class AnyTable:
    """scikit-learn's checks feed tables of any width and range. This squeezes them into three channels."""

    def _as_colours(self, X):
        return np.round(127.5 + 127 * np.tanh(X[:, np.arange(3) % X.shape[1]].astype(float) / 3)).astype(np.uint8)


class AnyTree(AnyTable, C45Classifier): ...


class AnySvm(AnyTable, SvmClassifier): ...


class AnyKnn(AnyTable, KnnClassifier): ...


@pytest.mark.parametrize("estimator", [AnyTree(), AnySvm(), AnyKnn()], ids=str)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_contract(estimator):
    results = check_estimator(estimator, on_fail=None)
    assert len(results) > 40
    assert not [(result["check_name"], result["exception"]) for result in results if result["status"] == "failed"]


@pytest.mark.parametrize("name", DISTANCES)
def test_knn_finds_the_nearest_by_its_distance(name):
    weights = (0.5, 0.2, 0.3)
    table = distance(QUERIES[:, None], COLOURS, name, weights)
    found = KnnClassifier(name, weights).fit(COLOURS, np.arange(len(COLOURS)) % 150).predict(QUERIES)
    nearest_of_that_label = np.where(np.arange(len(COLOURS)) % 150 == found[:, None], table, np.inf).min(1)
    assert nearest_of_that_label == pytest.approx(table.min(1), rel=1e-4)


def test_knn_votes_as_scikit_learn_does():
    weights = np.array([0.513, 0.291, 0.196])
    theirs = KNeighborsClassifier(6).fit(COLOURS * weights, LABELS)
    ours = KnnClassifier("rgb_euclidean", weights, k=6).fit(COLOURS, LABELS)
    assert np.array_equal(ours.predict(QUERIES), theirs.predict(QUERIES * weights))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (SvmClassifier("lch", "gaussian", gamma=10), SVC(gamma=10)),
        (SvmClassifier("rgb", "linear", C=100), SVC(kernel="linear", C=100)),
        (SvmClassifier("hsv", "polynomial", degree=3, offset=2), SVC(kernel="poly", degree=3, coef0=2, gamma=1)),
    ],
)
def test_the_svm_answers_as_svc_does(ours, theirs):
    features = scaled(QUERIES, ours.space)
    assert features.min() >= 0 and features.max() <= 1
    expected = theirs.fit(scaled(COLOURS, ours.space), LABELS).predict(features)
    assert np.array_equal(ours.fit(COLOURS, LABELS).predict(QUERIES), expected)


def reds(levels):
    return np.column_stack([levels, np.zeros((len(levels), 2), int)])


def test_the_tree_prints_its_rules():
    tree = C45Classifier("rgb").fit(reds(range(0, 240, 4)), np.repeat(["black", "brown", "red"], 20))
    assert sorted(tree.rules().splitlines()) == [
        "if 78 < R <= 158 then brown (20 of 20)",
        "if R <= 78 then black (20 of 20)",
        "if R > 158 then red (20 of 20)",
    ]


def test_reuse_limits_how_often_a_channel_is_tested():
    colours, labels = reds(range(0, 240, 2)), np.repeat(list("abcd"), 30)
    assert [C45Classifier("rgb", reuse).fit(colours, labels).score(colours, labels) for reuse in (1, 2)] == [0.5, 1]


def test_the_tree_splits_by_gain_ratio_not_gain():
    # Red halves the cases and gains 0.278 bits (ratio 0.278). Green gains 0.236 on a fifth of them (ratio 0.328).
    labels = np.repeat(["a", "b"], 50)
    red = np.repeat([0, 1, 0, 1], [40, 10, 10, 40])
    green = np.repeat([1, 0], [20, 80])
    blue = np.repeat([0, 1, 0, 1], [28, 22, 22, 28])  # weak, so that both others are above the average gain
    assert C45Classifier("rgb").fit(np.column_stack([red, green, blue]), labels).attributes_[0] == 1


def test_lower_confidence_prunes_more():
    sizes = [len(C45Classifier(confidence=level).fit(COLOURS, LABELS).attributes_) for level in (0.5, 0.001)]
    assert sizes[0] > sizes[1] > 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_classifier_answers_the_same(kind, tmp_path):
    fitted = kind().fit(COLOURS, LABELS)
    save_classifier(fitted, tmp_path / "mine")
    loaded = load_classifier(tmp_path / "mine")
    assert loaded.get_params() == fitted.get_params()
    assert np.array_equal(loaded.predict(QUERIES), fitted.predict(QUERIES))
    assert classify_colour("#123456", method=tmp_path / "mine") == classify_colour("#123456", method=fitted)


@pytest.mark.parametrize("method", ["tree", "svm", "knn"])
def test_files_of_format_1_still_open(method):
    classifier = load_classifier(ROOT / f"tests/stored/{method}-format-1.npz")
    assert classifier.predict([(250, 10, 10), (10, 10, 250), (10, 200, 10)]).tolist() == ["red", "blue", "green"]


def test_damaged_pickled_and_newer_files_are_refused(tmp_path):
    save_classifier(KnnClassifier().fit(COLOURS, LABELS), "good.npz")
    (tmp_path / "cut.npz").write_bytes((tmp_path / "good.npz").read_bytes()[:900])
    np.savez("pickled.npz", header=np.array([{"a": 1}], object))
    header = json.dumps({"format": "colorsense-classifier", "format_version": 2}).encode()
    np.savez("newer.npz", header=np.frombuffer(header, np.uint8))
    for name, cause in {"cut": "damaged", "pickled": "damaged", "newer": "newer colorsense", "no": "no such"}.items():
        with pytest.raises(ColorsenseError, match=cause):
            load_classifier(f"{name}.npz")


@pytest.mark.parametrize("kind", KINDS)
def test_bad_colours_are_refused(kind):
    for colours in (COLOURS * 1.0, COLOURS[:, :2], np.full(COLOURS.shape, np.nan)):
        with pytest.raises(ColorsenseError):
            kind().fit(colours, LABELS)


@pytest.mark.parametrize("method", ["tree", "svm", "knn"])
def test_the_shipped_classifiers_answer_with_doubt(method):
    assert classify_colour((200, 30, 25), method=method).name == "red"
    assert classify_colour(solid((170, 30, 40)), method=method).name == "red"
    assert classify_colour(solid((5, 5, 5)), method=method).advice_code == "too-dark"
    for value in QUERIES[:40]:
        result = classify_colour(value, method=method)
        assert len(result.probabilities) == 14 and sum(result.probabilities.values()) == pytest.approx(1)


def test_a_classifier_is_not_sure_of_a_colour_unlike_its_samples():
    colours = np.repeat([(200, 30, 40), (30, 60, 180)], 10, axis=0) + np.arange(20)[:, None] % 10
    mine = KnnClassifier().fit(colours, np.repeat(["Red", "blue"], 10))
    assert str(classify_colour((203, 33, 44), method=mine)) == "red"
    assert not classify_colour((40, 200, 40), method=mine).sure
    assert classify_colour((203, 33, 44), method=mine.fit(colours, np.repeat(["pink", "blue"], 10))).name == "pink"


def test_any_scikit_learn_classifier_answers_and_is_sure_only_where_the_samples_agree():
    colours, labels = [(200, 30, 25), (210, 20, 30), (20, 30, 90), (25, 35, 100)], ["Red", "Red", "navy", "navy"]
    for mine in DecisionTreeClassifier(random_state=0), make_pipeline(StandardScaler(), LinearSVC()):
        mine.fit(colours, labels)
        assert str(classify_colour((20, 30, 90), method=mine)) == "blue"
        assert classify_colour(solid((190, 30, 35)), method=mine).name == "red"
        assert not classify_colour((40, 200, 40), method=mine).sure


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        (make_pipeline(StandardScaler(), LinearSVC()), "not been fitted"),
        (DecisionTreeRegressor().fit([(1, 2, 3)], [1]), "not a classifier"),
        (DecisionTreeClassifier().fit([(1, 2)], ["red"]), "red, green and blue"),
        (DecisionTreeClassifier().fit([(1, 2, 3)], [7]), "'7' is no palette colour"),
    ],
)
def test_an_estimator_that_cannot_answer_is_told_why(method, cause):
    with pytest.raises(ColorsenseError, match=cause):
        classify_colour("#123456", method=method)


@pytest.mark.parametrize("method", ["forest", KnnClassifier(), KnnClassifier().fit([(1, 2, 3)], ["sock"]), 3], ids=str)
def test_a_method_that_cannot_answer_is_refused(method):
    with pytest.raises(ColorsenseError):
        classify_colour("#123456", method=method)


def test_a_photo_becomes_the_median_of_its_central_third():
    picture = solid((0, 200, 0), 90, 120)
    picture[30:60, 40:80] = (200, 30, 40)
    picture[40:45, 50:60] = 255
    assert central_colour(picture).tolist() == [200, 30, 40]
