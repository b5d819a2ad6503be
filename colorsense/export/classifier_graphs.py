"""The tree, SVM and k-NN as graphs of ops that both TFLite and Core ML have."""

import itertools
import math
from typing import Any

import numpy as np
import tensorflow as tf

from colorsense.classifiers import C45Classifier, ColourClassifier, KnnClassifier, SvmClassifier, evidence
from colorsense.classifiers.answering import SURE_FROM, evidence_of, palette_indices
from colorsense.classifiers.svm import RANGES, scaled
from colorsense.colour.distances import Distance, checked_weights, distance_named, weighted_sum
from colorsense.colour.palette import NAMES
from colorsense.colour.spaces import CHANNELS, convert
from colorsense.export.traced import Traced, arctan2, as_number


def classifier_function(classifier: ColourClassifier, with_doubt: bool) -> Any:
    count = {C45Classifier: _tree_votes, SvmClassifier: _svm_votes, KnnClassifier: _knn_votes}[type(classifier)]

    def answer(value: Any) -> dict[str, Any]:
        winner = _first_highest(count(classifier, value))
        if not with_doubt:
            return {"probabilities": winner}
        named = winner @ _floats(np.eye(len(NAMES))[palette_indices(classifier)])
        probabilities = _weighed(evidence_of(classifier), value, named)
        sure = as_number(tf.reduce_max(probabilities, 1, keepdims=True) >= SURE_FROM)
        return {"probabilities": probabilities, "verdict": tf.concat([sure, 1 - sure], 1)}

    return tf.function(answer, autograph=False).get_concrete_function(tf.TensorSpec((1, 3), name="value"))


def _floats(array: Any) -> Any:
    return tf.constant(np.asarray(array, np.float32))


def _first_highest(scores: Any) -> Any:
    ranks = as_number(scores >= tf.reduce_max(scores, 1, keepdims=True)) * _floats(np.arange(scores.shape[1], 0, -1))
    return as_number(ranks >= tf.reduce_max(ranks, 1, keepdims=True))


def _in_space(value: Any, space: str) -> Any:
    """What `convert` gives, for a value of shape (1, 3)."""
    if space == "rgb":
        return value
    most = tf.reduce_max(value, 1, keepdims=True)
    spread = most - tf.reduce_min(value, 1, keepdims=True)
    has_hue = as_number(spread > 0)
    if space == "hsv":
        sixths = value @ _floats([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / (spread + 1 - has_hue) + _floats([0, 2, 4])
        hue = 60 * tf.reduce_sum(sixths * _first_highest(value), 1, keepdims=True)
        return tf.concat([hue + 360 * as_number(hue < 0), spread / tf.maximum(most, 1), most / 255], 1)
    levels = value / 255
    is_dark = as_number(levels <= 0.04045)
    linear = is_dark * levels / 12.92 + (1 - is_dark) * ((levels + 0.055) / 1.055) ** 2.4
    primaries = convert(np.eye(3), "xyz")
    if space == "xyz":
        return linear @ _floats(primaries)
    shares = linear @ _floats(primaries / primaries.sum(0))
    is_dark = as_number(shares <= (6 / 29) ** 3)
    roots = is_dark * (shares * (841 / 108) + 4 / 29) + (1 - is_dark) * (shares + 1e-12) ** (1 / 3)
    lightness, a, b = tf.split(roots @ _floats([[0, 500, 0], [116, -500, 200], [0, 0, -200]]), 3, 1)
    lightness, a, b = lightness - 16, a * has_hue, b * has_hue
    if space == "lab":
        return tf.concat([lightness, a, b], 1)
    hue = arctan2(b, a) * (180 / np.pi)
    return tf.concat([lightness, tf.sqrt(a * a + b * b), hue + 360 * as_number(hue < 0)], 1)


def _tree_votes(tree: C45Classifier, value: Any) -> Any:
    """Every test is made at once. A leaf is reached when all those on its path go its way."""
    paths = np.zeros((len(tree.attributes_),) * 2)
    for node in np.flatnonzero(tree.attributes_ >= 0):
        for child, way in (node + 1, -1), (tree.upper_[node], 1):
            paths[child] = paths[node]
            paths[child, node] = way
    leaves = tree.attributes_ < 0
    # A threshold is a training colour's own level, which must stay below it in float32 too.
    slack = np.ptp(RANGES[tree.space], axis=0)[tree.attributes_] * 1e-6
    above = _in_space(value, tree.space) @ _floats(np.eye(3)[:, tree.attributes_]) > _floats(tree.thresholds_ + slack)
    agreeing = (2 * as_number(above) - 1) @ _floats(paths[leaves].T)
    return as_number(agreeing > _floats(np.abs(paths[leaves]).sum(1) - 0.5)) @ _floats(tree.counts_[leaves])


def _svm_votes(svm: SvmClassifier, value: Any) -> Any:
    if len(svm.classes_) == 1:
        return tf.reduce_max(value, 1, keepdims=True)
    low, high = np.array(RANGES[svm.space])
    channels = tf.split((_in_space(value, svm.space) - _floats(low)) / _floats(high - low), 3, 1)
    if "hue" in CHANNELS[svm.space]:
        angle = 2 * np.pi * channels.pop(CHANNELS[svm.space].index("hue"))
        channels += [(1 + tf.cos(angle)) / 2, (1 + tf.sin(angle)) / 2]
    features, vectors = tf.concat(channels, 1), scaled(svm.colours_[svm.support_], svm.space)
    if svm.kernel == "gaussian":
        kernel = tf.exp(-float(svm.gamma) * tf.reduce_sum(tf.square(_floats(vectors) - features), 1))[None]
        sums = kernel @ _floats(svm.coefficients_)
    else:
        offset, degree = (0, 1) if svm.kernel == "linear" else (svm.offset, int(svm.degree))
        sums = _polynomial(features, np.c_[vectors, np.full(len(vectors), offset)], svm.coefficients_, degree)
    first_wins = as_number(sums + _floats(svm.intercepts_) > 0)
    first, second = np.eye(len(svm.classes_))[svm.pairs().T]
    return first_wins @ _floats(first - second) + _floats(second.sum(0))


def _polynomial(features: Any, vectors: np.ndarray, coefficients: np.ndarray, degree: int) -> Any:
    """Multiplied out into one weight for each product of features, since float32 loses the huge terms that cancel."""
    products = np.array(list(itertools.combinations_with_replacement(range(vectors.shape[1]), degree)))
    orders = [len(set(itertools.permutations(product))) for product in products.tolist()]
    weights = (vectors[:, products].prod(2) * orders).T @ coefficients
    padded = tf.concat([features, _floats([[1]])], 1)
    return math.prod(padded @ _floats(np.eye(vectors.shape[1])[:, factor]) for factor in products.T) @ _floats(weights)


def _nearest(value: Any, points: np.ndarray, distance: Distance, weights: np.ndarray, count: int) -> tuple[Any, Any]:
    """The nearest points' weighted sums, of shape (1, count), and their indices."""
    query: Any = [Traced(channel) for channel in tf.split(_in_space(value, distance.space), 3, 1)]
    samples: Any = [Traced(_floats(channel[None])) for channel in points]
    totals: Any = weighted_sum(distance.terms(query, samples), distance.coefficients(weights))
    negated, found = tf.math.top_k(-1 * totals.tensor, min(count, points.shape[1]))
    return -1 * negated, found[0]


def _knn_votes(knn: KnnClassifier, value: Any) -> Any:
    found = _nearest(value, knn.points_, distance_named(knn.distance), checked_weights(knn.weights), int(knn.k))[1]
    return tf.reduce_sum(_one_hot(knn.codes_, found, len(knn.classes_)), 0, keepdims=True)


def _one_hot(codes: np.ndarray, found: Any, count: int) -> Any:
    return as_number(tf.equal(tf.gather(_floats(codes[:, None]), found), _floats(np.arange(count))))


def _weighed(samples: evidence.Evidence, value: Any, answer: Any) -> Any:
    """What `Evidence.probabilities` gives."""
    squares, found = _nearest(value, samples.points, evidence.DISTANCE, evidence.WEIGHTS, evidence.NEIGHBOURS)
    width, doubt = map(float, samples.scales)
    nearness = tf.transpose(tf.exp(squares / (-2 * width**2)))
    votes = tf.reduce_sum(nearness * _one_hot(samples.names, found, len(NAMES)), 0, keepdims=True) + doubt / len(NAMES)
    shares = votes / tf.reduce_sum(votes, 1, keepdims=True)
    rivals = tf.maximum(answer, _first_highest(shares))
    mean = tf.reduce_sum(shares * rivals, 1, keepdims=True) / tf.reduce_sum(rivals, 1, keepdims=True)
    shares = shares * (1 - rivals) + mean * rivals
    shares = shares * (1 - answer) + answer * (tf.reduce_max(shares, 1, keepdims=True) + 1e-6)
    return shares / tf.reduce_sum(shares, 1, keepdims=True)
