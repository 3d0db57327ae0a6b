"""One M-P neuron on a truth table: set by hand, and set by the perceptron rule."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..datasets import GATES, truth_table
from ..figures import style
from ..figures.neuron import firing_side, unit_square
from ..figures.plots import mark_classes
from ..formulas import Array
from .controls import choice, replay, slider
from .panel import Panel

ETA, SAMPLES = 0.1, 80  # of the perceptron rule
ROWS = ["(0, 0)", "(0, 1)", "(1, 0)", "(1, 1)"]


def perceptron_history(gate: str, seed: int, samples: int) -> Array:
    """Row t is (w₁, w₂, θ) after the perceptron rule has seen t samples."""
    X, Y = truth_table(gate)
    history = [np.random.default_rng(seed).random(3)]
    for t in range(samples):
        p, x, y = history[-1], X[t % 4], Y[t % 4, 0]
        y_hat = x @ p[:2] >= p[2]
        history.append(p + ETA * (y - y_hat) * np.append(x, -1))  # θ is a weight whose input is −1
    return np.array(history)


def neuron_panel() -> Panel:
    def setup(figure: Figure) -> tuple[Axes, Axes]:
        plane, sums = _plane_and_plot(figure)
        sums.set(xlim=(-0.5, 3.5), ylim=(-4.2, 4.2), xticks=range(4), xticklabels=ROWS)
        sums.set(xlabel="(x₁, x₂)", ylabel="w₁x₁ + w₂x₂", title="Fires on or above the line at θ")
        return plane, sums

    def draw(axes: tuple[Axes, Axes], gate: str, w1: float, w2: float, theta: float) -> str:
        (X, Y), w = truth_table(gate), np.array([w1, w2])
        axes[1].axhline(theta, color=style.INK, lw=1.5)
        mark_classes(axes[1], np.column_stack([range(4), X @ w]), Y)
        return _draw_plane(axes[0], gate, w, theta)

    # Quarters are exact in binary, so a sum that looks equal to θ is equal to it.
    starts = {"w1": ("w₁", 1), "w2": ("w₂", 1), "theta": ("θ", 0.5)}
    sliders = {name: slider(*start, -2, 2, 0.25) for name, start in starts.items()}
    alt = "A neuron's line across the four rows of a truth table, and their sums against θ."
    return Panel(alt, setup, draw, {**sliders, "gate": choice("gate", GATES)}, height=3.1)


def perceptron_panel() -> Panel:
    def setup(figure: Figure) -> tuple[Axes, Axes]:
        plane, record = _plane_and_plot(figure)
        record.set(xlim=(0, SAMPLES), ylim=(-0.2, 4.2), yticks=range(5))
        record.set(xlabel="samples seen", ylabel="rows wrong")
        return plane, record

    def draw(axes: tuple[Axes, Axes], gate: str, seed: int, seen: int) -> str:
        (X, Y), history = truth_table(gate), perceptron_history(gate, seed, seen)
        wrong = ((X @ history[:, :2].T - history[:, 2] >= 0) != Y).sum(axis=0)
        axes[1].plot(wrong, "o-", color=style.HIGHLIGHT, markevery=[-1], clip_on=False)
        table = _draw_plane(axes[0], gate, history[-1, :2], history[-1, 2])
        return "w₁ = {:.2f}, w₂ = {:.2f}, θ = {:.2f}. ".format(*history[-1]) + table

    seen = slider("samples seen", 20, 0, SAMPLES)
    gate = choice("gate", GATES, "NOT x₁")
    controls = {"gate": gate, "seed": slider("seed", 0, 0, 9), "seen": seen}
    alt = "The perceptron rule moves a neuron's line, beside a record of the rows it gets wrong."
    return Panel(alt, setup, draw, controls, advance=lambda: replay(seen), height=3.1, frame_ms=200)


def _plane_and_plot(figure: Figure) -> tuple[Axes, Axes]:
    plane, plot = figure.subplots(1, 2, width_ratios=[1, 1.3])
    unit_square(plane)
    plane.set_title("Fires on the blue side")
    plot.plot([], "o", color=style.POSITIVE, label="target 1")
    plot.plot([], "s", color=style.NEGATIVE, label="target 0")
    plot.plot([], "o", ms=12, mfc="none", mew=2, color=style.HIGHLIGHT, label="wrong")
    figure.legend(loc="outside left center")
    return plane, plot


def _draw_plane(ax: Axes, gate: str, w: Array, theta: float) -> str:
    """Returns the truth table, with the neuron's answers."""
    X, Y = truth_table(gate)
    y, y_hat = Y[:, 0].astype(int), (X @ w >= theta).astype(int)
    firing_side(ax, w, theta)
    mark_classes(ax, X, y)
    ax.plot(*X[y_hat != y].T, "o", ms=22, mfc="none", mew=2, color=style.HIGHLIGHT)
    cell = '<td style="padding: 0 12px; text-align: center">{}</td>'.format
    rows = [["(x₁, x₂)", *ROWS], ["target y", *y], ["output ỹ", *y_hat]]
    table = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    return f"<b>{np.sum(y_hat == y)} of 4 rows right</b><table>{table}</table>"
