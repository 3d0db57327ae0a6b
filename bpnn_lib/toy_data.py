"""The playground's problems: four patterns of two classes in the plane, and one curve."""

from typing import NamedTuple

import numpy as np

from . import checks
from .formulas import Array

NAMES = ("circles", "XOR", "moons", "spiral", "curve")
REACH = 3.0  # every input lies between −REACH and REACH


class Split(NamedTuple):
    training: tuple[Array, Array]  # X and Y, as is the next
    held_out: tuple[Array, Array]


def toy_data(name: str, noise: float = 0.1, held_out: float = 0.3, seed: int = 0) -> Split:
    """240 points, or 60 of the curve, in random order. held_out is the share not to train on.

    noise is the standard deviation of the jolt given to each point, where the picture is 6 wide.
    """
    if name not in NAMES:
        raise ValueError(f"name must be one of {', '.join(NAMES)}, not {name!r}.")
    if checks.positive("held_out", held_out, or_zero=True) > 0.9:
        raise ValueError(f"held_out must be a share from 0 to 0.9, not {held_out!r}.")
    rng, m = np.random.default_rng(seed), 60 if name == "curve" else 240
    along, y = rng.permutation(m) / (m - 1), np.resize(np.array([0, 1], float), m)
    jolts = rng.normal(0, checks.positive("noise", noise, or_zero=True), (m, 2))
    if name == "curve":
        X = 5.6 * along[:, None] - 2.8
        Y = np.clip(0.5 + 0.25 * np.sin(2 * X) + 0.04 * X + jolts[:, :1] / (2 * REACH), 0, 1)
    else:
        points = _pattern(name, along, y, rng)
        X = np.clip(np.c_[points.real, points.imag] + jolts, -REACH, REACH)
        Y = y[:, None]
    cut = m - round(m * held_out)
    return Split((X[:cut], Y[:cut]), (X[cut:], Y[cut:]))


def _pattern(name: str, along: Array, y: Array, rng: np.random.Generator) -> Array:
    """Each point as the complex number x₁ + i x₂, so that a product turns it about the centre."""
    side, spread = 2 * y - 1, rng.random(len(y))
    if name == "circles":
        return np.where(y, 1.2 * np.sqrt(spread), 1.9 + 0.7 * spread) * np.exp(2j * np.pi * along)
    if name == "XOR":
        return (0.2 + 2.4 * along - 1j * side * (0.2 + 2.4 * spread)) * rng.choice([-1, 1], len(y))
    if name == "moons":
        return side * (1.7 * np.exp(1j * np.pi * along) - 0.85 - 0.35j)
    return side * (0.3 + 2.4 * along**0.7) * np.exp(3j * np.pi * along**0.7)
