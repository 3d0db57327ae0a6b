"""The d-q-l network of the article's Figure 4, and what can be asked of it without training."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import formulas
from .backpropagation import Layers
from .engine import blocks, checks, parameter_file
from .engine.layout import Shape, room_for_signals, split
from .engine.one_by_one import one_sample
from .engine.training_set import Stream, TrainingSet, rows_per_call, slices
from .formulas import Array


class Network:
    """Weights v (d, q) and w (q, l), and thresholds gamma (q,) and theta (l,), to be subtracted.

    A network never changes: training and `with_vector` give a new one.
    """

    def __init__(self, v: ArrayLike, w: ArrayLike, gamma: ArrayLike, theta: ArrayLike) -> None:
        v, w, gamma, theta = checks.layers(v, w, gamma, theta)
        self._shape = (len(v), len(gamma), len(theta))
        self._p = np.concatenate([v.ravel(), w.T.ravel(), gamma, theta])

    @classmethod
    def random(
        cls,
        d: int,
        q: int,
        l: int,
        seed: int | np.random.Generator | None = 0,
        init: str = "nguyen-widrow",
        input_range: tuple[ArrayLike, ArrayLike] = (0, 1),
    ) -> "Network":
        """A starting point for training. init="unit" is the article's: everything from U(0, 1).

        The default, after Nguyen and Widrow, spreads the steep parts of the hidden units over
        input_range (two numbers, or two for each input) and starts the outputs unsaturated.
        """
        d, q, l = checks.shape(d, q, l)
        rng = np.random.default_rng(seed)
        if init == "unit":
            return cls(rng.random((d, q)), rng.random((q, l)), rng.random(q), rng.random(l))
        if init != "nguyen-widrow":
            raise ValueError(f'init must be "nguyen-widrow" or "unit", not {init!r}.')

        low, high = checks.input_range(input_range, d)
        v = rng.uniform(-1, 1, (d, q))
        v *= 1.4 * q ** (1 / d) / np.linalg.norm(v, axis=0) / (high - low)
        centres = low + (high - low) * rng.random((d, q))
        w = rng.uniform(-1, 1, (q, l)) / np.sqrt(q)
        return cls(v, w, gamma=(v * centres).sum(axis=0), theta=np.zeros(l))

    @property
    def shape(self) -> Shape:
        """(d, q, l)"""
        return self._shape

    @property
    def layers(self) -> Layers:
        """(v, w, gamma, theta), read-only."""
        p = self._p.view()
        p.flags.writeable = False
        return split(p, self._shape)

    v = property(lambda self: self.layers[0])
    w = property(lambda self: self.layers[1])
    gamma = property(lambda self: self.layers[2])
    theta = property(lambda self: self.layers[3])

    def to_vector(self) -> Array:
        """Every parameter (the paper's Step 1): v row by row, w column by column, γ, θ."""
        return self._p.copy()

    def with_vector(self, p: ArrayLike) -> "Network":
        """The network of this shape whose `to_vector()` is p."""
        p = checks.finite("p", p)
        if p.shape != self._p.shape:
            raise ValueError(f"p has shape {p.shape}. Give {self._p.size} numbers, in a flat list.")
        return Network(*split(p, self._shape))

    def predict(self, X: ArrayLike) -> Array:
        """Formulas 1–5 for each row of X: shape (m, l)."""
        d, _, l = self._shape
        X = checks.table("X", X, d, "input")
        Y_hat = np.empty((len(X), l))
        for rows in slices(len(X), rows_per_call(self._shape)):
            blocks.predict(self._p, self._shape, X[rows], Y_hat[rows])
        return Y_hat

    def error(self, X: ArrayLike | Stream, Y: ArrayLike | None = None) -> float:
        """E of formula 18."""
        return TrainingSet(self._shape, X, Y).error(self._p)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the C program's parameter file, with every digit."""
        parameter_file.write(path, self.layers)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Network":
        return cls(*parameter_file.read(path))

    def __reduce__(self) -> tuple[type, Layers]:
        """Unpickle through the checks: joblib may hand back arrays in another layout."""
        return Network, self.layers

    def __repr__(self) -> str:
        return "Network({}-{}-{}, {} parameters)".format(*self._shape, self._p.size)


def sigmoid(x: ArrayLike) -> Any:
    """Formula 1, for a number or for each element of an array."""
    x = checks.floats("x", x)
    result = np.empty(x.size)
    blocks.sigmoid(x.ravel(), result)
    return result.reshape(x.shape)[()]


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    """One sample's way through the network (formulas 2–6) and back (12 and 17)."""

    alpha: Array
    b: Array
    beta: Array
    y_hat: Array
    g: Array
    e: Array
    error: float

    def __repr__(self) -> str:
        with np.printoptions(precision=4, threshold=8):
            return "\n".join(f"{name:>5} = {np.asarray(x)}" for name, x in vars(self).items())


def backprop(net: Network, x: ArrayLike, y: ArrayLike) -> Step:
    """Every quantity that one update needs, for the sample (x, y)."""
    X, Y = checks.inputs_and_targets(x, y, net.shape)
    if len(X) != 1:
        raise ValueError(f"backprop follows one sample, and got {len(X)}. Pass X[k] and Y[k].")
    signals = room_for_signals(net.shape)
    E_k = one_sample(net.to_vector(), net.shape, X[0], Y[0], signals)
    return Step(*signals, E_k)


@dataclass(frozen=True, repr=False)
class Evaluation:
    mean: float
    smallest: float
    largest: float

    def __repr__(self) -> str:
        return (
            f"E_k: mean {self.mean:.3g}, smallest {self.smallest:.1g}, largest {self.largest:.3g}"
        )


def evaluate(net: Network, X: ArrayLike | Stream, Y: ArrayLike | None = None) -> Evaluation:
    """The mean, smallest and largest E_k, as the C program's bpnn_sim reports them."""
    data = TrainingSet(net.shape, X, Y)
    total, smallest, largest = 0.0, np.inf, 0.0
    for inputs, targets in data.pieces():
        E_k = formulas.output_error(net.predict(inputs), targets).sum(axis=1)
        total += float(E_k.sum())
        smallest, largest = min(smallest, float(E_k.min())), max(largest, float(E_k.max()))
    return Evaluation(formulas.accumulated_error(total, data.m), smallest, largest)


def error_objective(net: Network, X: ArrayLike, Y: ArrayLike) -> Callable[[ArrayLike], Array]:
    """A function that gives E for each row of parameter vectors. Only net's shape is used."""
    if callable(X):
        raise ValueError("An objective needs X and Y in memory, not a stream.")
    return TrainingSet(net.shape, X, Y).errors
