"""Each method of training, as something that takes its parameters one epoch further."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..formulas import Array, accumulated_error, updated
from . import blocks, checks
from .one_by_one import Workspace, standard_epochs
from .training_set import TrainingSet


@dataclass
class Settings:
    """The arguments of `train`, checked."""

    eta: Any = 0.5
    epochs: int = 1
    target: Any = None
    validation: TrainingSet | None = None
    patience: int | None = None
    shuffler: np.random.Generator | None = None
    decay: bool = False

    def __post_init__(self) -> None:
        self.eta, self.epochs = checks.rates(self.eta), checks.count("epochs", self.epochs, least=0)
        self.target = checks.positive("target_error", self.target or 0, or_zero=True)
        if self.validation and self.patience is not None:
            checks.count("patience", self.patience)
        if self.decay not in (True, False):
            raise ValueError(f"decay must be True or False, not {self.decay!r}.")

    def rates(self, t: Any) -> Array:
        """(output, hidden) for epoch t, or a row of them for each of a column of epochs."""
        return self.eta * (1 - self.decay * t / self.epochs)


class Learner:
    """`learn` moves p on, and adds the mean E_k of each epoch that it ran to `errors`."""

    converged = False

    def __init__(
        self, p: Array, data: TrainingSet, fixed: ArrayLike = (), settings: Settings | None = None
    ) -> None:
        self.data, self.settings = data, settings or Settings()
        self.fixed = checks.indices("fixed", fixed, len(p))
        self.p = p
        self.errors: list[float] = []
        self.evaluations = 0
        if self.settings.shuffler and not data.whole:
            raise ValueError("A stream keeps its own order. Shuffle the file, or pass X and Y.")

    @property
    def epochs(self) -> int:
        return len(self.errors)

    def learn(self) -> None:
        raise NotImplementedError

    def _record(self, errors: list[float]) -> None:
        checks.no_overflow(errors[-1])
        self.errors += errors
        self.evaluations += len(errors)


class Standard(Learner):
    @property
    def p(self) -> Array:
        return self._space.p

    @p.setter
    def p(self, start: Array) -> None:
        self._space = Workspace(start, self.data.shape, self.fixed)

    def learn(self) -> None:
        data, settings = self.data, self.settings
        if data.whole and data.m <= data.rows_per_call and not settings.shuffler:
            self._record(self._several_epochs(*data.whole))
        else:
            self._record([self._one_epoch()])

    def _one_epoch(self) -> float:
        etas, sums, total = self.settings.rates(self.epochs)[None], np.empty(1), 0.0
        for X, Y in self.data.pieces(self.settings.shuffler):
            standard_epochs(self._space.room, X, Y, etas, 0.0, sums)
            total += sums.item()
        return accumulated_error(total, self.data.m)

    def _several_epochs(self, X: Array, Y: Array) -> list[float]:
        """An epoch of a small set takes less time than a call from Python."""
        data, settings = self.data, self.settings
        count = 1 if settings.validation else min(data.rows_per_call // data.m, 10_000)
        t = np.arange(self.epochs, min(self.epochs + count, settings.epochs))
        etas, low, sums = settings.rates(t[:, None]), settings.target * data.m, np.empty(len(t))
        done = standard_epochs(self._space.room, X, Y, etas, low, sums)
        return accumulated_error(sums[:done], data.m).tolist()


class Accumulated(Learner):
    def learn(self) -> None:
        eta, changes, total = self.settings.rates(self.epochs), np.zeros(len(self.p)), 0.0
        for X, Y in self.data.pieces():
            total += blocks.add_changes(self.p, self.data.shape, X, Y, eta, changes)
        if len(self.fixed):
            changes[self.fixed] = 0
        self.p = updated(self.p, changes / self.data.m)
        self._record([accumulated_error(total, self.data.m)])


def learner_for(method: str) -> type[Learner]:
    if method == "lm":
        from .levenberg_marquardt import LevenbergMarquardt  # which loads SciPy

        return LevenbergMarquardt
    if method not in ("standard", "accumulated"):
        raise ValueError(f'method must be "standard", "accumulated" or "lm", not {method!r}.')
    return Standard if method == "standard" else Accumulated
