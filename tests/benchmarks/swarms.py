"""PSO and CPSO beside pyswarms with a vectorised NumPy objective, and Levenberg–Marquardt."""

import contextlib
import logging
import tempfile

import numpy as np
from numpy.testing import assert_allclose

import bpnn_lib as bp
from bpnn_lessons.shared import datasets
from bpnn_lib import paper

from .timing import Row, race, workload


def numpy_objective(shape, X, Y):
    d, q, l = shape
    ends = np.cumsum([0, d * q, q * l, q, l])

    def objective(P):
        v, w, gamma, theta = (P[:, ends[n] : ends[n + 1]] for n in range(4))
        b = 1 / (1 + np.exp(gamma[:, :, None] - v.reshape(-1, d, q).mT @ X.T))
        y_hat = 1 / (1 + np.exp(theta[:, :, None] - w.reshape(-1, l, q) @ b))
        return 0.5 * ((y_hat - Y.T) ** 2).sum(axis=(1, 2)) / len(X)

    return objective


def compare(net, X, Y, name):
    from pyswarms.single import GlobalBestPSO

    size, objective = net.to_vector().size, numpy_objective(net.shape, X, Y)
    box, probe = (np.full(size, -10.0), np.full(size, 10.0)), 0.5 * net.to_vector()[None]
    assert_allclose(objective(probe), bp.error_objective(net, X, Y)(probe))

    def peer(count):
        for _ in range(count):
            options = {"c1": 2, "c2": 2, "w": 1}
            swarm = GlobalBestPSO(30, size, options, box, "nearest", velocity_clamp=(-4, 4))
            swarm.optimize(objective, 30, verbose=False)

    for what, search, count, target in (("One swarm", bp.pso, 1, 2), ("CPSO", bp.cpso, 16, 4)):
        ours, theirs = race(
            lambda search=search: search(bp.error_objective(net, X, Y), *box),
            lambda count=count: peer(count),
        )
        yield Row(what, name, ours, "pyswarms", theirs, target)


def rows():
    # pyswarms writes a log file wherever it runs.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield from compare(paper.teacher(), *paper.WHOLE_NETWORK.samples, "the paper's 1-2-1")
        yield from compare(*workload(2, 2, 1, 4))
        yield from compare(*workload(6, 12, 2, 500))
        logging.shutdown()

    (X, Y), fresh = datasets.mean_of_three(), datasets.mean_of_three(seed=1)

    def lm():
        start = bp.Network.random(3, 8, 1)
        return bp.train(start, X[:1000], Y[:1000], target_error=3e-8, method="lm").network

    ours, theirs = race(lm, lambda: bp.train(bp.Network.random(3, 71, 1), X, Y, (0.3, 0.4), 100))
    peer, note = "100 epochs of 3-71-1", f"held-out E {lm().error(*fresh):.1e}"
    yield Row("LM on (a+b+c)/3", "3-8-1, 1,000 rows", ours, peer, theirs, 1, note)
