"""Checkers for 09, Beyond the paper."""

import numpy as np

import bpnn_lib as bp

from ..formulas import Array
from .marking import Exercise
from .parts import drawn


def _points_scored(N: int, particles: int, iterations: int) -> int:
    scored = []

    def objective(points: Array) -> Array:
        scored.append(len(points))
        return points[:, 0] ** 2

    bp.cpso(objective, [-1], [1], N, particles=particles, iterations=iterations)
    return sum(scored)


def _flipped_threshold(w: float, theta: float) -> float:
    """Flip a real network's unit, and measure how far the output neuron's input has moved."""
    beta = [bp.backprop(bp.Network([[s]], [[s * w]], [s], [0]), [0], [0]).beta[0] for s in (1, -1)]
    return theta + beta[1] - beta[0]


def _damped_step(J: Array, r: Array, mu: float) -> Array:
    """The step as an ordinary least-squares fit, with extra rows that ask for Δp = 0."""
    rows = np.vstack([J.T, np.sqrt(mu * len(r)) * np.eye(len(J))])
    return np.linalg.lstsq(rows, np.append(r, np.zeros(len(J))))[0]


EXERCISES = {
    "price of a start": Exercise(
        drawn(N=range(2, 9), particles=range(2, 9), iterations=range(2, 9)),
        _points_scored,
        {
            "a swarm is also scored before its first move.": lambda N, n, t: N * n * t + 1,
            "the chosen centre is scored too, once.": lambda N, n, t: N * n * (t + 1),
            "the first positions and the centre are scored too.": lambda N, n, t: N * n * t,
        },
    ),
    "flip a unit": Exercise(
        drawn(w=(0.5, 3), theta=(-2, 2)),
        _flipped_threshold,
        {
            "a flipped sign: the threshold is subtracted.": lambda w, theta: theta + w,
            "f(−z) is 1 − f(z), not −f(z), so a constant is left over.": lambda w, theta: theta,
        },
    ),
    "damped step": Exercise(
        drawn(J=(-1, 1, (2, 3)), r=(-1, 1, 3), mu=(0.1, 1)),
        _damped_step,
        {
            "a flipped sign: r is already y − ỹ.": lambda J, r, mu: _damped_step(J, -r, mu),
            "both products need dividing by m.": lambda J, r, mu: _damped_step(J, r, mu / len(r)),
            "μ goes on the diagonal only: use np.eye.": lambda J, r, mu: np.linalg.solve(
                J @ J.T / len(r) + mu, J @ r / len(r)
            ),
        },
    ),
    "honest score": Exercise(
        lambda rng: {name: rng.permutation(90)[:5] / 100 for name in ("validation", "held_out")},
        lambda validation, held_out: min(zip(validation, held_out, strict=True))[1],
        {"the rows that chose the network cannot also score it.": lambda chooser, _: min(chooser)},
        planted=lambda _, held_out: min(held_out),
    ),
}
