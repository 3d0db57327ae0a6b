"""Plots that many lessons use."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from . import style
from .style import Picture


@style.applied()
def curves(
    x: ArrayLike | None,
    lines: Mapping[str, Any],
    alt: str,
    *,
    dots: Mapping[str, tuple[ArrayLike, ArrayLike]] | None = None,
    levels: Mapping[str, float] | None = None,
    **axis: Any,
) -> Picture:
    """Named lines over x (None counts from 1), named sets of (x, y) dots, and dashed levels.

    A list of lines under one name shares a colour. The rest goes to Axes.set: xlabel, yscale, …
    """
    figure = style.new_figure(3.3)
    ax = figure.subplots()
    names = [*lines, *(dots or {})]
    spare = (c for c in style.SERIES * len(names) if c not in map(style.NAMED.get, names))
    colour = {name: style.NAMED.get(name) or next(spare) for name in names}
    for name, ys in lines.items():
        is_one_line = np.size(next(iter(ys))) <= 1  # its first item is a number, not a line
        family = [np.ravel(ys)] if is_one_line else ys
        for n, y in enumerate(family):
            along = np.arange(1, len(y) + 1) if x is None else x
            width = 2 if len(family) == 1 else 1.2
            ax.plot(along, y, color=colour[name], lw=width, label=None if n else name)
    for name, (dot_x, dot_y) in (dots or {}).items():
        size = 5 if np.size(dot_x) < 300 else 1.5
        ax.plot(dot_x, dot_y, "o", ms=size, color=colour[name], label=name)
    mark_levels(ax.axhline, levels)
    if x is None and lines:
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    ax.set(**axis)
    if len(names) + len(levels or {}) > 1:
        style.legend_beside(ax)
    return Picture(figure, alt)


@style.applied()
def error_curves(errors: Mapping[str, Any], alt: str, **options: Any) -> Picture:
    """Error against epoch, on a log scale."""
    defaults: dict[str, Any] = {"xlabel": "epoch", "ylabel": "E", "yscale": "log"}
    return curves(None, errors, alt, **defaults | options)


@style.applied()
def strips(
    groups: Mapping[str, ArrayLike],
    alt: str,
    levels: Mapping[str, float] | None = None,
    **axis: Any,
) -> Picture:
    """Every trial as a dot, one row a group, on a log scale. The rest goes to Axes.set."""
    figure = style.new_figure(1.1 + 0.45 * len(groups))
    ax = figure.subplots()
    rows = [np.ravel(values).astype(float) for values in groups.values()]
    for n, (name, values) in enumerate(zip(groups, rows, strict=True)):
        heights = n + np.linspace(-0.25, 0.25, len(values))  # so that equal results stay apart
        colour = style.NAMED.get(name, style.PURPLE)
        ax.plot(values, heights, "o", ms=5 if len(values) < 50 else 3, color=colour, alpha=0.7)
    medians = [np.median(values) for values in rows]
    ax.plot(medians, range(len(rows)), "|", ms=22, mew=2, color=style.INK, label="median")
    mark_levels(ax.axvline, levels)
    ax.set_xscale("log")
    if (everything := np.concatenate(rows)).min() == 0:  # which a log scale would leave out
        smallest = min(everything[everything > 0], default=1)
        ax.set_xscale("symlog", linthresh=10 ** np.floor(np.log10(smallest)))
    ax.set_yticks(range(len(rows)), list(groups))
    ax.set(ylim=(len(rows) - 0.5, -0.5), **axis)
    style.legend_beside(ax, markerscale=0.6)
    return Picture(figure, alt)


def mark_levels(draw_line: Callable[..., object], levels: Mapping[str, float] | None) -> None:
    """draw_line is an Axes' axhline or axvline."""
    for n, (name, level) in enumerate((levels or {}).items()):
        draw_line(level, color=style.GREY, lw=1.2, ls=("--", ":", "-.")[n % 3], label=name)


def mark_classes(ax: Axes, X: ArrayLike, y: ArrayLike, size: float = 11, **look: Any) -> None:
    """Class 1 as blue circles and class 0 as orange squares."""
    points, ones = np.asarray(X), np.ravel(y) > 0.5
    for members, marker, colour in ((ones, "o", style.POSITIVE), (~ones, "s", style.NEGATIVE)):
        ax.plot(*points[members].T, marker, ms=size, color=colour, mec="white")[0].set(**look)
