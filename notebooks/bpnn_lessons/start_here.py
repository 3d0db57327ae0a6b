"""00, the first sight of learning: a 1-6-1 network bends its output to fit some dots."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bpnn_lib as bp

from .shared import style
from .shared.controls import choice, nudge, replay, slider
from .shared.datasets import SHAPES, dots_along
from .shared.diagram import Diagram
from .shared.panel import Panel

EPOCHS, STRIDE = 600, 5


@cache
def _snapshots(shape: str) -> tuple[list[bp.Network], list[float]]:
    X, Y = dots_along(shape)
    networks = [bp.Network.random(1, 6, 1, seed=0, init="unit")]
    for _ in range(EPOCHS // STRIDE):
        networks.append(bp.train(networks[-1], X, Y, epochs=STRIDE).network)
    return networks, [net.error(X, Y) for net in networks]


def first_look_panel() -> Panel:
    def setup(figure: Figure) -> tuple[Diagram, Axes, Axes]:
        wiring, fit, record = figure.subplots(1, 3, width_ratios=[1, 1.6, 1])
        wiring.set_title("The network")
        fit.set(xlim=(-3.2, 3.2), ylim=(0, 1), xlabel="input x", ylabel="output")
        fit.set_title("Its answers (line) and the targets (dots)")
        record.set(xlim=(0, EPOCHS), yscale="log", ylim=(1e-5, 0.3), xlabel="epoch", ylabel="E")
        record.set_title("Its error")
        return Diagram(wiring, [["x"], [""] * 6, ["ỹ"]], gap=1.5, radius=0.36), fit, record

    def draw(stage: tuple[Diagram, Axes, Axes], shape: str, epoch: int) -> str:
        diagram, fit, record = stage
        X, Y = dots_along(shape)
        networks, errors = _snapshots(shape)
        n = epoch // STRIDE
        diagram.weights(networks[n])
        fit.plot(X, Y, "o", ms=4, color=style.TARGET)
        fit.plot(X, networks[n].predict(X), color=style.TRAINING)
        so_far = STRIDE * np.arange(n + 1), errors[: n + 1]
        record.plot(*so_far, "o-", color=style.TRAINING, markevery=[-1], clip_on=False)
        return f"After {n * STRIDE} epochs the error is E = <b>{errors[n]:.3g}</b>."

    epoch = slider("epoch", 100, 0, EPOCHS, STRIDE)
    controls = {"shape": choice("shape", SHAPES), "epoch": epoch}
    buttons = {"Rewind": lambda: nudge(epoch, -epoch.value)}
    alt = "A small network part-way through learning a curve: its weights, its fit and its error."
    return Panel(alt, setup, draw, controls, buttons, lambda: replay(epoch))
