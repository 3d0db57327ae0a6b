"""05: live experiments on rates, starts and overfitting."""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from operator import itemgetter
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


def training_panel(
    samples: tuple[Array, Array] | None = None,
    q: int = 6,
    seed: int = 0,
    every_choice: bool = False,
) -> Panel:
    """1,000 epochs of a 1-q-1 network on samples of the wave: with one rate, or every choice."""
    X, Y = samples or wave()
    unit, default = bp.Network.random(1, q, 1, seed, "unit"), bp.Network.random(1, q, 1, seed)
    equal = default.with_vector(np.full_like(default.to_vector(), 0.5))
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
    alt = (
        f"A trained network's curve among {len(X)} samples of a wave, and its error at each epoch."
    )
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

    alt = "A network's curve among noisy samples, and its training and validation errors by epoch."
    controls = {"epoch": epoch, "m": Ladder("training samples m", 15, sizes)}
    return Panel(alt, setup, draw, controls, advance=lambda: replay(epoch), frame_ms=250)


def adaptive(
    p: Any, step: Callable[..., Any], E: Callable[..., Any], eta: float, epochs: int
) -> tuple[Any, list[float]]:
    """The rate that adapts, as in its exercise: the final parameters, and each rate tried."""
    lowest, tried = E(p), []
    for _ in range(epochs):
        tried.append(eta)
        trial = step(p, eta)
        if (E_trial := E(trial)) < lowest:
            p, lowest, eta = trial, E_trial, 1.1 * eta
        else:
            eta = eta / 2
    return p, tried


def _loop_case(rng: np.random.Generator) -> Case:
    d, q, l, m = rng.integers((1, 2, 1, 2), (4, 5, 4, 5))
    layers = {"v": (-2, 2, (d, q)), "w": (-2, 2, (q, l)), "gamma": (-2, 2, q), "theta": (-2, 2, l)}
    rest: Case = {"X": (-2, 2, (m, d)), "Y": (0, 1, (m, l))}
    rest |= {"eta_out": (0.1, 3), "eta_hidden": (0.1, 3), "epochs": range(1, 5)}
    return drawn(1, **layers, **rest)(rng)


def _loop(
    *case: Any,
    slip: str = "",
    rates: Callable[..., Any] = lambda out, hidden: (out, hidden),
    factors: tuple[int, ...] = (1, 1, 1, 1),
    visits: Callable[..., Any] = lambda rows, epochs: rows * epochs,
    combine: Callable[..., Any] = np.sum,
) -> tuple[Any, ...]:
    """Standard BP, unless a keyword spoils it.

    `factors` multiply the changes to v, w, γ and θ. `visits` lists the row that each update is made
    from, or the rows whose changes it is to `combine`.
    """
    *layers, X, Y, eta_out, eta_hidden, epochs = case
    eta = rates(eta_out, eta_hidden)
    for rows in visits(list(range(len(X))), epochs):
        asked = [reference.update(*layers, X[k], Y[k], eta, slip=slip) for k in np.ravel(rows)]
        layers = [
            old + factor * combine(np.subtract(new, old), axis=0)
            for old, factor, *new in zip(layers, factors, *asked, strict=True)
        ]
    return tuple(layers)


def _accumulated_case(rng: np.random.Generator) -> Case:
    *arrays, (_, eta), _, _ = _loop_case(rng).items()
    return dict(arrays, eta=eta)


def _accumulated(*case: Any, **spoilt: Any) -> tuple[Any, ...]:
    *arrays, eta = case
    at_once: dict[str, Any] = {"visits": lambda rows, epochs: [rows], "combine": np.mean}
    return _loop(*arrays, eta, eta, 1, **at_once | spoilt)


def _column_case(rng: np.random.Generator) -> Case:
    m = rng.integers(2, 5)
    return drawn(Y_hat=(0.1, 0.9, (m, 1)), y=(0, 1, m))(rng)


def _column_error(Y_hat: Array, y: Array) -> Any:
    return np.linalg.norm(Y_hat.ravel() - y) ** 2 / (2 * len(y))


def _twins_case(rng: np.random.Generator) -> Case:
    q = int(rng.integers(2, 12))
    return {"q": q, "twins": int(rng.integers(2, q + 1))}


@cache
def _different_units(q: int, twins: int) -> int:
    rng, copied = np.random.default_rng(0), np.maximum(np.arange(q), twins - 1)
    v, w, gamma = rng.random((2, q))[:, copied], rng.random((q, 1))[copied], rng.random(q)[copied]
    v, *_ = _loop(v, w, gamma, np.array([0.5]), [[0, 1], [1, 1]], [1, 0], 0.5, 0.5, 100)
    return len(np.unique(v.round(9), axis=1).T)


def _downhill(p: float, eta: float) -> float:
    return p - eta * 2 * p


def _bowl(p: float) -> float:
    return p**2


def _spoilt_adaptive(p: Any, step: Any, E: Any, eta: float, epochs: int, slip: str) -> Any:
    lowest, etas = E(p), [eta]
    for _ in range(epochs):
        trial = step(p, etas[-1])
        better = E(trial) <= lowest if slip == "tie" else E(trial) < lowest
        etas.append(etas[-1] * (1.1 if better else 0.5))
        p = trial if better or slip == "kept" else p
        lowest = {"first": lowest, "last": E(trial)}.get(slip, E(p))
    return p, etas[1:] if slip == "late" else etas[:-1]


def _momentum_case(rng: np.random.Generator) -> Case:
    d, q, l, m = map(int, rng.integers((1, 2, 1, 2), (3, 4, 3, 4)))
    net = bp.Network.random(d, q, l, seed=rng, init="unit")
    samples = {"X": (-2, 2, (m, d)), "Y": (0, 1, (m, l))}
    return drawn(1, net=net, **samples, eta=(0.1, 3), mu=(0, 0.9), epochs=range(1, 6))(rng)


def _momentum(net: Any, X: Any, Y: Any, eta: float, mu: float, epochs: int, slip: str = "") -> Any:
    """The task itself calls bp.train, so this follows the library too."""
    p, s = net.to_vector(), 0
    for _ in range(epochs):
        at = net if slip == "stale" else net.with_vector(p)
        plain = bp.train(at, X, Y, eta, epochs=1, method="accumulated")
        change = plain.network.to_vector() - at.to_vector()
        step = mu * s + change * {"averaged": 1 - mu, "damped": mu}.get(slip, 1)
        p, s = p + step, {"forgotten": 0, "last change": change}.get(slip, step)
    return p


_SIGN = "flipped threshold sign. Thresholds are subtracted, so check the minus in "
_RATES = " eta_out belongs to w and θ, and eta_hidden to v and γ."
_EACH_SAMPLE = " Standard BP updates after each sample, inside the inner loop."
_SPOILT_LOOPS: dict[str, dict[str, Any]] = {
    "flipped sign, so every step goes uphill. Formula 12 has y − ỹ, and 13 and 15 are added.": {
        "slip": "sign"
    },
    "flipped sign in the hidden layer. Formula 17 has no minus.": {"slip": "e sign"},
    "flipped weight signs. Add the changes of formulas 13 and 15.": {"factors": (-1, -1, 1, 1)},
    "flipped sign of Δw. Add the change of formula 13.": {"factors": (1, -1, 1, 1)},
    "flipped sign of Δv. Add the change of formula 15.": {"factors": (-1, 1, 1, 1)},
    _SIGN + "formulas 14 and 16.": {"slip": "thresholds"},
    _SIGN + "formula 14.": {"slip": "theta"},
    _SIGN + "formula 16.": {"slip": "gamma"},
    "thresholds added in line 4. Formulas 3 and 5 subtract them.": {"slip": "thresholds added"},
    "thresholds left out of line 4. Formulas 3 and 5 subtract them.": {"slip": "no thresholds"},
    "missing f′ in g. Formula 12 has the factor ỹ(1 − ỹ).": {"slip": "g slope"},
    "missing f′ in e. Formula 17 has the factor b(1 − b).": {"slip": "e slope"},
    "missing f′ in both g and e. They have the factors ỹ(1 − ỹ) and b(1 − b).": {"slip": "slopes"},
    "f applied twice. b and ỹ have been through f, so f′ is b(1 − b) or ỹ(1 − ỹ).": {
        "slip": "f twice"
    },
    "w updated before e_h is computed. Formula 17 needs the w of the forward pass.": {
        "slip": "new w"
    },
    "swapped rates." + _RATES: {"rates": lambda out, hidden: (hidden, out)},
    "one rate, eta_out, for both layers." + _RATES: {"rates": lambda out, hidden: out},
    "one rate, eta_hidden, for both layers." + _RATES: {"rates": lambda out, hidden: hidden},
    "the rates are left out." + _RATES: {"rates": lambda out, hidden: 1},
    "nothing has changed. Assign the new values, and return those.": {"factors": (0, 0, 0, 0)},
    "the thresholds never change. They learn too, by formulas 14 and 16.": {
        "factors": (1, 1, 0, 0)
    },
    "the hidden layer never changes. It learns by formulas 15 and 16.": {"factors": (0, 1, 0, 1)},
    "only one sample was learnt. Is `return` inside the loop over the samples?": {
        "visits": lambda rows, epochs: rows[:1]
    },
    "only one epoch was run. Is `return` inside the loop over the epochs, or is `zip` used up?": {
        "visits": lambda rows, epochs: rows
    },
    "one epoch too few. Use range(epochs).": {"visits": lambda rows, epochs: rows * (epochs - 1)},
    "one epoch too many. Use range(epochs).": {"visits": lambda rows, epochs: rows * (epochs + 1)},
    "the loops are exchanged. Each epoch visits every sample once.": {
        "visits": lambda rows, epochs: sorted(rows * epochs)
    },
    "one update an epoch, from the last sample alone." + _EACH_SAMPLE: {
        "visits": lambda rows, epochs: rows[-1:] * epochs
    },
    "one update an epoch, by the sum of the changes." + _EACH_SAMPLE: {
        "visits": lambda rows, epochs: [rows] * epochs
    },
    "one update an epoch, by the mean of the changes." + _EACH_SAMPLE: {
        "visits": lambda rows, epochs: [rows] * epochs,
        "combine": np.mean,
    },
}
_SPOILT_ACCUMULATED: dict[str, dict[str, Any]] = {
    "a step by the sum of the changes. Divide by m for their mean.": {"combine": np.sum},
    "that is standard BP. Find every sample's change before you apply any.": {
        "visits": lambda rows, epochs: rows
    },
    "only the last sample's change is used. Take the mean of them all.": {
        "visits": lambda rows, epochs: rows[-1:]
    },
    **{say: how for say, how in _SPOILT_LOOPS.items() if "slip" in how or "factors" in how},
}
_SPOILT_ADAPTIVE = {
    "tie": "a step that leaves E the same is kept. Keep it only if E is lower.",
    "kept": "a step that fails is kept. Go on from the p before it.",
    "first": "each trial is compared with the starting E. Compare it with E at the present p.",
    "last": "a trial is compared with one that was thrown away. Use E at the present p.",
    "late": "each rate is listed after it has changed. List the rate that the step used.",
}
_SPOILT_MOMENTUM = {
    "forgotten": "the last step is forgotten, which leaves plain accumulated BP.",
    "last change": "μ multiplies only the last Δp. It multiplies s, the whole of the last step.",
    "stale": "Δp is always that of the starting network. Find it at net.with_vector(p).",
    "averaged": "Δp is multiplied by 1 − μ, as in some books. Here it is added in full.",
    "damped": "μ multiplies Δp as well. It multiplies only the last step.",
}

check = Checker()

mistakes = check.add("training loop", _loop_case, _loop, returns="v w gamma theta")
mistakes |= {say: partial(_loop, **spoilt) for say, spoilt in _SPOILT_LOOPS.items()}
for order in ((1, 0, 3, 2), (1, 3, 0, 2), (0, 2, 1, 3), (0, 1, 3, 2)):
    names = ", ".join(itemgetter(*order)(["v", "w", "gamma", "theta"]))
    mistakes[f"the right values, returned as {names}. Return v, w, gamma, theta."] = (
        lambda *case, order=order: itemgetter(*order)(_loop(*case))
    )

mistakes = check.add(
    "error of a column",
    _column_case,
    _column_error,
    planted=lambda Y_hat, y: np.sum((Y_hat - y) ** 2) / (2 * len(y)),
)
mistakes["(m,) is still broadcast against (m, 1), which gives m × m differences."] = (
    lambda Y_hat, y: np.mean((Y_hat - y) ** 2) / 2
)
mistakes["the ½ of formula 6 is lost."] = lambda Y_hat, y: 2 * _column_error(Y_hat, y)
mistakes["a sum, where formula 18 is a mean."] = lambda Y_hat, y: len(y) * _column_error(Y_hat, y)

mistakes = check.add("accumulated BP", _accumulated_case, _accumulated, returns="v w gamma theta")
mistakes |= {say: partial(_accumulated, **spoilt) for say, spoilt in _SPOILT_ACCUMULATED.items()}

mistakes = check.add("twin units", _twins_case, _different_units)
mistakes["you expect training to part the twins. Compare their e_h."] = lambda q, twins: q
mistakes["the twins still count as one unit between them."] = lambda q, twins: q - twins
mistakes["that counts the twins only. The others started apart, and stay so."] = lambda q, twins: 1

mistakes = check.add(
    "adaptive rate",
    drawn(1, p=(-3, 3), step=_downhill, E=_bowl, eta=(0.6, 2.2), epochs=range(2, 12)),
    adaptive,
    returns="p rates",
)
mistakes |= {say: partial(_spoilt_adaptive, slip=slip) for slip, say in _SPOILT_ADAPTIVE.items()}

mistakes = check.add("momentum", _momentum_case, _momentum)
mistakes |= {say: partial(_momentum, slip=slip) for slip, say in _SPOILT_MOMENTUM.items()}

mistakes = check.add(
    "weight decay",
    drawn(2, eta=(0.1, 3), g_j=(-0.25, 0.25), b_h=(0.01, 0.99), w_hj=(-3, 3), lam=(0.01, 0.9)),
    lambda eta, g, b, w, lam: eta * (g * b - lam * w),
)
mistakes["flipped sign. The penalty must pull w_hj towards 0."] = lambda eta, g, b, w, lam: (
    eta * (g * b + lam * w)
)
mistakes["flipped sign of both terms. The change is −η times the derivative."] = (
    lambda eta, g, b, w, lam: -eta * (g * b - lam * w)
)
mistakes["η multiplies the penalty's slope too."] = lambda eta, g, b, w, lam: eta * g * b - lam * w
mistakes["the 2 from differentiating w² cancels the ½."] = lambda eta, g, b, w, lam: (
    eta * (g * b - lam * w / 2)
)
mistakes["that is the new w_hj. Give only its change."] = lambda eta, g, b, w, lam: (
    w + eta * (g * b - lam * w)
)
