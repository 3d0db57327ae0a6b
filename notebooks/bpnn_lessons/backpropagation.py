"""04: the paths of the chain rule, descent on one weight, and an update a formula at a time."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from IPython.display import Markdown
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

import bpnn_lib as bp

from .shared import reference, style
from .shared.controls import Ladder, nudge, slider
from .shared.diagram import Diagram, Edge, numbered, weight_look
from .shared.marking import Case, Checker
from .shared.panel import Panel
from .shared.reference import f, measured_slope
from .shared.style import Picture
from .shared.worked_update import INPUTS, NETWORK, TARGETS, Line, lines, network_inputs, subscript


@style.applied()
def whole_idea() -> Picture:
    """Forward, back and change, with the numbers of the update that the lesson works through."""
    x, y = INPUTS[0], TARGETS[0]
    s, new = bp.backprop(NETWORK, x, y), bp.train(NETWORK, x, y, eta=1, epochs=1).network
    stages = {
        "1. Forward: find the miss": ("{:.2f}", x, s.b, s.y_hat),
        "2. Back: share out the blame": ("{:+.2f}", None, s.e, s.g),
        "3. Change every weight": ("{:.2f}", None, None, new.predict(x)[0]),
    }
    captions = (
        f"Each neuron sends on a signal.\nThe error is {s.error:.2f}.",
        "Each neuron is told to aim\nhigher (+) or lower (−).",
        f"Blue weights rise, orange ones fall.\nThe error is now {new.error(x, y):.2f}.",
    )
    figure, diagrams = style.new_figure(3.1), []
    for ax, (title, (form, *layers)), caption in zip(
        figure.subplots(1, 3), stages.items(), captions, strict=True
    ):
        diagram = Diagram(ax, [[""] * size for size in NETWORK.shape], gap=1.5, radius=0.39)
        for (layer, n), centre in diagram.at.items():
            if (values := layers[layer]) is not None:
                diagram.write(centre, form.format(values[n]), size=10)
        diagram.label_nodes({(2, 0): f"target {y[0]}"}, "above", size=10)
        diagram.label_nodes({(2, 1): f"target {y[1]}"}, "below", size=10)
        ax.set(xlim=(-0.55, 3.6), ylim=(-2.3, 1.55))
        ax.set_title(title, weight="bold")
        ax.text(1.5, -1.65, caption, ha="center", va="top", size=10)
        diagrams.append(diagram)
    forward, back, change = diagrams
    edges = forward.all_edges
    _arrows(forward, edges, "-|>", style.GREY)
    back.edges([edge for edge in edges if edge[0] == 0], colors=style.PALE)
    _arrows(back, [edge for edge in edges if edge[0] == 1], "<|-", style.HIGHLIGHT)
    moves = np.array([new.layers[a][i, h] - NETWORK.layers[a][i, h] for a, i, h in edges])
    change.edges(**weight_look(50 * moves))
    alt = "One update in three stages: signals go forward, blame goes back, and the weights change."
    return Picture(figure, f"{alt} The error falls from {s.error:.2f} to {new.error(x, y):.2f}.")


def _arrows(diagram: Diagram, edges: Sequence[Edge], head: str, colour: str) -> None:
    look = {"arrowstyle": head, "color": colour, "shrinkA": 18, "shrinkB": 18}
    for layer, a, b in edges:
        start, end = tuple(diagram.at[layer, a]), tuple(diagram.at[layer + 1, b])
        diagram.ax.annotate("", end, start, arrowprops=look)


@style.applied()
def with_numbers(
    net: bp.Network = NETWORK, x: ArrayLike = INPUTS[0], y: ArrayLike = TARGETS[0]
) -> Picture:
    """A small network with every weight and threshold written on it, and its answer to x."""
    figure, y_hat = style.new_figure(4.2), net.predict(x)[0]
    diagram = numbered(figure.subplots(), net.shape, gap=2.3, radius=0.17)
    diagram.weights(net)

    def stated(name: str, values: np.ndarray, *at: int) -> str:
        return f"${name}_{{{subscript(*at)}}}$ = {values[at]:.4g}"

    for layer, a, b in diagram.all_edges:
        run, rise = diagram.at[layer + 1, b] - diagram.at[layer, a]
        label = {(layer, a, b): stated("vw"[layer], net.layers[layer], a, b)}
        # Near the hidden layer, the lines have done their crossing.
        tilt = {"rotation": np.degrees(np.arctan2(rise, run)), "rotation_mode": "anchor"}
        diagram.label_edges(label, along=(0.75, 0.25)[layer], **tilt)
    for (layer, n), (_, height) in diagram.at.items():
        if layer:
            text = stated((r"\gamma", r"\theta")[layer - 1], net.layers[layer + 1], n)
            diagram.label_nodes({(layer, n): text}, "above" if height >= 0 else "below")
    diagram.label_nodes({(0, i): f"{z:.4g}" for i, z in enumerate(np.ravel(x))}, "left")
    answers = enumerate(zip(y_hat, np.ravel(y), strict=True))
    diagram.label_nodes({(2, j): f"{a:.4g}\ntarget {b:.4g}" for j, (a, b) in answers}, "right")
    top = max(net.shape) / 2 - 0.08
    diagram.ax.set(xlim=(-0.5, 5.3), ylim=(-top, top))
    outputs = ", ".join(f"{z:.4g}" for z in y_hat)
    return Picture(figure, f"The network with each weight and threshold. It outputs {outputs}.")


def on_paper(steps: Sequence[Line]) -> Markdown:
    """The stepper's lines as plain Markdown, an equation to a line, to be read with no kernel."""

    def block(line: Line) -> str:
        numbers = "<br>\n".join(f"&emsp;${equation}$" for equation in line.numbers)
        text = f"{_heading(line)}\n\n{numbers}\n\n"
        if under := "".join(map(block, line.under)):
            text += '<details style="margin: 0 0 1em 1em">\n'
            text += f"<summary>Where it comes from</summary>\n\n{under}</details>\n\n"
        return text

    return Markdown("".join(map(block, steps)))


@style.applied()
def paths(labels: Sequence[Sequence[str]], rates: Mapping[Edge, str], alt: str) -> Picture:
    """Quantities from left to right, with the rate of change written on each link."""
    figure = style.new_figure(0.7 + 0.8 * max(map(len, labels)))
    diagram = Diagram(figure.subplots(), labels, gap=1.9)
    diagram.light(edges=rates)
    diagram.label_edges(rates, along=0.5, size=12)
    return Picture(figure, alt)


@style.applied()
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


def parameter_names(net: bp.Network) -> list[str]:
    """v₁₁, v₁₂, …, in the order of net.to_vector()."""
    places = net.with_vector(np.arange(net.to_vector().size)).layers
    subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    names = {
        place: letter + subscript(*at).translate(subscripts)
        for letter, layer in zip("vwγθ", places, strict=True)
        for at, place in np.ndenumerate(layer)
    }
    return [names[place] for place in sorted(names)]


def descent_panel() -> Panel:
    """The neuron ỹ = f(wx), and one sample."""
    x, y, edge = 2, 0.7, 4

    def setup(figure: Figure) -> Axes:
        ax, w = figure.subplots(), np.linspace(-edge, edge, 200)
        ax.plot(w, (bp.sigmoid(w * x) - y) ** 2 / 2, color=style.INK, label="error curve")
        ax.plot([], "o-", color=style.BLUE, lw=1, label="steps so far")
        ax.plot([], "--", color=style.HIGHLIGHT, lw=1.5, label="tangent")
        ax.set(xlabel="weight w", ylabel="error E", xlim=(-edge, edge), ylim=(-0.02, 0.27))
        style.legend_beside(ax)
        return ax

    def draw(ax: Axes, start: float, eta: float, steps: int) -> str:
        visited, following = [], start
        for _ in range(steps + 1):
            w, y_hat = following, bp.sigmoid(following * x)
            error, slope = (y_hat - y) ** 2 / 2, (y_hat - y) * y_hat * (1 - y_hat) * x
            visited.append((w, error))
            following = w - eta * slope
        ax.plot(*np.transpose(visited), "o-", color=style.BLUE, lw=1, ms=5)
        ax.axline((w, error), slope=slope, color=style.HIGHLIGHT, ls="--", lw=1.5)
        ax.plot([w], [error], "o", color=style.HIGHLIGHT)
        beyond = " (off the picture)" if abs(w) > edge else ""
        return (
            f"After {steps} step(s): w = {w:z.3f}{beyond}, E = {error:.4f}, slope = {slope:z.4f}."
            f"<br>The next step is Δw = −η × slope = {following - w:+z.3f}."
        )

    controls = {
        "eta": Ladder("learning rate η", 2, (0.2, 0.5, 1, 2, 5, 10, 15, 25, 50), between=True),
        "steps": slider("steps", 3, 0, 30),
        "start": slider("starting w", -1, -3, 3, 0.1),
    }
    alt = "The error against one weight, with the steps of gradient descent and the tangent."
    return Panel(alt, setup, draw, controls)


def stepper_panel(
    net: bp.Network = NETWORK, X: ArrayLike = INPUTS, Y: ArrayLike = TARGETS
) -> Panel:
    """Each update starts from net. There is room for a few neurons a layer, and a few samples."""
    net.error(X, Y)  # refuses samples that do not fit the network
    inputs, targets = np.reshape(X, (-1, net.shape[0])), np.reshape(Y, (-1, net.shape[2]))
    k = np.arange(1, len(inputs) + 1)

    def errors(network: bp.Network) -> np.ndarray:
        return np.array([network.error(x, y) for x, y in zip(inputs, targets, strict=True)])

    @cache
    def update(sample: int, eta: float) -> tuple[list[Line], np.ndarray]:
        x, y = inputs[sample - 1], targets[sample - 1]
        after = bp.train(net, x, y, eta=eta, epochs=1).network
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
        s = bp.backprop(net, x, y)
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
        "eta": Ladder("learning rate η", 1, (0.1, 0.2, 0.5, 1, 2, 5, 10, 20), between=True),
    }
    buttons = {"Back": lambda: nudge(step, -1), "Next": lambda: nudge(step)}
    alt = "The network with the current formula's part lit, and each error before and after."
    panel = Panel(alt, setup, draw, controls, buttons, height=2.9)
    # With a fixed height the page never shifts, so Next stays under the pointer.
    panel.readout.layout = {"height": "220px", "overflow": "auto"}
    return panel


def _html(line: Line) -> str:
    numbers = "".join(f'<span style="min-width: 47%">${n}$</span>' for n in line.numbers)
    unfolded = "".join(f"<div>{_heading(u)}, so ${u.numbers[0]}$</div>" for u in line.under)
    if unfolded:
        unfolded = f"<details open><summary>Where it comes from</summary>{unfolded}</details>"
    row = "display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 6px 0"
    return f'<div>{_heading(line)}</div><div style="{row}">{numbers}</div>{unfolded}'


def _heading(line: Line) -> str:
    return f"<b>({line.formula}) {line.title}:</b> &nbsp;${line.symbols}$"


_BACKWARD = {
    "sign": "flipped sign. g_j has y_j − ỹ_j, the target minus the output.",
    "e sign": "flipped sign in e_h. Its minus sign is already inside g_j.",
    "g slope": "missing f′ in g_j: the factor ỹ_j(1 − ỹ_j).",
    "e slope": "missing f′ in e_h: the factor b_h(1 − b_h).",
    "slopes": "missing f′ in both g_j and e_h. Each passes back through a sigmoid.",
    "first j": "missing sum over j. Only the first output has reached e_h.",
    "last j": "missing sum over j. Only the last output has reached e_h: use +=, not =.",
}
_UPDATING = _BACKWARD | {
    "new w": "w updated before e_h is computed. Find g and e first, then change things.",
    "thresholds": "flipped sign in both thresholds' changes. Formulas 14 and 16 have a minus.",
    "theta": "flipped sign in Δθ_j. Formula 14 has a minus.",
    "gamma": "flipped sign in Δγ_h. Formula 16 has a minus.",
}


def _missed_target(rng: np.random.Generator) -> Case:
    y_j, y_hat_j = rng.choice(np.arange(1, 20), 2, replace=False) / 20
    return {"y_j": y_j, "y_hat_j": y_hat_j}


def _threshold_moves(y_j: float, y_hat_j: float, words: tuple[str, str] = ("down", "up")) -> str:
    theta = np.log(1 / y_hat_j - 1)  # with no weights, this gives the output y_hat_j
    *_, new_theta = reference.update(np.zeros((1, 1)), np.zeros((1, 1)), 0, theta, [0], y_j, 1)
    return words[int(new_theta[0] > theta)]


def _deeper(v: Any, u: Any, w: Any, gamma: Any, kappa: Any, theta: Any, x: Any, y: Any) -> Any:
    """e_h is ∂E_k/∂γ_h, by formula 16, so a finite difference finds it with no backward pass."""

    def error(gamma: Any) -> float:
        _, y_hat = reference.forward(u, w, kappa, theta, f(x @ v - gamma))
        return np.sum((y_hat - y) ** 2) / 2

    return np.array([measured_slope(error, gamma, along) for along in np.eye(len(gamma))])


def _changes(*case: Any) -> tuple[Any, ...]:
    return tuple(new - old for new, old in zip(reference.update(*case), case, strict=False))


def _deeper_without(slope: str, *case: Any) -> Any:
    """The backward pass, with the f′ of layer "b", "c" or "ỹ" left out."""
    v, u, w, gamma, kappa, theta, x, y = case
    b = f(x @ v - gamma)
    slip = {"c": "e slope", "ỹ": "g slope"}.get(slope, "")
    _, middle = reference.terms(u, w, kappa, theta, b, y, slip=slip)
    return (u @ middle) * (1 if slope == "b" else b * (1 - b))


check = Checker()

mistakes = check.add(
    "derive g", network_inputs("y_j y_hat_j"), lambda y, y_hat: y_hat * (1 - y_hat) * (y - y_hat)
)
mistakes[_BACKWARD["sign"]] = lambda y, y_hat: y_hat * (1 - y_hat) * (y_hat - y)
mistakes[_BACKWARD["g slope"]] = lambda y, y_hat: y - y_hat
mistakes["f′ comes from the output, not the target."] = lambda y, y_hat: y * (1 - y) * (y - y_hat)
mistakes["the ½ of formula 6 cancels the 2."] = lambda y, y_hat: (
    2 * y_hat * (1 - y_hat) * (y - y_hat)
)

mistakes = check.add("threshold direction", _missed_target, _threshold_moves)
mistakes["flipped sign. A higher threshold gives a lower output."] = partial(
    _threshold_moves, words=("up", "down")
)

mistakes = check.add(
    "derive e",
    network_inputs("b_h w_h1 w_h2 g_1 g_2"),
    lambda b, w1, w2, g1, g2: b * (1 - b) * (w1 * g1 + w2 * g2),
)
mistakes[_BACKWARD["e sign"]] = lambda b, w1, w2, g1, g2: b * (b - 1) * (w1 * g1 + w2 * g2)
mistakes[_BACKWARD["e slope"]] = lambda b, w1, w2, g1, g2: w1 * g1 + w2 * g2
mistakes[_BACKWARD["first j"]] = lambda b, w1, w2, g1, g2: b * (1 - b) * w1 * g1
mistakes["f′ is on both paths: put the sum in brackets."] = lambda b, w1, w2, g1, g2: (
    b * (1 - b) * w1 * g1 + w2 * g2
)
mistakes["separate paths add."] = lambda b, w1, w2, g1, g2: b * (1 - b) * w1 * g1 * w2 * g2

mistakes = check.add(
    "g and e", network_inputs("v w gamma theta x y"), reference.terms, returns="g e"
)
mistakes |= {say: partial(reference.terms, slip=slip) for slip, say in _BACKWARD.items()}
mistakes["return g first, then e."] = lambda *case: reference.terms(*case)[::-1]
mistakes["thresholds added in the forward pass. Formulas 3 and 5 subtract them."] = (
    lambda v, w, gamma, theta, x, y: reference.terms(v, w, -gamma, -theta, x, y)
)

mistakes = check.add(
    "one update",
    network_inputs("v w gamma theta x y eta"),
    reference.update,
    returns="v w gamma theta",
)
mistakes |= {say: partial(reference.update, slip=slip) for slip, say in _UPDATING.items()}
mistakes["the learning rate η is left out."] = lambda *case: reference.update(*case[:-1], 1)
mistakes["those are the changes. Add each to its parameter (formula 7)."] = _changes

mistakes = check.add(
    "second hidden layer", network_inputs("v u w gamma kappa theta x y"), _deeper, tolerance=1e-5
)
mistakes[_BACKWARD["e sign"]] = lambda *given: -_deeper(*given)
mistakes[_BACKWARD["g slope"]] = partial(_deeper_without, "ỹ")
mistakes["missing f′ in the second hidden layer: c(1 − c)."] = partial(_deeper_without, "c")
mistakes[_BACKWARD["e slope"]] = partial(_deeper_without, "b")
