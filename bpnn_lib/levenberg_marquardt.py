"""Levenberg–Marquardt: each step solves (J Jᵀ + μ I) Δp = J (y − ỹ), with J from formulas 13–16.

A large μ gives a short step down the gradient. A small μ jumps to the best point of the network's
straight-line approximation. μ falls while that approximation keeps its promises.
"""

from collections.abc import Iterator

import numpy as np

from . import passes
from .formulas import Array
from .samples import Samples

MAX_PARAMETERS = 2000  # memory grows with the square of this, and a step's time with its cube


class LevenbergMarquardt:
    def __init__(self, p: Array, data: Samples, fixed: passes.Indices) -> None:
        if len(p) > MAX_PARAMETERS:
            raise ValueError(
                f'method="lm" takes up to {MAX_PARAMETERS:,} parameters, as it needs a table of '
                f'that number squared. This network has {len(p):,}: use method="standard", or '
                "fewer hidden units."
            )
        self._p, self._data, self._fixed = p, data, fixed
        self.evaluations = 0  # each Jacobian and each step tried is one pass through the samples

    def steps(self) -> Iterator[list[float]]:
        """Change p in place and yield E from before each step, until no step lowers E."""
        from scipy.linalg.lapack import dposv

        p, identity = self._p, np.eye(len(self._p))
        error, mu = self._try(p), 1e-3
        while True:
            curvature, downhill = self._linearise()
            raise_by = 2
            while True:
                _, change, failed = dposv(curvature + mu * identity, downhill)
                trial = np.inf if failed else self._try(p + change)
                if trial < error:
                    break
                if mu > 1e10:
                    return
                mu, raise_by = mu * raise_by, 2 * raise_by
            # Nielsen's rule, from the share of the promised fall that was delivered.
            promised = 0.5 * change @ (mu * change + downhill)
            delivered = (error - trial) / max(promised, error - trial)
            mu = max(mu * max(1 / 3, 1 - (2 * delivered - 1) ** 3), 1e-20)
            p += change
            yield [error]
            error = trial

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
