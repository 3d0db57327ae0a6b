import mpmath
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from numpy.testing import assert_allclose, assert_array_equal

import bpnn_lib as bp
from bpnn_lib.engine.blocks import jacobian

from . import oracle


def gradient(net, X, Y, method):
    """With η = 1, one update is minus the gradient."""
    trained = bp.train(net, X, Y, eta=1, epochs=1, method=method).network
    return net.to_vector() - trained.to_vector()


def central_differences(function, p):
    return np.array([function(p + h) - function(p - h) for h in 1e-5 * np.eye(len(p))]) / 2e-5


def test_sigmoid_is_within_a_few_ulp():
    rng = np.random.default_rng(0)
    x = np.concatenate([np.linspace(-700, 700, 2001), rng.normal(0, 3, 4000), [1e-300, -1e-17]])
    with mpmath.workdps(40):
        exact = np.array([float(1 / (1 + mpmath.exp(-mpmath.mpf(value)))) for value in x])
    assert (np.abs(bp.sigmoid(x) - exact) <= 4 * np.spacing(exact)).all()


@pytest.mark.parametrize("repeats", [1, 33], ids=["one by one", "vectorised"])
def test_sigmoid_saturates_cleanly_and_keeps_nan(repeats):
    ends = {-np.inf: 0, -1e308: 0, -750: 0, 0: 0.5, 750: 1, 1e308: 1, np.inf: 1, np.nan: np.nan}
    for x, expected in ends.items():
        assert_array_equal(bp.sigmoid([x] * repeats), [expected] * repeats)


def test_sigmoid_never_falls_on_the_way_to_zero():
    assert (np.diff(bp.sigmoid(np.linspace(-720, -700, 5000))) >= 0).all()


def test_sigmoid_keeps_the_shape():
    x = np.arange(6).reshape(2, 3).T
    assert_allclose(bp.sigmoid(x), 1 / (1 + np.exp(-x)))
    assert isinstance(bp.sigmoid(0), float)


@settings(max_examples=12)
@given(oracle.problems(d=3, q=3, l=3, m=1))
def test_update_follows_sympys_gradient(problem):
    net, X, Y = problem
    d, q, l = net.shape
    v, w = sp.Matrix(sp.symarray("v", (d, q))), sp.Matrix(sp.symarray("w", (q, l)))
    gamma, theta = sp.Matrix([sp.symarray("gamma", q)]), sp.Matrix([sp.symarray("theta", l)])
    b = (sp.Matrix(X) * v - gamma).applyfunc(lambda z: 1 / (1 + sp.exp(-z)))
    y_hat = (b * w - theta).applyfunc(lambda z: 1 / (1 + sp.exp(-z)))
    E_k = sum(miss**2 for miss in y_hat - sp.Matrix(Y)) / 2
    parameters = [*v, *w.T, *gamma, *theta]
    values = dict(zip(parameters, map(sp.Float, net.to_vector()), strict=True))
    expected = [float(E_k.diff(parameter).xreplace(values)) for parameter in parameters]
    assert_allclose(gradient(net, X, Y, "standard"), expected, atol=1e-13)


@given(oracle.problems(q=12))
def test_updates_follow_finite_differences(problem):
    net, X, Y = problem
    for method, m in (("standard", 1), ("accumulated", len(X))):
        expected = central_differences(
            lambda p, m=m: oracle.error(net.with_vector(p).layers, X[:m], Y[:m]), net.to_vector()
        )
        assert_allclose(gradient(net, X[:m], Y[:m], method), expected, atol=1e-9)


@given(oracle.problems())
def test_sums_by_loop_equal_sums_by_block(problem):
    net, X, Y = problem
    steps = [bp.backprop(net, x, y) for x, y in zip(X, Y, strict=True)]
    errors, summary = [step.error for step in steps], bp.evaluate(net, X, Y)
    assert_allclose(net.predict(X), [step.y_hat for step in steps], atol=1e-14)
    assert_allclose(
        [summary.mean, summary.smallest, summary.largest],
        [np.mean(errors), min(errors), max(errors)],
        atol=1e-14,
    )
    one_by_one = [
        gradient(net, x[None], y[None], "standard") for x, y in zip(X[:9], Y[:9], strict=True)
    ]
    assert_allclose(gradient(net, X[:9], Y[:9], "accumulated"), np.mean(one_by_one, 0), atol=1e-14)


@given(oracle.problems(m=1))
def test_backprop_reports_each_quantity(problem):
    net, (x,), (y,) = problem
    step, (b, y_hat) = bp.backprop(net, x, y), oracle.forward(*net.layers, x)
    g = y_hat * (1 - y_hat) * (y - y_hat)
    expected = {"alpha": x @ net.v, "b": b, "beta": b @ net.w, "y_hat": y_hat, "g": g}
    expected |= {"e": b * (1 - b) * (net.w @ g), "error": ((y - y_hat) ** 2).sum() / 2}
    for name, value in expected.items():
        assert_allclose(getattr(step, name), value, atol=1e-13)


@given(oracle.problems(q=8, m=9))
def test_jacobian_follows_finite_differences(problem):
    net, X, _ = problem
    p = net.to_vector()
    expected = central_differences(lambda p: oracle.forward(*net.with_vector(p).layers, X)[1], p)
    for j in range(net.shape[2]):
        assert_allclose(jacobian(p, net.shape, X, j)[1], expected[:, :, j], atol=1e-9)
