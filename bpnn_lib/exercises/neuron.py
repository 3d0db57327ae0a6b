"""The exercises of notebooks 01 and 02."""

import numpy as np
from numpy.random import Generator

import bpnn_lib as bp

from ..formulas import Array
from .marking import Case, Exercise, Function
from .parts import drawn, measured_slope


def _fires(x: Array, w: Array, theta: float) -> float:
    return np.heaviside(np.dot(x, w) - theta, 1)


def _neuron_case(rng: Generator) -> Case:
    x, w = rng.permutation([0, 1, 1]), rng.integers(-4, 5, 3) / 2
    # A threshold that often equals the sum tells ≥ from >.
    return {"x": x, "w": w, "theta": rng.choice([x @ w, -2.5, 2.5])}


def _update(w_sign: int, theta_sign: int) -> Function:
    def update(x: Array, w: Array, theta: float, y: int, eta: float) -> tuple[Array, float]:
        change = eta * (y - _fires(x, w, theta))
        return w + w_sign * change * x, theta + theta_sign * change

    return update


def _centre(w: float, theta: float) -> tuple[float, float]:
    return theta / w, measured_slope(lambda x: bp.sigmoid(w * x - theta), theta / w)


def _neuron_slopes(x: float, y_hat: float) -> tuple[float, float]:
    theta = x - np.log(y_hat / (1 - y_hat))  # so that the neuron with w = 1 gives y_hat
    by_w = measured_slope(lambda w: bp.sigmoid(w * x - theta), 1)
    return by_w, measured_slope(lambda t: bp.sigmoid(x - t), theta)


EXERCISES = {
    "neuron": Exercise(
        _neuron_case,
        _fires,
        {
            "the threshold is added. Subtract it.": lambda x, w, t: x @ w + t >= 0,
            "the threshold is left out.": lambda x, w, t: x @ w >= 0,
            "a sum equal to the threshold must fire: use >=, not >.": lambda x, w, t: x @ w > t,
            "the sign is flipped: it fires when the sum is too small.": lambda x, w, t: x @ w <= t,
            "the step is missing. Return 0 or 1.": lambda x, w, t: x @ w - t,
            "the products w * x are not added up.": lambda x, w, t: x * w >= t,
        },
    ),
    "scaled neuron": Exercise(
        lambda rng: {"y_hat": rng.permutation([0, 0, 0, 1]), "c": rng.choice([-2, 0, 10])},
        lambda y_hat, c: _fires(y_hat[:, None], np.array([c]), c * 0.5),
        {
            "a negative c reverses an inequality.": lambda y_hat, c: y_hat | (c == 0),
            "at c = 0 the sum and the threshold are both 0.": lambda y_hat, c: y_hat ^ (c < 0),
            "the output is only ever 0 or 1.": lambda y_hat, c: c * y_hat,
        },
    ),
    "perceptron update": Exercise(
        lambda rng: _neuron_case(rng) | {"y": rng.integers(2), "eta": 0.25},
        _update(1, -1),
        {
            "the threshold's sign is flipped: lower it to make the neuron fire.": _update(1, 1),
            "the weights' sign is flipped: raise them to make the neuron fire.": _update(-1, -1),
        },
        planted=_update(-1, 1),
    ),
    "centre of the sigmoid": Exercise(
        drawn(w=(0.5, 4), theta=(-4, 4)),
        _centre,
        {
            "the threshold is added. Solve wx − θ = 0.": lambda w, theta: (-theta / w, w / 4),
            "the gain moves the centre too. Solve wx − θ = 0.": lambda w, theta: (theta, w / 4),
            "the gain changes the slope too.": lambda w, theta: (theta / w, 1 / 4),
        },
    ),
    "slope of the sigmoid": Exercise(
        drawn(x=(-4, 4)),
        lambda x: measured_slope(bp.sigmoid, x),
        {"formula 11 needs f(x) in both factors.": lambda x: bp.sigmoid(x) * (1 - x)},
        planted=lambda x: x * (1 - x),
    ),
    "slopes of a neuron": Exercise(
        drawn(x=(-3, 3), y_hat=(0.1, 0.9)),
        _neuron_slopes,
        {
            "θ is subtracted, so its slope is negative.": lambda x, y: np.outer([x, 1], y - y**2),
            "f′ is missing: multiply by ỹ(1 − ỹ).": lambda x, y: (x, -1),
            "wx − θ changes x times as fast as w.": lambda x, y: np.outer([1, -1], y - y**2),
        },
    ),
    "slope of tanh": Exercise(
        drawn(t=(-0.9, 0.9)),
        lambda t: measured_slope(np.tanh, np.arctanh(t)),
        {
            "that is the sigmoid's rule. tanh has its own.": lambda t: t * (1 - t),
            "the chain rule gives a factor 2 for the 2x inside f.": lambda t: (1 - t**2) / 2,
        },
    ),
}
