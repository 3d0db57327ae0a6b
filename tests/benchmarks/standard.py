"""Standard BP through `train`, input checks and final error included. Times are for one update."""

import warnings
from functools import partial

import jax
import jax.numpy as jnp
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPRegressor

import bpnn_lib as bp

from .timing import Row, race, workload

jax.config.update("jax_enable_x64", True)

CASES = [  # d, q, l, rows, epochs, target
    (3, 71, 1, 10_000, 30, 5),
    (3, 71, 1, 1_000_000, 2, 5),
    (2, 2, 1, 4, 50_000, 1),
    (2, 2, 1, 100_000, 10, 1),
    (5, 9, 2, 300, 300, 2),
    (13, 30, 3, 2_000, 30, 2),
    (30, 200, 1, 2_000, 10, 2),
    (64, 128, 10, 5_000, 10, 2),
]


@partial(jax.jit, static_argnums=3)
def scanned(layers, X, Y, epochs):
    def update(layers, sample):
        (v, w, gamma, theta), (x, y) = layers, sample
        b = jax.nn.sigmoid(x @ v - gamma)
        y_hat = jax.nn.sigmoid(b @ w - theta)
        g = y_hat * (1 - y_hat) * (y - y_hat)
        e = b * (1 - b) * (w @ g)
        v, w = v + 0.4 * jnp.outer(x, e), w + 0.3 * jnp.outer(b, g)
        return (v, w, gamma - 0.4 * e, theta - 0.3 * g), 0.5 * ((y_hat - y) ** 2).sum()

    def epoch(layers, _):
        layers, errors = jax.lax.scan(update, layers, (X, Y))
        return layers, errors.mean()

    return jax.lax.scan(epoch, layers, length=epochs)


def beside_jax(d, q, l, m, epochs, target):
    net, X, Y, name = workload(d, q, l, m)
    arrays = jax.device_put((net.layers, X, Y))
    ours = partial(bp.train, net, X, Y, (0.3, 0.4), epochs)
    assert_allclose(ours().network.v, scanned(*arrays, epochs)[0][0], atol=1e-6)
    times = race(ours, lambda: jax.block_until_ready(scanned(*arrays, epochs)))
    ours, theirs = (time / (m * epochs) for time in times)
    return Row("Standard BP, one update", f"{name}, {epochs:,} epochs", ours, "JAX", theirs, target)


def rows():
    for case in CASES:
        yield beside_jax(*case)
    net, X, Y, name = workload(3, 71, 1, 2000)
    mlp = MLPRegressor(hidden_layer_sizes=71, activation="logistic", solver="sgd", batch_size=1)
    mlp.set_params(max_iter=3, momentum=0, shuffle=False)
    with warnings.catch_warnings(action="ignore"):
        ours, theirs = race(lambda: bp.train(net, X, Y, epochs=3), lambda: mlp.fit(X, Y[:, 0]))
    given = f"{name}, 3 epochs"
    yield Row("Standard BP, one update", given, ours / 6000, "scikit-learn", theirs / 6000, 100)
