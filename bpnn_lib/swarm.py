"""Particle swarm optimisation: the paper's equations 11 and 12, for any objective."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .formulas import Array
from .progress import progress

Objective = Callable[[Array], ArrayLike]
Seed = int | np.random.Generator | None


@dataclass(frozen=True, repr=False, eq=False)
class History:
    """Index t is the swarm after t iterations. The pulls at t are those of the move to t + 1."""

    positions: Array  # (iterations + 1, particles, dims), as are the next two
    velocities: Array
    personal_bests: Array
    global_bests: Array  # (iterations + 1, dims)
    personal_pulls: Array  # (iterations, particles, dims), as is the next
    global_pulls: Array


@dataclass(frozen=True, repr=False, eq=False)
class Best:
    position: Array
    value: float
    values: Array  # the best value at the start and after each iteration
    evaluations: int
    history: History | None

    def __repr__(self) -> str:
        return f"Best({describe(self.value, self.position)}, {self.evaluations} evaluations)"


def describe(value: float, position: Array) -> str:
    return f"{value:.3g} at {np.array2string(position, precision=3, threshold=8)}"


def move(
    position: Array,
    velocity: Array,
    personal_pull: Array,
    global_pull: Array,
    inertia: float,
    top_speed: Array,
) -> tuple[Array, Array]:
    """The new position and velocity. With inertia = 1 these are the equations as printed."""
    velocity = inertia * velocity + personal_pull + global_pull  # (11)
    velocity = np.minimum(np.maximum(velocity, -top_speed), top_speed)
    return position + velocity, velocity  # (12)


def pso(
    objective: Objective,
    lower: ArrayLike,
    upper: ArrayLike,
    particles: int = 30,
    iterations: int = 30,
    seed: Seed = 0,
    **options: Any,
) -> Best:
    """Search between lower and upper for the least value of an objective from (n, dims) to (n,).

    The options are those of `swarms`: c1, c2, inertia, velocity_limit, walls and history.
    """
    return swarms(objective, lower, upper, 1, particles, iterations, seed, **options)[0]


def swarms(
    objective: Objective,
    lower: ArrayLike,
    upper: ArrayLike,
    count: int,
    particles: int = 30,
    iterations: int = 30,
    seed: Seed = 0,
    *,
    c1: float = 2.0,
    c2: float = 2.0,
    inertia: float = 1.0,
    velocity_limit: float | None = 0.2,
    walls: bool = True,
    history: bool = False,
) -> list[Best]:
    """Run `count` independent swarms, all moved at once.

    c1, c2          the pulls towards a particle's own best point and its swarm's
    velocity_limit  the longest move along an axis, as a share of upper − lower. None: no limit
    walls           keep the particles between lower and upper. False: they only start there
    history         record every move
    """
    lower, upper = _bounds(lower, upper)
    size = (checks.count("count", count), checks.count("particles", particles), len(lower))
    iterations = checks.count("iterations", iterations, least=0)
    for name, value in {"c1": c1, "c2": c2, "inertia": inertia}.items():
        checks.positive(name, value, or_zero=True)
    lower, upper = np.full(size, lower), np.full(size, upper)  # equal shapes are NumPy's fast case
    top_speed = np.full(size, np.inf)
    if velocity_limit is not None:
        top_speed = checks.positive("velocity_limit", velocity_limit) * (upper - lower)

    rng, each_swarm = np.random.default_rng(seed), np.arange(count)
    position, velocity = rng.uniform(lower, upper, size), np.zeros(size)
    personal_best, personal_value = position.copy(), np.full(size[:2], np.inf)
    values, states, pulls = [], [], []
    for t in progress(range(iterations + 1), unit="iteration"):
        value_now = scores(objective, position.reshape(-1, size[2])).reshape(size[:2])
        better = value_now < personal_value
        np.copyto(personal_best, position, where=better[..., None])
        np.copyto(personal_value, value_now, where=better)
        leader = personal_value.argmin(axis=1)
        global_best = personal_best[each_swarm, leader]
        values.append(personal_value[each_swarm, leader])
        if history:
            states.append((position, velocity, personal_best.copy(), global_best))
        if t == iterations:
            break

        r1, r2 = rng.random((2, *size))  # fresh for each particle and each dimension
        personal_pull = c1 * r1 * (personal_best - position)
        global_pull = c2 * r2 * (global_best[:, None] - position)
        position, velocity = move(
            position, velocity, personal_pull, global_pull, inertia, top_speed
        )
        if walls:
            position = np.minimum(np.maximum(position, lower), upper)
        if history:
            pulls.append((personal_pull, global_pull))

    if np.isposinf(values[-1]).any():
        raise ValueError("The objective gave only NaN or infinity. Check it, and the bounds.")
    records = [np.stack(part, axis=1) for part in zip(*states, strict=True)]
    records += [np.array(pulls).reshape(-1, 2, *size)[:, n].swapaxes(0, 1) for n in (0, 1)]
    return [
        Best(
            position=global_best[n],
            value=float(curve[-1]),
            values=curve,
            evaluations=particles * (iterations + 1),
            history=History(*(record[n] for record in records)) if history else None,
        )
        for n, curve in enumerate(np.transpose(values))
    ]


def scores(objective: Objective, points: Array) -> Array:
    """The objective's values. NaN is never less than anything, so it never becomes a best."""
    values = checks.floats("The objective's result", objective(points.copy()))
    if values.shape != points.shape[:1]:
        raise ValueError(
            f"The objective got points of shape {points.shape} and returned shape {values.shape}. "
            f"It must return one value for each row: shape {points.shape[:1]}."
        )
    return values


def _bounds(lower: ArrayLike, upper: ArrayLike) -> tuple[Array, Array]:
    lower, upper = (np.atleast_1d(checks.finite("A bound", end)) for end in (lower, upper))
    if lower.ndim != 1 or lower.shape != upper.shape or lower.size == 0:
        raise ValueError(
            f"lower and upper have shapes {lower.shape} and {upper.shape}. "
            "Give each as a flat list, with one number for each dimension."
        )
    if (reversed_at := np.flatnonzero(lower > upper)).size:
        n = reversed_at[0]
        raise ValueError(f"lower[{n}] = {lower[n]} is above upper[{n}] = {upper[n]}. Swap them.")
    return lower, upper
