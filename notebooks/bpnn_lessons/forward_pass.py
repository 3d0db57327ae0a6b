"""03: the article's Figures 3 and 4, and a forward pass that follows the sliders."""

import numpy as np
from matplotlib.figure import Figure

import bpnn_lib as bp

from .shared import style
from .shared.controls import slider
from .shared.diagram import Diagram, numbered
from .shared.marking import Checker, Function
from .shared.panel import Panel
from .shared.reference import f
from .shared.style import Picture
from .shared.worked_update import INPUTS, NETWORK, network_inputs

LAYERS = ("input layer", "hidden layer", "output layer")


@style.applied()
def feed_forward() -> Picture:
    """The article's Figure 3."""
    figure = style.new_figure(3.2)
    diagram = Diagram(figure.subplots(), [[""] * 3, [""] * 4, [""] * 2], LAYERS, gap=3)
    diagram.edges(colors=style.GREY)
    diagram.label_nodes({(0, i): "input →" for i in range(3)}, "left")
    diagram.label_nodes({(2, j): "→ output" for j in range(2)}, "right")
    return Picture(figure, "Layers of 3, 4 and 2 neurons, each joined to all of the next layer.")


@style.applied()
def labelled() -> Picture:
    """The article's Figure 4."""
    figure = style.new_figure(4.4)
    names = (("x", "i", "d"), ("b", "h", "q"), (r"\tilde y", "j", "l"))
    labels = [[f"${s}_1$", "⋮", f"${s}_{n}$", "⋮", f"${s}_{last}$"] for s, n, last in names]
    diagram = Diagram(figure.subplots(), labels, LAYERS, gap=3.6, radius=0.3)
    diagram.edges(colors=style.PALE)
    weights = ("v_{1h}", "v_{ih}", "v_{dh}"), ("w_{1j}", "w_{hj}", "w_{qj}")
    named = {(a, 2 * n, 2): f"${name}$" for a in (0, 1) for n, name in enumerate(weights[a])}
    diagram.light([(1, 2), (2, 2)], named)
    diagram.label_edges(named, along=0.3, size=13)
    for layer, total, threshold in ((1, r"\alpha_h", r"\gamma_h"), (2, r"\beta_j", r"\theta_j")):
        text = f"receives ${total}$\nthreshold ${threshold}$"
        diagram.ax.text(layer * 3.6 + 0.3, -0.33, text, va="top", bbox={"color": "white", "pad": 1})
    alt = "The d-q-l network. Weights v lead into hidden neuron h, and weights w into output j."
    return Picture(figure, alt)


def forward_panel() -> Panel:
    def setup(figure: Figure) -> Diagram:
        return numbered(figure.subplots(), NETWORK.shape, gap=3)

    def draw(diagram: Diagram, x1: float, x2: float, v11: float, gamma1: float) -> str:
        v, w, gamma, theta = map(np.copy, NETWORK.layers)
        v[0, 0], gamma[0] = v11, gamma1
        net = bp.Network(v, w, gamma, theta)
        s = bp.backprop(net, (x1, x2), (0, 0))  # the forward pass makes no use of the target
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


def _sizes(names: str) -> Function:
    return lambda rng: dict(zip(names, (rng.permutation(7) + 2).tolist(), strict=False))


def _forward(gamma_sign: int, theta_sign: int) -> Function:
    """The formulas subtract both thresholds, so the right signs are −1 and −1."""
    return lambda v, w, gamma, theta, x: f(f(x @ v + gamma_sign * gamma) @ w + theta_sign * theta)


check = Checker()

mistakes = check.add(
    "hidden inputs", network_inputs("v x"), lambda v, x: x @ v, planted=lambda v, x: x[1:] @ v[1:]
)
mistakes["now the last input is skipped. range(d) stops at d − 1."] = lambda v, x: x[:-1] @ v[:-1]
mistakes["each term replaces the one before. Use +=, not =."] = lambda v, x: x[-1] * v[-1]

mistakes = check.add("forward pass", network_inputs("v w gamma theta x"), _forward(-1, -1))
mistakes["threshold added. Formulas 3 and 5 subtract it."] = _forward(1, 1)
mistakes["threshold added in the hidden layer. Formula 3 subtracts γ."] = _forward(1, -1)
mistakes["threshold added in the output layer. Formula 5 subtracts θ."] = _forward(-1, 1)
mistakes["the thresholds are left out."] = _forward(0, 0)
mistakes |= {
    "f is missing in the hidden layer (formula 3).": lambda v, w, gamma, theta, x: f(
        (x @ v - gamma) @ w - theta
    ),
    "f is missing in the output layer (formula 5).": lambda v, w, gamma, theta, x: (
        f(x @ v - gamma) @ w - theta
    ),
    "each threshold is subtracted before f, inside its bracket.": lambda v, w, gamma, theta, x: (
        f((f(x @ v) - gamma) @ w) - theta
    ),
    "that is b. Go on to formulas 4 and 5.": lambda v, w, gamma, theta, x: f(x @ v - gamma),
}

mistakes = check.add("layer shapes", _sizes("mdql"), lambda m, d, q, l: ((m, q), (m, l)))
mistakes["rows and columns swapped. Each sample is a row."] = lambda m, d, q, l: ((q, m), (l, m))
mistakes["those are the shapes of v and w themselves."] = lambda m, d, q, l: ((d, q), (q, l))
mistakes["those are the shapes of X and B themselves."] = lambda m, d, q, l: ((m, d), (m, q))

mistakes = check.add("parameter count", _sizes("dql"), lambda d, q, l: (d + l + 1) * q + l)
mistakes["the thresholds are parameters too."] = lambda d, q, l: (d + l) * q
mistakes["input neurons have no thresholds."] = lambda d, q, l: (d + l + 1) * q + l + d
mistakes["the outputs have thresholds too."] = lambda d, q, l: (d + l + 1) * q
mistakes["each neuron has a threshold, not each layer."] = lambda d, q, l: (d + l) * q + 2
mistakes["v and w are separate tables: add their sizes."] = lambda d, q, l: d * q * l + q + l
