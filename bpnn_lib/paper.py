"""The CPSO-BP paper's 1-2-1 problem, as we read it, and repeated trials on it.

Where our copy of the paper is silent the value is marked "ours". docs/sources.md gives the reasons.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .clustered_swarm import STARTS, starting_point
from .engine import checks
from .engine.workers import for_each_seed
from .formulas import Array
from .network import Network, error_objective
from .swarm import Objective
from .training import Run, train

Result = TypeVar("Result")

PARTICLES, ITERATIONS, ETA, TRIALS = 30, 30, 0.5, 20
RESTARTS = 16  # the paper's N: ours
METHODS = tuple(STARTS)


def teacher(first_bias: float = -5) -> Network:
    """The network that makes the targets. The paper adds biases, where we subtract thresholds.

    first_bias belongs to the unit of w1 and w3: −5 as in Hagan's textbook, +5 in the other reading.
    """
    return Network([[10, 10]], [[1], [1]], [-first_bias, first_bias], [1])


@dataclass(frozen=True, repr=False)
class Problem:
    """Find the teacher's `free` parameters (indices into to_vector) from its outputs alone."""

    free: tuple[int, ...]
    box: tuple[float, float]  # ours
    epochs: int
    target_error: float
    first_bias: float = -5

    @cached_property
    def samples(self) -> tuple[Array, Array]:
        X = np.linspace(-2, 2, 41)[:, None]
        return X, teacher(self.first_bias).predict(X)

    @cached_property
    def held_out(self) -> tuple[Array, Array]:
        """Step 7's test data (ours): the points halfway between the samples."""
        X = np.linspace(-1.95, 1.95, 40)[:, None]
        return X, teacher(self.first_bias).predict(X)

    @property
    def bounds(self) -> tuple[Array, Array]:
        (low, high), ones = self.box, np.ones(len(self.free))
        return low * ones, high * ones

    @property
    def objective(self) -> Objective:
        """E for each row of values for the free parameters."""
        error = error_objective(teacher(self.first_bias), *self.samples)
        return error if len(self.free) == len(self._truth) else lambda at: error(self._vectors(at))

    def network(self, position: ArrayLike) -> Network:
        return teacher(self.first_bias).with_vector(self._vectors(position)[0])

    def start(self, method: str, seed: int, restarts: int = RESTARTS, **options: Any) -> Array:
        """Where BP begins: at random in the box, or where PSO or CPSO says.

        restarts is CPSO's number of swarms, and the options are those of `pso`.
        """
        if method not in METHODS:
            raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
        if method == "CPSO-BP":
            options["restarts"] = restarts
        return starting_point(STARTS[method], self.objective, *self.bounds, seed, **options)[0]

    def train_from(self, position: ArrayLike, method: str = "standard", eta: float = ETA) -> Run:
        """Step 6."""
        fixed = [n for n in range(len(self._truth)) if n not in self.free]
        net, (X, Y) = self.network(position), self.samples
        return train(net, X, Y, eta, self.epochs, self.target_error, method, fixed=fixed)

    def but(self, **changes: float) -> "Problem":
        """The same problem with another target_error, epochs or first_bias."""
        return replace(self, **changes)  # type: ignore[arg-type]

    @cached_property
    def _truth(self) -> Array:
        return teacher(self.first_bias).to_vector()

    def _vectors(self, positions: ArrayLike) -> Array:
        positions = checks.table("position", positions, len(self.free), "element")
        vectors = np.tile(self._truth, (len(positions), 1))
        vectors[:, self.free] = positions
        return vectors

    def __repr__(self) -> str:
        names, (low, high) = ", ".join(f"w{n + 1}" for n in self.free), self.box
        return (
            f"Problem({names} in [{low}, {high}]; {self.epochs} epochs; target {self.target_error})"
        )


TWO_WEIGHTS = Problem(free=(0, 2), box=(-5, 15), epochs=5000, target_error=1e-9)
WHOLE_NETWORK = Problem(free=tuple(range(7)), box=(-10, 10), epochs=10_000, target_error=1e-3)


def trials(trial: Callable[[int], Result], count: int = TRIALS, workers: int = -1) -> list[Result]:
    """[trial(0), trial(1), …], on several processor cores (−1: all). The argument is the seed."""
    return for_each_seed(trial, checks.count("count", count), workers)
