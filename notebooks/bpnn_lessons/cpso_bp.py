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


def cpso_panel() -> Panel:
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
        "restarts": slider("swarms N", RESTARTS, 1, 32),
        "particles": slider("particles", 15, 2, PARTICLES),
        "iterations": slider("iterations", 15, 0, ITERATIONS),
        "seed": slider("seed", 0, 0, 19),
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


check = Checker()

mistakes = check.add(
    "paper_misprint",
    drawn(x=0.5, y=1.0, w=(-3, 3), b1=(-3, 3), v=(-3, 3), b2=(-3, 3), eta=0.5),
    _changes,
    planted=partial(_changes, signs=(-1, 1, 1, 1)),
    tolerance=1e-5,
)
mistakes["the threshold's sign was right as it stood"] = partial(_changes, signs=(1, -1, 1, 1))

mistakes = check.add("cluster_choice", _cluster_case, _centre)
mistakes["that is the smallest cluster"] = partial(_centre, size=-1)
mistakes["size comes first, and the lowest error only breaks ties"] = partial(_centre, size=0)
mistakes["a tie goes to the cluster that holds the lowest error"] = partial(_centre, depth=0)
mistakes["that is the mean of all the points"] = lambda points, *_: points.mean(axis=0)

mistakes = check.add("majority_of_three", drawn(2, p=(0.05, 0.95)), _majority)
mistakes["all three right is a majority too"] = partial(_majority, enough=(2,))

mistakes = check.add(
    "flat_baseline",
    drawn(y=(0, 1, 4)),
    lambda y: np.linalg.lstsq(np.ones((len(y), 1)), y)[1][0] / (2 * len(y)),
)
mistakes["the ½ of formula 6 is missing"] = np.var
