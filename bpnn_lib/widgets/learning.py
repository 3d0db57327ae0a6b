"""Live experiments on training: rates and starts, overfitting, and where a fit is worst."""

from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..datasets import mean_of_three, wave, wave_height
from ..figures import style
from ..formulas import Array
from ..network import Network
from ..training import train
from .controls import choice, ladder, replay, slider
from .panel import Panel

RATES = (0.01, 0.03, 0.1, 0.3, 1, 2, 5, 10, 20, 50, 100, 200)
CHECKPOINTS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700]
CHECKPOINTS += [1000, 1500, 2000, 3000, 5000, 7000, 10_000]
GRID = np.linspace(0, 1, 120)[:, None]
STARTS = {
    "the article's": lambda: Network.random(1, 6, 1, init="unit"),
    "all equal": lambda: Network.random(1, 6, 1).with_vector(np.full(19, 0.5)),
    "the default": lambda: Network.random(1, 6, 1),
}


def _fit_and_errors(figure: Figure, *curves: str, **error_axis: Any) -> Any:
    fit, errors = figure.subplots(1, 2)
    fit.plot(GRID, wave_height(GRID), "--", color=style.GREY, lw=1.2, label="wave")
    fit.plot([], "o", ms=4, color=style.TARGET, label="samples")
    fit.plot([], color=style.TRAINING, label="network")
    fit.set(xlim=(0, 1), ylim=(-0.03, 1.03), xlabel="x", ylabel="y")
    errors.set(yscale="log", xlabel="epoch", ylabel="E", **error_axis)
    for name in curves:
        errors.plot([], color=style.NAMED[name], label=name)
    for ax in (fit, errors):
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, columnspacing=1, handlelength=1)
    return fit, errors


def _draw_fit(ax: Any, net: Network, X: Array, Y: Array) -> None:
    ax.plot(GRID, net.predict(GRID), color=style.TRAINING)
    ax.plot(X, Y, "o", ms=4, color=style.TARGET)


def training_panel(every_choice: bool = False) -> Panel:
    """1,000 epochs of a 1-6-1 network on the wave: with one rate, or with every choice."""
    X, Y = wave()

    def setup(figure: Figure) -> Any:
        return _fit_and_errors(figure, "training", xlim=(0, 1000), ylim=(1e-5, 0.3))

    @cache
    def trained(
        rates: tuple[float, float], method: str = "standard", start: str = "the article's"
    ) -> Any:
        return train(STARTS[start](), X, Y, eta=rates, epochs=1000, method=method)

    def draw(axes: Any, eta: float, hidden: float | None = None, **choices: str) -> str:
        run = trained((eta, hidden or eta), **choices)
        _draw_fit(axes[0], run.network, X, Y)
        axes[1].plot(np.arange(1, 1001), run.errors, color=style.TRAINING, lw=1.5)
        fate = " The output is saturated: the run diverged." if run.stopped == "diverged" else ""
        return f"After 1,000 epochs, E = <b>{run.error:.1e}</b>.{fate}"

    controls = {"eta": ladder("output η" if every_choice else "η", 2, RATES)}
    if every_choice:
        controls["hidden"] = ladder("hidden η", 2, RATES)
        controls["method"] = choice("method", ["standard", "accumulated"])
        controls["start"] = choice("start", STARTS, "the default")
    alt = "A trained network's curve among twenty samples of a wave, and its error at each epoch."
    return Panel(alt, setup, draw, controls)


@cache
def _overtrained(m: int) -> tuple[list[Network], Array]:
    """The network at each checkpoint, and its training and validation errors there."""
    samples, validation = wave(m, noise=0.08), wave(100, noise=0.08, seed=1)
    nets = [Network.random(1, 30, 1)]
    for done, due in pairwise([0, *CHECKPOINTS]):
        nets.append(train(nets[-1], *samples, eta=1, epochs=due - done).network)
    return nets[1:], np.array([[net.error(*samples), net.error(*validation)] for net in nets[1:]])


def overfitting_panel() -> Panel:
    """A 1-30-1 network on m noisy samples of the wave, at any moment of a long run."""
    epoch, sizes = ladder("epoch", CHECKPOINTS[-1], CHECKPOINTS), (10, 15, 30, 100)
    histories = {m: _overtrained(m) for m in sizes}

    def setup(figure: Figure) -> Any:
        limits = {"xlim": (0.8, 13_000), "ylim": (1e-5, 0.1)}
        return _fit_and_errors(figure, "training", "validation", xscale="log", **limits)

    def draw(axes: Any, epoch: int, m: int) -> str:
        (nets, errors), now = histories[m], CHECKPOINTS.index(epoch)
        _draw_fit(axes[0], nets[now], *wave(m, noise=0.08))
        for curve, colour in zip(errors.T, (style.TRAINING, style.HELD_OUT), strict=True):
            axes[1].plot(CHECKPOINTS, curve, "o-", markevery=[now], ms=8, color=colour)
        return (
            f"Training E = <b>{errors[now, 0]:.1e}</b>, validation E = <b>{errors[now, 1]:.1e}</b>."
            f" Validation is lowest near epoch {CHECKPOINTS[errors[:, 1].argmin()]:,}."
        )

    alt = "A curve that swerves through noisy samples. Training error falls as validation rises."
    controls = {"epoch": epoch, "m": ladder("training samples m", 15, sizes)}
    return Panel(alt, setup, draw, controls, advance=lambda: replay(epoch), frame_ms=250)


def cube_panel(net: Network | None = None) -> Panel:
    """A mean-of-three network along the line (y − s, y, y + s), on which the target is y."""
    if net is None:
        net = train(Network.random(3, 71, 1), *mean_of_three(), eta=(0.3, 0.4), epochs=100).network
    means = np.linspace(-0.5, 1.5, 201)

    def setup(figure: Figure) -> Any:
        fit, miss = figure.subplots(1, 2)
        fit.plot(means, means, "--", color=style.TARGET, lw=1.2, label="target")
        fit.plot([], color=style.TRAINING, label="network")
        fit.fill([], [], color=style.GREY, alpha=0.2, lw=0, label="inside the cube")
        fit.plot([], "o", color=style.HIGHLIGHT, label="your point")
        fit.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), xlabel="true mean y", ylabel="output ỹ")
        miss.set(xlim=(-0.5, 1.5), ylim=(1e-5, 1), yscale="log")
        miss.set(xlabel="true mean y", ylabel="miss |ỹ − y|")
        figure.legend(loc="outside upper center", ncols=4)
        return fit, miss

    def draw(axes: Any, y: float, s: float) -> str:
        X = means[:, None] + [-s, 0, s]
        y_hat, k = net.predict(X)[:, 0], np.abs(means - y).argmin()
        misses = np.abs(y_hat - means)
        for ax, curve in zip(axes, (y_hat, np.maximum(misses, 1e-5)), strict=True):
            ax.axvspan(s, max(s, 1 - s), color=style.GREY, alpha=0.2, lw=0)
            ax.plot(means, curve, color=style.TRAINING)
            ax.plot(means[k], curve[k], "o", ms=8, color=style.HIGHLIGHT)
        point = X[k].round(2)
        place = "inside" if point.min() >= 0 and point.max() <= 1 else "outside"
        return (
            "({:z.2f}, {:z.2f}, {:z.2f})".format(*point) + f" is {place} the cube. "
            f"The network says {y_hat[k]:.4f}, and misses by <b>{misses[k]:.4f}</b>."
        )

    alt = "The output follows the true mean in the middle, and flattens out near 0 and 1."
    controls = {
        "y": slider("true mean y", 0.98, -0.5, 1.5, 0.01),
        "s": slider("spread s", 0, 0, 2, 0.05),
    }
    return Panel(alt, setup, draw, controls)
