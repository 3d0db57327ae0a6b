"""01: one M-P neuron on a truth table, set by hand and by the perceptron rule."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from .shared import Array, style
from .shared.controls import choice, replay, slider
from .shared.datasets import GATES, truth_table
from .shared.diagram import Diagram
from .shared.figures import mark_classes
from .shared.marking import Case, Checker, Function
from .shared.panel import Panel
from .shared.style import Picture

QUIET, FIRING = style.OUTPUT_SHADES(0.25), style.OUTPUT_SHADES(0.75)
ETA, SAMPLES = 0.1, 80  # of the perceptron rule
ROWS = ["(0, 0)", "(0, 1)", "(1, 0)", "(1, 1)"]


@style.applied()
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


@style.applied()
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
    alt = "A 2-2-1 network, its hidden neurons' two lines, and the output's line across b₁ and b₂."
    return Picture(figure, alt)


def perceptron_history(gate: str, seed: int, samples: int, eta: float = ETA) -> Array:
    """Row t is (w₁, w₂, θ) after the perceptron rule has seen t samples."""
    X, Y = truth_table(gate)
    history = [np.random.default_rng(seed).random(3)]
    for t in range(samples):
        p, x, y = history[-1], X[t % 4], Y[t % 4, 0]
        y_hat = x @ p[:2] >= p[2]
        history.append(p + eta * (y - y_hat) * np.append(x, -1))  # θ is a weight whose input is −1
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
    figure.legend(loc="outside upper center", ncols=3)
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


def _fires(x: Array, w: Array, theta: float) -> float:
    return np.heaviside(np.dot(x, w) - theta, 1)


def _neuron_case(rng: np.random.Generator) -> Case:
    x, w = rng.integers(-4, 5, (2, rng.integers(2, 5))) / 2
    # Halves are exact in binary, and a threshold that often equals the sum tells ≥ from >.
    return {"x": x, "w": w, "theta": x @ w + rng.choice([0, 0, -2, -0.125, 0.125, 2])}


def _scaling_case(rng: np.random.Generator) -> Case:
    sums = truth_table("AND")[0] @ rng.choice([-1, 1], 2)
    y_hat = (sums >= rng.choice([-0.5, 0.5])).astype(int)
    return {"y_hat": y_hat, "c": rng.choice([-3, -0.01, 0, 0.01, 0.5, 10])}


def _update(w_sign: int, theta_sign: int) -> Function:
    """The right signs are 1 and −1."""

    def update(x: Array, w: Array, theta: float, y: int, eta: float) -> tuple[Array, float]:
        change = eta * (y - _fires(x, w, theta))
        return w + w_sign * change * x, theta + theta_sign * change

    return update


check = Checker()

mistakes = check.add("neuron", _neuron_case, _fires)
mistakes["the threshold is added. Subtract it."] = lambda x, w, t: x @ w + t >= 0
mistakes["the threshold is left out."] = lambda x, w, t: x @ w >= 0
mistakes["a sum equal to the threshold must fire: use >=, not >."] = lambda x, w, t: x @ w > t
mistakes["the sign is flipped: it fires when the sum is too small."] = lambda x, w, t: x @ w <= t
mistakes["the step is missing. Return 0 or 1."] = lambda x, w, t: x @ w - t
mistakes["the products w * x are not added up."] = lambda x, w, t: x * w >= t
mistakes["the weights are left out."] = lambda x, w, t: x.sum() >= t
mistakes["a quiet neuron gives 0, not −1."] = lambda x, w, t: 2 * _fires(x, w, t) - 1

mistakes = check.add(
    "scaled neuron", _scaling_case, lambda y_hat, c: _fires(y_hat[:, None], np.array([c]), c * 0.5)
)
mistakes["a negative c reverses an inequality."] = lambda y_hat, c: y_hat | (c == 0)
mistakes["at c = 0 the sum and the threshold are both 0."] = lambda y_hat, c: y_hat ^ (c < 0)
mistakes["the output is only ever 0 or 1."] = lambda y_hat, c: c * y_hat
mistakes["that holds for a positive c only."] = lambda y_hat, c: y_hat
mistakes["step(0) is 1, so at c = 0 it fires."] = lambda y_hat, c: (y_hat ^ (c < 0)) * (c != 0)
mistakes["the opposite of y_hat is 1 − y_hat."] = lambda y, c: np.sign(c) * y + (c == 0)
mistakes["c multiplies the difference z, not the output."] = lambda y_hat, c: c * y_hat >= 0

mistakes = check.add(
    "perceptron update",
    lambda rng: _neuron_case(rng) | {"y": rng.integers(2), "eta": rng.choice([0.25, 0.5])},
    _update(1, -1),
    planted=_update(-1, 1),
    returns="w theta",
)
mistakes["the threshold's sign is flipped: lower it to make the neuron fire."] = _update(1, 1)
mistakes["the weights' sign is flipped: raise them to make the neuron fire."] = _update(-1, -1)
