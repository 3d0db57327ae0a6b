"""The estimators' defaults beside scikit-learn's default MLP with standard scaling."""

import time
import warnings
from statistics import geometric_mean

import numpy as np
from sklearn import datasets
from sklearn.compose import TransformedTargetRegressor
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import KFold
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import bpnn_lib as bp

from .timing import Row

LONG = 2000  # rows; a table with more gets one fold
SMALL_TARGET, LONG_TARGET = 2.5, 4


def smooth(function, m, d, low, high):
    X = np.random.default_rng(0).uniform(low, high, (m, d))
    return X, function(*X.T)


TUNED_ON = {
    "sine": smooth(np.sin, 200, 1, 0, 4 * np.pi),
    "x²": smooth(np.square, 21, 1, -1, 1),
    "sin a cos b": smooth(lambda a, b: np.sin(a) * np.cos(b), 400, 2, -3, 3),
    "wine": datasets.load_wine(return_X_y=True),
    "breast cancer": datasets.load_breast_cancer(return_X_y=True),
    "digits": datasets.load_digits(return_X_y=True),
    "diabetes": datasets.load_diabetes(return_X_y=True),
    "Friedman #1": datasets.make_friedman1(2000, noise=1, random_state=0),
    "Hastie 10.2": datasets.make_hastie_10_2(20_000, random_state=0),
}
NOT_TUNED_ON = {
    "ideal gas": smooth(lambda n, T, V: n * T / V, 80, 3, 1, 3),
    "damped wave": smooth(lambda t: np.exp(-t / 4) * np.cos(3 * t), 300, 1, 0, 8),
    "sine, long": smooth(np.sin, 50_000, 1, 0, 6 * np.pi),
    "Friedman #2": datasets.make_friedman2(15, noise=30, random_state=0),
    "blobs": datasets.make_blobs(15, 4, cluster_std=3, random_state=0),
    "iris": datasets.load_iris(return_X_y=True),
    "circles": datasets.make_circles(500, noise=0.1, factor=0.6, random_state=0),
    "Friedman #3": datasets.make_friedman3(5000, noise=0.1, random_state=0),
    "shells": datasets.make_gaussian_quantiles(n_samples=10_000, n_features=5, random_state=0),
    "Friedman #2, long": datasets.make_friedman2(200_000, noise=100, random_state=0),
    "four classes": datasets.make_classification(
        200_000, 20, n_informative=8, n_classes=4, random_state=0
    ),
}


def contenders(classify, seed):
    if classify:
        peer = make_pipeline(StandardScaler(), MLPClassifier(random_state=seed))
        return bp.BPClassifier(random_state=seed), peer
    peer = make_pipeline(StandardScaler(), MLPRegressor(random_state=seed))
    scaled = TransformedTargetRegressor(peer, transformer=StandardScaler())
    return bp.BPRegressor(random_state=seed), scaled


def compare(name, X, y):
    """Five folds for each of five seeds, with pooled predictions. Long tables get one fold."""
    classify = np.unique(y).size <= 10
    seeds, folds, target = (1, 1, LONG_TARGET) if len(X) > LONG else (5, 5, SMALL_TARGET)
    seconds, scores = np.zeros(2), np.zeros(2)
    for seed in range(seeds):
        splits = list(KFold(5, shuffle=True, random_state=seed).split(X))[:folds]
        actual = np.concatenate([y[held] for _, held in splits])
        for n, model in enumerate(contenders(classify, seed)):
            predicted = []
            for learn, held in splits:
                start = time.perf_counter()
                model.fit(X[learn], y[learn])
                seconds[n] += (time.perf_counter() - start) / (seeds * folds)
                predicted.extend(model.predict(X[held]))
            scores[n] += (accuracy_score if classify else r2_score)(actual, predicted) / seeds
    note = f"{'accuracy' if classify else 'R²'} {scores[0]:.3f} against {scores[1]:.3f}"
    return Row(
        "Estimator fit", f"{name}, {len(X):,} rows", seconds[0], "MLP", seconds[1], target, note
    )


def mean_row(name, measured, target):
    ours = geometric_mean(row.ours for row in measured)
    theirs = geometric_mean(row.theirs for row in measured)
    given = f"geometric mean of {len(measured)} {name} tables"
    return Row("Estimator fit", given, ours, "MLP", theirs, target)


def rows(tables=TUNED_ON | NOT_TUNED_ON):
    bp.BPRegressor().fit(*TUNED_ON["sine"])
    measured = []
    with warnings.catch_warnings(action="ignore"):
        for name, (X, y) in tables.items():
            measured.append(compare(name, X, y))
            yield measured[-1]
    for name, target in (("small", SMALL_TARGET), ("long", LONG_TARGET)):
        yield mean_row(name, [row for row in measured if row.target == target], target)
