"""The formulas applied to a block of samples at a time, which is faster where none must wait.

Each sample is a column, so a layer's sums are one matrix product.
"""

from typing import Any

import numpy as np

from .. import formulas as F
from ..backpropagation import Layers
from ..formulas import Array
from .agreement import warn_of_a_half_edit
from .compiling import borrowed, compiled, inlined
from .layout import Shape, Table, split

BLOCK = 256  # samples at a time: few enough to stay in the processor's cache
warn_of_a_half_edit()


@inlined
def _forward(layers: Layers, X: Table) -> tuple[Array, Array]:
    """Formulas 1–5: b[h, k] and y_hat[j, k], each written over the sums it is made from."""
    v, w, gamma, theta = layers
    b = F.hidden_inputs_of_block(v, X.T)
    for h in range(len(gamma)):
        gamma_h = gamma[h]
        for k in range(len(X)):
            b[h, k] = F.hidden_output(b[h, k], gamma_h)
    y_hat = F.output_inputs_of_block(w, b)
    for j in range(len(theta)):
        theta_j = theta[j]
        for k in range(len(X)):
            y_hat[j, k] = F.output(y_hat[j, k], theta_j)
    return b, y_hat


@inlined
def _backward(w: Table, b: Table, g: Table) -> Array:
    """Formula 17: e[h, k]."""
    e = F.returned_gradients_of_block(w, g)
    for h in range(e.shape[0]):
        for k in range(e.shape[1]):
            e[h, k] = F.hidden_gradient(b[h, k], e[h, k])
    return e


@compiled
def sigmoid(x: Array, out: Array) -> None:
    for n in range(len(x)):
        out[n] = F.f(x[n])


@compiled
def predict(p: Array, shape: Shape, X: Table, out: Table) -> None:
    for first in range(0, len(X), BLOCK):
        _, y_hat = _forward(split(p, shape), X[first : first + BLOCK])
        for j in range(y_hat.shape[0]):
            for k in range(y_hat.shape[1]):
                out[first + k, j] = y_hat[j, k]


@inlined
def error_sum(p: Array, shape: Shape, X: Table, Y: Table, give_up: float) -> float:
    """The sum of E_k. Ends early once that has passed `give_up`."""
    total = 0.0
    for first in range(0, len(X), BLOCK):
        _, y_hat = _forward(split(p, shape), X[first : first + BLOCK])
        y = Y[first : first + BLOCK]
        for j in range(y_hat.shape[0]):
            for k in range(y_hat.shape[1]):
                total += F.output_error(y_hat[j, k], y[k, j])
        if total > give_up:
            break
    return total


@compiled
def add_errors(shape: Shape, X: Table, Y: Table, give_up: float, ps: Table, sums: Array) -> None:
    """The sum of E_k for each row of parameters in ps."""
    X, Y, ps = borrowed(X), borrowed(Y), borrowed(ps)
    for n in range(len(ps)):
        sums[n] += error_sum(ps[n], shape, X, Y, give_up - sums[n])


@compiled
def add_changes(p: Array, shape: Shape, X: Table, Y: Table, eta: Array, changes: Array) -> float:
    """Add formulas 13–16, summed over the samples, to changes. Returns the sum of E_k."""
    layers, X, Y = split(borrowed(p), shape), borrowed(X), borrowed(Y)
    dv, dw, dgamma, dtheta = split(borrowed(changes), shape)
    total = 0.0
    for first in range(0, len(X), BLOCK):
        x, y = X[first : first + BLOCK], Y[first : first + BLOCK]
        b, y_hat = _forward(layers, x)
        g = np.empty(y_hat.shape)
        for j in range(len(g)):
            for k in range(len(x)):
                total += F.output_error(y_hat[j, k], y[k, j])
                g[j, k] = F.output_gradient(y_hat[j, k], y[k, j])
        e = _backward(layers[1], b, g)
        _add_to_weights(F.delta_w, eta[0], g, b, dw)
        _add_to_thresholds(F.delta_theta, eta[0], g, dtheta)
        _add_to_weights(F.delta_v, eta[1], e, _transposed(x), dv)
        _add_to_thresholds(F.delta_gamma, eta[1], e, dgamma)
    return total


@inlined
def _transposed(table: Table) -> Array:
    result = np.empty((table.shape[1], table.shape[0]))
    for i in range(table.shape[1]):
        for k in range(table.shape[0]):
            result[i, k] = table[k, i]
    return result


@inlined
def _add_to_thresholds(delta: Any, eta: float, terms: Table, changes: Array) -> None:
    for n in range(len(terms)):
        total = 0.0
        for k in range(terms.shape[1]):
            total += delta(eta, terms[n, k])
        changes[n] += total


@inlined
def _add_to_weights(delta: Any, eta: float, terms: Table, signals: Table, changes: Table) -> None:
    """changes[a, z] += Σ_k delta(eta, terms[z, k], signals[a, k])"""
    whole = len(signals) - len(signals) % 4
    for a in range(0, whole, 4):  # four at once share each term that is fetched
        for z in range(len(terms)):
            s0 = s1 = s2 = s3 = 0.0
            for k in range(terms.shape[1]):
                s0 += delta(eta, terms[z, k], signals[a, k])
                s1 += delta(eta, terms[z, k], signals[a + 1, k])
                s2 += delta(eta, terms[z, k], signals[a + 2, k])
                s3 += delta(eta, terms[z, k], signals[a + 3, k])
            changes[a, z] += s0
            changes[a + 1, z] += s1
            changes[a + 2, z] += s2
            changes[a + 3, z] += s3
    for a in range(whole, len(signals)):
        for z in range(len(terms)):
            s0 = 0.0
            for k in range(terms.shape[1]):
                s0 += delta(eta, terms[z, k], signals[a, k])
            changes[a, z] += s0


def jacobian(p: Array, shape: Shape, X: Table, j: int) -> tuple[Array, Array]:
    """ỹ_j for each sample k, and J[n, k] = ∂ỹ_j/∂p_n."""
    outputs, J = np.empty(len(X)), np.zeros((len(p), len(X)))
    fill_jacobian(p, shape, X, j, outputs, J)
    return outputs, J


@compiled
def fill_jacobian(p: Array, shape: Shape, X: Table, j: int, outputs: Array, J: Table) -> None:
    """Formulas 13–16 give η (y_j − ỹ_j) ∂ỹ_j/∂p, so J is their value if η and y_j − ỹ_j are 1."""
    layers = split(p, shape)
    d, q, l = shape
    b, y_hat = _forward(layers, X)
    g = np.zeros(y_hat.shape)
    for k in range(len(X)):
        outputs[k] = y_hat[j, k]
        g[j, k] = F.output_gradient(y_hat[j, k], y_hat[j, k] + 1)
        J[(d + l + 1) * q + j, k] = F.delta_theta(1.0, g[j, k])
    e = _backward(layers[1], b, g)
    for h in range(q):
        for i in range(d):
            for k in range(len(X)):
                J[i * q + h, k] = F.delta_v(1.0, e[h, k], X[k, i])
        for k in range(len(X)):
            J[(d + j) * q + h, k] = F.delta_w(1.0, g[j, k], b[h, k])
        for k in range(len(X)):
            J[(d + l) * q + h, k] = F.delta_gamma(1.0, e[h, k])
