import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

import bpnn_lib as bp
from bpnn_lib.estimators import STARTS, from_dict


@parametrize_with_checks([bp.BPRegressor(), bp.BPClassifier()])
def test_scikit_learn_accepts(estimator, check):
    check(estimator)


def houses(m=300, seed=0):
    rng = np.random.default_rng(seed)
    X = np.c_[rng.integers(1950, 2025, m), rng.uniform(1e5, 9e5, m)]
    return X, 3000 + 40 * (X[:, 0] - 1950) + X[:, 1] / 200


@pytest.mark.parametrize("start", STARTS)
def test_years_and_prices_give_answers_in_the_targets_own_units(start):
    model, (X, y) = bp.BPRegressor(start=start).fit(*houses()), houses(seed=1)
    assert r2_score(y, model.predict(X)) > 0.995


def test_each_of_several_targets_has_its_own_scale():
    X, y = houses()
    Y = np.c_[y, -X[:, 0] * 1e-20]
    assert (
        r2_score(Y, bp.BPRegressor().fit(X, Y).predict(X), multioutput="raw_values").min() > 0.995
    )


@pytest.mark.parametrize("constant", [0, 0.1, 1e12 + 0.1])
@pytest.mark.parametrize("start", ["default", "pso"])
def test_a_constant_column_has_no_say(constant, start):
    X, y = houses()
    model = bp.BPRegressor(start=start).fit(np.c_[X, np.full(300, constant)], y)
    predicted = model.predict(np.c_[X, np.full(300, constant)])
    assert r2_score(y, predicted) > 0.995
    assert_array_equal(model.predict(np.c_[X, np.full(300, 77)]), predicted)


def test_a_constant_target_comes_back_exactly():
    X, _ = houses()
    assert set(bp.BPRegressor().fit(X, np.full(300, 1234.5)).predict(X)) == {1234.5}


def test_scaling_comes_from_the_training_rows_alone():
    X, y = houses()
    model = bp.BPRegressor().fit(X[:200], y[:200])
    assert_allclose(model.input_mean_, X[:200].mean(axis=0))
    with_outlier = model.predict(np.r_[X[200:], [[1e6, 1e12]]])
    assert_allclose(with_outlier[:-1], model.predict(X[200:]), rtol=1e-12)


def test_a_table_sorted_by_class_trains_well():
    X, y = datasets.load_digits(return_X_y=True)
    order = np.argsort(y[::2], kind="stable")
    assert bp.BPClassifier().fit(X[::2][order], y[::2][order]).score(X[1::2], y[1::2]) > 0.94


def test_a_long_table_with_a_curved_border():
    X, y = datasets.make_hastie_10_2(12_000, random_state=2)
    assert bp.BPClassifier().fit(X[:10_000], y[:10_000]).score(X[10_000:], y[10_000:]) > 0.9


def test_a_class_of_one_row_is_still_learnt():
    X, y = datasets.load_iris(return_X_y=True)
    X, y = np.r_[X, [[9, 9, 0, 9]]], np.r_[y, 3]
    assert bp.BPClassifier().fit(X, y).predict(X[-1:]) == [3]


@pytest.mark.parametrize(
    ("kind", "load", "peer"),
    [
        (bp.BPClassifier, datasets.load_wine, 0.978),
        (bp.BPClassifier, datasets.load_breast_cancer, 0.974),
        (bp.BPRegressor, datasets.load_diabetes, 0.456),
    ],
)
def test_within_a_hundredth_of_scikit_learns_mlp(kind, load, peer):
    X, y = load(return_X_y=True)
    scores = [
        cross_val_score(kind(random_state=seed), X, y, cv=KFold(5, shuffle=True, random_state=seed))
        for seed in range(5)
    ]
    assert np.mean(scores) >= peer - 0.01


@pytest.mark.parametrize(
    ("model", "target"),
    [
        (bp.BPRegressor(eta=(0.2, 1)), lambda y: y),
        (bp.BPRegressor(random_state=np.random.RandomState(0)), lambda y: np.c_[y, -y]),
        (bp.BPClassifier(), lambda y: np.where(y > 7000, "贵", "cheap")),
    ],
)
def test_round_trip_through_json_is_exact(model, target):
    X, y = houses()
    X = pd.DataFrame(X, columns=["year", "price"])
    restored = from_dict(json.loads(json.dumps(model.fit(X, target(y)).to_dict())))
    assert_array_equal(restored.predict(X), model.predict(X), strict=True)


@pytest.mark.parametrize("setting", [{"start": "ga"}, {"hidden": 0}, {"eta": -1}, {"epochs": -1}])
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        bp.BPRegressor(**setting).fit(*houses())
