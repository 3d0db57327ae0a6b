"""06: where the (a + b + c) / 3 network fits worst."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import bpnn_lib as bp

from .shared import style
from .shared.controls import slider
from .shared.datasets import mean_of_three
from .shared.marking import Case, Checker, drawn
from .shared.panel import Panel
from .shared.reference import f


def cube_panel(net: bp.Network | None = None) -> Panel:
    """A mean-of-three network along the line (y − s, y, y + s), on which the target is y."""
    if net is None:
        net = bp.train(
            bp.Network.random(3, 71, 1), *mean_of_three(), eta=(0.3, 0.4), epochs=100
        ).network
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
        for ax, curve in zip(axes, (y_hat, misses), strict=True):
            ax.axvspan(s, max(s, 1 - s), color=style.GREY, alpha=0.2, lw=0)
            ax.plot(means, curve, color=style.TRAINING)
            ax.plot(means[k], curve[k], "o", ms=8, color=style.HIGHLIGHT)
        point = X[k].round(2)
        place = "inside" if point.min() >= 0 and point.max() <= 1 else "outside"
        return (
            "({:z.2f}, {:z.2f}, {:z.2f})".format(*point) + f" is {place} the cube. "
            f"The network says {y_hat[k]:.4f}, and misses by <b>{misses[k]:.4f}</b>."
        )

    alt = "The network's output beside the true mean, and its miss, inside the cube and beyond."
    controls = {
        "y": slider("true mean y", 0.98, -0.5, 1.5, 0.01),
        "s": slider("spread s", 0, 0, 2, 0.05),
    }
    return Panel(alt, setup, draw, controls)


def _first_step(q: int, b: float, y: float, theta: float = 0.5, slip: str = "") -> Any:
    z = np.full(q, b) @ np.full(q, 0.5) - theta
    slope = 1 if slip == "slope" else f(z) * (1 - f(z))
    return z, slope * (f(z) - y if slip == "sign" else y - f(z))


def _file_case(rng: np.random.Generator) -> Case:
    d, q, l = map(int, rng.integers(1, (4, 7, 4)))
    return {"numbers": np.arange((d + l + 1) * q + l) - rng.integers(9), "d": d, "q": q, "l": l}


def _layers(numbers: Any, d: int, q: int, l: int, orders: Any = "CC") -> tuple[Any, ...]:
    v, w, gamma, theta = np.split(numbers, np.cumsum([d * q, q * l, q]))
    return v.reshape(d, q, order=orders[0]), w.reshape(q, l, order=orders[1]), gamma, theta


check = Checker()

mistakes = check.add(
    "the stall", drawn(2, q=range(1, 72), b=(0.01, 0.99), y=(0, 1)), _first_step, returns="z g"
)
mistakes["threshold added. Formula 5 subtracts θ."] = partial(_first_step, theta=-0.5)
mistakes["the threshold θ is left out."] = partial(_first_step, theta=0)
mistakes["missing f′. Formula 12 has the factor ỹ(1 − ỹ), and it is the culprit."] = partial(
    _first_step, slip="slope"
)
mistakes["flipped sign. Formula 12 has y − ỹ."] = partial(_first_step, slip="sign")
mistakes["β has only one term. Formula 4 adds q of them."] = lambda q, b, y: _first_step(1, b, y)
mistakes["the weights are left out. Each term of β is 0.5 b."] = lambda q, b, y: _first_step(
    q, 2 * b, y
)

mistakes = check.add(
    "parameter file",
    _file_case,
    _layers,
    planted=partial(_layers, orders="FC"),
    returns="v w gamma theta",
)
mistakes["now w is read transposed as well. It was right before."] = partial(_layers, orders="FF")
mistakes["v is mended, but w is read transposed. It was right before."] = partial(
    _layers, orders="CF"
)
mistakes["v has the shape (q, d). It needs a row for each input."] = lambda numbers, d, q, l: (
    numbers[: d * q].reshape(q, d),
    *_layers(numbers, d, q, l)[1:],
)

mistakes = check.add(
    "undo the sigmoid", drawn(2, y=(0.01, 0.99)), lambda y: np.log(y) - np.log(1 - y)
)
mistakes["flipped sign. A target above 1/2 needs a positive z."] = lambda y: np.log(1 / y - 1)
mistakes["the 1 of 1 + e^(−z) is lost. Take it from 1/y before the logarithm."] = np.log
mistakes["that is e^z. Take its logarithm."] = lambda y: y / (1 - y)
