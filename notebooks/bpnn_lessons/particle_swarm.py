"""07: the paper's (w1, w3) surface, with BP's path, a swarm, and one particle's move."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

import bpnn_lib as bp
from bpnn_lib.paper import ITERATIONS, PARTICLES, TWO_WEIGHTS

from .shared import Array, style
from .shared.controls import Ladder, replay, slider, switch
from .shared.edges import UNMARKED
from .shared.marking import Case, Checker, drawn
from .shared.panel import Panel
from .shared.style import Picture
from .shared.surface import DEPTHS, draw_surface, error_grid, mark, pair

EPOCHS = [0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000]


@style.applied()
def landscape(places: Mapping[str, tuple[float, float]], alt: str) -> Picture:
    """The surface in relief and as a map, well beyond the search box, with places named."""
    figure, view = style.new_figure(4), (-5, 15, -5, 45)
    relief: Any = figure.add_subplot(121, projection="3d", elev=42, azim=-20)
    relief.set_box_aspect(None, zoom=0.92)
    relief.xaxis.labelpad = 10
    w1, w3, E = error_grid(view, 101)
    heights = np.log10(np.maximum(E, 1e-4))  # the true weights are infinitely far down
    relief.plot_surface(w1, w3, heights, rcount=101, ccount=101, cmap=DEPTHS, vmax=0)
    relief.set(xlabel="$w_1$", ylabel="$w_3$", title="height: log₁₀ E")
    relief.set(xticks=[-5, 5, 15], yticks=[0, 20, 40], zticks=[-4, -3, -2, -1])
    ax = figure.add_subplot(122, title="from above (dashed: top of the box)")
    draw_surface(ax, view)
    ax.axhline(TWO_WEIGHTS.box[1], color=style.INK, lw=1, ls="--")
    arrow = {"arrowstyle": "->", "color": style.HIGHLIGHT, "lw": 1.5, "shrinkB": 8}
    for name, (x, y) in places.items():
        ax.annotate(name, (x, y), (x + 3, y + 3.5) if x < 5 else (x - 5, y + 7), arrowprops=arrow)
    return Picture(figure, alt)


@lru_cache(1000)
def _path(w1: float, w3: float, rung: int) -> Array:
    """Where BP stands after each of EPOCHS[: rung + 1]."""
    if rung == 0:
        return np.array([[w1, w3]])
    so_far = _path(w1, w3, rung - 1)
    run = TWO_WEIGHTS.but(epochs=EPOCHS[rung] - EPOCHS[rung - 1]).train_from(so_far[-1])
    return np.vstack([so_far, run.network.to_vector()[list(TWO_WEIGHTS.free)]])


@lru_cache(32)
def _swarm(**options: Any) -> Any:
    return bp.pso(TWO_WEIGHTS.objective, *TWO_WEIGHTS.bounds, history=True, **options)


def surface_panel() -> Panel:
    X, Y = TWO_WEIGHTS.samples

    def setup(figure: Figure) -> Any:
        ground, fit = figure.subplots(1, 2)
        draw_surface(ground, (-5.5, 15.5, -5.5, 22))
        fit.plot(X, Y, ".", color=style.TARGET)
        fit.set(xlabel="$x$", ylabel="output", ylim=(0, 1), title="targets (dots) and network")
        return ground, fit

    def draw(axes: Any, w1: float, w3: float, epochs: int) -> str:
        path = _path(w1, w3, EPOCHS.index(epochs))
        net = TWO_WEIGHTS.network(path[-1])
        axes[0].plot(*path.T, "o-", color=style.BLUE, markevery=[0], mfc="white")
        axes[0].plot(*path[-1], "o", ms=9, color=style.BLUE, mec="white")
        axes[1].plot(X, net.predict(X), color=style.TRAINING)
        return f"After {epochs} epochs: (w₁, w₃) = {pair(path[-1])}, E = {net.error(X, Y):.2e}"

    epochs = Ladder("epochs", 1000, EPOCHS)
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
            ax.set(xlim=(-1, ITERATIONS + 1), yscale="log", yticks=ticks)
            ax.minorticks_off()
        return ground, error, spread

    def draw(axes: Any, t: int, limit: float | str, **options: Any) -> str:
        best = _swarm(velocity_limit=None if limit == "none" else limit, **options)
        positions, leaders = best.history.positions, best.history.global_bests
        tails = list(positions[max(t - 1, 0) : t + 1].swapaxes(0, 1))
        axes[0].add_collection(LineCollection(tails, colors=style.ORANGE, lw=0.8), autolim=False)
        mark(axes[:1], positions[t], style.ORANGE, leaders[t])
        spread = np.median(np.linalg.norm(positions - leaders[:, None], axis=2), axis=1)
        for ax, curve in zip(axes[1:], (best.values, spread), strict=True):
            ax.plot(curve[: t + 1], "o-", color=style.ORANGE, markevery=[t])
        outside = (positions[t] != positions[t].clip(*TWO_WEIGHTS.box)).any(axis=1)
        return (
            f"Best so far (✖): {pair(leaders[t])}, E = {best.values[t]:.1e}. "
            f"Spread: {spread[t]:.3g}. Outside the box: {outside.sum()} of {PARTICLES}."
        )

    controls = {
        "t": slider("iteration", iteration, 0, ITERATIONS),
        "seed": slider("seed", 0, 0, 19),
        "walls": switch("walls", walls),
        "c1": slider("own pull c₁", 2, 0, 4, 0.1),
        "c2": slider("swarm's pull c₂", 2, 0, 4, 0.1),
        "inertia": slider("inertia ω", 1, 0, 1.2, 0.05),
        "limit": Ladder(
            "velocity limit", limit, [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, "none"], between=True
        ),
    }
    alt = "A swarm on the error surface, with its best error and its spread at each iteration."
    return Panel(alt, setup, draw, controls, advance=lambda: replay(controls["t"]), frame_ms=250)


def move_panel() -> Panel:
    history = _swarm().history
    names = ["old velocity", "pull to own best", "pull to swarm's best", "move made"]
    colours = [style.PURPLE, style.GREEN, style.HIGHLIGHT, style.INK]
    top_speed = 0.2 * np.ptp(TWO_WEIGHTS.box)

    def setup(figure: Figure) -> Any:
        ground, lens = figure.subplots(1, 2)
        draw_surface(ground, key=False)
        ground.set(aspect="equal", title="own best ■, swarm's best ✖")
        lens.set(xlim=(-1, 1), ylim=(-1, 1), aspect="equal", title="the arrows, enlarged")
        lens.set_axis_off()
        lens.set_gid(UNMARKED)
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
        terms = " + ".join(f"{name} {pair(x)}" for name, x in zip(names, parts, strict=False))
        return f"{terms}<br>= {pair(corners[3])}. After limit and walls: {pair(arrows[3])}"

    controls = {
        "t": slider("iteration", 3, 0, ITERATIONS - 1),
        "particle": slider("particle", 2, 1, PARTICLES),
    }
    return Panel("One particle's move, as the sum of three arrows.", setup, draw, controls)


def _step_case(rng: np.random.Generator) -> Case:
    particles, dimensions = rng.integers(2, 4, 2)
    rows, row = (-3, 3, (particles, dimensions)), (-3, 3, dimensions)
    swarm = drawn(position=rows, velocity=rows, own_best=rows, swarm_best=row)
    return swarm(rng) | drawn(c1=(-1, 4), c2=(-1, 4), seed=range(100))(rng)


def _step(*case: Any, shared: tuple[int, ...] = (), order: Any = (0, 1), slip: str = "") -> Any:
    """One random number serves all along each axis in `shared`."""
    x, v, p, p_g, c1, c2, seed = case
    shape = [1 if axis in shared else length for axis, length in enumerate(x.shape)]
    r1, r2 = np.random.default_rng(seed).random((2, *shape))[list(order)]
    r1, r2 = (1, 1) if slip == "no r" else (r1, r2)
    p, p_g = (p_g, p) if slip == "swapped" else (p, p_g)
    pulls = c1 * r1 * (p - x) + c2 * r2 * (p_g - x)
    new_v = {"pushed": v - pulls, "no v": pulls}.get(slip, v + pulls)
    return x + (v if slip == "late" else new_v), new_v


def _memory(x: Any, E: Any, p: Any, E_p: Any, slip: str = "") -> Any:
    kept, E_kept = np.where((E_p > E)[:, None], x, p), np.minimum(E, E_p)
    slips = {
        "now": x[E.argmin()],
        "stale": p[E_p.argmin()],
        "old errors": kept[E_p.argmin()],
        "new errors": kept[E.argmin()],
        "moved on": x[E_kept.argmin()],
        "worst": kept[E_kept.argmax()],
    }
    return kept, slips.get(slip, np.vstack([p, x])[np.r_[E_p, E].argmin()])


def _memory_case(rng: np.random.Generator) -> Case:
    particles, dimensions = rng.integers(2, 5), rng.integers(2, 4)
    x, p = rng.integers(-5, 16, (2, particles, dimensions))
    E, E_p = rng.choice(20, (2, particles), replace=False) / 10  # a tie would have two answers
    return {"position": x, "error": E, "own_best": p, "own_error": E_p}


check = Checker()

mistakes = check.add("pso_step", _step_case, _step, returns="position velocity")
mistakes["the two bests are swapped: c1 and r1 go with own_best"] = partial(_step, slip="swapped")
mistakes["one random number for all dimensions and particles"] = partial(_step, shared=(0, 1))
mistakes["one random number for all dimensions of a particle"] = partial(_step, shared=(1,))
mistakes["every particle has the same random numbers"] = partial(_step, shared=(0,))
mistakes["r1 and r2 are the same numbers: draw twice"] = partial(_step, order=(0, 0))
mistakes["r2 was drawn first. That is sound, but draw r1 first"] = partial(_step, order=(1, 0))
mistakes["r1 and r2 are missing from the pulls"] = partial(_step, slip="no r")
mistakes["flipped sign: a pull is best − position"] = partial(_step, slip="pushed")
mistakes["the old velocity is missing: a particle carries on"] = partial(_step, slip="no v")
mistakes["return the position first, then the velocity"] = lambda *case: _step(*case)[::-1]
mistakes["the position moved by the old velocity, not the new"] = partial(_step, slip="late")

mistakes = check.add(
    "swarm_memory",
    _memory_case,
    _memory,
    planted=partial(_memory, slip="now"),
    returns="own_best swarm_best",
)
mistakes["update the memories before choosing the best of them"] = partial(_memory, slip="stale")
mistakes["own_error must be brought up to date too"] = partial(_memory, slip="old errors")
mistakes["rank the memories by own_error, not by error"] = partial(_memory, slip="new errors")
mistakes["that particle may have moved on: take its own_best"] = partial(_memory, slip="moved on")
mistakes["the best has the lowest error, not the highest"] = partial(_memory, slip="worst")

mistakes = check.add(
    "swarm_cost",
    drawn(particles=range(1, 60), iterations=range(40)),
    lambda particles, iterations: bp.pso(np.ravel, 0, 1, particles, iterations).evaluations,
)
mistakes["the starting positions are scored too"] = lambda n, t: n * t
mistakes["every particle is scored at the start, not just one"] = lambda n, t: n * t + 1
mistakes["one call of the objective scores every particle"] = lambda n, t: t + 1
mistakes["all 41 samples together are one evaluation"] = lambda n, t: 41 * n * (t + 1)

mistakes = check.add(
    "swarm_swing",
    drawn(x_now=(-3, 3), x_before=(-3, 3), omega=(-0.5, 1.5), phi=(-1, 4)),
    lambda x, before, omega, phi: x + omega * (x - before) + phi * (0 - x),
)
mistakes["flipped sign: the pull is towards 0"] = lambda x, b, o, phi: x + o * (x - b) + phi * x
mistakes["flipped sign: v(t) is x(t) − x(t−1)"] = lambda x, b, o, phi: x + o * (b - x) - phi * x
mistakes["that is the new velocity: add x(t)"] = lambda x, b, o, phi: o * (x - b) - phi * x
mistakes["ω is missing from the old velocity"] = lambda x, b, o, phi: 2 * x - b - phi * x
mistakes["ω multiplies all of x(t) − x(t−1)"] = lambda x, b, o, phi: x + o * x - b - phi * x
