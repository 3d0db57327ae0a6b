"""Small problems that the lessons use. Each returns X (m, d) and Y (m, l)."""

import numpy as np

from .formulas import Array

GATES = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NOT x₁": (1, 1, 0, 0), "XOR": (0, 1, 1, 0)}
SHAPES = {
    "wave": lambda x: 0.5 + 0.35 * np.sin(1.5 * x),
    "hill": lambda x: 0.15 + 0.7 * np.exp(-(x**2)),
    "cliff": lambda x: np.where(x < 1, 0.8, 0.2),
}


def truth_table(gate: str = "XOR") -> tuple[Array, Array]:
    if gate not in GATES:
        raise ValueError(f"gate must be one of {', '.join(GATES)}, not {gate!r}.")
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array(GATES[gate], float)[:, None]


def dots_along(shape: str) -> tuple[Array, Array]:
    """Forty evenly spaced points of one of the SHAPES."""
    X = np.linspace(-3, 3, 40)[:, None]
    return X, SHAPES[shape](X)


def mean_of_three(m: int = 10_000, seed: int = 0) -> tuple[Array, Array]:
    """The article's example: a, b and c from U(0, 1), and the target (a + b + c) / 3."""
    X = np.random.default_rng(seed).random((m, 3))
    return X, X.mean(axis=1, keepdims=True)


def wave(m: int = 20, noise: float = 0, seed: int = 0) -> tuple[Array, Array]:
    """x from U(0, 1), and y = wave_height(x) plus normal noise of that standard deviation."""
    rng = np.random.default_rng(seed)
    X = rng.random((m, 1))
    return X, np.clip(wave_height(X) + rng.normal(0, noise, (m, 1)), 0, 1)


def wave_height(X: Array) -> Array:
    return 0.5 + 0.3 * np.sin(2 * np.pi * X)
