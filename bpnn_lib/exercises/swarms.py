"""Checkers for 07 (particle swarms) and 08 (CPSO-BP)."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

import bpnn_lib as bp

from .marking import Case, Exercise
from .parts import drawn, measured_slope

NUMBER, POINT, SWARM = (-3, 3), (-3, 3, 2), (-3, 3, (3, 2))  # three particles in a plane


def _step(*case: Any, shape: Any = (3, 2), order: Any = (0, 1), slip: str = "") -> Any:
    x, v, p, p_g, c1, c2, seed = case
    r1, r2 = np.random.default_rng(seed).random((2, *shape))[list(order)]
    p, p_g = (p_g, p) if slip == "swapped" else (p, p_g)
    new_v = v + c1 * r1 * (p - x) + c2 * r2 * (p_g - x)
    return x + (v if slip == "late" else new_v), new_v


def _memory(x: Any, E: Any, p: Any, E_p: Any, forgetful: bool = False) -> Any:
    kept = np.where((E_p > E)[:, None], x, p)
    return kept, x[E.argmin()] if forgetful else np.vstack([p, x])[np.r_[E_p, E].argmin()]


def _memory_case(rng: np.random.Generator) -> Case:
    (x, p), (E, E_p) = rng.integers(-5, 16, (2, 3, 2)), (1 + rng.permutation(6)).reshape(2, 3) / 10
    return {"position": x, "error": E, "own_best": p, "own_error": E_p}


def _changes(*case: float, signs: Any = 1) -> Any:
    """−η times the slope of E_k along w, b1, v and b2, by central differences."""
    x, y, w, b1, v, b2, eta = case
    E = bp.error_objective(bp.Network.random(1, 1, 1), [[x]], [y])
    by_w, by_v, by_b1, by_b2 = measured_slope(E, np.array([w, v, b1, b2]), np.eye(4))
    return tuple(-eta * np.array([by_w, by_b1, by_v, by_b2]) * signs)


def _cluster_case(rng: np.random.Generator) -> Case:
    labels = rng.permutation(np.repeat(rng.permutation(3), [[1, 2, 4], [1, 3, 3]][rng.integers(2)]))
    points, errors = rng.integers(-5, 16, (7, 2)), (1 + rng.permutation(7)) / 10
    return {"points": points, "labels": labels, "errors": errors}


def _centre(points: Any, labels: Any, errors: Any, size: int = 1, depth: int = 1) -> Any:
    """The mean of the cluster that scores most. Its size counts for more than its lowest error."""
    scores = [size * sum(labels == c) - depth * errors[labels == c].min() for c in range(3)]
    return points[labels == np.argmax(scores)].mean(axis=0)


def _majority(p: float, enough: tuple[int, ...] = (2, 3)) -> float:
    right = [sum(outcome) for outcome in product((0, 1), repeat=3)]
    return sum(p**n * (1 - p) ** (3 - n) for n in right if n in enough)


EXERCISES = {
    "pso_step": Exercise(
        drawn(
            position=SWARM,
            velocity=SWARM,
            own_best=SWARM,
            swarm_best=POINT,
            c1=1.5,
            c2=2.0,
            seed=range(100),
        ),
        _step,
        {
            "the two bests are swapped: c1 and r1 go with own_best": partial(_step, slip="swapped"),
            "one random number for all dimensions and particles": partial(_step, shape=()),
            "one random number for all dimensions of a particle": partial(_step, shape=(3, 1)),
            "every particle has the same random numbers": partial(_step, shape=(2,)),
            "r1 and r2 are the same numbers: draw twice": partial(_step, order=(0, 0)),
            "r2 was drawn first. That is sound, but draw r1 first": partial(_step, order=(1, 0)),
            "return the position first, then the velocity": lambda *case: _step(*case)[::-1],
            "the position moved by the old velocity, not the new": partial(_step, slip="late"),
        },
    ),
    "swarm_memory": Exercise(_memory_case, _memory, planted=partial(_memory, forgetful=True)),
    "swarm_cost": Exercise(
        drawn(particles=range(2, 40), iterations=range(1, 9)),
        lambda particles, iterations: bp.pso(np.ravel, 0, 1, particles, iterations).evaluations,
        {"the starting positions are scored too": lambda n, t: n * t},
    ),
    "swarm_swing": Exercise(
        drawn(x_now=NUMBER, x_before=NUMBER, omega=0.7, phi=range(2, 5)),
        lambda x, before, omega, phi: x + omega * (x - before) + phi * (0 - x),
        {"flipped sign: the pull is towards 0": lambda x, b, o, phi: x + o * (x - b) + phi * x},
    ),
    "paper_misprint": Exercise(
        drawn(x=0.5, y=1.0, w=NUMBER, b1=NUMBER, v=NUMBER, b2=NUMBER, eta=0.5),
        _changes,
        {"the threshold's sign was right as it stood": partial(_changes, signs=(1, -1, 1, 1))},
        planted=partial(_changes, signs=(-1, 1, 1, 1)),
        tolerance=1e-5,
    ),
    "cluster_choice": Exercise(
        _cluster_case,
        _centre,
        {
            "that is the smallest cluster": partial(_centre, size=-1),
            "size comes first, and the lowest error only breaks ties": partial(_centre, size=0),
            "a tie goes to the cluster that holds the lowest error": partial(_centre, depth=0),
            "that is the mean of all the points": lambda points, *_: points.mean(axis=0),
        },
    ),
    "majority_of_three": Exercise(
        drawn(2, p=(0.05, 0.95)),
        _majority,
        {"all three right is a majority too": partial(_majority, enough=(2,))},
    ),
    "flat_baseline": Exercise(
        drawn(y=(0, 1, 4)),
        lambda y: np.linalg.lstsq(np.ones((len(y), 1)), y)[1][0] / (2 * len(y)),
        {"the ½ of formula 6 is missing": np.var},
    ),
}
