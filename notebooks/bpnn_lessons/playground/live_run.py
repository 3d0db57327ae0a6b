"""One run of the playground: its data, its network, and what has happened to it so far."""

from typing import NamedTuple

import numpy as np

import bpnn_lib as bp
from bpnn_lib.clustered_swarm import starting_point
from bpnn_lib.engine.learners import Learner, learner_for
from bpnn_lib.engine.training_set import TrainingSet

from ..shared.datasets import REACH, Split

START_NAMES = ("default", "the article's", "PSO", "CPSO")


def first_network(data: Split, q: int, start: str = "default", seed: int = 0) -> bp.Network:
    """The swarms search for every parameter between −3 and 3, on the training samples alone."""
    if start not in START_NAMES:
        raise ValueError(f"start must be one of {', '.join(START_NAMES)}, not {start!r}.")
    X, Y = data.training
    init = "unit" if start == "the article's" else "nguyen-widrow"
    net = bp.Network.random(X.shape[1], q, 1, seed, init, (-REACH, REACH))
    if start not in ("PSO", "CPSO"):
        return net
    error, bound = bp.error_objective(net, X, Y), np.full(net.to_vector().size, 3.0)
    return net.with_vector(starting_point(start.lower(), error, -bound, bound, seed)[0])


class Update(NamedTuple):
    before: bp.Network
    method: str
    eta: float
    k: int  # the last sample that it used


class LiveRun:
    """However the training is cut into steps, the network is the one that `train` would give."""

    def __init__(self, data: Split, network: bp.Network) -> None:
        self.data, self.network, self.m = data, network, len(data.training[0])
        self.epoch = self.seen = 0  # whole epochs, and samples into the next
        self.learnt = 0  # of those samples. The rest wait for an update from the whole epoch
        self.rules: list[tuple[str, float]] = []  # each method and rate that has made an update
        self.last: Update | None = None
        self.converged = False
        self.history = [self.now()]
        self._lm: Learner | None = None  # kept between steps, as it remembers its μ

    def now(self) -> tuple[float, float, float]:
        """The epoch, and E on the training and the held-out samples."""
        training, held_out = (self.network.error(*part) for part in self.data)
        return self.epoch + self.seen / self.m, training, held_out

    def take_up(self, method: str) -> None:
        """Standard BP goes back for the samples that another method has left waiting."""
        if method == "standard":
            self.seen = self.learnt

    def one_sample(self, method: str, eta: float) -> None:
        """Only standard BP moves after each sample. The others wait for the epoch's last."""
        self.take_up(method)
        if self.seen == self.m - 1:
            return self.epochs(1, method, eta)
        if method == "standard":
            self._learn(method, eta, slice(self.seen, self.seen + 1))
            self.learnt += 1
        self.seen += 1

    def epochs(self, count: int, method: str, eta: float) -> None:
        """An epoch that has been begun counts as the first."""
        self.take_up(method)
        goal, final = self.epoch + count, self.m - 1
        while self.epoch < goal:
            # Records are evenly spaced on a log axis, so a million epochs leave only 400 of them.
            due = int(1.03 * self.history[-1][0]) + 1
            unwatched = 0 if self.seen or method == "lm" else min(due, goal) - self.epoch - 1
            if unwatched:
                run = bp.train(self.network, *self.data.training, eta, unwatched, method=method)
                self.network = run.network
            # The very last update is made alone, so that the network before it is known.
            if method == "standard" and self.seen < final:
                self._learn(method, eta, slice(self.seen, final))
            self._learn(method, eta, slice(final if method == "standard" else 0, self.m))
            self.seen = self.learnt = 0
            if self.converged:
                return
            self.epoch += unwatched + 1
            if self.epoch == due:
                self.history.append(self.now())

    def _learn(self, method: str, eta: float, rows: slice) -> None:
        net, (X, Y) = self.network, self.data.training
        if method == "lm":
            self._lm = self._lm or learner_for("lm")(net.to_vector(), TrainingSet(net.shape, X, Y))
            self._lm.learn()
            self.network, self.converged = net.with_vector(self._lm.p), self._lm.converged
        else:
            self.network = bp.train(net, X[rows], Y[rows], eta, 1, method=method).network
            self._lm, self.converged = None, False
        if not self.converged:
            self.last = Update(net, method, eta, rows.stop - 1)
            if (method, eta) not in self.rules:
                self.rules.append((method, eta))
