"""Checkers for 07 (particle swarms) and 08 (CPSO-BP)."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

import bpnn_lib as bp

from .marking import Case, Exercise


def _numbers(rng: np.random.Generator, **shapes: Any) -> Case:
    return {name: rng.uniform(-3, 3, shape).round(1)[()] for name, shape in shapes.items()}


def _step_case(rng: np.random.Generator) -> Case:
    swarm = _numbers(rng, position=(3, 2), velocity=(3, 2), own_best=(3, 2), swarm_best=2)
    return swarm | {"c1": 1.5, "c2": 2.0, "seed": int(rng.integers(100))}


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


def _counted(particles: int, iterations: int) -> int:
    return bp.pso(np.ravel, 0, 1, particles, iterations).evaluations


def _changes(*case: float, signs: Any = 1) -> Any:
    """−η times the slope of E_k along w, b1, v and b2, by central differences."""
    x, y, w, b1, v, b2, eta = case
    E = bp.error_objective(bp.Network.random(1, 1, 1), [[x]], [y])
    at, nudges = np.array([w, v, b1, b2]), 1e-5 * np.eye(4)[[0, 2, 1, 3]]
    return tuple(-eta * (E(at + nudges) - E(at - nudges)) / 2e-5 * signs)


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
        _step_case,
        _step,
        {
            "the two bests are swapped: c1 and r1 go with own_best": partial(_step, slip="swapped"),
            "one random number for all dimensions and particles": partial(_step, shape=()),
            "one random number for all dimensions of a particle": partial(_step, shape=(3, 1)),
            "every particle has the same random numbers": partial(_step, shape=(2,)),
            "r1 and r2 are the same numbers: draw twice": partial(_step, order=(0, 0)),
            "r2 was drawn first. That is sound, but draw r1 first": partial(_step, order=(1, 0)),
            "the position moved by the old velocity, not the new": partial(_step, slip="late"),
        },
    ),
    "swarm_memory": Exercise(_memory_case, _memory, planted=partial(_memory, forgetful=True)),
    "swarm_cost": Exercise(
        lambda rng: {"particles": int(rng.integers(2, 40)), "iterations": int(rng.integers(1, 9))},
        _counted,
        {"the starting positions are scored too": lambda n, t: n * t},
    ),
    "swarm_swing": Exercise(
        lambda rng: (
            _numbers(rng, x_now=(), x_before=()) | {"omega": 0.7, "phi": rng.integers(2, 5)}
        ),
        lambda x, before, omega, phi: x + omega * (x - before) + phi * (0 - x),
        {"flipped sign: the pull is towards 0": lambda x, b, o, phi: x + o * (x - b) + phi * x},
    ),
    "paper_misprint": Exercise(
        lambda rng: {"x": 0.5, "y": 1.0} | _numbers(rng, w=(), b1=(), v=(), b2=()) | {"eta": 0.5},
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
        lambda rng: {"p": round(rng.uniform(0.05, 0.95), 2)},
        _majority,
        {"all three right is a majority too": partial(_majority, enough=(2,))},
    ),
    "flat_baseline": Exercise(
        lambda rng: {"y": rng.random(4).round(1)},
        lambda y: np.linalg.lstsq(np.ones((len(y), 1)), y)[1][0] / (2 * len(y)),
        {"the ½ of formula 6 is missing": np.var},
    ),
}
