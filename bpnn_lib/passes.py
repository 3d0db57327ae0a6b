"""The compiled loops that apply the formulas: to one sample at a time, or to a block of samples.

p is the vector of all parameters and shape is (d, q, l). Compiled code does not check its
indices, so everything that arrives here has been through checks.py.
"""

import numpy as np
from numpy.typing import NDArray

from . import formulas as F
from .compiling import compiled, inlined
from .formulas import Array

Shape = tuple[int, int, int]
Layers = tuple[Array, Array, Array, Array]
Indices = NDArray[np.int64]

BLOCK = 256  # samples at a time: few enough to stay in the processor's cache


def split(p: Array, shape: Shape) -> Layers:
    """v, w, γ and θ as views of p. In both tables h runs fastest, as the inner loops do."""
    d, q, l = shape
    end_v, end_w = d * q, (d + l) * q
    v, w = p[:end_v].reshape((d, q)), p[end_v:end_w].reshape((l, q)).T
    return v, w, p[end_w : end_w + q], p[end_w + q :]


_split = inlined(split)


@compiled
def sigmoid(x: Array) -> Array:
    result = np.empty_like(x)
    for n in range(len(x)):
        result[n] = F.f(x[n])
    return result


@compiled
def all_between(x: Array, low: float, high: float) -> bool:
    inside = 0
    for n in range(len(x)):
        inside += (low <= x[n]) & (x[n] <= high)
    return inside == len(x)


# One sample at a time


@inlined
def _room_for_signals(shape: Shape) -> tuple[Array, ...]:
    _, q, l = shape
    return np.empty(q), np.empty(q), np.empty(l), np.empty(l), np.empty(l), np.empty(q)


@inlined
def _propagate(layers: Layers, x: Array, y: Array, signals: tuple[Array, ...]) -> float:
    """Forward by formulas 1–6, then back by 12 and 17. Fills the signals and returns E_k."""
    v, w, gamma, theta = layers
    alpha, b, beta, y_hat, g, e = signals
    F.hidden_inputs(v, x, alpha)
    for h in range(len(b)):
        b[h] = F.hidden_output(alpha[h], gamma[h])
    F.output_inputs(w, b, beta)
    E_k = 0.0
    for j in range(len(y)):
        y_hat[j] = F.output(beta[j], theta[j])
        E_k += F.output_error(y_hat[j], y[j])
        g[j] = F.output_gradient(y_hat[j], y[j])
    F.returned_gradients(w, g, e)
    for h in range(len(b)):
        e[h] = F.hidden_gradient(b[h], e[h])
    return E_k


@inlined
def _update(layers: Layers, x: Array, b: Array, g: Array, e: Array, eta: Array) -> None:
    """Formulas 13–16, applied by 7."""
    v, w, gamma, theta = layers
    eta_output, eta_hidden = eta[0], eta[1]
    for j in range(len(g)):
        g_j = g[j]
        for h in range(len(b)):
            w[h, j] = F.updated(w[h, j], F.delta_w(eta_output, g_j, b[h]))
        theta[j] = F.updated(theta[j], F.delta_theta(eta_output, g_j))
    for i in range(len(x)):
        x_i = x[i]
        for h in range(len(b)):
            v[i, h] = F.updated(v[i, h], F.delta_v(eta_hidden, e[h], x_i))
    for h in range(len(b)):
        gamma[h] = F.updated(gamma[h], F.delta_gamma(eta_hidden, e[h]))


@compiled
def one_sample(p: Array, shape: Shape, x: Array, y: Array) -> tuple[tuple[Array, ...], float]:
    signals = _room_for_signals(shape)
    return signals, _propagate(_split(p, shape), x, y, signals)


@compiled
def standard_epochs(
    p: Array, shape: Shape, X: Array, Y: Array, etas: Array, fixed: Indices, enough: float
) -> Array:
    """Standard BP on p, one epoch for each row of etas. Returns each epoch's sum of E_k.

    Ends early after an epoch that leaves the sum of E_k below `enough`.
    """
    now = p.copy()  # Numba aligns its own arrays for the processor's vectors; NumPy does not
    layers, signals = _split(now, shape), _room_for_signals(shape)
    _, b, _, _, g, e = signals
    sums = np.zeros(len(etas))
    for t in range(len(etas)):
        for k in range(len(X)):
            sums[t] += _propagate(layers, X[k], Y[k], signals)
            _update(layers, X[k], b, g, e, etas[t])
            for n in fixed:
                now[n] = p[n]
        if enough > 0 and error_sum(now, shape, X, Y, enough) < enough:
            sums = sums[: t + 1]
            break
    for n in range(len(p)):
        p[n] = now[n]
    return sums


# A block of samples at a time. Each sample is a column, so a layer's sums are one matrix product.


@inlined
def _times(A: Array, B: Array) -> Array:
    """A @ B. BLAS takes longer to get ready than a loop takes over one or two rows."""
    if len(A) > 2:
        return A @ B
    result = np.zeros((len(A), B.shape[1]))
    for row in range(len(A)):
        for n in range(len(B)):
            factor = A[row, n]
            for k in range(B.shape[1]):
                result[row, k] += factor * B[n, k]
    return result


@inlined
def _forward_block(layers: Layers, X: Array) -> tuple[Array, Array]:
    """Formulas 1–5: b[h, k] and y_hat[j, k], each written over the sums it is made from."""
    v, w, gamma, theta = layers
    b = _times(v.T, X.T)
    for h in range(len(gamma)):
        gamma_h = gamma[h]
        for k in range(len(X)):
            b[h, k] = F.hidden_output(b[h, k], gamma_h)
    y_hat = _times(w.T, b)
    for j in range(len(theta)):
        theta_j = theta[j]
        for k in range(len(X)):
            y_hat[j, k] = F.output(y_hat[j, k], theta_j)
    return b, y_hat


@inlined
def _backward_block(w: Array, b: Array, g: Array) -> Array:
    """Formula 17: e[h, k]."""
    e = w @ g
    for h in range(e.shape[0]):
        for k in range(e.shape[1]):
            e[h, k] = F.hidden_gradient(b[h, k], e[h, k])
    return e


@compiled
def predict(p: Array, shape: Shape, X: Array, out: Array) -> None:
    for first in range(0, len(X), BLOCK):
        _, y_hat = _forward_block(_split(p, shape), X[first : first + BLOCK])
        for j in range(y_hat.shape[0]):
            for k in range(y_hat.shape[1]):
                out[first + k, j] = y_hat[j, k]


@compiled
def error_sum(p: Array, shape: Shape, X: Array, Y: Array, give_up: float) -> float:
    """The sum of E_k. Ends early once that has passed `give_up`."""
    total = 0.0
    for first in range(0, len(X), BLOCK):
        _, y_hat = _forward_block(_split(p, shape), X[first : first + BLOCK])
        y = Y[first : first + BLOCK]
        for j in range(y_hat.shape[0]):
            for k in range(y_hat.shape[1]):
                total += F.output_error(y_hat[j, k], y[k, j])
        if total > give_up:
            break
    return total


@compiled
def sample_errors(Y_hat: Array, Y: Array) -> Array:
    E_k = np.zeros(len(Y))
    for k in range(len(Y)):
        for j in range(Y.shape[1]):
            E_k[k] += F.output_error(Y_hat[k, j], Y[k, j])
    return E_k


@compiled
def error_sums(vectors: Array, shape: Shape, X: Array, Y: Array) -> Array:
    """The sum of E_k for each row of parameters."""
    sums = np.empty(len(vectors))
    for n in range(len(vectors)):
        sums[n] = error_sum(vectors[n], shape, X, Y, np.inf)
    return sums


@compiled
def add_changes(p: Array, shape: Shape, X: Array, Y: Array, eta: Array, changes: Array) -> float:
    """Add formulas 13–16, summed over the samples, to changes. Returns the sum of E_k."""
    layers = _split(p, shape)
    dv, dw, dgamma, dtheta = _split(changes, shape)
    d, q, l = shape
    total = 0.0
    for first in range(0, len(X), BLOCK):
        x = X[first : first + BLOCK]
        b, y_hat = _forward_block(layers, x)
        g = np.empty_like(y_hat)
        for j in range(l):
            for k in range(len(x)):
                total += F.output_error(y_hat[j, k], Y[first + k, j])
                g[j, k] = F.output_gradient(y_hat[j, k], Y[first + k, j])
                dtheta[j] += F.delta_theta(eta[0], g[j, k])
        e = _backward_block(layers[1], b, g)
        # Δw and Δv are products, so the sum over k can be taken first and passed in as one factor.
        g_b, x_e = g @ b.T, x.T @ e.T
        for h in range(q):
            change = 0.0
            for k in range(len(x)):
                change += F.delta_gamma(eta[1], e[h, k])
            dgamma[h] += change
            for j in range(l):
                dw[h, j] += F.delta_w(eta[0], g_b[j, h], 1.0)
        for i in range(d):
            for h in range(q):
                dv[i, h] += F.delta_v(eta[1], x_e[i, h], 1.0)
    return total


@compiled
def jacobian(p: Array, shape: Shape, X: Array, j: int) -> tuple[Array, Array]:
    """ỹ_j for each sample k, and J[n, k] = ∂ỹ_j/∂p_n.

    Formulas 13–16 give η (y_j − ỹ_j) ∂ỹ_j/∂p, so J is their value when η and y_j − ỹ_j are 1.
    """
    layers = _split(p, shape)
    d, q, l = shape
    b, y_hat = _forward_block(layers, X)
    g, J = np.zeros_like(y_hat), np.zeros((len(p), len(X)))
    for k in range(len(X)):
        g[j, k] = F.slope(y_hat[j, k])
        J[(d + l + 1) * q + j, k] = F.delta_theta(1.0, g[j, k])
    e = _backward_block(layers[1], b, g)
    for h in range(q):
        for i in range(d):
            for k in range(len(X)):
                J[i * q + h, k] = F.delta_v(1.0, e[h, k], X[k, i])
        for k in range(len(X)):
            J[(d + j) * q + h, k] = F.delta_w(1.0, g[j, k], b[h, k])
        for k in range(len(X)):
            J[(d + l) * q + h, k] = F.delta_gamma(1.0, e[h, k])
    return y_hat[j], J
