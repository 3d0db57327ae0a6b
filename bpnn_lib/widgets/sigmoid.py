"""Slopes: what a derivative is, and where a sigmoid neuron has one worth having."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..figures import style
from ..network import sigmoid
from .controls import ladder, slider
from .panel import Panel

_GRID = np.linspace(-6, 6, 401)


def tangent_panel() -> Panel:
    def setup(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.plot(_GRID, sigmoid(_GRID), color=style.BLUE, label="sigmoid")
        ax.plot([], color=style.GREEN, label="chord")
        ax.plot([], "--", color=style.HIGHLIGHT, label="tangent")
        ax.set(xlim=(-6, 6), ylim=(-0.1, 1.1), xlabel="x", ylabel="f(x)")
        figure.legend(loc="outside right upper")
        return ax

    def draw(ax: Axes, x: float, dx: float) -> str:
        here, there = sigmoid([x, x + dx])
        chord, slope = (there - here) / dx, here * (1 - here)
        ax.plot([x, x + dx, x + dx], [here, here, there], ":", color=style.GREY, lw=1.5)
        ax.axline((x, here), slope=chord, color=style.GREEN, lw=1.5)
        ax.plot([x + dx], [there], "o", color=style.GREEN)
        _tangent(ax, x, here, slope)
        return (
            f"Chord: rise ÷ run = {there - here:.4g} ÷ {dx:g} = <b>{chord:.4f}</b>. "
            f"Tangent: slope = <b>{slope:.4f}</b>."
        )

    runs = ladder("run Δx", 3, [0.001, 0.01, 0.1, 0.25, 0.5, 1, 2, 3])
    alt = "A chord through two points of the sigmoid, and the tangent at the first of them."
    return Panel(alt, setup, draw, {"x": slider("x", 0.5, -5, 3, 0.1), "dx": runs})


def sigmoid_panel() -> Panel:
    def setup(figure: Figure) -> tuple[Axes, Axes]:
        outputs, slopes = figure.subplots(1, 2, sharex=True)
        outputs.set(xlim=(-6, 6), ylim=(-0.1, 1.1), xlabel="x", ylabel="output ỹ = f(wx − θ)")
        slopes.set(ylim=(-2.1, 2.1), xlabel="x", ylabel="slope of the tangent, dỹ/dx")
        slopes.axhline(0, color=style.PALE, lw=1)
        return outputs, slopes

    def draw(axes: tuple[Axes, Axes], w: float, theta: float, x: float) -> str:
        curve, y_hat = sigmoid(w * _GRID - theta), sigmoid(w * x - theta)
        slope = w * y_hat * (1 - y_hat)
        axes[0].plot(_GRID, curve, color=style.BLUE)
        _tangent(axes[0], x, y_hat, slope)
        axes[1].plot(_GRID, w * curve * (1 - curve), color=style.ORANGE)
        axes[1].plot([x], [slope], "o", color=style.HIGHLIGHT, clip_on=False)
        note = " The neuron is <b>saturated</b> here." if abs(y_hat - 0.5) > 0.49 else ""
        return f"wx − θ = {w * x - theta:z.2f}, ỹ = {y_hat:.4f}, slope = <b>{slope:z.3g}</b>.{note}"

    controls = {
        "w": slider("gain w", 2, -8, 8, 0.25),
        "theta": slider("threshold θ", 2, -8, 8, 0.25),
        "x": slider("input x", 2, -6, 6, 0.1),
    }
    alt = "A sigmoid neuron's output with a tangent, and the tangent's slope at every input."
    return Panel(alt, setup, draw, controls)


def _tangent(ax: Axes, x: float, y: float, slope: float) -> None:
    ax.axline((x, y), slope=slope, color=style.HIGHLIGHT, ls="--", lw=1.5)
    ax.plot([x], [y], "o", color=style.HIGHLIGHT, clip_on=False)
