"""Levenberg–Marquardt on E + ½ λ |p|², where the samples themselves choose the weight decay λ.

Noisy samples get a large λ, and so a smooth network. Exact ones get almost none. The rule is
MacKay's evidence approximation, which Foresee and Hagan joined to Levenberg–Marquardt.
"""

import numpy as np

from ..formulas import Array
from ..network import Network
from ..training import Run
from .blocks import jacobian
from .levenberg_marquardt import LevenbergMarquardt, one_thread
from .training_set import TrainingSet

ROUNDS, STEPS_IN_A_ROUND = 40, 5
FREE_ROUNDS = 3  # λ waits for these, or a curve that is not yet learnt would pass for noise
CLOSE_ENOUGH = 2e-8  # E


def too_small_to_show_noise(X: Array) -> bool:
    """A handful of rows, or a truth table such as XOR's: no row says anything about another."""
    m, d = X.shape
    return m < 8 or (m == 2**d <= 16 and all(len(set(column)) == 2 for column in X.T))


class EvidenceFit(LevenbergMarquardt):
    def __init__(self, net: Network, X: Array, Y: Array) -> None:
        super().__init__(net.to_vector(), TrainingSet(net.shape, X, Y))
        self._net, self._X, self._Y = net, X, Y
        self.exact = too_small_to_show_noise(X)
        self.decay = 1e-9 if self.exact else 1e-6

    def run(self) -> Run:
        with one_thread():
            stopped = self._rounds()
        net, errors = self._net.with_vector(self.p), np.array(self.errors)
        error = self.data.error(self.p)
        return Run(net, error, errors, stopped, np.empty(0), len(errors), self.evaluations)

    def leverage(self) -> Array:
        """How far each output follows its own target, from 0 to 1.

        Had that sample been left out, its error would be about 1 / (1 − leverage) times as large.
        """
        (m, l), shape = self._Y.shape, self._net.shape
        with one_thread():
            give = np.linalg.inv(m * self._linearise()[0])
            jacobians = (jacobian(self.p, shape, self._X, j)[1] for j in range(l))
            return np.transpose([np.sum(J * (give @ J), axis=0) for J in jacobians])

    def _rounds(self) -> str:
        for finished in range(1, ROUNDS + 1):
            fall, error = self._descend(), self.data.error(self.p)
            if error < CLOSE_ENOUGH:
                return "target"
            if finished < FREE_ROUNDS or self.exact:
                continue
            # A parameter counts as used if the samples hold it more firmly than λ does.
            firmness = np.linalg.eigvalsh(self._curvature).clip(min=0)
            used = np.sum(firmness / (firmness + self.decay))
            noise, weight_size = 2 * error / (self._Y.size - used), self.p @ self.p / used
            before, self.decay = self.decay, noise / weight_size
            settled = fall < 0.01 and abs(self.decay / before - 1) < 0.1
            if settled or used < 0.1:
                return "converged"
        return "epochs"

    def _descend(self) -> float:
        """Take a round of steps. Returns the share by which the cost fell."""
        self._mu = min(self._mu, 1e-3)  # it is left huge when no step helps
        first = cost = self._try(self.p)
        for _ in range(STEPS_IN_A_ROUND):
            self.errors.append(cost - self._penalty(self.p))
            cost = self._step(cost)
        return 1 - cost / first

    def _penalty(self, p: Array) -> float:
        return 0.5 * self.decay * float(p @ p)

    def _try(self, p: Array) -> float:
        return super()._try(p) + self._penalty(p)

    def _linearise(self) -> tuple[Array, Array]:
        self._curvature, downhill = super()._linearise()
        return self._curvature + self.decay * np.eye(len(self.p)), downhill - self.decay * self.p
