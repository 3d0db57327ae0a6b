"""One look for every figure, and the picture that a cell shows."""

import base64
import io
import zlib
from functools import partial
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from PIL import Image

from .edges import mark_overflow

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"
SERIES = [BLUE, ORANGE, GREEN, PURPLE, SKY, RED, GREY]

# The same thing has the same colour in every notebook.
POSITIVE, NEGATIVE = BLUE, ORANGE  # weights, and classes 1 and 0
TRAINING, HELD_OUT, TARGET, HIGHLIGHT = BLUE, ORANGE, INK, RED
NAMED = {
    "training": TRAINING,
    "network": TRAINING,
    "trained": TRAINING,
    "validation": HELD_OUT,
    "held out": HELD_OUT,
    "target": TARGET,
    "before training": GREY,
    "the default": ORANGE,
    "BP": BLUE,
    "PSO-BP": ORANGE,
    "CPSO-BP": GREEN,
}
OUTPUT_SHADES = LinearSegmentedColormap.from_list("output", ["#F3C566", "#FAFAFA", "#74B0D8"])

Bundle = tuple[dict[str, Any], dict[str, Any]]  # what Jupyter shows: data and metadata
WIDTH = 8.2  # inches at 100 dots each: a notebook's output column in a 1280-pixel window

LOOK: dict[Any, Any] = {
    "font.size": 10.5,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=SERIES),
    "lines.linewidth": 2,
    "legend.frameon": False,
}
# For whatever builds a figure or paints one: ticks are made only when painted.
applied = partial(matplotlib.rc_context, LOOK)


def new_figure(height: float) -> Figure:
    """A figure that pyplot does not know of, so that nothing shows twice or piles up."""
    figure = Figure((WIDTH, height), dpi=100, layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def legend_beside(ax: Axes, **look: Any) -> None:
    ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), **look)


def png_of(canvas: Any, quickly: bool = False) -> bytes:
    pixels, file = canvas.buffer_rgba(), io.BytesIO()
    image = Image.frombuffer("RGBA", canvas.get_width_height(), pixels).convert("RGB")
    image.save(file, "png", compress_type=zlib.Z_RLE if quickly else zlib.Z_DEFAULT_STRATEGY)
    return file.getvalue()


def bundle(png: bytes, alt: str) -> Bundle:
    data = {"image/png": base64.b64encode(png).decode("ascii"), "text/plain": alt}
    return data, {"image/png": {"alt": alt}}


class Picture:
    """A finished figure, with a sentence that describes it to those who cannot see it."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt
        flat = (ax for ax in figure.axes if ax.name == "rectilinear")
        mark_overflow(artist for ax in flat for artist in ax.get_children())

    @applied()
    def png(self) -> bytes:
        self.figure.canvas.draw()
        return png_of(self.figure.canvas)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return bundle(self.png(), self.alt)

    def __repr__(self) -> str:
        return self.alt
