"""The playground's picture: the network, its output and its errors. Lengths are in pixels."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image, ImageColor

import bpnn_lib as bp

from ..shared import Array, style
from ..shared.datasets import REACH, Split
from ..shared.diagram import weight_look
from ..shared.figures import mark_classes

HEIGHT, SIDE, LEFT, BOTTOM, MIDDLE, HIDDEN, PIN_LABEL = 356, 272, 268, 58, 184, 146, 672
# Few shades make a small, quick PNG, and pale ones let the samples stand out.
SHADES = style.OUTPUT_SHADES(np.linspace(0, 1, 15), bytes=True)
PALE_SHADES = style.OUTPUT_SHADES(np.linspace(0.2, 0.8, 15), bytes=True)


class Mosaic(Artist):
    """Pictures, each with its lower left corner, copied pixel for pixel: imshow is far slower."""

    def __init__(self, tiles: list[tuple[float, float, Any]]) -> None:
        super().__init__()
        self.tiles, self.zorder = tiles, 1.5

    def draw(self, renderer: Any) -> None:
        for x, y, pixels in self.tiles if self.get_visible() else ():
            renderer.draw_image(renderer.new_gc(), x, y, pixels)


class Board:
    def __init__(self, figure: Figure) -> None:
        figure.set_layout_engine("none")
        size = np.tile([100 * style.WIDTH, HEIGHT], 2)
        boxes = [(0, 0, *size[:2]), (LEFT, BOTTOM, SIDE, SIDE), (634, 112, 174, 218)]
        self.page, self.output, self.errors = (figure.add_axes(tuple(box / size)) for box in boxes)
        self.page.set(xlim=(0, size[0]), ylim=(0, HEIGHT), xticks=[], yticks=[], frame_on=False)
        # Text is slow to draw. As an axis label, the pinned run's name stays in the background.
        self.page.set_xlabel("", size=8.5, color="#555555")
        self.page.xaxis.set_label_coords(PIN_LABEL, 50, self.page.transData)
        for x, title in ((30, "Inputs"), (HIDDEN, "Hidden units $b_h$")):
            self.page.text(x, BOTTOM + SIDE + 8, title, ha="center", size=11)
        self.names = [self.page.text(27, MIDDLE + y, "", ha="center") for y in (79, 24, -31)]
        disc = {"boxstyle": "circle", "fc": "#F4F4F4", "ec": style.GREY}
        self.page.text(LEFT - 15, MIDDLE, "ỹ", ha="center", va="center", bbox=disc)
        self.output.set(xlim=(-REACH, REACH), xticks=[-2, 0, 2])
        self.output.yaxis.set(ticks_position="right", label_position="right")
        self.output.spines[:].set(visible=True, color=style.PALE)
        self.errors.set_xscale("symlog", linthresh=1, linscale=0.3)
        self.errors.set(yscale="log", title="Error E")
        self.errors.minorticks_off()
        self.errors.grid(color="#EEEEEE")
        for ax in (self.output, self.errors):
            ax.tick_params(labelsize=9, length=2, color=style.GREY)
            ax.xaxis.labelpad = ax.yaxis.labelpad = 0
        dot: dict[str, Any] = {"ls": "", "marker": "o", "ms": 5, "color": style.INK}
        keys: dict[tuple[float, int], dict[str, dict[str, Any]]] = {
            (126, 2): {"weight > 0": {"c": style.POSITIVE}, "weight < 0": {"c": style.NEGATIVE}},
            (LEFT + SIDE / 2, 2): {"training": dot, "held out": dot | {"mfc": "white"}},
            (708, 56): {"training": {"c": style.TRAINING}, "held out": {"c": style.HELD_OUT}},
        }
        for at, key in keys.items():
            handles = [Line2D([], [], label=name, **look) for name, look in key.items()]
            place: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": tuple(at / size[:2])}
            gaps: dict[str, Any] = {"borderaxespad": 0, "borderpad": 0, "columnspacing": 1.2}
            figure.legend(handles=handles, ncols=2, fontsize=9, handlelength=1, **gaps, **place)

    def network(self, net: bp.Network, lit: int | None) -> None:
        d, q, _ = net.shape
        pitch = min(62, 304 / q)  # from one hidden unit's tile down to the next
        size, shift = int(min(48, pitch - 4)), 0.0
        if q > 6:  # Two staggered columns, with wires between the tiles.
            pitch = 304 / (q + 1)
            size = int(min(48, 2 * pitch - 7))
            shift = size / 2 + 3
        heights = MIDDLE + pitch * ((q - 1) / 2 - np.arange(q)) - 4
        across = HIDDEN + np.resize([-shift, shift], q)
        inputs = MIDDLE + 110 * ((d - 1) / 2 - np.arange(d))
        edge, units = size / 2 + shift, np.c_[across, heights]
        wires = [*np.concatenate([_wires((46, y), HIDDEN - edge, units) for y in inputs])]
        wires += [*_wires((LEFT - 27, MIDDLE), HIDDEN + edge, units)]
        look = weight_look(np.r_[net.v.ravel(), net.w.ravel()])
        self.page.add_collection(LineCollection(wires, alpha=0.8, zorder=1, **look), autolim=False)
        b = bp.sigmoid(_grid(d, size) @ net.v - net.gamma)
        tiles = [_tile(b[:, h], size, across[h], heights[h], h == lit) for h in range(q)]
        ramps = 0.5 + _grid(d, 38).T / (2 * REACH)
        tiles += [_tile(ramp, 38, 27, y) for ramp, y in zip(ramps, inputs, strict=True)]
        names = ("", "x", "") if d == 1 else ("x₁", "", "x₂")
        for text, name in zip(self.names, names, strict=True):
            text.set_text(name)  # shown when `fit` relabels its axes, which renews the background
        self.page.add_artist(Mosaic(tiles))

    def fit(self, net: bp.Network, data: Split, lit: int | None) -> None:
        ax, (X, Y) = self.output, data.training
        if net.shape[0] == 1:
            ax.set(ylim=(0, 1), yticks=[0, 0.5, 1], xlabel="x", ylabel="", title="Output ỹ")
            ax.plot(_grid(1, SIDE), net.predict(_grid(1, SIDE)), color=style.INK)
            ax.plot(X, Y, "o", ms=5, color=style.TRAINING)
            ax.plot(*data.held_out, "o", ms=5, color=style.HELD_OUT, mfc="white", mew=1.3)
        else:
            ax.set(ylim=(-REACH, REACH), yticks=[-2, 0, 2], xlabel="x₁", ylabel="x₂")
            ax.set_title("Output ỹ: orange 0, blue 1")
            coarse = net.predict(_grid(2, SIDE // 2)).reshape(SIDE // 2, -1).astype(np.float32)
            fine = Image.fromarray(coarse).resize((SIDE, SIDE), Image.Resampling.BILINEAR)
            self.page.add_artist(Mosaic([(LEFT, BOTTOM, _shade(np.asarray(fine), PALE_SHADES))]))
            mark_classes(ax, X, Y, 5.5, mew=0.6)
            mark_classes(ax, *data.held_out, 4.5, mfc="white", mec="auto", mew=1.2)
        if lit is not None:
            ax.plot(*np.r_[X[lit], Y[lit]][:2], "o", ms=13, mfc="none", mec=style.HIGHLIGHT, mew=2)

    def history(self, records: Array, pinned: tuple[Array, str] | None) -> None:
        """Each record is an epoch, its training error and its held-out error."""
        ax, longest = self.errors, max(records[-1, 0], pinned[0][-1, 0] if pinned else 0, 10**4)
        digits = np.ceil(np.log10(longest))
        if ax.get_xlim() != (0, 10**digits):
            ax.set(
                xlim=(0, 10**digits), xlabel="epoch", xticks=[0, *10 ** np.arange(1, digits + 1)]
            )
        runs: list[tuple[Array, Any]] = [(records, {"marker": "o", "markevery": [-1], "ms": 4})]
        if pinned:
            runs.insert(0, (pinned[0], {"lw": 1.3, "ls": (0, (2, 1.2))}))
        self.page.set_xlabel(pinned[1] if pinned else "", x=PIN_LABEL)
        errors = np.concatenate([run[:, 1:] for run, _ in runs])
        lowest = errors.min(where=errors > 1e-300, initial=1e-5)  # a log axis cannot reach 0
        ax.set_ylim(10 ** np.floor(np.log10(lowest)), 0.5)
        for run, look in runs:
            for column, colour in ((2, style.HELD_OUT), (1, style.TRAINING)):
                ax.plot(run[:, 0], run[:, column], c=colour, clip_on=False, **look)


def _grid(d: int, cells: int) -> Array:
    """The centre of each cell of the input line or square, row by row from the top."""
    x = np.linspace(-REACH, REACH, 2 * cells + 1)[1::2]
    return x[:, None] if d == 1 else np.c_[np.tile(x, cells), np.repeat(-x, cells)]


def _shade(values: Array, shades: Any = SHADES) -> Any:
    return shades.take((values[::-1] * (len(shades) - 1) + 0.5).astype(int), axis=0)


def _tile(values: Array, size: int, x: float, y: float, lit: bool = False) -> Any:
    """A framed map of values over two inputs, or a filled graph of them over one."""
    if len(values) == size:
        values = 0.5 + 0.5 * np.clip(values * size - np.arange(size)[::-1, None], 0, 1)
    pixels = _shade(values.reshape(size, size))
    rim, colour = ([0, 1, -2, -1], style.HIGHLIGHT) if lit else ([0, -1], style.GREY)
    pixels[rim] = pixels[:, rim] = ImageColor.getcolor(colour, "RGBA")
    return round(x - size / 2), round(y - size / 2), pixels


def _wires(start: tuple[float, float], level_at: float, ends: Array) -> Array:
    """From one point to each end: an S-bend as far as x = level_at, and then level."""
    t = np.r_[np.linspace(0, 1, 12), 1]
    x = np.tile(start[0] + (level_at - start[0]) * t, (len(ends), 1))
    x[:, -1] = ends[:, 0]
    return np.dstack([x, start[1] + (ends[:, 1:] - start[1]) * t * t * (3 - 2 * t)])
