"""Backpropagation itself: one sample forward and back, the update, and an epoch of those.

These functions run millions of times, so they fill arrays that they are given and make no new ones.
"""

import numpy as np

from . import formulas as F
from .engine.compiling import inlined
from .formulas import Array

Layers = tuple[Array, Array, Array, Array]  # v, w, γ, θ
Signals = tuple[Array, Array, Array, Array, Array, Array]  # α, b, β, ỹ, g, e
Fixed = tuple[Array, np.ndarray, Array]  # all parameters, the places to hold, and their values


@inlined
def forward(layers: Layers, x: Array, signals: Signals) -> None:
    """Formulas 1–5: from the inputs x to the outputs ỹ."""
    v, w, gamma, theta = layers
    alpha, b, beta, y_hat, _, _ = signals

    F.hidden_inputs(v, x, alpha)
    for h in range(len(b)):
        b[h] = F.hidden_output(alpha[h], gamma[h])

    F.output_inputs(w, b, beta)
    for j in range(len(y_hat)):
        y_hat[j] = F.output(beta[j], theta[j])


@inlined
def backward(layers: Layers, y: Array, signals: Signals) -> float:
    """Formulas 6, 12 and 17: from the targets y back to g and e. Returns E_k."""
    _, w, _, _ = layers
    _, b, _, y_hat, g, e = signals

    E_k = 0.0
    for j in range(len(g)):
        E_k += F.output_error(y_hat[j], y[j])
        g[j] = F.output_gradient(y_hat[j], y[j])

    F.returned_gradients(w, g, e)
    for h in range(len(e)):
        e[h] = F.hidden_gradient(b[h], e[h])
    return E_k


@inlined
def update(layers: Layers, x: Array, signals: Signals, eta: Array) -> None:
    """Formulas 13–16, each applied by 7."""
    v, w, gamma, theta = layers
    _, b, _, _, g, e = signals
    eta_output, eta_hidden = eta[0], eta[1]

    for j, g_j in enumerate(g):
        for h in range(len(b)):
            w[h, j] = F.updated(w[h, j], F.delta_w(eta_output, g_j, b[h]))
        theta[j] = F.updated(theta[j], F.delta_theta(eta_output, g_j))

    for i, x_i in enumerate(x):
        for h in range(len(e)):
            v[i, h] = F.updated(v[i, h], F.delta_v(eta_hidden, e[h], x_i))
    for h in range(len(e)):
        gamma[h] = F.updated(gamma[h], F.delta_gamma(eta_hidden, e[h]))


@inlined
def epoch(layers: Layers, X: Array, Y: Array, eta: Array, signals: Signals, fixed: Fixed) -> float:
    """Standard BP: one update for each sample in turn. Returns the sum of E_k."""
    total = 0.0
    for k in range(len(X)):
        forward(layers, X[k], signals)
        total += backward(layers, Y[k], signals)
        update(layers, X[k], signals, eta)
        put_back(fixed)
    return total


@inlined
def put_back(fixed: Fixed) -> None:
    """Undo the update for parameters that must not move, as in the paper's first experiment."""
    p, places, values = fixed
    for n in range(len(places)):
        p[places[n]] = values[places[n]]
