"""Gradient descent on one weight: the neuron ỹ = f(wx), and one sample."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..figures import style
from ..network import sigmoid
from .controls import ladder, slider
from .panel import Panel

X, Y, REACH = 2, 0.7, 4


def descent_panel() -> Panel:
    def setup(figure: Figure) -> Axes:
        ax, w = figure.subplots(), np.linspace(-REACH, REACH, 200)
        ax.plot(w, (sigmoid(w * X) - Y) ** 2 / 2, color=style.INK, label="error curve")
        ax.plot([], "o-", color=style.BLUE, lw=1, label="steps so far")
        ax.plot([], color=style.HIGHLIGHT, label="tangent")
        ax.set(xlabel="weight w", ylabel="error E", xlim=(-REACH, REACH), ylim=(-0.02, 0.27))
        style.legend_beside(ax)
        return ax

    def draw(ax: Axes, start: float, eta: float, steps: int) -> str:
        visited, following = [], start
        for _ in range(steps + 1):
            w, y_hat = following, sigmoid(following * X)
            error, slope = (y_hat - Y) ** 2 / 2, (y_hat - Y) * y_hat * (1 - y_hat) * X
            visited.append((w, error))
            following = w - eta * slope
        ax.plot(*np.transpose(visited), "o-", color=style.BLUE, lw=1, ms=5)
        run = np.array([-0.7, 0, 0.7])
        ax.plot(w + run, error + slope * run, "o-", color=style.HIGHLIGHT, markevery=[1])
        beyond = " (off the picture)" if abs(w) > REACH else ""
        return (
            f"After {steps} step(s): w = {w:z.3f}{beyond}, E = {error:.4f}, slope = {slope:z.4f}."
            f"<br>The next step is Δw = −η × slope = {following - w:+z.3f}."
        )

    controls = {
        "eta": ladder("learning rate η", 2, (0.2, 0.5, 1, 2, 5, 10, 15, 25, 50)),
        "steps": slider("steps", 3, 0, 30),
        "start": slider("starting w", -1, -3, 3, 0.1),
    }
    alt = "The error against one weight, with the steps of gradient descent and the tangent."
    return Panel(alt, setup, draw, controls)
