"""The d-q-l network of the article's Figure 4, and what can be asked of it without training."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks, formulas, parameter_file, passes
from .formulas import Array
from .samples import Samples, Stream, rows_per_call, slices


def sigmoid(x: ArrayLike) -> Any:
    """Formula 1, for a number or for each element of an array."""
    x = checks.floats("x", x)
    return passes.sigmoid(x.ravel()).reshape(x.shape)[()]


class Network:
    """Weights v (d, q) and w (q, l), and thresholds gamma (q,) and theta (l,), to be subtracted.

    A network never changes: training and `with_vector` give a new one.
    """

    def __init__(self, v: ArrayLike, w: ArrayLike, gamma: ArrayLike, theta: ArrayLike) -> None:
        v, w = checks.finite("v", v), checks.finite("w", w)
        gamma, theta = checks.finite("gamma", gamma), checks.finite("theta", theta)
        q, l = gamma.size, theta.size
        shapes = (v.shape, w.shape, gamma.shape, theta.shape)
        if 0 in (v.size, l) or (v.shape[1:], *shapes[1:]) != ((q,), (q, l), (q,), (l,)):
            raise ValueError(
                f"v, w, gamma and theta have shapes {shapes}. "
                "They must be (d, q), (q, l), (q,) and (l,), with d, q and l at least 1."
            )
        self._shape = (len(v), q, l)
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
        d, q, l = checks.count("d", d), checks.count("q", q), checks.count("l", l)
        if (d + l + 1) * q + l > (limit := parameter_file.MAX_PARAMETERS):
            raise ValueError(f"{d}-{q}-{l} has over {limit:,} parameters. Use fewer units.")
        rng = np.random.default_rng(seed)
        if init == "unit":
            return cls(rng.random((d, q)), rng.random((q, l)), rng.random(q), rng.random(l))
        if init != "nguyen-widrow":
            raise ValueError(f'init must be "nguyen-widrow" or "unit", not {init!r}.')
        ends = [checks.finite("input_range", end).reshape(-1, 1) for end in input_range]
        if len(ends) != 2 or {len(end) for end in ends} - {1, d} or (ends[0] >= ends[1]).any():
            raise ValueError(f"input_range must be (low, high), each 1 or {d} numbers, low < high.")
        low, width = ends[0], ends[1] - ends[0]
        v = rng.uniform(-1, 1, (d, q))
        v *= 1.4 * q ** (1 / d) / np.linalg.norm(v, axis=0) / width
        centres = low + width * rng.random((d, q))
        w = rng.uniform(-1, 1, (q, l)) / np.sqrt(q)
        return cls(v, w, (v * centres).sum(axis=0), np.zeros(l))

    @property
    def shape(self) -> passes.Shape:
        """(d, q, l)"""
        return self._shape

    @property
    def layers(self) -> passes.Layers:
        """(v, w, gamma, theta), read-only."""
        p = self._p.view()
        p.flags.writeable = False
        return passes.split(p, self._shape)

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
        return Network(*passes.split(p, self._shape))

    def predict(self, X: ArrayLike) -> Array:
        """Formulas 1–5 for each row of X: shape (m, l)."""
        X = checks.table("X", X, self._shape[0], "input")
        Y_hat = np.empty((len(X), self._shape[2]))
        for rows in slices(len(X), rows_per_call(self._shape)):
            passes.predict(self._p, self._shape, X[rows], Y_hat[rows])
        return Y_hat

    def error(self, X: ArrayLike | Stream, Y: ArrayLike | None = None) -> float:
        """E of formula 18."""
        return Samples(self._shape, X, Y).error(self._p)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the C program's parameter file, with every digit."""
        parameter_file.write(path, self.layers)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Network":
        return cls(*parameter_file.read(path))

    def __reduce__(self) -> tuple[type, passes.Layers]:
        """Unpickle through the checks: joblib may hand back arrays in another layout."""
        return Network, self.layers

    def __repr__(self) -> str:
        return "Network({}-{}-{}, {} parameters)".format(*self._shape, self._p.size)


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
    X, Y = checks.samples(x, y, net.shape[0], net.shape[2])
    if len(X) != 1:
        raise ValueError(f"backprop follows one sample, and got {len(X)}. Pass X[k] and Y[k].")
    (alpha, b, beta, y_hat, g, e), error = passes.one_sample(net.to_vector(), net.shape, X[0], Y[0])
    return Step(alpha, b, beta, y_hat, g, e, error)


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
    data, total, smallest, largest = Samples(net.shape, X, Y), 0.0, np.inf, 0.0
    for inputs, targets in data.pieces():
        E_k = passes.sample_errors(net.predict(inputs), targets)
        total += float(E_k.sum())
        smallest, largest = min(smallest, float(E_k.min())), max(largest, float(E_k.max()))
    return Evaluation(formulas.accumulated_error(total, data.m), smallest, largest)


def error_objective(net: Network, X: ArrayLike, Y: ArrayLike) -> Callable[[ArrayLike], Array]:
    """A function that gives E for each row of parameter vectors. Only net's shape is used."""
    data, size = Samples(net.shape, X, Y), net.to_vector().size

    def objective(vectors: ArrayLike) -> Array:
        vectors = checks.table("The array of parameter vectors", vectors, size, "element")
        sums = np.zeros(len(vectors))
        for some in slices(len(vectors), max(1, data.rows_per_call // data.m)):
            for inputs, targets in data.pieces():
                sums[some] += passes.error_sums(vectors[some], net.shape, inputs, targets)
        return formulas.accumulated_error(sums, data.m)

    return objective
