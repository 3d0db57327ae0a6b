"""A training set, handed out piece by piece, whether it is in memory or comes from a stream."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..formulas import Array, accumulated_error
from . import blocks, checks
from .compiling import CORES
from .layout import Indices, Shape, parameter_count
from .progress import progress

Stream = Callable[[], Iterable[tuple[ArrayLike, ArrayLike]]]
Piece = tuple[Array, Array]


def rows_per_call(shape: Shape) -> int:
    """About a tenth of a second of work: Interrupt Kernel is heard only between compiled calls."""
    d, q, l = shape
    return max(1, 200_000_000 // ((d + l + 8) * q + 200))


def slices(length: int, size: int) -> Iterable[slice]:
    """Cover range(length) in slices of the given size, showing progress if there are several."""
    parts = [slice(first, first + size) for first in range(0, length, size)]
    return parts if len(parts) == 1 else progress(parts, unit="chunk")


class TrainingSet:
    def __init__(self, shape: Shape, X: ArrayLike | Stream, Y: ArrayLike | None) -> None:
        self.shape, self.rows_per_call = shape, rows_per_call(shape)
        self.m = 0  # a stream's length is known once it has been read
        self.whole: Piece | None = None
        if callable(X) and Y is None:
            self._stream = X
        elif callable(X) or Y is None:
            raise ValueError("Give the samples as X and Y, or as one function that yields chunks.")
        else:
            self.whole = checks.inputs_and_targets(X, Y, shape)
            self.m = len(self.whole[0])

    def pieces(self, shuffler: np.random.Generator | None = None) -> Iterable[Piece]:
        if not self.whole or self.m > self.rows_per_call:
            return self._cut(shuffler)
        return [_rows(self.whole, shuffler.permutation(self.m)) if shuffler else self.whole]

    def error(self, p: Array, give_up: float = np.inf) -> float:
        """E of formula 18. Ends early, with something over give_up, if E is sure to be over it."""
        sums, limit = np.zeros(1), give_up * self.m if self.m else np.inf
        for X, Y in self.pieces():
            blocks.add_errors(self.shape, X, Y, limit, p[None], sums)
            if (total := sums.item()) > limit:
                break
        return accumulated_error(total, self.m)

    def errors(self, vectors: ArrayLike) -> Array:
        """E for each row of parameters."""
        size = parameter_count(self.shape)
        vectors = checks.table("The array of parameter vectors", vectors, size, "element")
        sums = np.zeros(len(vectors))
        for some in slices(len(vectors), max(1, self.rows_per_call // self.m)):
            for X, Y in self.pieces():
                self._add_error_sums(vectors[some], X, Y, sums[some])
        return accumulated_error(sums, self.m)

    def _add_error_sums(self, vectors: Array, X: Array, Y: Array, sums: Array) -> None:
        """On several cores, if each gets a millisecond or so of work to pay for its thread."""
        cores = min(CORES, 20 * len(vectors) * len(X) // self.rows_per_call)
        add = partial(blocks.add_errors, self.shape, X, Y, np.inf)
        if cores < 2:
            return add(vectors, sums)
        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(add, np.array_split(vectors, cores), np.array_split(sums, cores)))

    def first_inputs(self) -> Array:
        X, _ = next(iter(self.pieces()))
        return X[: blocks.BLOCK]

    def _cut(self, shuffler: np.random.Generator | None) -> Iterator[Piece]:
        for X, Y in [self.whole] if self.whole else self._read_stream():
            order = shuffler.permutation(len(X)) if shuffler else None
            for rows in slices(len(X), self.rows_per_call):
                yield (X[rows], Y[rows]) if order is None else _rows((X, Y), order[rows])

    def _read_stream(self) -> Iterator[Piece]:
        m = 0
        for X, Y in progress(self._stream(), unit="chunk"):
            piece = checks.inputs_and_targets(X, Y, self.shape, first_row=m)
            m += len(piece[0])
            yield piece
        if m == 0 or self.m not in (0, m):
            raise ValueError(
                f"The stream gave {m} samples"
                + (f", after {self.m} before. " if self.m else ". ")
                + "Each call must start again from the first sample, and give all of them."
            )
        self.m = m


def _rows(piece: Piece, which: Indices) -> Piece:
    X, Y = piece
    return X.take(which, axis=0), Y.take(which, axis=0)


def validation_set(shape: Shape, pair: tuple[ArrayLike, ArrayLike] | None) -> TrainingSet | None:
    if pair is None:
        return None
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise ValueError("validation must be a pair (X, Y) of samples that are not trained on.")
    try:
        return TrainingSet(shape, *pair)
    except ValueError as error:
        raise ValueError(f"In the validation set, {error}") from None
