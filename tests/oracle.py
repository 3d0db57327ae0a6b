"""The network again in plain NumPy, sharing no code with the library."""

import numpy as np
from hypothesis import strategies as st
from scipy.special import expit

import bpnn_lib as bp


def forward(v, w, gamma, theta, X):
    b = expit(X @ v - gamma)
    return b, expit(b @ w - theta)


def error(layers, X, Y):
    return 0.5 * ((forward(*layers, X)[1] - Y) ** 2).sum(axis=1).mean()


def updated(layers, X, Y, eta_output, eta_hidden):
    """One step down the gradient of the mean error of these samples."""
    v, w, gamma, theta = layers
    b, y_hat = forward(*layers, X)
    g = y_hat * (1 - y_hat) * (Y - y_hat) / len(X)
    e = b * (1 - b) * (g @ w.T)
    return (
        v + eta_hidden * X.T @ e,
        w + eta_output * b.T @ g,
        gamma - eta_hidden * e.sum(axis=0),
        theta - eta_output * g.sum(axis=0),
    )


def problem(d=3, q=5, l=2, m=20, seed=0):
    rng = np.random.default_rng(seed)
    net = bp.Network(*(rng.normal(size=size) for size in ((d, q), (q, l), q, l)))
    return net, rng.normal(size=(m, d)), rng.random((m, l))


def problems(d=6, q=40, l=4, m=600):
    """Random shapes, up to the sizes given."""
    sizes = (st.integers(1, most) for most in (d, q, l, m))
    return st.builds(problem, *sizes, st.integers(0, 2**32))
