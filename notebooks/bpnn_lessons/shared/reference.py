"""The network in plain NumPy, so that an edit to formulas.py cannot change what is marked right.

`slip` names a classic mistake to make on the way. Without one, these are formulas 1–17.
"""

from collections.abc import Callable
from typing import Any

import numpy as np


def f(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def forward(v: Any, w: Any, gamma: Any, theta: Any, x: Any, slip: str = "") -> tuple[Any, Any]:
    """b and ỹ."""
    sign = {"thresholds added": 1, "no thresholds": 0}.get(slip, -1)
    b = f(x @ v + sign * gamma)
    return b, f(b @ w + sign * theta)


def terms(*case: Any, slip: str = "", eta: float = 0) -> tuple[Any, Any]:
    """g and e."""
    v, w, gamma, theta, x, y = case
    b, y_hat = forward(v, w, gamma, theta, x, slip)
    s, t = (f(b), f(y_hat)) if slip == "f twice" else (b, y_hat)  # what the slopes are made from
    g = (y - y_hat) * (1 if slip in ("g slope", "slopes") else t * (1 - t))
    g = -g if slip == "sign" else g
    new_w = w + eta * np.outer(b, g)
    sums = {"first j": w[:, 0] * g[0], "last j": w[:, -1] * g[-1], "new w": new_w @ g}
    e = sums.get(slip, w @ g) * (1 if slip in ("e slope", "slopes") else s * (1 - s))
    return g, -e if slip == "e sign" else e


def update(*case: Any, slip: str = "") -> tuple[Any, ...]:
    """The new v, w, γ and θ. eta is one rate, or (output, hidden)."""
    v, w, gamma, theta, x, y, eta = case
    eta_out, eta_hidden = np.broadcast_to(eta, 2)
    b, _ = forward(v, w, gamma, theta, x, slip)
    g, e = terms(v, w, gamma, theta, x, y, slip=slip, eta=eta_out)
    return (
        v + eta_hidden * np.outer(x, e),
        w + eta_out * np.outer(b, g),
        gamma + eta_hidden * (e if slip in ("gamma", "thresholds") else -e),
        theta + eta_out * (g if slip in ("theta", "thresholds") else -g),
    )


def measured_slope(function: Callable[[Any], Any], at: Any, along: Any = 1) -> Any:
    """A central difference, which owes nothing to the formulas being tested."""
    return (function(at + 1e-5 * along) - function(at - 1e-5 * along)) / 2e-5
