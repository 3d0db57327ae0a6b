"""Small problems that more than one lesson uses. Each returns X (m, d) and Y (m, l)."""

import numpy as np

from .formulas import Array

GATES = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NOT x₁": (1, 1, 0, 0), "XOR": (0, 1, 1, 0)}


def truth_table(gate: str = "XOR") -> tuple[Array, Array]:
    if gate not in GATES:
        raise ValueError(f"gate must be one of {', '.join(GATES)}, not {gate!r}.")
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array(GATES[gate], float)[:, None]


def mean_of_three(m: int = 10_000, seed: int = 0) -> tuple[Array, Array]:
    """The article's example: a, b and c from U(0, 1), and the target (a + b + c) / 3."""
    X = np.random.default_rng(seed).random((m, 3))
    return X, X.mean(axis=1, keepdims=True)
