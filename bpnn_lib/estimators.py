"""scikit-learn estimators over `train`. They scale what goes in, and unscale what comes out."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .clustered_swarm import Centre, starting_point
from .engine import checks
from .engine.evidence import fit_by_evidence, too_small_to_show_noise
from .engine.layout import parameter_count
from .formulas import Array
from .network import Network, error_objective
from .swarm import Best
from .training import Run, train

FEWEST_TO_VALIDATE = 80  # rows; a smaller table cannot spare an eighth of them
ROWS_FOR_A_SWARM, ROWS_FOR_LM = 256, 1500
# Each limit is about 400 MB. A swarm holds a dozen copies of the parameters for each particle.
MOST_PARAMETERS = {"default": 10_000_000, "pso": 125_000, "cpso": 8_000}
MOST_CLASS_TARGETS = 50_000_000  # rows × classes


class _BPEstimator(BaseEstimator):
    """eta is as for `train`. With None, hidden, eta and epochs are chosen from the table's size."""

    def __init__(
        self,
        hidden: int | None = None,
        eta: float | tuple[float, float] | None = None,
        epochs: int | None = None,
        start: str = "default",
        random_state: int | None = 0,
    ) -> None:
        self.hidden, self.eta, self.epochs = hidden, eta, epochs
        self.start, self.random_state = start, random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Fits a copy, so that an error or an interrupt leaves the last fit whole."""
        fresh = copy(self)
        fresh._fit(X, y)
        self.__dict__ = fresh.__dict__
        return self

    def _standardise(self, X: Array) -> Array:
        scaler = StandardScaler().set_output(transform="default")
        X = scaler.fit_transform(X)
        self.input_mean_, self.input_scale_ = scaler.mean_, scaler.scale_
        # A column that never varies here teaches nothing, so it must not sway a prediction.
        silent = np.ptp(X, axis=0) < 1e-6
        self.input_scale_[silent], X[:, silent] = 1, 0
        return X

    def _hidden_units(self, d: int, usual: int, l: int) -> int:
        if self.start not in MOST_PARAMETERS:
            raise ValueError(f"start must be default, pso or cpso, not {self.start!r}.")
        q = usual if self.hidden is None else checks.count("hidden", self.hidden)
        if (size := parameter_count((d, q, l))) > (limit := MOST_PARAMETERS[self.start]):
            other_start = "" if self.start == "default" else 'start="default", or '
            raise ValueError(
                f"A {d}-{q}-{l} network has {size:,} parameters, and the {self.start} start has "
                f"memory for {limit:,}. Use {other_start}fewer inputs or hidden units."
            )
        return q

    def _backpropagate(
        self, X: Array, Y: Array, q: int, rate: float, width: float, classes: Any = None
    ) -> None:
        """Standard BP, shuffled, with a falling rate, keeping the epoch best on rows held out."""
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        rng = np.random.default_rng(seed)
        (m, d), validation = X.shape, None
        if m >= FEWEST_TO_VALIDATE and (classes is None or np.bincount(classes).min() >= 8):
            X, X_kept, Y, Y_kept = train_test_split(
                X, Y, test_size=1 / 8, stratify=classes, random_state=seed
            )
            validation = (X_kept, Y_kept)
        eta = (0.5, rate * min(1, 64 / d)) if self.eta is None else self.eta
        # No second fit finishes a classifier's work, so a short table of classes gets longer.
        most = 100 if classes is None else np.clip(20_000 / m, 100, 1000)
        # A long or a wide table teaches more in each epoch, and so needs fewer.
        enough = int(np.clip(min(2_000_000 / m, 5000 / d), 20, most))
        epochs = enough if self.epochs is None else self.epochs
        net, search = self._start(X, Y, q, width, rng)
        run = train(
            net, X, Y, eta, epochs,
            validation=validation, patience=None, shuffle=True, decay=True, seed=rng,
        )  # fmt: skip
        self._keep(run, search)

    def _start(
        self, X: Array, Y: Array, q: int, width: float, rng: np.random.Generator
    ) -> tuple[Network, Best | Centre | None]:
        """A network from a box of weights, and the search that found it. Narrower is straighter."""
        d, l = X.shape[1], Y.shape[1]
        # Weights of variance 1 / (number of inputs) start every neuron on its steep part.
        v = np.outer(X.any(axis=0), np.full(q, width * (3 / d) ** 0.5))
        widest = Network(v, np.full((q, l), (3 / q) ** 0.5), np.full(q, max(1, width)), np.ones(l))
        upper = widest.to_vector()
        if self.start != "default":
            rows = rng.permutation(len(X))[:ROWS_FOR_A_SWARM]
            X, Y = X[rows], Y[rows]
        objective = error_objective(widest, X, Y)
        position, search = starting_point(self.start, objective, -upper, upper, rng)
        return widest.with_vector(position), search

    def _keep(self, run: Run, search: Best | Centre | None) -> None:
        self.run_, self.network_, self.search_ = run, run.network, search

    def _outputs(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "network_")
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self.network_.predict((X - self.input_mean_) / self.input_scale_)

    def to_dict(self) -> dict[str, Any]:
        """What a table model's file holds of its estimator. `from_dict` is the way back."""
        check_is_fitted(self, "network_")
        fitted = {name: value for name, value in vars(self).items() if name in _STORED}
        layers = dict(zip(("v", "w", "gamma", "theta"), self.network_.layers, strict=True))
        settings = self.get_params()
        if isinstance(self.random_state, np.random.RandomState):
            settings["random_state"] = None
        parts = {"settings": settings, "network": layers, "fitted": fitted}
        plain = {
            part: {name: np.asarray(value).tolist() for name, value in values.items()}
            for part, values in parts.items()
        }
        return {"kind": type(self).__name__, **plain}


class BPRegressor(MultiOutputMixin, RegressorMixin, _BPEstimator):
    """Fits twice: standard BP is safer on noisy tables, and Levenberg–Marquardt follows curves.

    With eta or epochs given, it runs standard BP alone.
    """

    def _fit(self, X: Any, y: Any) -> None:
        X, y = validate_data(self, X, y, dtype=np.float64, multi_output=True, y_numeric=True)
        y = checks.finite("y", y)
        (m, d), l = X.shape, y[0].size
        q = self._hidden_units(d, min(max(32, 3 * l), 128), l)
        X = self._standardise(X)
        # These have the shape of one row of y, and pass that shape on to the predictions.
        self.target_low_, self.target_range_ = y.min(axis=0), np.ptp(y, axis=0)
        shares = (y - self.target_low_) / np.where(self.target_range_ > 0, self.target_range_, 1)
        shares = shares.reshape(m, l)
        X, shares = _without_copies(X, shares)
        self._backpropagate(X, 0.25 + 0.5 * shares, q, rate=8, width=0.3)
        if self.eta is None and self.epochs is None:
            self._try_levenberg_marquardt(X, shares)

    def _try_levenberg_marquardt(self, X: Array, shares: Array) -> None:
        """Replace the BP fit if this one promises a clearly lower error on new rows."""
        (m, d), l = X.shape, shares.shape[1]
        q = self.hidden or int(np.clip(min(m / 15, 150 / (d + l + 1)), 8, 20))
        if parameter_count((d, q, l)) > (500 if self.hidden else 300):
            return  # a step's time grows with the cube of that number of parameters
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        rows = rng.permutation(m)[:ROWS_FOR_LM]
        Y = 0.4 + 0.2 * shares  # the output's sigmoid is all but straight here
        net, search = self._start(X[rows], Y[rows], q, width=3, rng=rng)
        run, leverage = fit_by_evidence(net, X[rows], Y[rows])
        bp_misses = abs(self.network_.predict(X) - (0.25 + 0.5 * shares)) / 0.5
        lm_misses = abs(run.network.predict(X) - Y) / 0.2
        # LM can pass through every row it is shown, so judge it as if each had been left out.
        # That estimate soars for a lone row at the edge, so it stops at half the targets' range.
        lm_misses[rows] = np.minimum(lm_misses[rows] / np.maximum(1 - leverage, 1e-9), 0.5)
        # Even that flatters a close fit to many inputs, as some of them follow noise by chance.
        margin = 1.05 + leverage.mean() * d / 10
        if too_small_to_show_noise(X) or margin * lm_misses.mean() < bp_misses.mean():
            self._keep(run, search)
            # Outputs of 0.4 and 0.6 now stand for what 0.25 and 0.75 did.
            self.target_low_ = self.target_low_ - 0.75 * self.target_range_
            self.target_range_ = 2.5 * self.target_range_

    def predict(self, X: ArrayLike) -> Array:
        outputs = self._outputs(X).reshape(-1, *np.shape(self.target_low_))
        return self.target_low_ + (outputs - 0.25) / 0.5 * self.target_range_


def _without_copies(X: Array, Y: Array) -> tuple[Array, Array]:
    """A copy would vouch for its own noise. Where equal inputs disagree, every vote counts."""
    blend = np.random.default_rng(0).random(X.shape[1])  # so that one number stands for a row
    _, first, same = np.unique((X * blend).sum(axis=1), return_index=True, return_inverse=True)
    kept = np.isin(same, same[(Y[first][same] != Y).any(axis=1)])
    kept[first] = True
    return X[kept], Y[kept]


class BPClassifier(ClassifierMixin, _BPEstimator):
    """One output neuron a class. The largest output wins."""

    def _fit(self, X: Any, y: Any) -> None:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        (m, d), l = X.shape, len(self.classes_)
        if m * l > MOST_CLASS_TARGETS:
            raise ValueError(
                f"{m:,} rows of {l:,} classes need {m * l:,} targets, and there is memory for "
                f"{MOST_CLASS_TARGETS:,}. Merge classes or use fewer rows. If the target is a "
                "quantity, use regression."
            )
        # Many rows can support a finer border, which takes more units and gentler steps.
        fewest, rate = (32, 2) if m <= 2000 else (64, 0.2)
        q = self._hidden_units(d, min(max(fewest, 3 * l), 128), l)
        Y = np.equal.outer(classes, np.arange(l)).astype(float)
        self._backpropagate(self._standardise(X), Y, q, rate, width=1, classes=classes)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The outputs, scaled to add up to 1."""
        outputs = self._outputs(X) + np.finfo(float).tiny
        return outputs / outputs.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> Any:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


_STORED = ("input_mean_", "input_scale_", "target_low_", "target_range_", "classes_")


def from_dict(stored: dict[str, Any]) -> BPRegressor | BPClassifier:
    kind = {"BPRegressor": BPRegressor, "BPClassifier": BPClassifier}[stored["kind"]]
    estimator = kind(**stored["settings"])
    estimator.network_ = Network(**stored["network"])
    estimator.n_features_in_, _, l = estimator.network_.shape
    sizes = dict.fromkeys(["input_mean_", "input_scale_"], estimator.n_features_in_)
    sizes |= {"classes_": l} if kind is BPClassifier else {"target_low_": l, "target_range_": l}
    for name, size in sizes.items():
        part = np.array(stored["fitted"].get(name, []))
        if part.shape != (size,):
            raise ValueError(f"{name} must be a list of {size}, to fit {estimator.network_}.")
        setattr(estimator, name, part if name == "classes_" else checks.finite(name, part))
    if (estimator.input_scale_ <= 0).any():
        raise ValueError("Every input_scale_ must be above 0.")
    return estimator
