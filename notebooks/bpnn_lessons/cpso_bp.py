"""08: the results of N swarms, and the cluster that CPSO chooses."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bpnn_lib as bp
from bpnn_lib.paper import ITERATIONS, PARTICLES, RESTARTS, TWO_WEIGHTS

from .shared.controls import slider
from .shared.marking import Case, Checker, drawn
from .shared.panel import Panel
from .shared.reference import f, measured_slope
from .shared.surface import draw_two_views, mark, pair

CLUSTER_SIZES = [(3, 4), (1, 2, 4), (1, 3, 3), (2, 2, 2), (1, 2, 2, 3), (1, 1, 1, 1, 2, 2)]


def cpso_panel(restarts: int = RESTARTS, seed: int = 0) -> Panel:
    def setup(figure: Figure) -> Any:
        axes = figure.subplots(1, 2)
        draw_two_views(axes, "the whole box", (8, 12, 0.8, 1.2))
        return axes

    def draw(axes: Any, **options: Any) -> str:
        found = bp.cpso(TWO_WEIGHTS.objective, *TWO_WEIGHTS.bounds, **options)
        mark(axes, found.swarm_positions, found.clusters.labels, found.position)
        sizes = ", ".join(map(str, sorted(found.clusters.sizes, reverse=True)))
        return (
            f"C = {len(found.clusters.sizes)}, with sizes {sizes}. "
            f"Chosen centre (✖): {pair(found.position)}, E = {found.value:.1e}.<br>Best single "
            f"swarm: E = {found.swarm_values.min():.1e}. Cost: {found.evaluations:,} evaluations."
        )

    controls = {
        "restarts": slider("swarms N", restarts, 1, max(32, restarts)),
        "particles": slider("particles", 15, 2, PARTICLES),
        "iterations": slider("iterations", 15, 0, ITERATIONS),
        "seed": slider("seed", seed, 0, max(19, seed)),
    }
    alt = "The results of N swarms, coloured by cluster, and the centre of the largest cluster."
    return Panel(alt, setup, draw, controls)


def _changes(*case: float, signs: Any = 1) -> Any:
    """−η times the slope of E_k along w, b1, v and b2, by central differences."""
    x, y, *parameters, eta = case

    def error(points: Any) -> Any:
        w, b1, v, b2 = points.T
        return (f(v * f(w * x - b1) - b2) - y) ** 2 / 2

    return tuple(-eta * measured_slope(error, parameters, np.eye(4)) * signs)


def _cluster_case(rng: np.random.Generator) -> Case:
    sizes = CLUSTER_SIZES[rng.integers(len(CLUSTER_SIZES))]
    labels = rng.permutation(np.repeat(rng.permutation(len(sizes)), sizes))
    points = rng.integers(-5, 16, (len(labels), rng.integers(2, 4)))
    errors = rng.choice(40, len(labels), replace=False) / 10
    return {"points": points, "labels": labels, "errors": errors}


def _chosen(labels: Any, errors: Any, size: int = 1, depth: int = 1, by: Any = np.min) -> Any:
    """The members of the cluster that is first by its size, and then by its errors."""
    clusters = [labels == c for c in np.unique(labels)]
    return max(clusters, key=lambda inside: (size * inside.sum(), -depth * by(errors[inside])))


def _centre(points: Any, labels: Any, errors: Any, **slip: Any) -> Any:
    return points[_chosen(labels, errors, **slip)].mean(axis=0)


def _best_member(points: Any, labels: Any, errors: Any) -> Any:
    return points[np.where(_chosen(labels, errors), errors, np.inf).argmin()]


def _majority(p: float, enough: tuple[int, ...] = (2, 3)) -> float:
    right = [sum(outcome) for outcome in product((0, 1), repeat=3)]
    return sum(p**n * (1 - p) ** (3 - n) for n in right if n in enough)


check = Checker()

mistakes = check.add(
    "paper_misprint",
    drawn(x=(-2, 2), y=(-1, 2), w=(-3, 3), b1=(-3, 3), v=(-3, 3), b2=(-3, 3), eta=(0.1, 2)),
    _changes,
    planted=partial(_changes, signs=(-1, 1, 1, 1)),
    tolerance=1e-5,
    returns="delta_w delta_b1 delta_v delta_b2",
)
for advice, signs in {
    "the threshold's sign was right as it stood, and changing e changes it too": (1, -1, 1, 1),
    "delta_b1 was right as it stood: look at the weight beside it": (-1, -1, 1, 1),
    "delta_v was right as it stood: look at the hidden layer": (-1, 1, -1, 1),
    "delta_b2 was right as it stood: look at the hidden layer": (-1, 1, 1, -1),
    "h was right as it stood, and all four changes depend on it": (1, -1, -1, -1),
}.items():
    mistakes[advice] = partial(_changes, signs=signs)

mistakes = check.add("cluster_choice", _cluster_case, _centre)
mistakes["that is the smallest cluster"] = partial(_centre, size=-1)
mistakes["size comes first, and the lowest error only breaks ties"] = partial(_centre, size=0)
mistakes["a tie goes to the cluster that holds the lowest error"] = partial(_centre, depth=0)
mistakes["in a tie the lower error wins, not the higher"] = partial(_centre, depth=-1)
mistakes["a tie is settled by the lowest error, not the mean"] = partial(_centre, by=np.mean)
mistakes["that is the cluster's best member, and not its mean"] = _best_member
mistakes["that is the mean of all the points"] = lambda points, *_: points.mean(axis=0)
mistakes["the centre has a mean for each column: use axis=0"] = lambda *case: _centre(*case).mean()
mistakes["that is the cluster's label: return its centre"] = lambda _, labels, errors: labels[
    _chosen(labels, errors)
][0]

mistakes = check.add("majority_of_three", drawn(2, p=(0, 1)), _majority)
mistakes["all three right is a majority too"] = partial(_majority, enough=(2,))
mistakes["two right out of three is a majority too"] = partial(_majority, enough=(3,))
mistakes["one right out of three is not a majority"] = partial(_majority, enough=(1, 2, 3))
mistakes["that is the chance that the majority is wrong"] = partial(_majority, enough=(0, 1))
mistakes["any one of the three can be the wrong one"] = lambda p: p**3 + p**2 * (1 - p)
mistakes["if exactly two are right, the third is wrong: 1 − p"] = lambda p: p**3 + 3 * p**2

mistakes = check.add(
    "flat_baseline",
    lambda rng: drawn(y=(-2, 3, rng.integers(2, 8)))(rng),
    lambda y: np.linalg.lstsq(np.ones((len(y), 1)), y)[1][0] / (2 * len(y)),
)
mistakes["the ½ of formula 6 is missing"] = np.var
mistakes["E is the mean over the samples, not the sum"] = lambda y: len(y) * np.var(y) / 2
mistakes["divide by the number of samples, not one fewer"] = lambda y: np.var(y, ddof=1) / 2
mistakes["that is the best constant: return its E"] = np.mean
mistakes["E has no square root: use the variance"] = lambda y: np.std(y) / 2
mistakes["the best constant is the targets' mean, not 0.5"] = lambda y: np.mean((y - 0.5) ** 2) / 2
