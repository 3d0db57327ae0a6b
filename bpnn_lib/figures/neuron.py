"""Pictures of single neurons: the article's Figures 1 and 2, and the line that a neuron draws."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from ..datasets import truth_table
from ..formulas import Array
from ..network import sigmoid
from . import style
from .diagram import Diagram
from .plots import mark_classes
from .style import Picture

QUIET, FIRING = style.OUTPUT_SHADES(0.25), style.OUTPUT_SHADES(0.75)


def mp_neuron() -> Picture:
    figure = style.new_figure(3.0)
    ax = figure.subplots()
    arrow = {"arrowstyle": "-|>", "color": style.INK, "lw": 1.4}
    for i, height in (("1", 1.5), ("2", 0.5), ("d", -1.5)):
        start = np.array([-3.6, height])
        ax.annotate("", 0.8 * start / np.linalg.norm(start), (-3.6, height), arrowprops=arrow)
        ax.text(-3.7, height, f"$x_{i}$", ha="right", va="center", size=14)
        ax.text(-2.5, 0.7 * height + 0.26, f"$w_{i}$", size=14, color=style.BLUE)
    ax.add_patch(Circle((0, 0), 0.8, facecolor="#F4F4F4", edgecolor=style.INK))
    ax.annotate("", (2.2, 0), (0.8, 0), arrowprops=arrow)
    formula = r"$\tilde y = \mathrm{step}\left(\sum_{i=1}^{d} w_i x_i - \theta\right)$"
    for x, y, text in ((-3.95, -0.45, "⋮"), (-0.1, 0, r"$\theta$"), (2.3, 0, formula)):
        ax.text(x, y, text, va="center", size=14)
    for x, title in ((-3.9, "inputs"), (-2.3, "weights"), (0, "threshold"), (4, "output")):
        ax.text(x, 2, title, ha="center", color=style.GREY)
    ax.set(xlim=(-4.6, 6.2), ylim=(-1.8, 2.3), aspect="equal")
    ax.set_axis_off()
    alt = "The M-P neuron: d inputs pass along weighted arrows to a threshold, and give one output."
    return Picture(figure, alt)


def step_and_sigmoid() -> Picture:
    figure, x = style.new_figure(2.9), np.linspace(-8, 8, 201)
    left, right = figure.subplots(1, 2)
    left.plot([-8, 0, np.nan, 0, 8], [0, 0, np.nan, 1, 1], color=style.BLUE)
    left.scatter([0, 0], [0, 1], c=["white", style.BLUE], edgecolors=style.BLUE, zorder=3)
    right.plot(x, sigmoid(x), color=style.BLUE)
    for ax, title, name in ((left, "The step", "step(x)"), (right, "The sigmoid", "f(x)")):
        ax.set(title=title, xlabel="x", ylabel=name, yticks=[0, 0.5, 1], ylim=(-0.08, 1.08))
        ax.grid(color=style.PALE)
    return Picture(figure, "The step jumps from 0 to 1 at x = 0. The sigmoid rises smoothly.")


def unit_square(ax: Axes, name: str = "x") -> None:
    ax.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), xticks=[0, 1], yticks=[0, 1], aspect="equal")
    ax.set(xlabel=f"{name}₁", ylabel=f"{name}₂", facecolor=QUIET)


def firing_side(ax: Axes, w: Array, theta: float, colour: object = FIRING) -> None:
    """Draw the line w·x = θ, and colour the side on which the neuron fires."""
    if length := np.linalg.norm(w):
        across, distance = w / length, theta / length
    else:  # No line: put one out of sight, so that the neuron fires everywhere or nowhere.
        across, distance = np.array([1.0, 0]), 9 if theta > 0 else -9
    along, far = np.array([-across[1], across[0]]), max(distance, 0) + 9
    corners = np.array([[distance, -9], [distance, 9], [far, 9], [far, -9]]) @ [across, along]
    ax.fill(*corners.T, facecolor=colour, edgecolor=style.INK, lw=1.5)


def xor_by_hand(v: Array, w: Array, gamma: Array, theta: Array) -> Picture:
    """A 2-2-1 network of M-P neurons, and XOR's four rows as each of its layers sees them."""
    figure, (X, y) = style.new_figure(2.9), truth_table("XOR")
    wiring, inputs, hidden = figure.subplots(1, 3, width_ratios=[1.7, 1, 1])
    diagram = Diagram(wiring, [["x₁", "x₂"], ["b₁", "b₂"], ["ỹ"]], gap=1.4, radius=0.22)
    diagram.edges()
    diagram.label_edges({(n, a, b): f"{(v, w)[n][a, b]:g}" for n, a, b in diagram.all_edges})
    diagram.label_nodes({(1, 0): f"γ₁ = {gamma[0]:g}"}, "above")
    diagram.label_nodes({(1, 1): f"γ₂ = {gamma[1]:g}", (2, 0): f"θ = {theta[0]:g}"})
    wiring.set_xlim(-0.3, 3.3)
    for ax, name, points in ((inputs, "x", X), (hidden, "b", X @ v >= gamma)):
        unit_square(ax, name)
        mark_classes(ax, points, y)
    inputs.set(title="The hidden neurons' lines", facecolor="white")
    hidden.set(title="The output neuron's line")
    for h in range(2):
        firing_side(inputs, v[:, h], gamma[h], "none")
    firing_side(hidden, w[:, 0], theta[0])
    alt = "Two hidden neurons cut the square with two lines. In their outputs, one line is enough."
    return Picture(figure, alt)
