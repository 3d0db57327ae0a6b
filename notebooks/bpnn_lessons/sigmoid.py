"""02: what a derivative is, and where a sigmoid neuron has one worth having."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bpnn_lib as bp

from .shared import style
from .shared.controls import Ladder, slider
from .shared.marking import Case, Checker, Function, drawn
from .shared.panel import Panel
from .shared.reference import f, measured_slope
from .shared.style import Picture

_GRID = np.linspace(-6, 6, 401)


@style.applied()
def step_and_sigmoid() -> Picture:
    figure, x = style.new_figure(2.9), np.linspace(-8, 8, 201)
    left, right = figure.subplots(1, 2)
    left.plot([-8, 0, np.nan, 0, 8], [0, 0, np.nan, 1, 1], color=style.BLUE)
    left.scatter([0, 0], [0, 1], c=["white", style.BLUE], edgecolors=style.BLUE, zorder=3)
    right.plot(x, bp.sigmoid(x), color=style.BLUE)
    for ax, title, name in ((left, "The step", "step(x)"), (right, "The sigmoid", "f(x)")):
        ax.set(title=title, xlabel="x", ylabel=name, yticks=[0, 0.5, 1], ylim=(-0.08, 1.08))
        ax.grid(color=style.PALE)
    return Picture(figure, "The step jumps from 0 to 1 at x = 0. The sigmoid rises smoothly.")


def tangent_panel() -> Panel:
    def setup(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.plot(_GRID, bp.sigmoid(_GRID), color=style.BLUE, label="sigmoid")
        ax.plot([], color=style.GREEN, label="chord")
        ax.plot([], "--", color=style.HIGHLIGHT, label="tangent")
        ax.set(xlim=(-6, 6), ylim=(-0.1, 1.1), xlabel="x", ylabel="f(x)")
        figure.legend(loc="outside right upper")
        return ax

    def draw(ax: Axes, x: float, dx: float) -> str:
        here, there = bp.sigmoid([x, x + dx])
        chord, slope = (there - here) / dx, here * (1 - here)
        ax.plot([x, x + dx, x + dx], [here, here, there], ":", color=style.GREY, lw=1.5)
        ax.axline((x, here), slope=chord, color=style.GREEN, lw=1.5)
        ax.plot([x + dx], [there], "o", color=style.GREEN)
        _tangent(ax, x, here, slope)
        return (
            f"Chord: rise ÷ run = {there - here:.4g} ÷ {dx:g} = <b>{chord:.4f}</b>. "
            f"Tangent: slope = <b>{slope:.4f}</b>."
        )

    runs = Ladder("run Δx", 3, [0.001, 0.01, 0.1, 0.25, 0.5, 1, 2, 3], between=True)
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
        curve, y_hat = bp.sigmoid(w * _GRID - theta), bp.sigmoid(w * x - theta)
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


def _neuron_case(rng: np.random.Generator) -> Case:
    w = rng.choice([-1, 1]) * rng.integers(2, 31) / 10  # never 0
    return {"w": w} | drawn(theta=(-3, 3))(rng)


def _output_case(rng: np.random.Generator) -> Case:
    case = drawn(x=(-2, 2))(rng) | _neuron_case(rng)
    return case | {"y_hat": f(case["w"] * case["x"] - case["theta"])}


def _centre(w: float, theta: float) -> tuple[float, float]:
    return theta / w, measured_slope(lambda x: f(w * x - theta), theta / w)


def _neuron_slopes(x: float, w: float, theta: float, _: float) -> tuple[float, float]:
    by_w = measured_slope(lambda w: f(w * x - theta), w)
    return by_w, measured_slope(lambda theta: f(w * x - theta), theta)


def _slopes_with(inner: Function) -> Function:
    """f′ times inner(x, w), the slopes of wx − θ. The right ones are x and −1."""
    return lambda x, w, _, y_hat: np.multiply(inner(x, w), y_hat * (1 - y_hat))


check = Checker()

mistakes = check.add("centre of the sigmoid", _neuron_case, _centre, returns="position steepness")
mistakes["the threshold is added. Solve wx − θ = 0."] = lambda w, theta: (-theta / w, w / 4)
mistakes["the gain moves the centre too. Solve wx − θ = 0."] = lambda w, theta: (theta, w / 4)
mistakes["the gain changes the slope too."] = lambda w, theta: (theta / w, 1 / 4)
mistakes["with a negative gain the curve falls."] = lambda w, theta: (theta / w, abs(w) / 4)
mistakes["f itself has slope 1/4 at its centre."] = lambda w, theta: (theta / w, w)
mistakes["1/2 is f's value there. Its slope is 1/4."] = lambda w, theta: (theta / w, w / 2)
mistakes["return the position first."] = lambda w, theta: (w / 4, theta / w)

mistakes = check.add(
    "slope of the sigmoid",
    drawn(x=(-4, 4)),
    lambda x: measured_slope(f, x),
    planted=lambda x: x * (1 - x),
)
mistakes["formula 11 needs f(x) in both factors."] = lambda x: f(x) * (1 - x)
mistakes["the first factor of formula 11 is f(x) too."] = lambda x: x * (1 - f(x))
mistakes["that is the output. Its slope is f(x)(1 − f(x))."] = f
mistakes["the two minus signs of steps 2 and 3 cancel."] = lambda x: -measured_slope(f, x)

mistakes = check.add("slopes of a neuron", _output_case, _neuron_slopes, returns="by_w by_theta")
mistakes["θ is subtracted, so its slope is negative."] = _slopes_with(lambda x, w: (x, 1))
mistakes["f′ is missing: multiply by ỹ(1 − ỹ)."] = lambda x, *_: (x, -1)
mistakes["wx − θ changes x times as fast as w."] = _slopes_with(lambda x, w: (1, -1))
mistakes["the factor w is for nudging x. Nudging w gives x."] = _slopes_with(lambda x, w: (w, -1))

mistakes = check.add(
    "slope of tanh", drawn(t=(-0.9, 0.9)), lambda t: measured_slope(np.tanh, np.arctanh(t))
)
mistakes["that is the sigmoid's rule. tanh has its own."] = lambda t: t * (1 - t)
mistakes["the chain rule gives a factor 2 for the 2x inside f."] = lambda t: (1 - t**2) / 2
mistakes["two factors of 2 are missing: one before f, one inside it."] = lambda t: (1 - t**2) / 4
mistakes["t is tanh x already, so it needs no tanh."] = lambda t: 1 - np.tanh(t) ** 2
