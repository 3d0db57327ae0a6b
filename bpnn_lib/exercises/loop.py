"""Exercises on the training loop (notebook 05) and on the mean of three (notebook 06)."""

from functools import partial
from typing import Any

import numpy as np

import bpnn_lib as bp

from .marking import Case, Exercise
from .parts import drawn, slipped_update


def _loop_case(rng: np.random.Generator) -> Case:
    shapes = {"v": (2, 3), "w": (3, 2), "gamma": (3,), "theta": (2,), "X": (3, 2), "Y": (3, 2)}
    arrays = {name: rng.random(shape).round(1) for name, shape in shapes.items()}
    return arrays | {"eta_out": 0.5, "eta_hidden": 2.0, "epochs": int(rng.integers(2, 5))}


def _loop(*case: Any, swap: bool = False, **changed: Any) -> tuple[Any, ...]:
    *layers, X, Y, eta_out, eta_hidden, epochs = case
    eta = (eta_hidden, eta_out) if swap else (eta_out, eta_hidden)
    options = {"eta": eta, "epochs": epochs} | changed
    return tuple(bp.train(bp.Network(*layers), X, Y, **options).network.layers)


def _slipped_loop(*case: Any, slip: str) -> Any:
    *layers, X, Y, eta_out, eta_hidden, epochs = case
    for x, y in list(zip(X, Y, strict=True)) * epochs:
        layers = list(slipped_update(*layers, x, y, (eta_out, eta_hidden), slip=slip))
    return tuple(layers)


def _different_units(q: int, twins: int) -> int:
    v, w, gamma, theta = bp.Network.random(2, q, 1, init="unit").layers
    copied = np.maximum(np.arange(q), twins - 1)
    net = bp.Network(v[:, copied], w[copied], gamma[copied], theta)
    net = bp.train(net, [[0, 1], [1, 1]], [1, 0], epochs=100).network
    return len(np.unique(net.v.round(9), axis=1).T)


def _momentum_case(rng: np.random.Generator) -> Case:
    net = bp.Network.random(1, 2, 1, seed=rng, init="unit")
    X, Y = rng.random((2, 3, 1)).round(1)
    return {"net": net, "X": X, "Y": Y, "eta": 2.0, "mu": 0.9, "epochs": int(rng.integers(3, 6))}


def _momentum(net: Any, X: Any, Y: Any, eta: float, mu: float, epochs: int) -> Any:
    """Written from the last two positions, where the solution keeps the last step."""
    before = p = net.to_vector()
    for _ in range(epochs):
        plain = bp.train(net.with_vector(p), X, Y, eta, epochs=1, method="accumulated")
        before, p = p, plain.network.to_vector() + mu * (p - before)
    return p


def _first_step(q: int, b: float, y: float, theta: float = 0.5, slope: bool = True) -> Any:
    gamma = np.full(q, np.log(1 / b - 1))  # with an input of 0, every hidden unit gives b
    step = bp.backprop(bp.Network(np.zeros((1, q)), np.full((q, 1), 0.5), gamma, [theta]), [0], [y])
    return step.beta[0] - theta, step.g[0] if slope else y - step.y_hat[0]


def _file_case(rng: np.random.Generator) -> Case:
    d, q, l = int(rng.integers(2, 4)), int(rng.integers(3, 5)), 2
    return {"numbers": np.arange((d + l + 1) * q + l) + rng.integers(9), "d": d, "q": q, "l": l}


def _layers(numbers: Any, d: int, q: int, l: int, orders: Any = "CC") -> tuple[Any, ...]:
    v, w, gamma, theta = np.split(numbers, np.cumsum([d * q, q * l, q]))
    return v.reshape(d, q, order=orders[0]), w.reshape(q, l, order=orders[1]), gamma, theta


def _logit(y: float) -> float:
    """By bisection on the library's sigmoid."""
    z = 0.0
    for halvings in range(50):
        z += np.sign(y - bp.sigmoid(z)) * 8 / 2**halvings
    return z


_SIGN = "flipped threshold sign. Thresholds are subtracted, so check the minus in "

EXERCISES = {
    "training loop": Exercise(
        _loop_case,
        _loop,
        {
            "w updated before e_h is computed. Formula 17 needs the w of the forward pass.": (
                partial(_slipped_loop, slip="new w")
            ),
            _SIGN + "formulas 14 and 16.": partial(_slipped_loop, slip="thresholds"),
            _SIGN + "formula 14.": partial(_slipped_loop, slip="theta"),
            _SIGN + "formula 16.": partial(_slipped_loop, slip="gamma"),
            "swapped rates. eta_out belongs to w and θ, and eta_hidden to v and γ.": (
                partial(_loop, swap=True)
            ),
            "only one epoch was run. Is `return` inside the loop?": partial(_loop, epochs=1),
        },
    ),
    "error of a column": Exercise(
        drawn(Y_hat=(0, 1, (3, 1)), y=(0, 1, 3)),
        lambda Y_hat, y: np.linalg.norm(Y_hat.ravel() - y) ** 2 / (2 * len(y)),
        {
            "(m,) is still broadcast against (m, 1), which gives m × m differences.": (
                lambda Y_hat, y: np.mean((Y_hat - y) ** 2) / 2
            )
        },
        planted=lambda Y_hat, y: np.sum((Y_hat - y) ** 2) / (2 * len(y)),
    ),
    "twin units": Exercise(
        drawn(q=range(5, 10), twins=range(2, 6)),
        _different_units,
        {
            "you expect training to part the twins. Compare their e_h.": lambda q, twins: q,
            "the twins still count as one unit between them.": lambda q, twins: q - twins,
        },
    ),
    "momentum": Exercise(
        _momentum_case,
        _momentum,
        {
            "the last step is forgotten, which leaves plain accumulated BP.": (
                lambda net, X, Y, eta, mu, epochs: _momentum(net, X, Y, eta, 0, epochs)
            )
        },
    ),
    "weight decay": Exercise(
        drawn(2, **dict.fromkeys(("eta", "g_j", "b_h", "w_hj", "lam"), (0.1, 0.9))),
        lambda eta, g, b, w, lam: eta * (g * b - lam * w),
        {
            "flipped sign. The penalty must pull w_hj towards 0.": (
                lambda eta, g, b, w, lam: eta * (g * b + lam * w)
            ),
            "η multiplies the penalty's slope too.": lambda eta, g, b, w, lam: (
                eta * g * b - lam * w
            ),
        },
    ),
    "the stall": Exercise(
        drawn(2, q=range(4, 30), b=(0.4, 0.7), y=(0.2, 0.6)),
        _first_step,
        {
            "threshold added. Formula 5 subtracts θ.": partial(_first_step, theta=-0.5),
            "the threshold θ is left out.": partial(_first_step, theta=0),
            "missing f′. Formula 12 has the factor ỹ(1 − ỹ), and it is the culprit.": (
                partial(_first_step, slope=False)
            ),
        },
    ),
    "parameter file": Exercise(
        _file_case,
        _layers,
        {"now w is read transposed as well. It was right before.": partial(_layers, orders="FF")},
        planted=partial(_layers, orders="FC"),
    ),
    "undo the sigmoid": Exercise(
        drawn(2, y=(0.02, 0.98)),
        _logit,
        {"flipped sign. A target above 1/2 needs a positive z.": lambda y: -_logit(y)},
    ),
}
