"""Honest scores: each row is predicted by a copy of the model that was trained without it."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..progress import progress
from . import cells
from .columns import pick
from .model import TableModel

FOLDS, FEWEST_ROWS = 5, 10
STARTS = {"BP": "default", "PSO-BP": "pso", "CPSO-BP": "cpso"}


@dataclass(repr=False)
class HeldOut:
    model: TableModel
    actual: Any
    predicted: Any  # by the network
    scores: pd.DataFrame

    def __repr__(self) -> str:
        return self.scores.round(3).to_string()


def held_out(model: TableModel, table: pd.DataFrame) -> HeldOut:
    """Five-fold cross-validation of the model's settings, beside two simpler rivals."""
    if model.task == "regression":
        constant, linear = DummyRegressor(), LinearRegression()
    else:
        constant, linear = DummyClassifier(), LogisticRegression(max_iter=1000)
    linear = make_pipeline(StandardScaler(), linear)
    rivals = {"constant": constant, "linear": linear, "network": model.estimator}
    X, y = _samples(model, table)
    guesses = {name: _predict(model, rival, X, y) for name, rival in progress(rivals.items())}
    scores = pd.concat({name: _scores(model, y, g) for name, g in guesses.items()}, names=["model"])
    return HeldOut(model, y, guesses["network"], scores.swaplevel().loc[model.targets])


def compare_starts(
    model: TableModel, table: pd.DataFrame, seeds: Iterable[int] = range(5)
) -> pd.DataFrame:
    """Held-out accuracy, or mean R² over the targets, for each start and seed."""
    X, y = _samples(model, table)
    score = metrics.r2_score if model.task == "regression" else metrics.accuracy_score
    rows: dict[int, dict[str, float]] = {}
    for seed in progress(list(seeds)):
        for name, start in STARTS.items():
            estimator = clone(model.estimator).set_params(start=start, random_state=seed)
            rows.setdefault(seed, {})[name] = score(y, _predict(model, estimator, X, y))
    return pd.DataFrame(rows).T.rename_axis("seed")


def _samples(model: TableModel, table: pd.DataFrame) -> tuple[Any, Any]:
    if len(table) < FEWEST_ROWS:
        raise ValueError(
            f"{len(table)} rows are too few to hold any out. Give {FEWEST_ROWS} or more."
        )
    X, y = model.encode(table), model.answers(table)
    if model.task == "classification":
        column = pick(table, model.targets[0])
        if (alone := ~column.duplicated(keep=False).to_numpy()).any():
            raise ValueError(
                f"{cells.place(column, alone)} has the only {cells.label(y[alone][0])!r}, which "
                "cannot be both learnt and tested. Correct it, add such rows or delete it."
            )
        if column.nunique() < 2:
            raise ValueError(f"Column {column.name!r} has just one class. Choose another target.")
    return X, y


def _predict(model: TableModel, estimator: Any, X: Any, y: Any) -> Any:
    folds = KFold(FOLDS, shuffle=True, random_state=0)
    if model.task == "classification":
        folds = StratifiedKFold(
            min(FOLDS, pd.Series(y).value_counts().max()), shuffle=True, random_state=0
        )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # it is in some folds only
        return cross_val_predict(estimator, X, y, cv=folds).reshape(y.shape)


def _scores(model: TableModel, y: Any, guess: Any) -> pd.DataFrame:
    if model.task == "regression":
        each = {"multioutput": "raw_values"}
        scores = {
            "mean error": metrics.mean_absolute_error(y, guess, **each),
            "RMS error": metrics.root_mean_squared_error(y, guess, **each),
            "R²": metrics.r2_score(y, guess, **each),
        }
    else:
        scores = {
            "rows wrong": np.sum(y != guess),
            "accuracy": metrics.accuracy_score(y, guess),
            "balanced accuracy": metrics.balanced_accuracy_score(y, guess),
        }
    return pd.DataFrame(scores, index=pd.Index(model.targets, name="target"))
