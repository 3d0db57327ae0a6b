"""The article's training loop (its section 2.3), and the reasons for leaving it.

1  start from random parameters                    Network.random
2  repeat                                          `repeat`, below
3      for each sample                             backpropagation.epoch
4          compute b and ỹ                         backpropagation.forward
5          compute g and e                         backpropagation.backward
6          update w, θ, v and γ                    backpropagation.update
7      end for
8  until enough epochs have run, or E is small     `Stopping`, below
9  the parameters are the result                   `Run`, below
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .engine import checks
from .engine.learners import Learner, Settings, learner_for
from .engine.progress import counting
from .engine.training_set import Stream, TrainingSet, validation_set
from .formulas import Array
from .network import Network


def repeat(learner: Learner, stopping: "Stopping") -> str:
    """Lines 2–8. The learner holds the parameters p. Returns the reason for stopping."""
    with counting("epoch", learner.settings.epochs) as report, np.errstate(all="ignore"):
        while not (reason := stopping.reason(learner)):
            learner.learn()  # an epoch, or several if they are short
            report(learner.epochs)
    return reason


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
) -> "Run":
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
    data = TrainingSet(net.shape, X, Y)
    watched = validation_set(net.shape, validation)
    shuffler = np.random.default_rng(seed) if shuffle else None
    settings = Settings(eta, epochs, target_error, watched, patience, shuffler, decay)
    learner = learner_for(method)(net.to_vector(), data, fixed, settings)
    stopping = Stopping(settings)

    stopped = repeat(learner, stopping)

    p, best_epoch = learner.p, learner.epochs
    if watched and stopped != "target":
        p, best_epoch = stopping.best_p, stopping.best_epoch
    error = checks.no_overflow(data.error(p), p)
    trained = net.with_vector(p)
    if stopped != "target" and _saturated(trained, data) and error > data.error(net.to_vector()):
        stopped = "diverged"
    errors, validation_errors = np.array(learner.errors), np.array(stopping.validation_errors[1:])
    return Run(trained, error, errors, stopped, validation_errors, best_epoch, learner.evaluations)


class Stopping:
    """Line 8, and early stopping: remember the epoch that did best on the validation set."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.validation_errors: list[float] = []  # at the start, and after each epoch
        self.best_epoch = 0

    def reason(self, learner: Learner) -> str | None:
        target, validation = self.settings.target, self.settings.validation
        if learner.converged:
            return "converged"
        if validation:
            self.validation_errors.append(error := validation.error(learner.p))
            if learner.epochs == 0 or error < self.validation_errors[self.best_epoch]:
                self.best_p, self.best_epoch = learner.p.copy(), learner.epochs
        if target and learner.data.error(learner.p, give_up=2 * target) < target:
            return "target"
        if validation and learner.epochs - self.best_epoch == self.settings.patience:
            return "validation"
        return "epochs" if learner.epochs == self.settings.epochs else None


def _saturated(net: Network, data: TrainingSet) -> bool:
    """Whether a typical output is so near 0 or 1 that formula 12 leaves almost no gradient."""
    Y_hat = net.predict(data.first_inputs())
    return bool(2 * np.count_nonzero(np.abs(Y_hat - 0.5) > 0.499) > Y_hat.size)


REASONS = {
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
    stopped: str  # a key of REASONS
    validation_errors: Array  # E on the validation set after each epoch
    best_epoch: int  # how many epochs the returned network has had
    evaluations: int  # passes through the training set spent on learning

    @property
    def epochs(self) -> int:
        return len(self.errors)

    def __repr__(self) -> str:
        kept = f", keeping epoch {self.best_epoch}" if self.best_epoch != self.epochs else ""
        reason = REASONS[self.stopped]
        return f"Run(E = {self.error:.3g} after {self.epochs} epochs{kept}: {reason})"
