"""A forward pass that follows the sliders."""

import numpy as np
from matplotlib.figure import Figure

from ..figures.diagram import Diagram
from ..figures.networks import numbered
from ..network import Network, backprop
from ..worked_update import INPUTS, NETWORK
from .controls import slider
from .panel import Panel


def forward_panel() -> Panel:
    def setup(figure: Figure) -> Diagram:
        return numbered(figure.subplots(), NETWORK.shape, gap=3)

    def draw(diagram: Diagram, x1: float, x2: float, v11: float, gamma1: float) -> str:
        v, w, gamma, theta = map(np.copy, NETWORK.layers)
        v[0, 0], gamma[0] = v11, gamma1
        net = Network(v, w, gamma, theta)
        s = backprop(net, (x1, x2), (0, 0))  # the forward pass makes no use of the target
        diagram.weights(net)
        for layer, signal in enumerate((np.array([x1, x2]), s.b, s.y_hat)):
            texts = {(layer, n): f"{z:.3f}" for n, z in enumerate(signal)}
            diagram.label_nodes(texts, ("left", "above", "right")[layer])
        rows = {"(2) α": s.alpha, "(3) b": s.b, "(4) β": s.beta, "(5) ỹ": s.y_hat}
        return "<br>".join(
            f"{name} = [{', '.join(f'{z:z.3f}' for z in row)}]" for name, row in rows.items()
        )

    controls = {
        "x1": slider("input x₁", INPUTS[0][0], 0, 1, 0.05),
        "x2": slider("input x₂", INPUTS[0][1], 0, 1, 0.05),
        "v11": slider("weight v₁₁", NETWORK.v[0, 0], -8, 8, 0.1),
        "gamma1": slider("threshold γ₁", NETWORK.gamma[0], -8, 8, 0.1),
    }
    alt = "A 2-3-2 network with each neuron's value. Positive weights are blue, negative orange."
    return Panel(alt, setup, draw, controls, height=3.2)
