"""Particle swarm optimisation: the paper's equations 11 and 12, for any objective.

In its symbols, x is a particle's position and v its velocity; p is the best place that the particle
has visited, and p_g the best that its swarm has. Arrays are indexed [swarm, particle, dimension].
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .engine import checks
from .engine.progress import progress
from .formulas import Array

Objective = Callable[[Array], ArrayLike]
Seed = int | np.random.Generator | None


def pso(
    objective: Objective,
    lower: ArrayLike,
    upper: ArrayLike,
    particles: int = 30,
    iterations: int = 30,
    seed: Seed = 0,
    **options: Any,
) -> "Best":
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
) -> list["Best"]:
    """Run `count` independent swarms, all moved at once.

    c1, c2          the pulls towards a particle's own best point and its swarm's
    inertia         the share of its velocity that a particle keeps. The paper has 1
    velocity_limit  the longest move along an axis, as a share of upper − lower. None: no limit
    walls           keep the particles between lower and upper. False: they only start there
    history         record every move
    """
    lower, upper = checks.box(lower, upper, count, particles)
    checks.swarm_settings(iterations, velocity_limit, c1=c1, c2=c2, inertia=inertia)
    top_speed = np.inf if velocity_limit is None else velocity_limit * (upper - lower)
    rng = np.random.default_rng(seed)

    x = rng.uniform(lower, upper)
    v = np.zeros_like(x)
    memory = Memory(objective, x, v, history)
    for _ in progress(range(iterations), unit="iteration"):
        r1, r2 = rng.random((2, *x.shape))  # fresh for each particle and each dimension
        own_pull = c1 * r1 * (memory.p - x)
        swarm_pull = c2 * r2 * (memory.p_g - x)
        v = within(inertia * v + own_pull + swarm_pull, -top_speed, top_speed)  # (11)
        x = x + v  # (12)
        if walls:
            x = within(x, lower, upper)
        memory.visit(x, v, own_pull, swarm_pull)
    return memory.results()


def within(values: Array, low: Array | float, high: Array | float) -> Array:
    return np.minimum(np.maximum(values, low), high)


class Memory:
    """The best places so far. NaN is never less than anything, so it never becomes a best."""

    def __init__(self, objective: Objective, x: Array, v: Array, history: bool) -> None:
        self.objective, self.history = objective, history
        self.p, self.p_value = x.copy(), np.full(x.shape[:2], np.inf)
        self.best_values: list[Array] = []
        self.states: list[tuple[Array, ...]] = []
        self.visit(x, v, np.zeros_like(x), np.zeros_like(x))

    def visit(self, x: Array, v: Array, own_pull: Array, swarm_pull: Array) -> None:
        value = checks.scores(self.objective, x.reshape(-1, x.shape[2])).reshape(x.shape[:2])
        better = value < self.p_value
        np.copyto(self.p, x, where=better[..., None])
        np.copyto(self.p_value, value, where=better)

        leaders = np.arange(len(x)), self.p_value.argmin(axis=1)
        self.p_g = self.p[leaders][:, None]
        self.best_values.append(self.p_value[leaders])
        if self.history:
            self.states.append((x, v, self.p.copy(), self.p_g[:, 0], own_pull, swarm_pull))

    def results(self) -> list["Best"]:
        if np.isposinf(self.best_values[-1]).any():
            raise ValueError("The objective gave only NaN or infinity. Check it, and the bounds.")
        evaluations = self.p.shape[1] * len(self.best_values)
        return [
            Best(self.p_g[n, 0], float(values[-1]), values, evaluations, self.history_of(n))
            for n, values in enumerate(np.transpose(self.best_values))
        ]

    def history_of(self, swarm: int) -> "History | None":
        if not self.history:
            return None
        records = (
            np.array([now[swarm] for now in part]) for part in zip(*self.states, strict=True)
        )
        x, v, p, p_g, own_pulls, swarm_pulls = records
        return History(x, v, p, p_g, own_pulls[1:], swarm_pulls[1:])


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
