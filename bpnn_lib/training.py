"""The article's training loop (its section 2.3), and the reasons for leaving it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks, formulas, passes
from .formulas import Array
from .levenberg_marquardt import LevenbergMarquardt
from .network import Network
from .progress import progress
from .samples import Samples, Stream

_REASONS = {
    "target": "reached the target",
    "epochs": "used all its epochs",
    "validation": "the validation error stopped falling",
    "converged": "no step lowers E further",
    "diverged": "DIVERGED: saturated, and worse than its start. Lower eta or normalise the inputs",
}


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    network: Network
    error: float  # formula 18 for that network
    errors: Array  # errors[t] is the mean E_k met during epoch t
    stopped: str  # a key of _REASONS
    validation_errors: Array  # E on the validation set after each epoch
    best_epoch: int  # how many epochs the returned network has had
    evaluations: int  # passes through the training set spent on learning

    @property
    def epochs(self) -> int:
        return len(self.errors)

    def __repr__(self) -> str:
        kept = f", keeping epoch {self.best_epoch}" if self.best_epoch != self.epochs else ""
        reason = _REASONS[self.stopped]
        return f"Run(E = {self.error:.3g} after {self.epochs} epochs{kept}: {reason})"


def train(
    net: Network,
    X: ArrayLike | Stream,
    Y: ArrayLike | None = None,
    eta: float | tuple[float, float] = 0.5,
    epochs: int = 1000,
    target_error: float | None = None,
    method: str = "standard",
    *,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    patience: int | None = 20,
    shuffle: bool = False,
    decay: bool = False,
    fixed: Sequence[int] | ArrayLike = (),
    seed: int | np.random.Generator | None = 0,
) -> Run:
    """Train a copy of net on X and Y, or on a stream: a function that yields (X, Y) chunks.

    eta           one rate, or (for formulas 13–14, for 15–16)
    target_error  stop once E of formula 18 is below this
    method        "standard": update after each sample. "accumulated": once an epoch, by the mean
                  of the samples' changes. "lm": Levenberg–Marquardt, which has no use for eta
    validation    (X, Y) not trained on. Stop when its error has not fallen for `patience` epochs
                  (None: never), and return the best epoch's network
    shuffle       visit the samples in a new order each epoch, drawn from `seed`
    decay         lower eta in equal steps towards 0 over `epochs`
    fixed         parameters to leave as they are: indices into net.to_vector(), or a mask
    """
    if not isinstance(net, Network):
        raise ValueError(f"train starts from a Network, such as run.network, not {net!r}.")
    data, p = Samples(net.shape, X, Y), net.to_vector()
    epochs = checks.count("epochs", epochs, least=0)
    target = checks.positive("target_error", target_error or 0, or_zero=True)
    watch = _EarlyStopping(net, validation, patience) if validation is not None else None
    rates, held = _Rates(eta, epochs, decay), _indices(fixed, len(p))
    if shuffle and not data.whole:
        raise ValueError("A stream is read in its own order. Shuffle the file, or pass X and Y.")

    solver = LevenbergMarquardt(p, data, held) if method == "lm" else None
    if solver:
        steps = solver.steps()
    elif method == "standard":
        shuffler = np.random.default_rng(seed) if shuffle else None
        steps = _standard(p, data, rates, held, shuffler, target, one_by_one=watch is not None)
    elif method == "accumulated":
        steps = _accumulated(p, data, rates, held)
    else:
        raise ValueError(f'method must be "standard", "accumulated" or "lm", not {method!r}.')

    errors: list[float] = []
    stopped = ""
    with progress(total=epochs, unit="epoch") as bar, np.errstate(over="ignore", invalid="ignore"):
        while not stopped:
            if target and data.error(p, give_up=2 * target) < target:
                stopped = "target"
            elif watch and watch.out_of_patience:
                stopped = "validation"
            elif len(errors) == epochs:
                stopped = "epochs"
            elif met := next(steps, None):
                errors += met
                _refuse_overflow(met[-1])
                bar.update(len(met))
                if watch:
                    watch.record(p)
            else:
                stopped = "converged"

    best_epoch = len(errors)
    if watch and stopped != "target":
        p, best_epoch = watch.best_p, watch.best_epoch
    error = data.error(p)
    _refuse_overflow(error + np.abs(p).max())
    trained = net.with_vector(p)
    if stopped != "target" and _saturated(trained, data) and error > data.error(net.to_vector()):
        stopped = "diverged"
    watched = np.array(watch.errors if watch else [])
    evaluations = solver.evaluations if solver else len(errors)
    return Run(trained, error, np.array(errors), stopped, watched, best_epoch, evaluations)


class _Rates:
    def __init__(self, eta: float | tuple[float, float], epochs: int, decay: bool) -> None:
        pair = np.ravel(np.asarray(eta, dtype=object))
        if len(pair) not in (1, 2):
            raise ValueError(f"eta must be one rate or a pair (output, hidden), not {eta!r}.")
        self._eta = np.array([checks.positive("eta", pair[n]) for n in (0, -1)])
        if decay not in (True, False):
            raise ValueError(f"decay must be True or False, not {decay!r}.")
        self.epochs, self._decay = epochs, decay

    def in_batches(self, size: int) -> Iterator[Array]:
        """One row of (output, hidden) rates an epoch, up to `size` epochs at a time."""
        for first in range(0, self.epochs, size):
            t = np.arange(first, min(first + size, self.epochs))
            yield np.outer(1 - self._decay * t / self.epochs, self._eta)

    def __iter__(self) -> Iterator[Array]:
        for batch in self.in_batches(256):
            yield from batch


# Each method changes p in place, and yields the mean E_k of the epochs that it has just run.


def _standard(
    p: Array,
    data: Samples,
    rates: _Rates,
    fixed: passes.Indices,
    shuffler: np.random.Generator | None,
    target: float,
    one_by_one: bool,
) -> Iterator[list[float]]:
    if data.whole and data.m <= data.rows_per_call and not (shuffler or one_by_one):
        # A small set takes less time than a call from Python, so run many epochs in one call.
        for etas in rates.in_batches(min(data.rows_per_call // data.m, 10_000)):
            while len(etas):
                sums = passes.standard_epochs(
                    p, data.shape, *data.whole, etas, fixed, target * data.m
                )
                etas = etas[len(sums) :]
                yield formulas.accumulated_error(sums, data.m).tolist()
        return
    for eta in rates:
        total = 0.0
        for X, Y in data.pieces(shuffler):
            total += passes.standard_epochs(p, data.shape, X, Y, eta[None], fixed, 0.0).item()
        yield [formulas.accumulated_error(total, data.m)]


def _accumulated(
    p: Array, data: Samples, rates: _Rates, fixed: passes.Indices
) -> Iterator[list[float]]:
    for eta in rates:
        changes, total = np.zeros(len(p)), 0.0
        for X, Y in data.pieces():
            total += passes.add_changes(p, data.shape, X, Y, eta, changes)
        changes[fixed] = 0
        p += changes / data.m
        yield [formulas.accumulated_error(total, data.m)]


class _EarlyStopping:
    def __init__(
        self, net: Network, validation: tuple[ArrayLike, ArrayLike], patience: int | None
    ) -> None:
        if not isinstance(validation, tuple | list) or len(validation) != 2:
            raise ValueError("validation must be a pair (X, Y) of samples that are not trained on.")
        try:
            self._data = Samples(net.shape, *validation)
        except ValueError as error:
            raise ValueError(f"In the validation set, {error}") from None
        self._patience = math.inf if patience is None else checks.count("patience", patience)
        self.errors: list[float] = []
        self.best_p, self.best_epoch = net.to_vector(), 0
        self._lowest = self._data.error(self.best_p)

    def record(self, p: Array) -> None:
        self.errors.append(self._data.error(p))
        if self.errors[-1] < self._lowest:
            self._lowest, self.best_p, self.best_epoch = self.errors[-1], p.copy(), len(self.errors)

    @property
    def out_of_patience(self) -> bool:
        return len(self.errors) - self.best_epoch >= self._patience


def _indices(fixed: Sequence[int] | ArrayLike, size: int) -> passes.Indices:
    with suppress(IndexError):
        indices = np.arange(size, dtype=np.int64)[np.ravel(fixed) if np.size(fixed) else slice(0)]
        if len(set(indices)) == len(indices):  # repeats suggest a mask written as 0s and 1s
            return indices
    raise ValueError(
        f"fixed must be different indices below {size}, or {size} True/False values, not {fixed!r}."
    )


def _refuse_overflow(number: float) -> None:
    if not math.isfinite(number):
        raise ValueError(
            "Training diverged: the weights overflowed. Lower eta, or normalise the inputs."
        )


def _saturated(net: Network, data: Samples) -> bool:
    """Whether a typical output is so near 0 or 1 that formula 12 leaves almost no gradient."""
    X, _ = next(iter(data.pieces()))
    Y_hat = net.predict(X[: passes.BLOCK])
    return bool(2 * np.count_nonzero(np.abs(Y_hat - 0.5) > 0.499) > Y_hat.size)
