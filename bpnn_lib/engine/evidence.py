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


def fit_by_evidence(net: Network, X: Array, Y: Array) -> tuple[Run, Array]:
    """The run, and the leverage: how far each output follows its own target, from 0 to 1.

    Had that sample been left out, its error would be about 1 / (1 − leverage) times as large.
    """
    solver = LevenbergMarquardt(net.to_vector(), TrainingSet(net.shape, X, Y))
    with one_thread():
        stopped = _rounds(solver, Y.size, too_small_to_show_noise(X))
        p = solver.p
        give = np.linalg.inv(solver.linearise()[0] + solver.weight_decay * np.eye(len(p))) / len(X)
        jacobians = (jacobian(p, net.shape, X, j)[1] for j in range(Y.shape[1]))
        leverage = np.transpose([np.sum(J * (give @ J), axis=0) for J in jacobians])
    net, error, errors = net.with_vector(p), solver.data.error(p), np.array(solver.errors)
    return Run(net, error, errors, stopped, np.empty(0), len(errors), solver.evaluations), leverage


def _rounds(solver: LevenbergMarquardt, targets: int, exact: bool) -> str:
    """Take a round of steps, choose λ again, and repeat. Returns the reason for stopping."""
    solver.weight_decay = 1e-9 if exact else 1e-6
    for finished in range(1, ROUNDS + 1):
        solver.mu = min(solver.mu, 1e-3)  # it is left huge when no step helps
        first = cost = solver.cost(solver.p)
        for _ in range(STEPS_IN_A_ROUND):
            solver.errors.append(cost - solver.penalty(solver.p))
            cost = solver.step(cost)
        if (error := solver.data.error(solver.p)) < CLOSE_ENOUGH:
            return "target"
        if finished < FREE_ROUNDS or exact:
            continue
        # A parameter counts as used if the samples hold it more firmly than λ does.
        firmness = np.linalg.eigvalsh(solver.curvature).clip(min=0)
        used = np.sum(firmness / (firmness + solver.weight_decay))
        noise, weight_size = 2 * error / (targets - used), solver.p @ solver.p / used
        before, solver.weight_decay = solver.weight_decay, noise / weight_size
        settled = cost > 0.99 * first and abs(solver.weight_decay / before - 1) < 0.1
        if settled or used < 0.1:
            return "converged"
    return "epochs"
