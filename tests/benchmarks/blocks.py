"""Whole-table work beside the same few lines of vectorised NumPy, which check nothing."""

import numpy as np
from numpy.testing import assert_allclose

import bpnn_lib as bp

from .timing import Row, race, workload

CASES = [  # d, q, l, rows, epochs
    (2, 2, 1, 4, 2000),
    (2, 2, 1, 1_000_000, 5),
    (5, 9, 2, 300, 200),
    (3, 71, 1, 10_000, 10),
    (13, 30, 3, 200_000, 3),
    (64, 128, 10, 20_000, 5),
]


def forward(v, w, gamma, theta, X):
    b = 1 / (1 + np.exp(gamma - X @ v))
    return b, 1 / (1 + np.exp(theta - b @ w))


def error(Y_hat, Y):
    miss = (Y_hat - Y).ravel()
    return 0.5 * (miss @ miss) / len(Y)


def accumulated(layers, X, Y, epochs):
    v, w, gamma, theta = (layer.copy() for layer in layers)
    errors, rate = [], 0.5 / len(X)
    for _ in range(epochs):
        b, y_hat = forward(v, w, gamma, theta, X)
        errors.append(error(y_hat, Y))
        g = rate * y_hat * (1 - y_hat) * (Y - y_hat)
        e = b * (1 - b) * (g @ w.T)
        v += X.T @ e
        w += b.T @ g
        gamma -= e.sum(axis=0)
        theta -= g.sum(axis=0)
    return errors


def compare(d, q, l, m, epochs):
    net, X, Y, name = workload(d, q, l, m)
    layers = [layer.copy() for layer in net.layers]
    pairs = {
        f"Accumulated BP, {epochs:,} epochs": (
            lambda: bp.train(net, X, Y, epochs=epochs, method="accumulated").errors,
            lambda: accumulated(layers, X, Y, epochs),
        ),
        "`predict`": (lambda: net.predict(X), lambda: forward(*layers, X)[1]),
        "`error`": (lambda: net.error(X, Y), lambda: error(forward(*layers, X)[1], Y)),
    }
    for what, (ours, theirs) in pairs.items():
        assert_allclose(ours(), theirs())
        our_time, their_time = race(ours, theirs, seconds=0.7)
        yield Row(what, name, our_time, "NumPy", their_time, 2)


def rows():
    yield from sorted(
        (row for case in CASES for row in compare(*case)), key=lambda row: row.what[:5]
    )
