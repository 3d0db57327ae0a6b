"""scikit-learn estimators over `train`. They scale what goes in, and unscale what comes out."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import checks
from .clustered_swarm import cpso
from .formulas import Array
from .network import Network, error_objective
from .swarm import pso
from .training import train

STARTS = ("default", "pso", "cpso")
FEWEST_TO_VALIDATE = 80  # rows; a smaller table cannot spare an eighth of them
ROWS_FOR_A_SWARM = 256


class _BPEstimator(BaseEstimator):
    """Standard BP, shuffled, with a falling rate, keeping the best epoch on an eighth of the rows.

    eta is as for `train`. With None, hidden, eta and epochs are chosen from the table's size.
    """

    _START_SCALE: float  # of v. Less gives a straighter start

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

    def _units_and_rate(self, m: int) -> tuple[int, float]:
        """The fewest hidden units for m rows, and their learning rate for up to 64 inputs."""
        raise NotImplementedError

    def _fit(self, X: Array, Y: Array, classes: ArrayLike | None = None) -> Self:
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        rng = np.random.default_rng(seed)
        scaler = StandardScaler().set_output(transform="default")
        X = scaler.fit_transform(X)
        self.input_mean_, self.input_scale_ = scaler.mean_, scaler.scale_
        (m, d), validation = X.shape, None
        # A column that never varies here teaches nothing, so it must not sway a prediction.
        silent = np.ptp(X, axis=0) < 1e-6
        self.input_scale_[silent], X[:, silent] = 1, 0
        if m >= FEWEST_TO_VALIDATE and (classes is None or np.bincount(classes).min() >= 8):
            X, X_kept, Y, Y_kept = train_test_split(
                X, Y, test_size=1 / 8, stratify=classes, random_state=seed
            )
            validation = (X_kept, Y_kept)
        units, rate = self._units_and_rate(m)
        q = min(max(units, 3 * Y.shape[1]), 128) if self.hidden is None else self.hidden
        eta = (0.5, rate * min(1, 64 / d)) if self.eta is None else self.eta
        # A long or a wide table teaches more in each epoch, and so needs fewer.
        enough = int(np.clip(min(2_000_000 / m, 5000 / d), 20, 100))
        epochs = enough if self.epochs is None else self.epochs
        net = self._starting_network(X, Y, checks.count("hidden", q), silent, rng)
        self.run_ = train(
            net, X, Y, eta, epochs,
            validation=validation, patience=None, shuffle=True, decay=True, seed=rng,
        )  # fmt: skip
        self.network_ = self.run_.network
        return self

    def _starting_network(
        self, X: Array, Y: Array, q: int, silent: ArrayLike, rng: np.random.Generator
    ) -> Network:
        if self.start not in STARTS:
            raise ValueError(f"start must be one of {', '.join(STARTS)}, not {self.start!r}.")
        d, l = X.shape[1], Y.shape[1]
        # Weights of variance 1 / (number of inputs) start every neuron on its steep part.
        v = np.where(
            np.reshape(silent, (d, 1)), 0, np.full((d, q), self._START_SCALE * (3 / d) ** 0.5)
        )
        widest = Network(v, np.full((q, l), (3 / q) ** 0.5), np.ones(q), np.ones(l))
        upper = widest.to_vector()
        if self.start == "default":
            return widest.with_vector(rng.uniform(-upper, upper))
        rows = rng.permutation(len(X))[:ROWS_FOR_A_SWARM]
        search = pso if self.start == "pso" else cpso
        objective = error_objective(widest, X[rows], Y[rows])
        return widest.with_vector(search(objective, -upper, upper, seed=rng).position)

    def _outputs(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "network_")
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self.network_.predict((X - self.input_mean_) / self.input_scale_)

    def to_dict(self) -> dict[str, Any]:
        """All that a fitted estimator needs, ready for JSON. `from_dict` is the way back."""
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
    """Targets are scaled to [0.25, 0.75], where the sigmoid is nearly straight.

    So a prediction can pass the range of the training targets by half of that range, and no more.
    """

    _START_SCALE = 0.3

    def _units_and_rate(self, m: int) -> tuple[int, float]:
        return 32, 8

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64, multi_output=True, y_numeric=True)
        Y = checks.finite("y", y)
        scaler = MinMaxScaler().fit(Y.reshape(len(Y), -1))
        # Its own transform would take a range below 1e-15 for a constant.
        spread = np.where(scaler.data_range_ > 0, scaler.data_range_, 1)
        scaled = 0.25 + 0.5 * (Y.reshape(len(Y), -1) - scaler.data_min_) / spread
        # These have the shape of one row of y, and pass that shape on to the predictions.
        self.target_low_ = scaler.data_min_.reshape(Y.shape[1:])
        self.target_range_ = scaler.data_range_.reshape(Y.shape[1:])
        return self._fit(X, scaled)

    def predict(self, X: ArrayLike) -> Array:
        outputs = self._outputs(X).reshape(-1, *np.shape(self.target_low_))
        return self.target_low_ + (outputs - 0.25) / 0.5 * self.target_range_


class BPClassifier(ClassifierMixin, _BPEstimator):
    """One output neuron a class. The largest output wins."""

    _START_SCALE = 1

    def _units_and_rate(self, m: int) -> tuple[int, float]:
        # Many rows can support a finer border, which takes more units and gentler steps.
        return (32, 2) if m <= 2000 else (64, 0.2)

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        return self._fit(X, np.eye(len(self.classes_))[classes], classes)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The outputs, scaled to add up to 1."""
        outputs = self._outputs(X) + np.finfo(float).tiny
        return outputs / outputs.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> Any:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


_STORED = (
    *("input_mean_", "input_scale_", "feature_names_in_"),
    *("target_low_", "target_range_", "classes_"),
)


def from_dict(stored: dict[str, Any]) -> BPRegressor | BPClassifier:
    kind = {"BPRegressor": BPRegressor, "BPClassifier": BPClassifier}[stored["kind"]]
    estimator = kind(**stored["settings"])
    estimator.network_ = Network(**stored["network"])
    estimator.n_features_in_ = estimator.network_.shape[0]
    for name in set(_STORED) & set(stored["fitted"]):
        dtype = object if name == "feature_names_in_" else None
        setattr(estimator, name, np.array(stored["fitted"][name], dtype=dtype))
    return estimator
