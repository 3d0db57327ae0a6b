"""One update written out: each formula in symbols, then with the numbers put in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import bpnn_lib as bp

from . import Array
from .diagram import Edge, Node

# The 2-3-2 network and the four samples that lessons 03 and 04 work through by hand.
NETWORK = bp.Network(
    ((1, -2, 2), (2, 1.5, -1)), ((2, -1), (-1.5, 2), (1, 1.5)), (0.6, 0.5, 1.2), (0.5, 1)
)
INPUTS = ((0.8, 0.4), (0.2, 0.9), (0.6, 0.1), (0.3, 0.5))
TARGETS = ((0, 1), (1, 0), (0, 1), (1, 0))

FORMULAS = {
    1: ("The activation function", r"f(x) = \frac{1}{1 + e^{-x}}"),
    2: ("What each hidden neuron receives", r"\alpha_h = \sum_i v_{ih} x_i"),
    3: ("What each hidden neuron sends on", r"b_h = f(\alpha_h - \gamma_h)"),
    4: ("What each output neuron receives", r"\beta_j = \sum_h w_{hj} b_h"),
    5: ("The network's outputs", r"\tilde y_j = f(\beta_j - \theta_j)"),
    6: ("The error on this sample", r"E_k = \tfrac12 \sum_j (\tilde y_j - y_j)^2"),
    7: ("Make all the changes", r"p \leftarrow p + \Delta p"),
    8: ("Go against the slope", r"\Delta w_{hj} = -\eta \, \partial E_k / \partial w_{hj}"),
    9: (
        "The chain rule",
        r"\frac{\partial E_k}{\partial w_{hj}} = \frac{\partial E_k}{\partial \tilde y_j}"
        r"\frac{\partial \tilde y_j}{\partial \beta_j} \frac{\partial \beta_j}{\partial w_{hj}}",
    ),
    10: ("Its last factor", r"\partial \beta_j / \partial w_{hj} = b_h"),
    11: ("The sigmoid's slope", r"f' = f \, (1 - f)"),
    12: ("Each output's gradient term", r"g_j = \tilde y_j (1 - \tilde y_j)(y_j - \tilde y_j)"),
    13: ("Changes to the output weights", r"\Delta w_{hj} = \eta \, g_j b_h"),
    14: ("Changes to the output thresholds", r"\Delta \theta_j = -\eta \, g_j"),
    15: ("Changes to the hidden weights", r"\Delta v_{ih} = \eta \, e_h x_i"),
    16: ("Changes to the hidden thresholds", r"\Delta \gamma_h = -\eta \, e_h"),
    17: ("Each hidden neuron's gradient term", r"e_h = b_h (1 - b_h) \sum_j w_{hj} g_j"),
    18: ("The error on the whole training set", r"E = \tfrac1m \sum_k E_k"),
}


@dataclass(frozen=True)
class Line:
    formula: int
    title: str
    symbols: str  # LaTeX, as are the numbers
    numbers: list[str]  # one for each neuron or weight concerned
    nodes: list[Node]
    edges: list[Edge]
    under: tuple["Line", ...] = ()  # the steps on the way to it: 11 under 12, and 8–10 under 13


def lines(
    net: bp.Network,
    x: ArrayLike,
    y: ArrayLike,
    eta: float | tuple[float, float],
    training_set: tuple[Array, Array] | None = None,
) -> list[Line]:
    """Formulas 1–6, 12, 17, 13–16, 7 and 18. Without a training set, 18 is over this sample."""
    s, new = bp.backprop(net, x, y), bp.train(net, x, y, eta=eta, epochs=1).network
    (d, q, l), (v, w, gamma, theta) = net.shape, net.layers
    X, Y = training_set or (np.reshape(x, (1, d)), np.reshape(y, (1, l)))
    x, y, (eta_w, eta_v) = np.ravel(x), np.ravel(y), np.broadcast_to(eta, 2)
    dv, dw, dgamma, dtheta = (a - b for a, b in zip(new.layers, net.layers, strict=True))
    hidden, outputs = [(1, h) for h in range(q)], [(2, j) for j in range(l)]
    into_hidden = [(0, i, h) for i, h in np.ndindex(d, q)]
    into_outputs = [(1, h, j) for h, j in np.ndindex(q, l)]
    lit = {
        (1, 18): (hidden + outputs, []),
        (2, 15): (hidden, into_hidden),
        (3, 16): (hidden, []),
        (4, 8, 9, 10, 13): (outputs, into_outputs),
        (5, 6, 11, 12, 14): (outputs, []),
        (17,): (hidden, into_outputs),
        (7,): (hidden + outputs, into_hidden + into_outputs),
    }
    parts = {formula: part for group, part in lit.items() for formula in group}

    def line(formula: int, numbers: list[str], *under: Line) -> Line:
        return Line(formula, *FORMULAS[formula], numbers, *parts[formula], under)

    def mean_error(name: str, network: bp.Network) -> list[str]:
        terms = _sum(
            _put("#", bp.backprop(network, *pair).error) for pair in zip(X, Y, strict=True)
        )
        return _each(name, rf"\tfrac1{{{len(X)}}} ({terms})", network.error(X, Y))

    b, y_hat, g, miss, slope = s.b, s.y_hat, s.g, s.y_hat - y, s.y_hat * (1 - s.y_hat)
    squares = _sum(_put("(# - #)^2", *pair) for pair in zip(y_hat, y, strict=True))
    column_b, dE_dw = b[:, None], -dw / eta_w
    chain = (
        line(8, _each(r"\Delta w_@", "-# * #", dw, eta_w, dE_dw)),
        line(9, _each(r"\partial E_k/\partial w_@", "# * # * #", dE_dw, miss, slope, column_b)),
        line(10, [_put(_name("b_@ = #", h), b[h]) for h in range(q)]),
    )
    slopes = line(11, _each(r"f'(\beta_@ - \theta_@)", "# (1 - #)", slope, y_hat, y_hat))
    applied = [
        _put(_name(rf"{name}_@ \leftarrow # + # = #", *at), old[at], now[at] - old[at], now[at])
        for name, old, now in zip(_PARAMETERS, net.layers, new.layers, strict=True)
        for at in np.ndindex(old.shape)
    ]
    fall = _put(r"E_k\text{: } # \to #", s.error, new.error(x, y))
    return [
        line(1, [_put(rf"f({z}) = 1 / (1 + e^{{{-z}}}) = #", bp.sigmoid(z)) for z in (-2, 0, 2)]),
        line(2, _each(r"\alpha_@", "#", s.alpha, _products(v.T, x))),
        line(3, _each("b_@", "f(# - #)", b, s.alpha, gamma)),
        line(4, _each(r"\beta_@", "#", s.beta, _products(w.T, b))),
        line(5, _each(r"\tilde y_@", "f(# - #)", y_hat, s.beta, theta)),
        line(6, _each("E_k", rf"\tfrac12 [{squares}]", s.error)),
        line(12, _each("g_@", "# (1 - #)(# - #)", g, y_hat, y_hat, y, y_hat), slopes),
        line(17, _each("e_@", "# (1 - #) [#]", s.e, b, b, _products(w, g))),
        line(13, _each(r"\Delta w_@", "# * # * #", dw, eta_w, g, column_b), *chain),
        line(14, _each(r"\Delta \theta_@", "-# * #", dtheta, eta_w, g)),
        line(15, _each(r"\Delta v_@", "# * # * #", dv, eta_v, s.e, x[:, None])),
        line(16, _each(r"\Delta \gamma_@", "-# * #", dgamma, eta_v, s.e)),
        line(7, [*applied, fall]),
        line(18, mean_error(r"E_\text{before}", net) + mean_error(r"E_\text{after}", new)),
    ]


_PARAMETERS = ("v", "w", r"\gamma", r"\theta")


def _each(name: str, working: str, results: ArrayLike, *operands: ArrayLike) -> list[str]:
    """One equation, name = working = result, for each result. The operands broadcast."""
    arrays = np.broadcast_arrays(*operands, results)
    return [
        _put(f"{_name(name, *at)} = {working} = #", *(array[at] for array in arrays))
        for at in np.ndindex(np.shape(results))
    ]


def _name(template: str, *indices: int) -> str:
    """Put the indices in place of @, counting from 1 as the formulas do."""
    comma = "," if max(indices, default=0) >= 9 else ""
    return template.replace("@", "{" + comma.join(str(n + 1) for n in indices) + "}")


def _put(template: str, *values: Any) -> str:
    """Put a value in place of each #. A negative one gets brackets unless it stands alone."""
    text, *pieces = template.split("#")
    for value, piece in zip(values, pieces, strict=True):
        if not isinstance(value, str):
            digits, _, power = f"{value + 0.0:.4g}".partition("e")
            needs_brackets = value < 0 and text.rstrip().endswith(("+", "-", "*"))
            value = digits + (rf"{{\times}}10^{{{int(power)}}}" if power else "")
            value = f"({value})" if needs_brackets else value
        text += value + piece
    return text.replace("*", r"\cdot")


def _sum(terms: Iterable[str]) -> str:
    some = [re.sub(r"^(-\S+)", r"(\1)", term) for term in terms]  # so that + - never meet
    return " + ".join(some if len(some) <= 4 else [*some[:2], r"\cdots", some[-1]])


def _products(table: np.ndarray, vector: np.ndarray) -> list[str]:
    """table @ vector, with each sum left unworked."""
    return [_sum(_put("# * #", *pair) for pair in zip(row, vector, strict=True)) for row in table]
