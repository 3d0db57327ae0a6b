"""Panels for 09: the way from one exact solution to another, and one Levenberg–Marquardt step."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import paper, passes
from ..figures import style
from ..figures.surface import draw_surface
from .controls import choice, ladder, slider
from .panel import Panel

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
        heights = np.maximum(errors, 1e-7)  # a log scale has no zero
        axes[0].plot(x, teacher.with_vector(mixes[0]).predict(x[:, None]), color=style.TRAINING)
        axes[1].plot(way, heights[1:], color=style.GREY)
        axes[1].plot(share, heights[0], "o", ms=9, color=style.HIGHLIGHT, clip_on=False)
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

    def draw(axes: tuple[Axes, Axes], mu: str, w1: float, w3: float) -> str:
        y_hat, J = passes.jacobian(problem.network([w1, w3]).to_vector(), (1, 2, 1), X, 0)
        J, mus = J[list(problem.free)], np.append(float(mu), dampings)
        curvatures = J @ J.T / len(X) + mus[:, None, None] * np.eye(2)
        ends = np.linalg.solve(curvatures, J @ (Y[:, 0] - y_hat) / len(X)) + np.array([w1, w3])
        before, *errors = np.asarray(problem.objective(np.vstack([(w1, w3), ends])))
        heights = np.maximum(errors, 1e-7)
        axes[0].plot(*ends[1:].T, color=style.SKY)
        axes[0].plot(*np.transpose([(w1, w3), ends[0]]), "-o", markevery=[1], color=style.HIGHLIGHT)
        axes[1].plot([5e-9, 2], [before, before], "--", color=style.GREY, lw=1.2)
        axes[1].plot(dampings, heights[1:], color=style.SKY)
        axes[1].plot(mus[0], heights[0], "o", ms=9, color=style.HIGHLIGHT, clip_on=False)
        verdict = "keep the step" if errors[0] < before else "refuse the step, and raise μ"
        return f"E goes from {before:.2e} to <b>{errors[0]:.2e}:</b> {verdict}."

    alt = "As the damping falls, one step turns from straight downhill to along the valley."
    controls = {
        "mu": ladder("damping μ", "1e-6", [*(f"1e{n}" for n in range(-8, 0)), "1"]),
        "w1": slider("start w₁", 7.0, 1, 14, 0.5),
        "w3": slider("start w₃", 1.8, -0.8, 2.8, 0.1),
    }
    return Panel(alt, setup, draw, controls)
