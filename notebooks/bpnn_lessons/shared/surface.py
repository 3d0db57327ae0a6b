"""The paper's 1-2-1 network, and its error surface over (w1, w3)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, LinearSegmentedColormap
from numpy.typing import ArrayLike

from bpnn_lib.paper import TWO_WEIGHTS, teacher

from . import Array, style
from .diagram import Diagram
from .edges import UNMARKED
from .style import Picture

BOX, CLOSE_UP = (-5.5, 15.5, -5.5, 15.5), (9.3, 10.7, 0.94, 1.06)  # limits of w1, then of w3
_CLUSTERS = ["white", style.ORANGE, style.GREEN, style.PURPLE, style.SKY, style.BLUE]
_LEVELS = [1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.002, 0.005, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1]
DEPTHS = LinearSegmentedColormap.from_list("depth", ["#2B303B", "#8A93A5", "#FAFAFA"])


def error_grid(view: tuple[float, ...], cells: int) -> tuple[Any, Any, Any]:
    w1, w3 = np.meshgrid(np.linspace(view[0], view[1], cells), np.linspace(view[2], view[3], cells))
    return w1, w3, np.reshape(TWO_WEIGHTS.objective(np.column_stack([w1.flat, w3.flat])), w1.shape)


def draw_surface(ax: Axes, view: tuple[float, ...] = BOX, key: bool = True) -> None:
    """E as a map, darker where it is lower, with a star on the true weights."""
    norm = BoundaryNorm(_LEVELS, 256, extend="both")  # a shared one would redraw old figures
    shades = ax.contourf(*error_grid(view, 160), _LEVELS, extend="both", cmap=DEPTHS, norm=norm)
    ax.plot(10, 1, "*", ms=15, color=style.YELLOW, mec=style.INK, mew=0.7, zorder=3.5)
    ax.set(xlim=view[:2], ylim=view[2:], xlabel="$w_1$", ylabel="$w_3$")
    ax.locator_params(nbins=5, steps=[1, 5, 10])
    if key:
        ax.figure.colorbar(shades, label="E", ticks=_LEVELS[::2], format="%g")


def draw_two_views(axes: Any, title: str, close_up: tuple[float, ...] = CLOSE_UP) -> None:
    draw_surface(axes[0], BOX, key=False)
    draw_surface(axes[1], close_up)
    axes[0].set_title(title)
    axes[1].set_gid(UNMARKED)
    axes[1].set_title("close-up of the true weights (★)")


def mark(axes: Any, points: ArrayLike, colours: Any, chosen: ArrayLike | None = None) -> None:
    """Points as dots, in one colour or by cluster number, and the chosen point as a red cross."""
    if not isinstance(colours, str):
        colours = np.take(_CLUSTERS, colours, mode="wrap")
    for ax in axes:
        ax.scatter(*np.transpose(points), 42, colours, ec=style.INK, lw=0.6, zorder=3)
        if chosen is not None:
            ax.plot(*np.ravel(chosen), "X", ms=11, color=style.HIGHLIGHT, mec="white", zorder=4)


@style.applied()
def surface_maps(
    groups: Mapping[str, ArrayLike],
    alt: str,
    labels: ArrayLike | None = None,
    chosen: ArrayLike | None = None,
) -> Picture:
    """One row for each named set of points: the search box, and a close-up."""
    figure = style.new_figure(3.1 * len(groups))
    rows = figure.subplots(len(groups), 2, squeeze=False)
    for axes, (title, points), colour in zip(rows, groups.items(), style.SERIES[1:], strict=False):
        draw_two_views(axes, title)
        mark(axes, points, colour if labels is None else labels, chosen)
    return Picture(figure, alt)


@style.applied()
def paper_network(alt: str, as_vector: bool = False) -> Picture:
    """Figure 1 with the paper's added biases, or labelled by place in `to_vector()`."""
    texts = [f"$w_{n + 1}$ = {p:g}" for n, p in enumerate(teacher().to_vector()[:4])]
    texts += [f"bias ${-p:+g}$" for p in teacher().to_vector()[4:]]
    if as_vector:
        names = ["v_{11}", "v_{12}", "w_{11}", "w_{21}", r"\gamma_1", r"\gamma_2", r"\theta_1"]
        texts = [f"${name}$ → vector[{n}]" for n, name in enumerate(names)]
    figure = style.new_figure(2.7)
    diagram = Diagram(figure.subplots(), [["$x$"], ["$b_1$", "$b_2$"], [r"$\tilde y$"]], radius=0.2)
    diagram.edges()
    diagram.label_edges(dict(zip(diagram.all_edges, texts, strict=False)), along=0.5)
    diagram.label_nodes({(1, 0): texts[4]}, "above")
    diagram.label_nodes({(1, 1): texts[5], (2, 0): texts[6]})
    return Picture(figure, alt)


def pair(point: Array) -> str:
    return "({:z.2f}, {:z.2f})".format(*point)
