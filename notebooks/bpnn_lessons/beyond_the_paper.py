"""09: the way from one exact solution to another, and one Levenberg–Marquardt step."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import bpnn_lib as bp
from bpnn_lib import paper

from .shared import Array, reference, style
from .shared.controls import Ladder, choice, slider
from .shared.marking import Case, Checker, drawn
from .shared.panel import Panel
from .shared.surface import draw_surface

# Each is (v₁, v₂, w₁, w₂, γ₁, γ₂, θ), and computes the same function as the teacher.
TWINS = {
    "units swapped": (10, 10, 1, 1, -5, 5, 1),
    "unit 1 flipped": (-10, 10, -1, 1, -5, -5, 0),
    "both flipped": (-10, -10, -1, -1, -5, 5, -1),
}


def twins_panel() -> Panel:
    teacher, problem = paper.teacher(), paper.WHOLE_NETWORK
    x, way = np.linspace(-2, 2, 161), np.linspace(0, 1, 101)

    def setup(figure: Figure) -> tuple[Axes, Axes]:
        fit, ridge = figure.subplots(1, 2)
        fit.plot(*problem.samples, "o", ms=3, color=style.TARGET, label="target")
        fit.plot([], color=style.TRAINING, label="the mixed network")
        fit.set(xlabel="x", ylabel="output", ylim=(0.2, 0.8))
        fit.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
        ridge.set(xlabel="share of the twin", ylabel="E", yscale="log")
        ridge.set(xlim=(-0.03, 1.03), ylim=(1e-7, 0.1))
        return fit, ridge

    def draw(axes: tuple[Axes, Axes], twin: str, share: float) -> str:
        mixes = teacher.to_vector() + np.outer([share, *way], TWINS[twin] - teacher.to_vector())
        errors = np.asarray(problem.objective(mixes))
        axes[0].plot(x, teacher.with_vector(mixes[0]).predict(x[:, None]), color=style.TRAINING)
        axes[1].plot(way, errors[1:], color=style.GREY)
        axes[1].plot(share, errors[0], "o", ms=9, color=style.HIGHLIGHT, clip_on=False)
        numbers = ", ".join(f"{n + 0:.3g}" for n in mixes[0].round(6)).replace("-", "−")
        return f"(v₁, v₂, w₁, w₂, γ₁, γ₂, θ) = ({numbers}) has <b>E = {errors[0]:.6f}</b>"

    alt = "A mix of two exact solutions misses the target curve, and E rises between the two."
    controls = {
        "twin": choice("twin", TWINS),
        "share": slider("share of the twin", 0.5, 0, 1, 0.02),
    }
    return Panel(alt, setup, draw, controls)


def damping_panel() -> Panel:
    problem, dampings = paper.TWO_WEIGHTS, np.logspace(-8, 0, 33)
    X, Y = problem.samples

    def setup(figure: Figure) -> tuple[Axes, Axes]:
        plane, after = figure.subplots(1, 2)
        draw_surface(plane, (0, 15, -1, 3), key=False)
        plane.set_title("the step, on the map of E")
        after.set(xlabel="μ", ylabel="E", xscale="log", yscale="log", title="E after the step")
        after.set(xlim=(5e-9, 2), ylim=(1e-7, 0.1))
        return plane, after

    def draw(axes: tuple[Axes, Axes], mu: float, w1: float, w3: float) -> str:
        B, Y_hat = reference.forward(*problem.network([w1, w3]).layers, X)
        b, y_hat, mus = B[:, 0], Y_hat[:, 0], np.append(mu, dampings)
        J = y_hat * (1 - y_hat) * np.array([w3 * b * (1 - b) * X[:, 0], b])  # by w₁, and by w₃
        curvatures = J @ J.T / len(X) + mus[:, None, None] * np.eye(2)
        ends = np.linalg.solve(curvatures, J @ (Y[:, 0] - y_hat) / len(X)) + np.array([w1, w3])
        before, *errors = np.asarray(problem.objective(np.vstack([(w1, w3), ends])))
        axes[0].plot(*ends[1:].T, color=style.SKY)
        axes[0].plot(*np.transpose([(w1, w3), ends[0]]), "-o", markevery=[1], color=style.HIGHLIGHT)
        axes[1].plot([5e-9, 2], [before, before], "--", color=style.GREY, lw=1.2)
        axes[1].plot(dampings, errors[1:], color=style.SKY)
        axes[1].plot(mus[0], errors[0], "o", ms=9, color=style.HIGHLIGHT, clip_on=False)
        verdict = "keep the step" if errors[0] < before else "refuse the step, and raise μ"
        return f"E goes from {before:.2e} to <b>{errors[0]:.2e}:</b> {verdict}."

    alt = "As the damping falls, one step turns from straight downhill to along the valley."
    controls = {
        "mu": Ladder("damping μ", 1e-6, [1 / 10**n for n in range(8, -1, -1)], between=True),
        "w1": slider("start w₁", 7.0, 1, 14, 0.5),
        "w3": slider("start w₃", 1.8, -0.8, 2.8, 0.1),
    }
    return Panel(alt, setup, draw, controls)


def _points_scored(N: int, particles: int, iterations: int) -> int:
    return bp.cpso(np.ravel, [-1], [1], N, particles=particles, iterations=iterations).evaluations


def _step_case(rng: np.random.Generator) -> Case:
    parameters, m = rng.integers(2, 4), rng.integers(4, 7)
    return drawn(2, J=(-2, 2, (parameters, m)), r=(-2, 2, m), mu=(0.01, 3))(rng)


def _damped_step(J: Array, r: Array, mu: float) -> Array:
    """The step as an ordinary least-squares fit, with extra rows that ask for Δp = 0."""
    rows = np.vstack([J.T, np.sqrt(mu * len(r)) * np.eye(len(J))])
    return np.linalg.lstsq(rows, np.append(r, np.zeros(len(J))))[0]


check = Checker()

mistakes = check.add(
    "price of a start",
    drawn(N=range(1, 20), particles=range(1, 40), iterations=range(12)),
    _points_scored,
)
mistakes["a swarm is also scored before its first move."] = lambda N, n, t: N * n * t + 1
mistakes["the chosen centre is scored too, once."] = lambda N, n, t: N * n * (t + 1)
mistakes["the first positions and the centre are scored too."] = lambda N, n, t: N * n * t
mistakes["there is one centre, not one for each swarm."] = lambda N, n, t: N * (n * (t + 1) + 1)
mistakes["there are N swarms."] = lambda N, n, t: n * (t + 1) + 1

mistakes = check.add("flip a unit", drawn(w=(-3, 3), theta=(-2, 2)), lambda w, theta: theta - w)
mistakes["a flipped sign: the threshold is subtracted."] = lambda w, theta: theta + w
mistakes["f(−z) is 1 − f(z), not −f(z), so a constant is left over."] = lambda w, theta: theta

mistakes["only v, γ and w change sign: θ is shifted."] = lambda w, theta: -theta
mistakes["that is minus the new threshold."] = lambda w, theta: w - theta

mistakes = check.add("damped step", _step_case, _damped_step)
mistakes["a flipped sign: r is already y − ỹ."] = lambda J, r, mu: _damped_step(J, -r, mu)
mistakes["both products need dividing by m."] = lambda J, r, mu: _damped_step(J, r, mu / len(r))
mistakes["Jr needs dividing by m too."] = lambda J, r, mu: _damped_step(J, len(r) * r, mu)
mistakes["JJᵀ needs dividing by m too."] = lambda J, r, mu: _damped_step(J, r, mu / len(r)) / len(r)
mistakes["m counts the samples, which are the columns of J."] = lambda J, r, mu: _damped_step(
    J, r, mu * len(J) / len(r)
)
mistakes["μ goes on the diagonal only: use np.eye."] = lambda J, r, mu: np.linalg.solve(
    J @ J.T / len(r) + mu, J @ r / len(r)
)

mistakes = check.add(
    "honest score",
    lambda rng: {name: rng.permutation(90)[:5] / 100 for name in ("validation", "held_out")},
    lambda validation, held_out: min(zip(validation, held_out, strict=True))[1],
    planted=lambda _, held_out: min(held_out),
)
mistakes["the rows that chose the network cannot also score it."] = lambda chooser, _: min(chooser)
mistakes["these are errors, so choose the lowest."] = lambda chooser, held: held[chooser.argmax()]
mistakes["that is the network's number: report its error."] = lambda chooser, _: chooser.argmin()
mistakes["report the error of the one that you pick."] = lambda _, held_out: held_out.mean()
mistakes["the held-out rows still have a say in the choice."] = lambda chooser, held: held[
    (chooser + held).argmin()
]
