"""Pictures of repeated trials."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import style
from .plots import mark_levels
from .style import Picture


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
