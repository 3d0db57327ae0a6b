"""Small problems that the lessons use. Most give X (m, d) and Y (m, l)."""

from typing import NamedTuple

import numpy as np

from . import Array

GATES = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NOT x₁": (1, 1, 0, 0), "XOR": (0, 1, 1, 0)}
SHAPES = {
    "wave": lambda x: 0.5 + 0.35 * np.sin(1.5 * x),
    "hill": lambda x: 0.15 + 0.7 * np.exp(-(x**2)),
    "cliff": lambda x: np.where(x < 1, 0.8, 0.2),
}

# The playground's: four patterns of two classes in the plane, and one curve.
NAMES = ("circles", "XOR", "moons", "spiral", "curve")
REACH = 3.0  # every input lies between −REACH and REACH

# Watermelon data set 3.0: Zhou Zhihua, Machine Learning, table 4.3. The English words are ours.
_WATERMELONS = """\
colour  stem      knock    pattern  navel    touch  density  sugar  good
green   curled    muffled  clear    sunken   hard   0.697    0.460  yes
dark    curled    dull     clear    sunken   hard   0.774    0.376  yes
dark    curled    muffled  clear    sunken   hard   0.634    0.264  yes
green   curled    dull     clear    sunken   hard   0.608    0.318  yes
pale    curled    muffled  clear    sunken   hard   0.556    0.215  yes
green   bent      muffled  clear    dimpled  soft   0.403    0.237  yes
dark    bent      muffled  faint    dimpled  soft   0.481    0.149  yes
dark    bent      muffled  clear    dimpled  hard   0.437    0.211  yes
dark    bent      dull     faint    dimpled  hard   0.666    0.091  no
green   straight  crisp    clear    flat     soft   0.243    0.267  no
pale    straight  crisp    blurry   flat     hard   0.245    0.057  no
pale    curled    muffled  blurry   flat     soft   0.343    0.099  no
green   bent      muffled  faint    sunken   hard   0.639    0.161  no
pale    bent      dull     faint    sunken   hard   0.657    0.198  no
dark    bent      muffled  clear    dimpled  soft   0.360    0.370  no
pale    curled    muffled  blurry   flat     hard   0.593    0.042  no
green   curled    dull     faint    dimpled  hard   0.719    0.103  no
"""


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


def watermelons() -> list[dict[str, str]]:
    """The book's 17 melons in its order, each as {column: entry}. The numbers too are text."""
    columns, *rows = map(str.split, _WATERMELONS.splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows]


class Split(NamedTuple):
    training: tuple[Array, Array]  # X and Y, as is the next
    held_out: tuple[Array, Array]


def toy_data(name: str, noise: float = 0.1, held_out: float = 0.3, seed: int = 0) -> Split:
    """240 points, or 60 of the curve, in random order. held_out is the share not to train on.

    noise is the standard deviation of the jolt given to each point, where the picture is 6 wide.
    """
    if name not in NAMES:
        raise ValueError(f"name must be one of {', '.join(NAMES)}, not {name!r}.")
    if not 0 <= held_out <= 0.9:
        raise ValueError(f"held_out must be a share from 0 to 0.9, not {held_out!r}.")
    if not 0 <= noise < np.inf:
        raise ValueError(f"noise must be a finite number, 0 or more, not {noise!r}.")
    rng, m = np.random.default_rng(seed), 60 if name == "curve" else 240
    along, y = rng.permutation(m) / (m - 1), np.resize(np.array([0, 1], float), m)
    jolts = rng.normal(0, noise, (m, 2))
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
