"""Experiments on the paper's (w1, w3) surface: BP's path, a swarm, one move, and CPSO."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from ..clustered_swarm import cpso
from ..figures import style
from ..figures.surface import draw_surface, draw_two_views, mark
from ..formulas import Array
from ..paper import ITERATIONS, PARTICLES, RESTARTS
from ..paper import TWO_WEIGHTS as PROBLEM
from ..swarm import Best, pso
from .controls import ladder, replay, slider, switch
from .panel import Panel

EPOCHS = [0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000]


def _pair(point: Array) -> str:
    return "({:z.2f}, {:z.2f})".format(*point)


@lru_cache(1000)
def _path(w1: float, w3: float, rung: int) -> Array:
    """Where BP stands after each of EPOCHS[: rung + 1]."""
    if rung == 0:
        return np.array([[w1, w3]])
    so_far = _path(w1, w3, rung - 1)
    run = PROBLEM.but(epochs=EPOCHS[rung] - EPOCHS[rung - 1]).train_from(so_far[-1])
    return np.vstack([so_far, run.network.to_vector()[list(PROBLEM.free)]])


@lru_cache(32)
def _swarm(**options: Any) -> Best:
    return pso(PROBLEM.objective, *PROBLEM.bounds, history=True, **options)


def surface_panel() -> Panel:
    X, Y = PROBLEM.samples

    def setup(figure: Figure) -> Any:
        ground, fit = figure.subplots(1, 2)
        draw_surface(ground, (-5.5, 15.5, -5.5, 22))
        fit.plot(X, Y, ".", color=style.TARGET)
        fit.set(xlabel="$x$", ylabel="output", ylim=(0, 1), title="targets (dots) and network")
        return ground, fit

    def draw(axes: Any, w1: float, w3: float, epochs: int) -> str:
        path = _path(w1, w3, EPOCHS.index(epochs))
        net = PROBLEM.network(path[-1])
        axes[0].plot(*path.T, "o-", color=style.BLUE, markevery=[0], mfc="white")
        axes[0].plot(*path[-1], "o", ms=9, color=style.BLUE, mec="white")
        axes[1].plot(X, net.predict(X), color=style.TRAINING)
        return f"After {epochs} epochs: (w₁, w₃) = {_pair(path[-1])}, E = {net.error(X, Y):.2e}"

    epochs = ladder("epochs", 1000, EPOCHS)
    controls = {
        "w1": slider("start w₁", 12, -5, 15, 0.5),
        "w3": slider("start w₃", 12, -5, 15, 0.5),
        "epochs": epochs,
    }
    alt = "BP's path over the error surface, beside the curve that the network has reached."
    return Panel(alt, setup, draw, controls, advance=lambda: replay(epochs), frame_ms=200)


def swarm_panel(iteration: int = 5, limit: float | str = 0.2, walls: bool = True) -> Panel:
    def setup(figure: Figure) -> Any:
        ground, error, spread = figure.subplot_mosaic("AB;AC").values()
        draw_surface(ground)
        error.set(ylabel="best E", ylim=(1e-10, 0.1), yticks=[], xticklabels=[])
        spread.set(ylabel="spread", ylim=(1e-3, 1e4), xlabel="iteration")
        for ax, ticks in ((error, [1e-9, 1e-6, 1e-3]), (spread, [1e-2, 1, 1e2, 1e4])):
            ax.set(xlim=(0, ITERATIONS), yscale="log", yticks=ticks)
            ax.minorticks_off()
        return ground, error, spread

    def draw(axes: Any, t: int, limit: float | str, **options: Any) -> str:
        best = _swarm(velocity_limit=None if limit == "none" else limit, **options)
        assert best.history
        positions, leaders = best.history.positions, best.history.global_bests
        tails = list(positions[max(t - 1, 0) : t + 1].swapaxes(0, 1))
        axes[0].add_collection(LineCollection(tails, colors=style.ORANGE, lw=0.8), autolim=False)
        mark(axes[:1], positions[t], style.ORANGE, leaders[t])
        spread = np.median(np.linalg.norm(positions - leaders[:, None], axis=2), axis=1)
        for ax, curve in zip(axes[1:], (best.values, spread), strict=True):
            ax.plot(curve[: t + 1], "o-", color=style.ORANGE, markevery=[t])
        outside = ((positions[t] < PROBLEM.box[0]) | (positions[t] > PROBLEM.box[1])).any(axis=1)
        return (
            f"Best so far (✖): {_pair(leaders[t])}, E = {best.values[t]:.1e}. "
            f"Spread: {spread[t]:.3g}. Outside the box: {outside.sum()} of {PARTICLES}."
        )

    controls = {
        "t": slider("iteration", iteration, 0, ITERATIONS),
        "seed": slider("seed", 0, 0, 19),
        "walls": switch("walls", walls),
        "c1": slider("own pull c₁", 2, 0, 4, 0.1),
        "c2": slider("swarm's pull c₂", 2, 0, 4, 0.1),
        "inertia": slider("inertia ω", 1, 0, 1.2, 0.05),
        "limit": ladder("velocity limit", limit, [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, "none"]),
    }
    alt = "A swarm on the error surface, with its best error and its spread at each iteration."
    return Panel(alt, setup, draw, controls, advance=lambda: replay(controls["t"]), frame_ms=250)


def move_panel() -> Panel:
    history = _swarm().history
    assert history
    names = ["old velocity", "pull to own best", "pull to swarm's best", "move made"]
    colours = [style.PURPLE, style.GREEN, style.HIGHLIGHT, style.INK]
    top_speed = 0.2 * np.ptp(PROBLEM.box)

    def setup(figure: Figure) -> Any:
        ground, lens = figure.subplots(1, 2)
        draw_surface(ground, key=False)
        ground.set(aspect="equal", title="own best ■, swarm's best ✖")
        lens.set(xlim=(-1, 1), ylim=(-1, 1), aspect="equal", title="the arrows, enlarged")
        lens.set_axis_off()
        for name, colour in zip(names, colours, strict=True):
            lens.plot([], color=colour, label=name)
        lens.plot([], ":", color=style.GREY, label="velocity limit")
        lens.legend(loc="center left", bbox_to_anchor=(1, 0.5))
        return ground, lens

    def draw(axes: Any, t: int, particle: int) -> str:
        (ground, lens), now = axes, (t, particle - 1)
        here, there = history.positions[t : t + 2, particle - 1]
        parts = [history.velocities[now], history.personal_pulls[now], history.global_pulls[now]]
        arrows = np.array([*parts, there - here])
        corners = np.cumsum([(0, 0), *parts], axis=0)  # the three parts, tip to tail
        tails = np.array([*corners[:3], (0, 0)])
        mark([ground], [here], style.ORANGE, history.global_bests[t])
        ground.plot(*history.personal_bests[now], "s", ms=9, color=style.GREEN, mec="white")
        ground.plot(*np.transpose([here, there]), color=style.INK)

        seen = np.vstack([corners, arrows[3]])
        middle, size = (seen.min(0) + seen.max(0)) / 2, 0.6 * max(np.ptp(seen, axis=0).max(), 1e-9)
        fence = top_speed * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)])
        lens.plot(*((fence - middle) / size).T, ":", color=style.GREY)
        look = {"angles": "xy", "scale_units": "xy", "scale": size, "width": 0.012, "zorder": 3}
        lens.quiver(*((tails - middle) / size).T, *arrows.T, color=colours, **look)
        lens.plot(*(-middle / size), "o", ms=8, color=style.ORANGE)
        terms = " + ".join(f"{name} {_pair(x)}" for name, x in zip(names, parts, strict=False))
        return f"{terms}<br>= {_pair(corners[3])}. After limit and walls: {_pair(arrows[3])}"

    controls = {
        "t": slider("iteration", 3, 0, ITERATIONS - 1),
        "particle": slider("particle", 2, 1, PARTICLES),
    }
    return Panel("One particle's move, as the sum of three arrows.", setup, draw, controls)


def cpso_panel() -> Panel:
    def setup(figure: Figure) -> Any:
        axes = figure.subplots(1, 2)
        draw_two_views(axes, "the whole box", (8, 12, 0.8, 1.2))
        return axes

    def draw(axes: Any, **options: Any) -> str:
        found = cpso(PROBLEM.objective, *PROBLEM.bounds, **options)
        mark(axes, found.swarm_positions, found.clusters.labels, found.position)
        sizes = ", ".join(map(str, sorted(found.clusters.sizes, reverse=True)))
        return (
            f"C = {len(found.clusters.sizes)}, with sizes {sizes}. "
            f"Chosen centre (✖): {_pair(found.position)}, E = {found.value:.1e}.<br>Best single "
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
