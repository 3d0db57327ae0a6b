"""The article's formulas 1–18, in its own symbols. This is the code that trains the network.

i counts the d inputs, h the q hidden units, j the l outputs and k the m samples, all from 0.
Formulas 8–10 are steps on the way to 12 and 13, and need no code of their own.

Each of the three sums is written twice: as loops for one sample, and with @ for a block that has
a sample in each column. `@inlined` lets a function be compiled into the loops that call it.

Try an edit: restart the kernel, and the whole library compiles and uses your version.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .engine.compiling import clear, inlined
from .engine.exponential import exp

Array = NDArray[np.float64]
Numbers = TypeVar("Numbers", float, Array)


@inlined
def f(x: float) -> float:
    """(1) The sigmoid."""
    return 1 / (1 + exp(-x))


@inlined
def hidden_inputs(v: Array, x: Array, alpha: Array) -> None:
    """(2) α_h = Σ_i v_ih x_i, written into alpha."""
    clear(alpha)
    for i, x_i in enumerate(x):
        for h in range(len(alpha)):
            alpha[h] += v[i, h] * x_i


@inlined
def hidden_inputs_of_block(v: Array, x: Array) -> Array:
    """(2) α[h, k]"""
    return v.T @ x


@inlined
def hidden_output(alpha_h: float, gamma_h: float) -> float:
    """(3) b_h"""
    return f(alpha_h - gamma_h)


@inlined
def output_inputs(w: Array, b: Array, beta: Array) -> None:
    """(4) β_j = Σ_h w_hj b_h, written into beta."""
    for j in range(len(beta)):
        total = 0.0
        for h in range(len(b)):
            total += w[h, j] * b[h]
        beta[j] = total


@inlined
def output_inputs_of_block(w: Array, b: Array) -> Array:
    """(4) β[j, k]"""
    return w.T @ b


@inlined
def output(beta_j: float, theta_j: float) -> float:
    """(5) ỹ_j"""
    return f(beta_j - theta_j)


@inlined
def output_error(y_hat_j: Numbers, y_j: Numbers) -> Numbers:
    """(6) E_k is the sum of this over j."""
    return 0.5 * (y_hat_j - y_j) ** 2


@inlined
def updated(parameter: Numbers, delta: Numbers) -> Numbers:
    """(7) The same rule for every weight and threshold."""
    return parameter + delta


@inlined
def slope(f_x: float) -> float:
    """(11) f′(x), from the value f(x) that the forward pass has already found."""
    return f_x * (1 - f_x)


@inlined
def output_gradient(y_hat_j: float, y_j: float) -> float:
    """(12) g_j"""
    return slope(y_hat_j) * (y_j - y_hat_j)


@inlined
def delta_w(eta: float, g_j: float, b_h: float) -> float:
    """(13) Δw_hj"""
    return eta * g_j * b_h


@inlined
def delta_theta(eta: float, g_j: float) -> float:
    """(14) Δθ_j"""
    return -eta * g_j


@inlined
def delta_v(eta: float, e_h: float, x_i: float) -> float:
    """(15) Δv_ih"""
    return eta * e_h * x_i


@inlined
def delta_gamma(eta: float, e_h: float) -> float:
    """(16) Δγ_h"""
    return -eta * e_h


@inlined
def returned_gradients(w: Array, g: Array, returned: Array) -> None:
    """(17), its sum: Σ_j w_hj g_j, written into returned."""
    clear(returned)
    for j, g_j in enumerate(g):
        for h in range(len(returned)):
            returned[h] += w[h, j] * g_j


@inlined
def returned_gradients_of_block(w: Array, g: Array) -> Array:
    """(17), its sum: returned[h, k]"""
    return w @ g


@inlined
def hidden_gradient(b_h: float, returned_h: float) -> float:
    """(17) e_h"""
    return slope(b_h) * returned_h


def accumulated_error(sum_of_E_k: Numbers, m: int) -> Numbers:
    """(18) E"""
    return sum_of_E_k / m
