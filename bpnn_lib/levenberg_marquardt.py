"""Levenberg–Marquardt: each step solves (J Jᵀ + μ I) Δp = J (y − ỹ), with J from formulas 13–16.

A large μ gives a short step down the gradient. A small μ jumps to the best point of the network's
straight-line approximation. μ falls while that approximation keeps its promises.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg.lapack import dposv
from threadpoolctl import ThreadpoolController

from . import passes
from .formulas import Array
from .samples import Samples

MAX_PARAMETERS = 2000  # memory grows with the square of this, and a step's time with its cube
THREADS = ThreadpoolController()


class LevenbergMarquardt:
    def __init__(self, p: Array, data: Samples, fixed: passes.Indices) -> None:
        if len(p) > MAX_PARAMETERS:
            raise ValueError(
                f'method="lm" takes up to {MAX_PARAMETERS:,} parameters, as it needs a table of '
                f'that number squared. This network has {len(p):,}: use method="standard", or '
                "fewer hidden units."
            )
        self._p, self._data, self._fixed, self._mu = p, data, fixed, 1e-3
        self.evaluations = 0  # each Jacobian and each step tried is one pass through the samples

    def steps(self) -> Iterator[list[float]]:
        """Change p in place and yield E from before each step, until no step lowers E."""
        error = self._try(self._p)
        while True:
            # On tables this small, threads spend their time waiting for each other.
            with THREADS.limit(limits=1, user_api="blas"):
                lower = self._step(error)
            if lower is None:
                return
            yield [error]
            error = lower

    def _step(self, error: float) -> float | None:
        curvature, downhill = self._linearise()
        identity, raise_by = np.eye(len(downhill)), 2
        while True:
            _, change, failed = dposv(curvature + self._mu * identity, downhill)
            trial = np.inf if failed else self._try(self._p + change)
            if trial < error:
                break
            if self._mu > 1e10:
                return None
            self._mu, raise_by = self._mu * raise_by, 2 * raise_by
        # Nielsen's rule, from the share of the promised fall that was delivered.
        promised = 0.5 * change @ (self._mu * change + downhill)
        delivered = (error - trial) / max(promised, error - trial)
        self._mu = max(self._mu * max(1 / 3, 1 - (2 * delivered - 1) ** 3), 1e-20)
        self._p += change
        return trial

    def _try(self, p: Array) -> float:
        self.evaluations += 1
        return self._data.error(p)

    def _linearise(self) -> tuple[Array, Array]:
        """J Jᵀ and J (y − ỹ), averaged over the samples. J itself is never held whole."""
        self.evaluations += 1
        size, shape = len(self._p), self._data.shape
        curvature, downhill = np.zeros((size, size)), np.zeros(size)
        for X, Y in self._data.pieces():
            for first in range(0, len(X), 2 * passes.BLOCK):
                rows = slice(first, first + 2 * passes.BLOCK)
                for j in range(shape[2]):
                    y_hat, J = passes.jacobian(self._p, shape, X[rows], j)
                    J[self._fixed] = 0
                    curvature += J @ J.T
                    downhill += J @ (Y[rows, j] - y_hat)
        return curvature / self._data.m, downhill / self._data.m
