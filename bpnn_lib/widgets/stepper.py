"""One update, a formula at a time."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from .. import checks
from ..figures import style
from ..figures.diagram import Diagram
from ..figures.networks import numbered
from ..network import Network, backprop
from ..training import train
from ..worked_update import INPUTS, NETWORK, TARGETS, Line, lines
from .controls import ladder, nudge, slider
from .panel import Panel


def stepper_panel(net: Network = NETWORK, X: ArrayLike = INPUTS, Y: ArrayLike = TARGETS) -> Panel:
    """Each update starts from net. There is room for a few neurons a layer, and a few samples."""
    inputs, targets = checks.samples(X, Y, net.shape[0], net.shape[2])
    k = np.arange(1, len(inputs) + 1)

    def errors(network: Network) -> np.ndarray:
        return np.array([network.error(x, y) for x, y in zip(inputs, targets, strict=True)])

    @cache
    def update(sample: int, eta: float) -> tuple[list[Line], np.ndarray]:
        x, y = inputs[sample - 1], targets[sample - 1]
        after = train(net, x, y, eta=eta, epochs=1).network
        return lines(net, x, y, eta, (inputs, targets)), errors(after)

    def setup(figure: Figure) -> tuple[Diagram, Axes]:
        left, bars = figure.subplots(1, 2, width_ratios=(2.3, 1))
        diagram = numbered(left, net.shape, gap=2.3)
        diagram.edges(colors=style.PALE)
        left.set(xlim=(-0.9, 6.1), ylim=np.array([-1, 1]) * (max(net.shape) / 2 + 0.05))
        bars.bar(k - 0.2, errors(net), 0.36, color=style.GREY, label="before")
        bars.set(xlabel="sample k", ylabel="$E_k$", xticks=k, ylim=(0, net.shape[2] / 2))
        bars.set_xlim(0.4, len(k) + 0.6)
        handles = [*bars.containers, Patch(color=style.BLUE, label="after")]
        bars.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2)
        return diagram, bars

    def draw(stage: tuple[Diagram, Axes], step: int, sample: int, eta: float) -> str:
        (diagram, bars), (written, after) = stage, update(sample, eta)
        line, done = written[step - 1], {line.formula for line in written[:step]}
        x, y = inputs[sample - 1], targets[sample - 1]
        s = backprop(net, x, y)
        diagram.light(line.nodes, line.edges)
        diagram.label_nodes({(0, i): f"{z:.3g}" for i, z in enumerate(x)}, "left")
        # A neuron shows the last thing that it has worked out: its output, then its gradient term.
        found = {3: (1, "b", s.b), 5: (2, "ỹ", s.y_hat), 12: (2, "g", s.g), 17: (1, "e", s.e)}
        texts = {
            (layer, n): f"{name} = {z:z.3f}"
            for formula, (layer, name, values) in found.items()
            for n, z in enumerate(values)
            if formula in done
        }
        diagram.label_nodes(texts, "above", bbox={"color": "white", "pad": 0}, size=10)
        diagram.label_nodes({(2, j): f" target {z:.3g}" for j, z in enumerate(y)}, "right")
        bars.axvspan(sample - 0.5, sample + 0.5, color=style.HIGHLIGHT, alpha=0.12, lw=0)
        bars.vlines(k + 0.2, 0, after, style.BLUE, lw=52 / len(k), alpha=1 if 7 in done else 0.2)
        if line.formula == 6:
            bars.bar(sample - 0.2, s.error, 0.36, color=style.HIGHLIGHT)
        return _html(line)

    step = slider("step", 1, 1, len(update(1, 1)[0]))
    controls = {
        "step": step,
        "sample": slider("sample k", 1, 1, len(k)),
        "eta": ladder("learning rate η", 1, (0.1, 0.2, 0.5, 1, 2, 5, 10, 20)),
    }
    buttons = {"Back": lambda: nudge(step, -1), "Next": lambda: nudge(step)}
    alt = "The network with the current formula's part lit, and each error before and after."
    panel = Panel(alt, setup, draw, controls, buttons, height=2.9)
    # With a fixed height the page never shifts, so Next stays under the pointer.
    panel.readout.layout = {"height": "220px", "overflow": "auto"}
    return panel


def _html(line: Line) -> str:
    numbers = "".join(f'<span style="min-width: 30%">${n}$</span>' for n in line.numbers)
    unfolded = "".join(f"<div>{_heading(u)}, so ${u.numbers[0]}$</div>" for u in line.under)
    if unfolded:
        unfolded = f"<details open><summary>Where it comes from</summary>{unfolded}</details>"
    row = "display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 6px 0"
    return f'<div>{_heading(line)}</div><div style="{row}">{numbers}</div>{unfolded}'


def _heading(line: Line) -> str:
    return f"<b>({line.formula}) {line.title}:</b> &nbsp;${line.symbols}$"
