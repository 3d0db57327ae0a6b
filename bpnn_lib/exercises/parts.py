"""What the checkers share: random inputs, measured slopes, and an update that can go wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

import bpnn_lib as bp

from .marking import Case, Function


def drawn(digits: int = 1, **inputs: Any) -> Callable[[np.random.Generator], Case]:
    """Each input is a range of whole numbers, (low, high), (low, high, shape) or a constant."""

    def draw(rng: np.random.Generator, source: Any) -> Any:
        if isinstance(source, range):
            return int(rng.integers(source.start, source.stop))
        return np.round(rng.uniform(*source), digits) if isinstance(source, tuple) else source

    return lambda rng: {name: draw(rng, source) for name, source in inputs.items()}


def measured_slope(function: Function, at: Any, along: Any = 1) -> Any:
    """A central difference, which owes nothing to the formulas being tested."""
    return (function(at + 1e-5 * along) - function(at - 1e-5 * along)) / 2e-5


def slipped_terms(*case: Any, slip: str, eta: float = 0) -> tuple[Any, Any]:
    """g and e, as they come out after the slip that is named."""
    v, w, gamma, theta, x, y = case
    step = bp.backprop(bp.Network(v, w, gamma, theta), x, y)
    g = y - step.y_hat if slip in ("g slope", "slopes") else step.g
    g = -g if slip == "sign" else g
    new_w = w + eta * np.outer(step.b, g)
    sums = {"first j": w[:, 0] * g[0], "last j": w[:, -1] * g[-1], "new w": new_w @ g}
    e = sums.get(slip, w @ g) * (1 if slip in ("e slope", "slopes") else step.b * (1 - step.b))
    return g, -e if slip == "e sign" else e


def slipped_update(*case: Any, slip: str) -> tuple[Any, ...]:
    """The new v, w, γ and θ after that slip. eta is one rate, or (output, hidden)."""
    v, w, gamma, theta, x, y, eta = case
    eta_out, eta_hidden = np.broadcast_to(eta, 2)
    g, e = slipped_terms(v, w, gamma, theta, x, y, slip=slip, eta=eta_out)
    gamma_change = eta_hidden * (e if slip in ("gamma", "thresholds") else -e)
    theta_change = eta_out * (g if slip in ("theta", "thresholds") else -g)
    v_change, w_change = (
        eta_hidden * np.outer(x, e),
        eta_out * np.outer(bp.sigmoid(x @ v - gamma), g),
    )
    return v + v_change, w + w_change, gamma + gamma_change, theta + theta_change
