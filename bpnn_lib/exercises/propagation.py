"""Lessons 03 and 04: the forward pass, and the way back."""

from functools import partial
from typing import Any

import numpy as np

import bpnn_lib as bp

from .marking import Case, Exercise, Function
from .parts import drawn, measured_slope, slipped_terms, slipped_update


def _cases(names: str) -> Function:
    """Signals between 0 and 1, and anything else between −2 and 2, in the shapes they need."""

    def case(rng: np.random.Generator) -> Case:
        d, q, r, l = rng.integers(2, 4), 3, 2, 2  # r is the size of a second hidden layer
        shapes: Case = {"v": (d, q), "w": (q, l), "gamma": q, "theta": l, "x": d, "y": l}
        if "kappa" in names:
            shapes |= {"u": (q, r), "kappa": r, "w": (r, l)}
        ranges = dict.fromkeys(("x", "y", "eta", "y_j", "y_hat_j", "b_h"), (0.1, 0.9))
        inputs = {name: (*ranges.get(name, (-2, 2)), shapes.get(name)) for name in names.split()}
        return drawn(2, **inputs)(rng)

    return case


def _sizes(names: str) -> Function:
    return lambda rng: dict(zip(names, (rng.permutation(7) + 2).tolist(), strict=False))


_BACKWARD = {
    "sign": "flipped sign. g_j has y_j − ỹ_j, the target minus the output.",
    "e sign": "flipped sign in e_h. Its minus sign is already inside g_j.",
    "g slope": "missing f′ in g_j: the factor ỹ_j(1 − ỹ_j).",
    "e slope": "missing f′ in e_h: the factor b_h(1 − b_h).",
    "slopes": "missing f′ in both g_j and e_h. Each passes back through a sigmoid.",
    "first j": "missing sum over j. Only the first output has reached e_h.",
    "last j": "missing sum over j. Only the last output has reached e_h: use +=, not =.",
}
_UPDATING = _BACKWARD | {
    "new w": "w updated before e_h is computed. Find g and e first, then change things.",
    "thresholds": "flipped sign in both thresholds' changes. Formulas 14 and 16 have a minus.",
    "theta": "flipped sign in Δθ_j. Formula 14 has a minus.",
    "gamma": "flipped sign in Δγ_h. Formula 16 has a minus.",
}


def _forward(gamma_sign: int, theta_sign: int) -> Function:
    """The formulas subtract both thresholds, so the right signs are −1 and −1."""
    f = bp.sigmoid
    return lambda v, w, gamma, theta, x: f(f(x @ v + gamma_sign * gamma) @ w + theta_sign * theta)


def _gradient_terms(*given: Any) -> tuple[Any, Any]:
    step = bp.backprop(bp.Network(*given[:4]), *given[4:])
    return step.g, step.e


def _threshold_moves(y_j: float, y_hat_j: float, words: tuple[str, str] = ("down", "up")) -> str:
    theta = np.log(1 / y_hat_j - 1)  # with no weights, this gives the output y_hat_j
    net = bp.Network([[0]], [[0]], [0], [theta])
    return words[int(bp.train(net, [0], [y_j], epochs=1).network.theta[0] > theta)]


def _deeper(v: Any, u: Any, w: Any, gamma: Any, kappa: Any, theta: Any, x: Any, y: Any) -> Any:
    """e_h is ∂E_k/∂γ_h, by formula 16, so a finite difference finds it with no backward pass."""

    def error(gamma: Any) -> float:
        y_hat = bp.Network(u, w, kappa, theta).predict(bp.sigmoid(x @ v - gamma))
        return np.sum((y_hat - y) ** 2) / 2

    return np.array([measured_slope(error, gamma, along) for along in np.eye(len(gamma))])


def _shapes(m: int, d: int, q: int, l: int) -> tuple[tuple[int, ...], ...]:
    alpha = np.ones((m, d)) @ np.ones((d, q))
    return alpha.shape, (alpha @ np.ones((q, l))).shape


EXERCISES = {
    "hidden inputs": Exercise(
        _cases("v x"), lambda v, x: x @ v, planted=lambda v, x: x[1:] @ v[1:]
    ),
    "forward pass": Exercise(
        _cases("v w gamma theta x"),
        lambda *given: bp.Network(*given[:4]).predict(given[4])[0],
        {
            "threshold added. Formulas 3 and 5 subtract it.": _forward(1, 1),
            "threshold added in the hidden layer. Formula 3 subtracts γ.": _forward(1, -1),
            "threshold added in the output layer. Formula 5 subtracts θ.": _forward(-1, 1),
            "the thresholds are left out.": _forward(0, 0),
        },
    ),
    "layer shapes": Exercise(
        _sizes("mdql"),
        _shapes,
        {"rows and columns swapped. Each sample is a row.": lambda m, d, q, l: ((q, m), (l, m))},
    ),
    "parameter count": Exercise(
        _sizes("dql"),
        lambda d, q, l: bp.Network.random(d, q, l).to_vector().size,
        {
            "the thresholds are parameters too.": lambda d, q, l: (d + l) * q,
            "input neurons have no thresholds.": lambda d, q, l: (d + l + 1) * q + l + d,
        },
    ),
    "derive g": Exercise(
        _cases("y_j y_hat_j"),
        lambda y, y_hat: y_hat * (1 - y_hat) * (y - y_hat),
        {
            _BACKWARD["sign"]: lambda y, y_hat: y_hat * (1 - y_hat) * (y_hat - y),
            _BACKWARD["g slope"]: lambda y, y_hat: y - y_hat,
        },
    ),
    "threshold direction": Exercise(
        _cases("y_j y_hat_j"),
        _threshold_moves,
        {
            "flipped sign. A higher threshold gives a lower output.": partial(
                _threshold_moves, words=("up", "down")
            )
        },
    ),
    "derive e": Exercise(
        _cases("b_h w_h1 w_h2 g_1 g_2"),
        lambda b, w1, w2, g1, g2: b * (1 - b) * (w1 * g1 + w2 * g2),
        {
            _BACKWARD["e sign"]: lambda b, w1, w2, g1, g2: b * (b - 1) * (w1 * g1 + w2 * g2),
            _BACKWARD["e slope"]: lambda b, w1, w2, g1, g2: w1 * g1 + w2 * g2,
            _BACKWARD["first j"]: lambda b, w1, w2, g1, g2: b * (1 - b) * w1 * g1,
        },
    ),
    "g and e": Exercise(
        _cases("v w gamma theta x y"),
        _gradient_terms,
        {say: partial(slipped_terms, slip=slip) for slip, say in _BACKWARD.items()},
    ),
    "one update": Exercise(
        _cases("v w gamma theta x y eta"),
        lambda *given: bp.train(bp.Network(*given[:4]), *given[4:], epochs=1).network.layers,
        {say: partial(slipped_update, slip=slip) for slip, say in _UPDATING.items()},
    ),
    "second hidden layer": Exercise(
        _cases("v u w gamma kappa theta x y"),
        _deeper,
        {_BACKWARD["e sign"]: lambda *given: -_deeper(*given)},
        tolerance=1e-5,
    ),
}
