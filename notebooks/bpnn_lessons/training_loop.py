"""05: live experiments on rates, starts and overfitting."""

from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bpnn_lib as bp

from .shared import Array, reference, style
from .shared.controls import Ladder, choice, replay
from .shared.datasets import wave, wave_height
from .shared.marking import Case, Checker, drawn
from .shared.panel import Panel

RATES = (0.01, 0.03, 0.1, 0.3, 1, 2, 5, 10, 20, 50, 100, 200)
CHECKPOINTS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700]
CHECKPOINTS += [1000, 1500, 2000, 3000, 5000, 7000, 10_000]
GRID = np.linspace(0, 1, 120)[:, None]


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


def _draw_fit(ax: Any, net: bp.Network, X: Array, Y: Array) -> None:
    ax.plot(GRID, net.predict(GRID), color=style.TRAINING)
    ax.plot(X, Y, "o", ms=4, color=style.TARGET)


def training_panel(every_choice: bool = False) -> Panel:
    """1,000 epochs of a 1-6-1 network on the wave: with one rate, or with every choice."""
    X, Y = wave()
    unit, default = bp.Network.random(1, 6, 1, init="unit"), bp.Network.random(1, 6, 1)
    equal = default.with_vector(np.full(19, 0.5))
    networks = {"the article's": unit, "all equal": equal, "the default": default}

    def setup(figure: Figure) -> Any:
        return _fit_and_errors(figure, "training", xlim=(0, 1000), ylim=(1e-5, 0.3))

    @cache
    def trained(rates: Any, method: str = "standard", start: str = "the article's") -> Any:
        return bp.train(networks[start], X, Y, eta=rates, epochs=1000, method=method)

    def draw(axes: Any, eta: float, hidden: float | None = None, **choices: str) -> str:
        run = trained((eta, hidden or eta), **choices)
        _draw_fit(axes[0], run.network, X, Y)
        axes[1].plot(np.arange(1, 1001), run.errors, color=style.TRAINING, lw=1.5)
        fate = " The output is saturated: the run diverged." if run.stopped == "diverged" else ""
        return f"After 1,000 epochs, E = <b>{run.error:.1e}</b>.{fate}"

    controls = {"eta": Ladder("output η" if every_choice else "η", 2, RATES, between=True)}
    if every_choice:
        controls["hidden"] = Ladder("hidden η", 2, RATES, between=True)
        controls["method"] = choice("method", ["standard", "accumulated"])
        controls["start"] = choice("start", networks, "the default")
    alt = "A trained network's curve among twenty samples of a wave, and its error at each epoch."
    return Panel(alt, setup, draw, controls)


@cache
def _overtrained(m: int) -> tuple[list[bp.Network], Array]:
    """The network at each checkpoint, and its training and validation errors there."""
    samples, validation = wave(m, noise=0.08), wave(100, noise=0.08, seed=1)
    nets = [bp.Network.random(1, 30, 1)]
    for done, due in pairwise([0, *CHECKPOINTS]):
        nets.append(bp.train(nets[-1], *samples, eta=1, epochs=due - done).network)
    return nets[1:], np.array([[net.error(*samples), net.error(*validation)] for net in nets[1:]])


def overfitting_panel() -> Panel:
    """A 1-30-1 network on m noisy samples of the wave, at any moment of a long run."""
    epoch, sizes = Ladder("epoch", CHECKPOINTS[-1], CHECKPOINTS), (10, 15, 30, 100)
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
    controls = {"epoch": epoch, "m": Ladder("training samples m", 15, sizes)}
    return Panel(alt, setup, draw, controls, advance=lambda: replay(epoch), frame_ms=250)


def _loop_case(rng: np.random.Generator) -> Case:
    shapes = {"v": (2, 3), "w": (3, 2), "gamma": (3,), "theta": (2,), "X": (3, 2), "Y": (3, 2)}
    arrays = {name: rng.random(shape).round(1) for name, shape in shapes.items()}
    return arrays | {"eta_out": 0.5, "eta_hidden": 2.0, "epochs": int(rng.integers(2, 5))}


def _loop(*case: Any, slip: str = "") -> Any:
    *layers, X, Y, eta_out, eta_hidden, epochs = case
    eta = (eta_hidden, eta_out) if slip == "swapped" else (eta_out, eta_hidden)
    for x, y in list(zip(X, Y, strict=True)) * (1 if slip == "one epoch" else epochs):
        layers = list(reference.update(*layers, x, y, eta, slip=slip))
    return tuple(layers)


def _different_units(q: int, twins: int) -> int:
    rng, copied = np.random.default_rng(0), np.maximum(np.arange(q), twins - 1)
    v, w, gamma = rng.random((2, q))[:, copied], rng.random((q, 1))[copied], rng.random(q)[copied]
    v, *_ = _loop(v, w, gamma, 0.5, [[0, 1], [1, 1]], [1, 0], 0.5, 0.5, 100)
    return len(np.unique(v.round(9), axis=1).T)


def _momentum_case(rng: np.random.Generator) -> Case:
    net = bp.Network.random(1, 2, 1, seed=rng, init="unit")
    X, Y = rng.random((2, 3, 1)).round(1)
    return {"net": net, "X": X, "Y": Y, "eta": 2.0, "mu": 0.9, "epochs": int(rng.integers(3, 6))}


def _momentum(net: Any, X: Any, Y: Any, eta: float, mu: float, epochs: int) -> Any:
    """The task itself calls bp.train, so this follows the library too."""
    before = p = net.to_vector()
    for _ in range(epochs):
        plain = bp.train(net.with_vector(p), X, Y, eta, epochs=1, method="accumulated")
        before, p = p, plain.network.to_vector() + mu * (p - before)
    return p


_SIGN = "flipped threshold sign. Thresholds are subtracted, so check the minus in "

check = Checker()

mistakes = check.add("training loop", _loop_case, _loop)
mistakes["w updated before e_h is computed. Formula 17 needs the w of the forward pass."] = partial(
    _loop, slip="new w"
)
mistakes[_SIGN + "formulas 14 and 16."] = partial(_loop, slip="thresholds")
mistakes[_SIGN + "formula 14."] = partial(_loop, slip="theta")
mistakes[_SIGN + "formula 16."] = partial(_loop, slip="gamma")
mistakes["swapped rates. eta_out belongs to w and θ, and eta_hidden to v and γ."] = partial(
    _loop, slip="swapped"
)
mistakes["only one epoch was run. Is `return` inside the loop?"] = partial(_loop, slip="one epoch")

mistakes = check.add(
    "error of a column",
    drawn(Y_hat=(0, 1, (3, 1)), y=(0, 1, 3)),
    lambda Y_hat, y: np.linalg.norm(Y_hat.ravel() - y) ** 2 / (2 * len(y)),
    planted=lambda Y_hat, y: np.sum((Y_hat - y) ** 2) / (2 * len(y)),
)
mistakes["(m,) is still broadcast against (m, 1), which gives m × m differences."] = (
    lambda Y_hat, y: np.mean((Y_hat - y) ** 2) / 2
)

mistakes = check.add("twin units", drawn(q=range(5, 10), twins=range(2, 6)), _different_units)
mistakes["you expect training to part the twins. Compare their e_h."] = lambda q, twins: q
mistakes["the twins still count as one unit between them."] = lambda q, twins: q - twins

mistakes = check.add("momentum", _momentum_case, _momentum)
mistakes["the last step is forgotten, which leaves plain accumulated BP."] = (
    lambda net, X, Y, eta, mu, epochs: _momentum(net, X, Y, eta, 0, epochs)
)

mistakes = check.add(
    "weight decay",
    drawn(2, **dict.fromkeys(("eta", "g_j", "b_h", "w_hj", "lam"), (0.1, 0.9))),
    lambda eta, g, b, w, lam: eta * (g * b - lam * w),
)
mistakes["flipped sign. The penalty must pull w_hj towards 0."] = lambda eta, g, b, w, lam: (
    eta * (g * b + lam * w)
)
mistakes["η multiplies the penalty's slope too."] = lambda eta, g, b, w, lam: eta * g * b - lam * w
