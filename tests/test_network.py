import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import bpnn_lib as bp
from bpnn_lib.engine import blocks, one_by_one, training_set

from . import oracle


@given(oracle.problems())
def test_predict_and_error_match_numpy(problem):
    net, X, Y = problem
    assert_allclose(net.predict(X), oracle.forward(*net.layers, X)[1], atol=1e-14)
    assert net.error(X, Y) == pytest.approx(oracle.error(net.layers, X, Y))


@given(oracle.problems())
def test_objective_scores_each_vector(problem):
    net, X, Y = problem
    vectors = net.to_vector() * np.array([[1], [0.5], [-2]])
    expected = [oracle.error(net.with_vector(p).layers, X, Y) for p in vectors]
    assert_allclose(bp.error_objective(net, X, Y)(vectors), expected)


def test_vector_order():
    net = bp.Network([[1, 2]], [[3, 5], [4, 6]], [7, 8], [9, 10])
    assert net.to_vector().tolist() == list(range(1, 11))
    assert net.with_vector(-net.to_vector()).w.tolist() == [[-3, -5], [-4, -6]]


def test_a_network_cannot_be_changed_from_outside():
    v = np.ones((1, 1))
    net = pickle.loads(pickle.dumps(bp.Network(v, [[1]], [1], [1])))
    v[0, 0] = net.to_vector()[0] = 5
    with pytest.raises(ValueError, match="read-only"):
        net.v[0, 0] = 5
    assert net.v[0, 0] == 1


def test_starts():
    unit = bp.Network.random(3, 71, 2, init="unit").to_vector()
    assert 0 <= unit.min() < 0.05 < 0.95 < unit.max() < 1
    net = bp.Network.random(1, 50, 1, input_range=(1990, 2030))
    assert_allclose(np.abs(net.v), 1.4 * 50 / 40)
    centres = net.gamma / net.v[0]
    assert 1990 < centres.min() < 1995 < 2025 < centres.max() < 2030
    assert_array_equal(*(bp.Network.random(2, 3, 1, seed=4).to_vector() for _ in range(2)))


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        lambda a: a.astype(int),
        lambda a: a.astype(bool),
        lambda a: a.astype(np.float32),
        lambda a: a.astype(">f8"),
        np.asfortranarray,
        lambda a: np.repeat(a, 2, axis=0)[::2],
        lambda a: read_only(a.copy()),
        pd.DataFrame,
        lambda a: pd.DataFrame(a).astype("Int64"),
    ],
)
def test_every_form_of_table_gives_the_same_result_without_recompiling(form):
    net, X, Y = oracle.problem()
    X, Y = (X > 0) * 1.0, Y.round()
    expected = bp.train(net, X, Y, epochs=2).network.predict(X)
    assert_array_equal(bp.train(net, form(X), form(Y), epochs=2).network.predict(form(X)), expected)
    assert len(one_by_one.standard_epochs.signatures) == len(blocks.predict.signatures) == 1


def test_flat_targets_are_a_column():
    net, X, Y = oracle.problem(l=1)
    assert net.error(X, Y.ravel()) == net.error(X, Y)


def test_prediction_needs_no_table_of_rows_by_hidden_units():
    net, X = bp.Network.random(1, 200, 1), np.zeros((100_000, 1))
    net.predict(X[:1])
    tracemalloc.start()
    net.predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * X.nbytes


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bp.Network([[1, 2]], [[1]], [1, 2], [1]), "must be .d, q."),
        (lambda: bp.Network([[1]], [[1]], [1], []), "at least 1"),
        (lambda: bp.Network([[np.nan]], [[1]], [1], [1]), "v has NaN"),
        (lambda: bp.Network.random(2, 0, 1), "q must be a whole number"),
        (lambda: bp.Network.random(10**6, 10**6, 1), "fewer units"),
        (lambda: bp.Network.random(2, 2, 1, init="zero"), "init must be"),
        (lambda: bp.Network.random(2, 2, 1, input_range=(1, 1)), "low < high"),
        (lambda: bp.Network.random(2, 2, 1).with_vector([1, 2]), "Give 9 numbers"),
        (lambda: bp.Network.random(2, 2, 1).predict([[1, 2, 3]]), r"shape \(m, 2\)"),
        (lambda: bp.Network.random(2, 2, 1, input_range=3), "input_range must be"),
        (lambda: bp.error_objective(bp.Network.random(2, 2, 1), list, None), "not a stream"),
        (lambda: bp.backprop(*oracle.problem()), "one sample"),
        (lambda: bp.error_objective(*oracle.problem())(np.ones((2, 3))), r"\(m, 32\)"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_the_objective_is_the_same_on_any_number_of_cores(monkeypatch):
    net, X, Y = oracle.problem(d=6, q=12, m=500)
    vectors, found = np.random.default_rng(0).normal(size=(401, net.to_vector().size)), []
    for cores in (1, 3):
        monkeypatch.setattr(training_set, "CORES", cores)
        found.append(bp.error_objective(net, X, Y)(vectors))
    assert_array_equal(*found)
    assert_array_equal(found[0], [net.with_vector(p).error(X, Y) for p in vectors])
