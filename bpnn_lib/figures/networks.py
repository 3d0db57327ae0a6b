"""Pictures of whole networks, and of the paths along which one number affects another."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from . import style
from .diagram import Diagram, Edge
from .style import Picture

LAYERS = ("input layer", "hidden layer", "output layer")


def numbered(ax: Axes, shape: tuple[int, int, int], gap: float = 2.4) -> Diagram:
    """A diagram whose neurons are named by what they send on."""
    names = zip(("x", "b", r"\tilde y"), shape, strict=True)
    return Diagram(ax, [[f"${s}_{{{n + 1}}}$" for n in range(size)] for s, size in names], gap=gap)


def feed_forward() -> Picture:
    """The article's Figure 3."""
    figure = style.new_figure(3.2)
    diagram = Diagram(figure.subplots(), [[""] * 3, [""] * 4, [""] * 2], LAYERS, gap=3)
    diagram.edges(colors=style.GREY)
    diagram.label_nodes({(0, i): "input →" for i in range(3)}, "left")
    diagram.label_nodes({(2, j): "→ output" for j in range(2)}, "right")
    return Picture(figure, "Layers of 3, 4 and 2 neurons, each joined to all of the next layer.")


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


def paths(labels: Sequence[Sequence[str]], rates: Mapping[Edge, str], alt: str) -> Picture:
    """Quantities from left to right, with the rate of change written on each link."""
    figure = style.new_figure(0.7 + 0.8 * max(map(len, labels)))
    diagram = Diagram(figure.subplots(), labels, gap=1.9)
    diagram.light(edges=rates)
    diagram.label_edges(rates, along=0.5, size=12)
    return Picture(figure, alt)


def reach() -> Picture:
    """What an output weight affects, beside what a hidden weight does."""
    figure = style.new_figure(2.9)
    left, right = (numbered(ax, (2, 3, 2), gap=2) for ax in figure.subplots(1, 2))
    left.light([(2, 0)], [(1, 0, 0)])
    right.light([(1, 0), (2, 0), (2, 1)], [(0, 0, 0), (1, 0, 0), (1, 0, 1)])
    for diagram, edge, name in ((left, (1, 0, 0), "$w_{11}$"), (right, (0, 0, 0), "$v_{11}$")):
        diagram.edges(zorder=0)
        diagram.label_edges({edge: name}, along=0.4, size=12)
        diagram.ax.set_title(f"what {name} affects")
    return Picture(figure, "An output weight reaches one output. A hidden weight reaches them all.")
