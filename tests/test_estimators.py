import itertools
import json
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets
from sklearn.base import is_classifier
from sklearn.compose import TransformedTargetRegressor
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import bpnn_lib as bp
from bpnn_lib.estimators import from_dict

STARTS = ["default", "pso", "cpso"]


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


def held_out(model, X, y, seed=0):
    predicted = cross_val_predict(model, X, y, cv=KFold(5, shuffle=True, random_state=seed))
    return np.mean(predicted == y) if is_classifier(model) else r2_score(y, predicted)


def curve(function, low, high, m):
    x = np.linspace(low, high, m)
    return x[:, None], function(x)


def scatter(function, m, d, noise=0):
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (m, d))
    y = function(*X.T)
    return X, y + rng.normal(0, noise, m) if noise else y


def response_surface():
    X = np.array(list(itertools.product(range(20, 101, 20), range(1, 6), (0.1, 0.2))))
    return X, 90 - (X[:, 0] - 60) ** 2 / 100 - 3 * (X[:, 1] - 3) ** 2 + 20 * X[:, 2]


SINE = curve(np.sin, 0, 4 * np.pi, 200)
SMOOTH = {
    "sine": SINE,
    "parabola": curve(np.square, -1, 1, 21),
    "long fast sine": curve(np.sin, 0, 12 * np.pi, 5000),
    "two targets": scatter(lambda a, b: np.c_[np.sin(3 * a) + b, 1e6 * a * b**2], 150, 2),
    "five inputs": datasets.make_friedman1(300, 5, random_state=0),
}
NOISY = {
    "diabetes": datasets.load_diabetes(return_X_y=True),
    "linnerud": datasets.load_linnerud(return_X_y=True),
    "pure noise": scatter(lambda a, b, c: 0, 30, 3, noise=1),
    "a short line": scatter(lambda a, b: 2 * a + b, 10, 2, noise=0.7),
    "noise with many inputs": scatter(lambda *columns: 0, 200, 20, noise=1),
}


@pytest.mark.parametrize("name", SMOOTH)
def test_smooth_tables_are_learnt(name):
    assert held_out(bp.BPRegressor(), *SMOOTH[name]) > 0.99


def test_a_curve_is_found_under_its_noise():
    X, y = SINE
    noisy = y + np.random.default_rng(0).normal(0, 0.3, len(y))
    assert r2_score(y, bp.BPRegressor().fit(X, noisy).predict(X)) > 0.97


@pytest.mark.parametrize("name", NOISY)
def test_noisy_tables_lose_nothing_to_the_second_fit(name):
    both, bp_alone = (
        np.mean([held_out(model, *NOISY[name], seed) for seed in range(3)])
        for model in (bp.BPRegressor(), bp.BPRegressor(epochs=100))
    )
    assert both > bp_alone - 0.02


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("bits", [2, 3, 4])
def test_xor_and_parity_are_fitted(bits, start):
    X = np.array(list(itertools.product((0, 1), repeat=bits)))
    y = X.sum(axis=1) % 2
    assert_allclose(bp.BPRegressor(start=start).fit(X, y).predict(X), y, atol=0.01)


@pytest.mark.parametrize("m", [2, 3, 5, 7])
def test_a_handful_of_rows_is_fitted(m):
    X, y = curve(np.cos, 0, 8, m)
    assert_allclose(bp.BPRegressor().fit(X, y).predict(X), y, atol=0.02)


@pytest.mark.parametrize("start", STARTS)
def test_every_start_is_trained_to_the_end(start):
    assert held_out(bp.BPRegressor(start=start), *response_surface()) > 0.997
    bands = scatter(lambda x: np.sin(6 * x) > 0, 60, 1)
    assert bp.BPClassifier(start=start).fit(*bands).score(*bands) > 0.95


@pytest.mark.parametrize("start", ["pso", "cpso"])
def test_the_kept_run_began_where_the_search_ended(start):
    X, y = response_surface()
    model = bp.BPRegressor(start=start).fit(X, y)
    assert model.run_.errors[0] == pytest.approx(model.search_.value)
    untrained = bp.BPRegressor(start=start, epochs=0).fit(X, y)
    assert_array_equal(untrained.network_.to_vector(), untrained.search_.position)
    assert model.set_params(start="default").fit(X, y).search_ is None


@pytest.mark.parametrize("hidden", [1, 6, 100, 400])
def test_hidden_is_the_number_of_hidden_units(hidden):
    for X, y in (SINE, NOISY["linnerud"]):
        assert bp.BPRegressor(hidden=hidden).fit(X, y).network_.shape[1] == hidden


def test_eta_and_epochs_are_those_of_standard_bp():
    assert bp.BPRegressor(epochs=7).fit(*SINE).run_.epochs == 7
    assert bp.BPRegressor(eta=1e-9).fit(*SINE).score(*SINE) < 0.1


def test_a_wide_table_fits_by_default():
    X, y = scatter(lambda *columns: sum(columns), 100, 2000)
    assert bp.BPRegressor().fit(X, y).score(X, y) > 0.5


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize(
    ("model", "m", "d", "message"),
    [
        (bp.BPRegressor(start="cpso"), 100, 1000, 'parameters.*start="default"'),
        (bp.BPClassifier(start="pso"), 10, 5000, 'parameters.*start="default"'),
        (bp.BPRegressor(hidden=10**9), 10, 1, "parameters.*fewer inputs or hidden units"),
        (bp.BPClassifier(), 30_000, 1, "30,000 classes.*regression"),
    ],
)
def test_too_much_for_memory_is_refused_before_it_is_allocated(model, m, d, message):
    X = np.random.default_rng(0).random((m, d))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            model.fit(X, np.arange(m))
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("ours", "mlp", "load"),
    [
        (bp.BPClassifier(), MLPClassifier(random_state=0), datasets.load_wine),
        (bp.BPClassifier(), MLPClassifier(random_state=0), datasets.load_breast_cancer),
        (
            bp.BPRegressor(),
            TransformedTargetRegressor(MLPRegressor(random_state=0), transformer=StandardScaler()),
            datasets.load_diabetes,
        ),
    ],
)
def test_within_a_hundredth_of_scikit_learns_mlp(ours, mlp, load):
    X, y = load(return_X_y=True)
    our_score, its_score = (
        np.mean([held_out(model, X, y, seed) for seed in range(3)])
        for model in (ours, make_pipeline(StandardScaler(), mlp))
    )
    assert our_score >= its_score - 0.01


@pytest.mark.parametrize(
    ("model", "target"),
    [
        (bp.BPRegressor(eta=(0.2, 1)), lambda y: y[:, None]),
        (bp.BPRegressor(random_state=np.random.RandomState(0)), lambda y: np.c_[y, -y]),
        (bp.BPClassifier(), lambda y: np.where(y > 7000, "贵", "cheap")),
    ],
)
def test_round_trip_through_json_is_exact(model, target):
    X, y = houses()
    restored = from_dict(json.loads(json.dumps(model.fit(X, target(y)).to_dict())))
    assert_array_equal(restored.predict(X), model.predict(X), strict=True)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (bp.BPRegressor, "input_mean_", [0, np.nan]),
        (bp.BPRegressor, "input_mean_", [0]),
        (bp.BPRegressor, "input_scale_", [1, 0]),
        (bp.BPRegressor, "input_scale_", [1, -1]),
        (bp.BPRegressor, "input_scale_", [1, np.inf]),
        (bp.BPRegressor, "input_scale_", None),
        (bp.BPRegressor, "target_low_", [np.nan]),
        (bp.BPRegressor, "target_low_", [1, 2]),
        (bp.BPRegressor, "target_range_", [np.inf]),
        (bp.BPRegressor, "target_range_", 1),
        (bp.BPClassifier, "classes_", [0, 1, 2]),
    ],
)
def test_a_damaged_part_of_a_stored_model_is_named(kind, name, value):
    X, y = houses(20)
    stored = kind().fit(X, y > 7000 if kind is bp.BPClassifier else y[:, None]).to_dict()
    from_dict(stored)
    stored["fitted"][name] = value
    with pytest.raises(ValueError, match=name):
        from_dict(stored)


@pytest.mark.parametrize("setting", [{"start": "ga"}, {"hidden": 0}, {"eta": -1}, {"epochs": -1}])
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        bp.BPRegressor(**setting).fit(*houses())


@pytest.mark.parametrize("kind", [bp.BPRegressor, bp.BPClassifier])
@pytest.mark.parametrize("setting", [{"hidden": 0}, {"eta": -1}])
def test_a_failed_fit_leaves_the_last_one_whole(kind, setting):
    X, y = houses(20)
    model = kind().fit(X, (y > 7000).astype(int))
    before = model.predict(X)
    with pytest.raises(ValueError, match="must be"):
        model.set_params(**setting).fit(-X[:, :1], 5 + (y > 7000))
    assert_array_equal(model.predict(X), before)
