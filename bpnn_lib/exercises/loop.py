"""Exercises on the training loop (notebook 05) and on the mean of three (notebook 06)."""

from functools import partial
from typing import Any

import numpy as np

import bpnn_lib as bp

from .marking import Case, Exercise

Rng = np.random.Generator


def _loop_case(rng: Rng) -> Case:
    shapes = {"v": (2, 3), "w": (3, 2), "gamma": (3,), "theta": (2,), "X": (3, 2), "Y": (3, 2)}
    arrays = {name: rng.random(shape).round(1) for name, shape in shapes.items()}
    return arrays | {"eta_out": 0.5, "eta_hidden": 2.0, "epochs": int(rng.integers(2, 5))}


def _loop(*case: Any, swap: bool = False, **changed: Any) -> tuple[Any, ...]:
    *layers, X, Y, eta_out, eta_hidden, epochs = case
    eta = (eta_hidden, eta_out) if swap else (eta_out, eta_hidden)
    options = {"eta": eta, "epochs": epochs} | changed
    return tuple(bp.train(bp.Network(*layers), X, Y, **options).network.layers)


def _faulty_loop(*case: Any, late_e: bool = False, signs: tuple[int, int] = (-1, -1)) -> Any:
    v, w, gamma, theta, X, Y, eta_out, eta_hidden, epochs = case
    for x, y in list(zip(X, Y, strict=True)) * epochs:
        step = bp.backprop(bp.Network(v, w, gamma, theta), x, y)
        w = w + eta_out * np.outer(step.b, step.g)
        e = step.b * (1 - step.b) * (w @ step.g) if late_e else step.e
        v = v + eta_hidden * np.outer(x, e)
        gamma, theta = gamma + signs[0] * eta_hidden * e, theta + signs[1] * eta_out * step.g
    return v, w, gamma, theta


def _different_units(q: int, twins: int) -> int:
    v, w, gamma, theta = bp.Network.random(2, q, 1, init="unit").layers
    copied = np.maximum(np.arange(q), twins - 1)
    net = bp.Network(v[:, copied], w[copied], gamma[copied], theta)
    net = bp.train(net, [[0, 1], [1, 1]], [1, 0], epochs=100).network
    return len(np.unique(net.v.round(9), axis=1).T)


def _momentum_case(rng: Rng) -> Case:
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


def _first_step(q: int, b: float, y: float, theta: float = 0.5) -> tuple[float, float]:
    gamma = np.full(q, np.log(1 / b - 1))  # with an input of 0, every hidden unit gives b
    step = bp.backprop(bp.Network(np.zeros((1, q)), np.full((q, 1), 0.5), gamma, [theta]), [0], [y])
    return step.beta[0] - theta, step.g[0]


def _file_case(rng: Rng) -> Case:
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
_DECAY = ("eta", "g_j", "b_h", "w_hj", "lam")

EXERCISES = {
    "training loop": Exercise(
        _loop_case,
        _loop,
        {
            "w updated before e_h is computed. Formula 17 needs the w of the forward pass.": (
                partial(_faulty_loop, late_e=True)
            ),
            _SIGN + "formulas 14 and 16.": partial(_faulty_loop, signs=(1, 1)),
            _SIGN + "formula 14.": partial(_faulty_loop, signs=(-1, 1)),
            _SIGN + "formula 16.": partial(_faulty_loop, signs=(1, -1)),
            "swapped rates. eta_out belongs to w and θ, and eta_hidden to v and γ.": (
                partial(_loop, swap=True)
            ),
            "only one epoch was run. Is `return` inside the loop?": partial(_loop, epochs=1),
        },
    ),
    "error of a column": Exercise(
        lambda rng: {"Y_hat": rng.random((3, 1)).round(1), "y": rng.random(3).round(1)},
        lambda Y_hat, y: np.linalg.norm(Y_hat.ravel() - y) ** 2 / (2 * len(y)),
        {
            "(m,) is still broadcast against (m, 1), which gives m × m differences.": (
                lambda Y_hat, y: np.mean((Y_hat - y) ** 2) / 2
            )
        },
        planted=lambda Y_hat, y: np.sum((Y_hat - y) ** 2) / (2 * len(y)),
    ),
    "twin units": Exercise(
        lambda rng: {"q": int(rng.integers(5, 10)), "twins": int(rng.integers(2, 6))},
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
        lambda rng: dict(zip(_DECAY, rng.uniform(0.1, 0.9, 5).round(2), strict=True)),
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
        lambda rng: {
            "q": int(rng.integers(4, 30)),
            "b": round(rng.uniform(0.4, 0.7), 2),
            "y": round(rng.uniform(0.2, 0.6), 2),
        },
        _first_step,
        {
            "threshold added. Formula 5 subtracts θ.": partial(_first_step, theta=-0.5),
            "the threshold θ is left out.": partial(_first_step, theta=0),
            "missing f′. Formula 12 has the factor ỹ(1 − ỹ), and it is the culprit.": (
                lambda q, b, y: (z := _first_step(q, b, y)[0], y - bp.sigmoid(z))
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
        lambda rng: {"y": round(rng.uniform(0.02, 0.98), 2)},
        _logit,
        {"flipped sign. A target above 1/2 needs a positive z.": lambda y: -_logit(y)},
    ),
}
