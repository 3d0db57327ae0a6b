"""CPSO, the paper's Steps 2–5: run N swarms, cluster their results, take the largest cluster."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .engine import checks
from .engine.layout import Indices
from .formulas import Array
from .swarm import Best, Objective, Seed, describe, pso, swarms

STARTS = {"BP": "default", "PSO-BP": "pso", "CPSO-BP": "cpso"}  # how each method begins


def cpso(
    objective: Objective,
    lower: ArrayLike,
    upper: ArrayLike,
    restarts: int = 16,
    seed: Seed = 0,
    **options: Any,
) -> "Centre":
    """The centre of the largest cluster of `restarts` swarms' results. Options are as for `pso`.

    If the objective is NaN or infinite at that centre, the cluster's best member stands in for it.
    """
    if options.get("history"):
        raise ValueError("cpso keeps no history. For every move, use bpnn_lib.swarm.swarms.")
    rng = np.random.default_rng(seed)
    found = swarms(objective, lower, upper, checks.count("restarts", restarts), seed=rng, **options)
    positions = np.array([best.position for best in found])
    values = np.array([best.value for best in found])
    clusters = cluster(positions, values, rng)
    position = clusters.centres[clusters.chosen]
    value = checks.scores(objective, position[None])[0]
    if not value < np.inf:
        member = np.where(clusters.labels == clusters.chosen, values, np.inf).argmin()
        position, value = positions[member], values[member]
    evaluations = sum(best.evaluations for best in found) + 1
    return Centre(position, float(value), positions, values, clusters, evaluations)


def cluster(points: ArrayLike, values: ArrayLike, seed: Seed = 0) -> "Clusters":
    """Step 5: k-means with C = ⌊log₂ N⌋ + 1 clusters, and the choice of the largest.

    There are fewer clusters if there are fewer different points. Between clusters of equal size,
    the one that holds the lowest value wins.
    """
    from scipy.cluster.vq import kmeans2

    points, values = checks.finite("points", points), checks.floats("values", values)
    if points.ndim != 2 or points.size == 0 or values.shape != points.shape[:1]:
        raise ValueError(
            f"points and values have shapes {points.shape} and {values.shape}. "
            "They must be (N, dims) and (N,), with N at least 1."
        )
    C = int(np.log2(len(points))) + 1
    C = min(C, len(np.unique(points, axis=0)))
    with warnings.catch_warnings(action="ignore"):  # of an empty cluster, which is dropped next
        _, labels = kmeans2(points, C, iter=20, minit="++", rng=np.random.default_rng(seed))
    _, labels = np.unique(labels, return_inverse=True)
    members = [labels == c for c in range(labels.max() + 1)]
    values = np.nan_to_num(values, nan=np.inf)
    chosen = max(range(len(members)), key=lambda c: (members[c].sum(), -values[members[c]].min()))
    return Clusters(labels, np.array([points[inside].mean(axis=0) for inside in members]), chosen)


def starting_point(
    start: str, objective: Objective, lower: Array, upper: Array, seed: Seed, **options: Any
) -> tuple[Array, "Best | Centre | None"]:
    """Where BP begins, at random in the box or where a search says; and that search's result."""
    if start == "default":
        return np.random.default_rng(seed).uniform(lower, upper), None
    search: Any = {"pso": pso, "cpso": cpso}[start]
    found = search(objective, lower, upper, seed=seed, **options)
    return found.position, found


@dataclass(frozen=True, repr=False, eq=False)
class Clusters:
    labels: Indices  # the cluster of each point
    centres: Array
    chosen: int

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.labels)

    def __repr__(self) -> str:
        return f"Clusters(sizes {self.sizes.tolist()}, number {self.chosen} chosen)"


@dataclass(frozen=True, repr=False, eq=False)
class Centre:
    position: Array
    value: float
    swarm_positions: Array  # (N, dims): each swarm's best point
    swarm_values: Array
    clusters: Clusters
    evaluations: int

    def __repr__(self) -> str:
        return f"Centre({describe(self.value, self.position)}, {self.evaluations} evaluations)"
