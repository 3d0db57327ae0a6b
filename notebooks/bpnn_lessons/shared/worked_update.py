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
from .marking import Case, Function, drawn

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


def network_inputs(names: str) -> Function:
    """Cases for a checker, from networks of many sizes.

    Sigmoid outputs, targets and η lie between 0 and 1, and anything else between −2 and 2.
    """

    def case(rng: np.random.Generator) -> Case:
        d, q, r, l = rng.integers(2, 5, 4)  # r is the size of a second hidden layer
        shapes: Case = {"v": (d, q), "w": (q, l), "gamma": q, "theta": l, "x": d, "y": l}
        if "kappa" in names:
            shapes |= {"u": (q, r), "kappa": r, "w": (r, l)}
        ranges = dict.fromkeys(("y", "eta", "y_j", "y_hat_j", "b_h"), (0.1, 0.9))
        inputs = {name: (*ranges.get(name, (-2, 2)), shapes.get(name)) for name in names.split()}
        return drawn(2, **inputs)(rng)

    return case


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
    s = bp.backprop(net, x, y)
    (d, q, l), (v, w, gamma, theta) = net.shape, net.layers
    X, Y = training_set or (np.reshape(x, (1, d)), np.reshape(y, (1, l)))
    x, y, (eta_w, eta_v) = np.ravel(x), np.ravel(y), np.broadcast_to(eta, 2)
    dv, dw = eta_v * np.outer(x, s.e), eta_w * np.outer(s.b, s.g)
    dgamma, dtheta = -eta_v * s.e, -eta_w * s.g
    new = bp.Network(v + dv, w + dw, gamma + dgamma, theta + dtheta)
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
    squares = _sum(f"({difference})^2" for difference in _minus(y_hat, y))
    column_b, dE_dw = b[:, None], -np.outer(b, g)
    chain = (
        line(8, _each(r"\Delta w_@", "-# * #", dw, eta_w, dE_dw)),
        line(9, _each(r"\partial E_k/\partial w_@", "# * # * #", dE_dw, miss, slope, column_b)),
        line(10, [_put(_name("b_@ = #", h), b[h]) for h in range(q)]),
    )
    slopes = line(11, _each(r"f'(\beta_@ - \theta_@)", "# (#)", slope, y_hat, _minus(1, y_hat)))
    applied = [
        _put(_name(rf"{name}_@ \leftarrow # + # = #", *at), old[at], change[at], (old + change)[at])
        for name, old, change in zip(_PARAMETERS, net.layers, (dv, dw, dgamma, dtheta), strict=True)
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
        line(12, _each("g_@", "# (#)(#)", g, y_hat, _minus(1, y_hat), _minus(y, y_hat)), slopes),
        line(17, _each("e_@", "# (#) [#]", s.e, b, _minus(1, b), _products(w, g))),
        line(13, _each(r"\Delta w_@", "# * # * #", dw, eta_w, g, column_b), *chain),
        line(14, _each(r"\Delta \theta_@", "-# * #", dtheta, eta_w, g)),
        line(15, _each(r"\Delta v_@", "# * # * #", dv, eta_v, s.e, x[:, None])),
        line(16, _each(r"\Delta \gamma_@", "-# * #", dgamma, eta_v, s.e)),
        line(7, [fall, *applied]),  # first, since a narrow window scrolls the last out of sight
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


def subscript(*indices: int) -> str:
    """Counting from 1, as the formulas do."""
    comma = "," if max(indices, default=0) >= 9 else ""
    return comma.join(str(n + 1) for n in indices)


def _name(template: str, *indices: int) -> str:
    """Put the indices in place of @."""
    return template.replace("@", "{" + subscript(*indices) + "}")


def _minus(left: ArrayLike, right: ArrayLike) -> list[str]:
    """Each subtraction left unworked, with enough figures that 1 − 0.99998 does not read 1 − 1."""

    def figures(a: float, b: float) -> int:
        cancelled = np.log10(max(abs(a), abs(b)) / abs(a - b)) if a != b else 0
        return min(4 + int(cancelled), 17)

    return [_put("# - #", a, b, figures=figures(a, b)) for a, b in np.broadcast(left, right)]


def _put(template: str, *values: Any, figures: int = 4) -> str:
    """Put a value in place of each #. A negative one gets brackets unless it stands alone."""
    text, *pieces = template.split("#")
    for value, piece in zip(values, pieces, strict=True):
        if not isinstance(value, str):
            digits, _, power = f"{value + 0.0:.{figures}g}".partition("e")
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
