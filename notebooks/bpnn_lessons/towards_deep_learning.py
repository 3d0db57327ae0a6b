"""12: handwritten digits, and what becomes of a gradient on its way back through many layers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .shared import Array, style
from .shared.controls import Ladder, choice, slider
from .shared.marking import Case, Checker, Function, drawn
from .shared.panel import Panel
from .shared.reference import f, measured_slope
from .shared.style import Picture

_ACTIVATIONS: dict[str, tuple[Function, Function]] = {  # f(z), and its slope from b = f(z)
    "sigmoid": (f, lambda b: b * (1 - b)),
    "tanh": (np.tanh, lambda b: 1 - b**2),
    "ReLU": (lambda z: np.maximum(z, 0), lambda b: b > 0),
}
_WIDTH, _DEEPEST = 32, 20
_ACROSS, _MOST_IMAGES = 10, 40


@style.applied()
def gallery(images: ArrayLike, captions: Sequence[object], alt: str) -> Picture:
    """Rows of 64 pixels as 8 × 8 pictures, ten to a line. No more than forty are drawn."""
    shown = np.reshape(images, (-1, 8, 8))[:_MOST_IMAGES]
    lines = max(1, -(-len(shown) // _ACROSS))
    figure = style.new_figure(0.25 + 1.1 * lines)
    for n, image in enumerate(shown):
        ax = figure.add_subplot(lines, _ACROSS, n + 1, xticks=[], yticks=[], title=str(captions[n]))
        ax.imshow(image, cmap="Greys", vmin=0, vmax=1)
        ax.spines[:].set(visible=True, color=style.PALE)
    if len(shown) < len(captions):
        figure.suptitle(f"The first {len(shown)} of {len(captions)}")
    return Picture(figure, alt)


@style.applied()
def activations_and_slopes(activations: Mapping[str, tuple[Function, Function]]) -> Picture:
    figure, z = style.new_figure(2.9), np.linspace(-4, 4, 801)
    left, right = figure.subplots(1, 2)
    for name, (function, slope) in activations.items():
        left.plot(z, function(z), label=name)
        right.plot(z, slope(function(z)), label=name)
    for ax, name in ((left, "output f(z)"), (right, "slope f′(z)")):
        ax.set(xlabel="net input z", ylabel=name)
        ax.grid(color=style.PALE)
    style.legend_beside(right)
    return Picture(figure, f"The output and the slope of each of {', '.join(activations)}.")


@style.applied()
def valley(curvatures: Array, routes: Mapping[str, Array]) -> Picture:
    """Each route over the contours of E = ½ Σ curvature × p²."""
    figure = style.new_figure(0.6 + 1.15 * len(routes))
    axes = figure.subplots(len(routes), sharex=True, squeeze=False)[:, 0]
    along, across = np.meshgrid(np.linspace(-11, 3, 141), np.linspace(-1.5, 1.5, 61))
    height = np.sqrt(curvatures[0] * along**2 + curvatures[1] * across**2)  # evenly spaced rings
    for ax, (name, route) in zip(axes, routes.items(), strict=True):
        ax.contour(along, across, height, 10, colors=style.PALE, linewidths=1)
        ax.plot(*route.T, "o-", ms=3, lw=1, color=style.BLUE)
        ax.plot(0, 0, "+", ms=12, mew=2, color=style.HIGHLIGHT)
        ax.set(title=name, ylabel="$p_2$", xlim=(-11, 3), ylim=(-1.5, 1.5))
    axes[-1].set_xlabel("$p_1$")
    return Picture(figure, f"Routes down a narrow valley, with {'; '.join(routes)}.")


def layer_sizes(activation: str, depth: int, gain: float) -> tuple[list[float], list[float]]:
    """For each layer of a new network: how much b varies between inputs, and the size of e."""
    function, slope = _ACTIVATIONS[activation]
    rng = np.random.default_rng(0)
    b, e = [rng.random((100, _WIDTH))], [rng.choice([-1.0, 1.0], (100, _WIDTH))]
    weights = rng.normal(0, gain / np.sqrt(_WIDTH), (depth, _WIDTH, _WIDTH))
    for w in weights:
        b.append(function(b[-1] @ w))
    for n in range(depth - 1, 0, -1):
        e.insert(0, slope(b[n]) * (e[0] @ weights[n].T))
    return [_size(layer - layer.mean(axis=0)) for layer in b[1:]], [_size(layer) for layer in e]


def _size(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))


def depth_panel() -> Panel:
    def setup(figure: Figure) -> Any:
        axes = figure.subplots(1, 2, sharex=True, sharey=True)
        axes[0].set(xlim=(0, _DEEPEST + 1), xticks=[1, 5, 10, 15, 20], ylabel="size")
        axes[0].set(yscale="log", ylim=(1e-14, 1e10), yticks=10.0 ** np.arange(-12, 9, 4))
        titles = ("Forwards →  how much b varies", "←  Backwards: the gradient terms e")
        for ax, title in zip(axes, titles, strict=True):
            ax.set(title=title, xlabel="hidden layer")
            ax.axhline(1, color=style.GREY, lw=1, ls="--")
        return axes

    def draw(axes: Sequence[Axes], depth: int, activation: str, gain: float) -> str:
        signals, terms = layer_sizes(activation, depth, gain)
        for ax, sizes, colour in zip(axes, (signals, terms), style.SERIES, strict=False):
            ax.plot(range(1, depth + 1), sizes, "o-", ms=4, color=colour)
        factor = terms[0] ** (1 / (depth - 1))
        return (
            f"Gradient terms of size 1 in layer {depth} reach layer 1 with size "
            f"<b>{terms[0]:.2g}</b>: a factor of <b>{factor:.2f}</b> a layer."
        )

    controls = {
        "depth": slider("hidden layers", 8, 2, _DEEPEST),
        "activation": choice("activation", _ACTIVATIONS),
        "gain": Ladder("gain", 1, [0.5, 0.7, 1, 1.41, 2, 3, 4], between=True),
    }
    alt = "The size of the signals and of the gradient terms in each layer of an untrained network."
    return Panel(alt, setup, draw, controls, height=3.1)


def _shortcut_case(rng: np.random.Generator) -> Case:
    q = rng.integers(2, 5)
    return drawn(b=(-1, 1, q), w=(-1, 1, (q, q)), theta=(-1, 1, q), r=(-2, 2, q))(rng)


def _through_shortcut(b: Array, w: Array, theta: Array, r: Array) -> Array:
    def gained(b: Array) -> Array:
        return r @ (b + np.tanh(b @ w - theta))

    return np.array([measured_slope(gained, b, one) for one in np.eye(len(b))])


def _tanh_terms(b: Array, w: Array, theta: Array, r: Array) -> Array:
    return (1 - np.tanh(b @ w - theta) ** 2) * r


def _power_rates(a: float, c: float) -> tuple[float, float]:
    return measured_slope(lambda a: a**c, a), measured_slope(lambda c: a**c, c)


check = Checker()

mistakes = check.add(
    "a chain of sigmoids",
    drawn(w=(-6, 6), b=(0.1, 0.9), n=range(1, 7)),
    lambda w, b, n: (w * measured_slope(f, np.log(b / (1 - b)))) ** n,
)
mistakes["each step back crosses a weight too."] = lambda w, b, n: (b * (1 - b)) ** n
mistakes["each step back brings a slope, b(1 − b), too."] = lambda w, b, n: w**n
mistakes["along a path, slopes multiply. They do not add."] = lambda w, b, n: n * w * b * (1 - b)
mistakes["the slope is 1/4 only where b = 1/2."] = lambda w, b, n: (w / 4) ** n
mistakes["that is one step back. There are n."] = lambda w, b, n: w * b * (1 - b)

mistakes = check.add(
    "slope of softplus",
    drawn(b=(0.1, 4)),
    lambda b: measured_slope(lambda z: np.log1p(np.exp(z)), np.log(np.expm1(b))),
)
mistakes["the slope is the sigmoid of z, and b is not z. Use exp(b) = 1 + exp(z)."] = f
mistakes["the chain rule brings a factor exp(z) from inside the logarithm."] = lambda b: np.exp(-b)

mistakes = check.add(
    "gathering speed",
    drawn(2, change=(-2, 2), mu=(0.1, 0.95), t=range(1, 12)),
    lambda change, mu, t: sum(change * mu**age for age in range(t)),
)
mistakes["that is the limit. After t updates u is still short of it."] = lambda c, mu, t: (
    c / (1 - mu)
)
mistakes["that is one update too many. After the first, u is the change itself."] = (
    lambda c, mu, t: c * (1 - mu ** (t + 1)) / (1 - mu)
)
mistakes["μ multiplies only the old u. The new change is added whole."] = lambda c, mu, t: (
    mu * c * (1 - mu**t) / (1 - mu)
)

mistakes = check.add(
    "rates of a power", drawn(a=(0.5, 3), c=(-3, 3)), _power_rates, returns="by_a by_c"
)
mistakes["return the rate for a first."] = lambda a, c: _power_rates(a, c)[::-1]
mistakes["only exp is its own slope. Write a**c as exp(c ln a)."] = lambda a, c: (
    c * a ** (c - 1),
    a**c,
)
mistakes["the power of a drops by one."] = lambda a, c: (c * a**c, a**c * np.log(a))

mistakes = check.add("a shortcut", _shortcut_case, _through_shortcut)
mistakes["the shortcut is a second path. Add what comes back along it."] = lambda b, w, *rest: (
    w @ _tanh_terms(b, w, *rest)
)
mistakes["w is indexed from, to. Going back, sum over its second index."] = lambda b, w, theta, r: (
    r + _tanh_terms(b, w, theta, r) @ w
)
mistakes["the slope of tanh is missing."] = lambda b, w, theta, r: r + w @ r
mistakes["going back, the slope of tanh comes before the weights."] = lambda b, w, theta, r: (
    r + _tanh_terms(b, w, theta, w @ r)
)
