"""The network diagram: inputs on the left, outputs on the right."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection

import bpnn_lib as bp

from . import Array, style

Node = tuple[int, int]  # (layer, index), from 0: (1, 0) is the first hidden unit
Edge = tuple[int, int, int]  # (layer it leaves, from, to): (0, i, h) is v_ih, (1, h, j) is w_hj


class Diagram:
    """Draws the neurons. The methods add to them, so a live panel redraws only what changes.

    labels has one list of texts a layer. "⋮" stands for neurons that are left out.
    """

    def __init__(
        self,
        ax: Axes,
        labels: Sequence[Sequence[str]],
        titles: Sequence[str] = (),
        gap: float = 2.4,
        radius: float = 0.27,
    ) -> None:
        self.ax, self.radius = ax, radius
        self.at: dict[Node, Array] = {}
        for layer, texts in enumerate(labels):
            for n, text in enumerate(texts):
                point = np.array([layer * gap, (len(texts) - 1) / 2 - n])
                self.write(point, text, size=12)
                if text != "⋮":
                    self.at[layer, n] = point
        self.all_edges = [(a, i, h) for a, i in self.at for b, h in self.at if b == a + 1]
        self._discs(self.at, facecolor="#F4F4F4", edgecolor=style.INK)
        top = max(map(len, labels)) / 2
        for layer, title in enumerate(titles):
            ax.text(layer * gap, top + 0.1, title, ha="center", color=style.GREY)
        ax.set(xlim=(-0.9, (len(labels) - 1) * gap + 0.9), ylim=(-top - 0.1, top + 0.4))
        ax.set_aspect("equal")
        ax.set_axis_off()

    def edges(self, which: Iterable[Edge] | None = None, **look: Any) -> None:
        """Draw some or all of the connections. look goes to LineCollection."""
        lines = [self._ends(edge) for edge in (self.all_edges if which is None else which)]
        plain: dict[str, Any] = {"colors": "#BBBBBB", "linewidths": 1.2, "zorder": 1}
        self.ax.add_collection(LineCollection(lines, **plain | look), autolim=False)

    def weights(self, net: bp.Network) -> None:
        """Every connection, with its weight's sign as colour and its size as width."""
        values = np.array([net.layers[layer][a, b] for layer, a, b in self.all_edges])
        self.edges(**weight_look(values))

    def light(self, nodes: Iterable[Node] = (), edges: Iterable[Edge] = ()) -> None:
        self.edges(edges, colors=style.HIGHLIGHT, linewidths=3)
        self._discs(nodes, facecolor=(style.HIGHLIGHT, 0.15), edgecolor=style.HIGHLIGHT, lw=2.5)

    def label_edges(self, texts: Mapping[Edge, str], along: float = 0.25, **look: Any) -> None:
        box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        for edge, text in texts.items():
            start, end = self._ends(edge)
            self.write(start + along * (end - start), text, bbox=box, **look)

    def label_nodes(self, texts: Mapping[Node, str], side: str = "below", **look: Any) -> None:
        """side is "above", "below", "left" or "right"."""
        direction, ha, va = {
            "above": ((0, 1), "center", "bottom"),
            "below": ((0, -1), "center", "top"),
            "left": ((-1, 0), "right", "center"),
            "right": ((1, 0), "left", "center"),
        }[side]
        for node, text in texts.items():
            beside = self.at[node] + (self.radius + 0.05) * np.array(direction)
            self.write(beside, text, ha=ha, va=va, **look)

    def write(self, point: Array, text: str, **look: Any) -> None:
        """Centred, unless look says otherwise, and with true minus signs."""
        look = {"ha": "center", "va": "center"} | look
        self.ax.text(point[0], point[1], re.sub(r"-(?=\d)", "−", text), **look)

    def _ends(self, edge: Edge) -> Array:
        layer, a, b = edge
        start, end = self.at[layer, a], self.at[layer + 1, b]
        rim = self.radius * (end - start) / np.linalg.norm(end - start)
        return np.array([start + rim, end - rim])

    def _discs(self, nodes: Iterable[Node], **look: Any) -> None:
        centres, size = np.reshape([self.at[node] for node in nodes], (-1, 2)), 2 * self.radius
        discs = EllipseCollection(
            size, size, 0, units="xy", offsets=centres, offset_transform=self.ax.transData, **look
        )
        self.ax.add_collection(discs, autolim=False)


def weight_look(weights: Array) -> dict[str, Any]:
    """LineCollection's colours and widths for these weights."""
    return {
        "colors": np.where(weights >= 0, style.POSITIVE, style.NEGATIVE).tolist(),
        "linewidths": 0.3 + 4.5 * np.tanh(np.abs(weights) / 6),
    }


def numbered(ax: Axes, shape: tuple[int, int, int], **sizes: Any) -> Diagram:
    """A diagram whose neurons are named by what they send on."""
    names = zip(("x", "b", r"\tilde y"), shape, strict=True)
    return Diagram(ax, [[f"${s}_{{{n + 1}}}$" for n in range(size)] for s, size in names], **sizes)
