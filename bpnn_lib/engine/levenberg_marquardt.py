"""Levenberg–Marquardt: each step solves (J Jᵀ + μ I) Δp = J (y − ỹ), with J from formulas 13–16.

A large μ gives a short step down the gradient. A small μ jumps to the best point of the network's
straight-line approximation. μ falls while that approximation keeps its promises.
"""

from functools import partial

import numpy as np
from scipy.linalg.lapack import dposv
from threadpoolctl import ThreadpoolController

from ..formulas import Array, updated
from .blocks import BLOCK, jacobian
from .learners import Learner

MAX_PARAMETERS = 2000  # memory grows with the square of this, and a step's time with its cube
# On tables this small, threads spend their time waiting for each other.
one_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")


class LevenbergMarquardt(Learner):
    """Each Jacobian and each step tried counts as an evaluation: a pass through the samples."""

    mu = 1e-3
    weight_decay = 0.0  # λ: what is lowered is the cost E + ½ λ |p|²

    def learn(self) -> None:
        if len(self.p) > MAX_PARAMETERS:
            raise ValueError(
                f'method="lm" takes up to {MAX_PARAMETERS:,} parameters, as it needs a table of '
                f'that number squared. This network has {len(self.p):,}: use method="standard", '
                "or fewer hidden units."
            )
        before: float = self._reached if self.epochs else self.cost(self.p)
        with one_thread():
            self._reached: float = self.step(before)
        self.converged = self._reached == before
        if not self.converged:
            self.errors.append(before)

    def step(self, cost: float) -> float:
        """Returns the new cost, which is the old one if no step lowers it."""
        self.curvature, downhill = self.linearise()
        downhill -= self.weight_decay * self.p
        identity, raise_by = np.eye(len(downhill)), 2
        while True:
            damping = (self.weight_decay + self.mu) * identity
            _, change, failed = dposv(self.curvature + damping, downhill)
            trial = np.inf if failed else self.cost(moved := updated(self.p, change))
            if trial < cost:
                break
            if self.mu > 1e10:
                return cost
            self.mu, raise_by = self.mu * raise_by, 2 * raise_by
        # Nielsen's rule, from the share of the promised fall that was delivered.
        promised = 0.5 * change @ (self.mu * change + downhill)
        delivered = (cost - trial) / max(promised, cost - trial)
        self.mu = max(self.mu * max(1 / 3, 1 - (2 * delivered - 1) ** 3), 1e-20)
        self.p = moved
        return trial

    def cost(self, p: Array) -> float:
        self.evaluations += 1
        return self.data.error(p) + self.penalty(p)

    def penalty(self, p: Array) -> float:
        return 0.5 * self.weight_decay * float(p @ p) if self.weight_decay else 0.0

    def linearise(self) -> tuple[Array, Array]:
        """J Jᵀ and J (y − ỹ), averaged over the samples. J itself is never held whole."""
        self.evaluations += 1
        size, shape = len(self.p), self.data.shape
        curvature, downhill = np.zeros((size, size)), np.zeros(size)
        for X, Y in self.data.pieces():
            for first in range(0, len(X), 2 * BLOCK):
                rows = slice(first, first + 2 * BLOCK)
                for j in range(shape[2]):
                    y_hat, J = jacobian(self.p, shape, X[rows], j)
                    J[self.fixed] = 0
                    curvature += J @ J.T
                    downhill += J @ (Y[rows, j] - y_hat)
        return curvature / self.data.m, downhill / self.data.m
