"""A triangle on the edge of the axes wherever a curve or a dot lies beyond it."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D

UNMARKED = "unmarked"  # the gid of axes that show only a part by design, such as a close-up
NOTE = "(A triangle on an edge points to values beyond it.)"
_POINTERS = {(0, -1): "<", (0, 1): ">", (1, -1): "v", (1, 1): "^"}  # by axis and side


def mark_overflow(artists: Iterable[Any]) -> bool:
    """Returns whether anything had to be marked."""
    marked = False
    for artist, points, colour in _drawn_in_data(list(artists)):
        ax: Axes = artist.axes
        low, high = np.sort([ax.get_xlim(), ax.get_ylim()]).T
        inside = points.clip(low, high)
        sides = np.sign(points - inside) * ~np.isclose(points, inside, rtol=1e-9, atol=0)
        if not np.nan_to_num(sides).any():
            continue
        marked = True
        artist.set_clip_on(True)
        for (axis, side), pointer in _POINTERS.items():
            if len(beyond := inside[sides[:, axis] == side]):
                look = {"color": colour, "mec": "white", "ms": 9, "clip_on": False, "zorder": 5}
                ax.plot(*_thinned(ax, beyond).T, pointer, scalex=False, scaley=False, **look)
    return marked


def _drawn_in_data(artists: list[Any]) -> Iterator[tuple[Any, Any, Any]]:
    for artist in artists:
        ax = artist.axes
        if not ax or ax.get_gid() == UNMARKED:
            continue
        if isinstance(artist, PathCollection):
            yield artist, np.asarray(artist.get_offsets()), artist.get_facecolor()[0]
        elif isinstance(artist, Line2D) and artist.get_transform() == ax.transData:
            yield artist, np.asarray(artist.get_xydata()), artist.get_color()


def _thinned(ax: Axes, points: Any) -> Any:
    """About one in each 30 pixels."""
    _, first = np.unique(ax.transData.transform(points) // 30, axis=0, return_index=True)
    return points[first]
