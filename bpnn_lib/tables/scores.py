"""Honest scores: no row is predicted by a model that has met it, a copy of it, or its future."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..clustered_swarm import STARTS
from ..engine.progress import progress
from .choosing import complete_rows
from .model import TableModel, fingerprints
from .order import ask_if_like_a_series, in_order, time_of_rows

FOLDS, FEWEST_ROWS = 5, 10
Splits = list[tuple[Any, Any]]  # the places of the rows to learn from, and of those to predict


@dataclass(repr=False)
class HeldOut:
    model: TableModel
    rows: pd.Index  # those that were scored
    actual: Any
    predicted: Any  # by the network
    scores: pd.DataFrame
    method: str

    def __repr__(self) -> str:
        return f"{self.method}\n{self.scores.to_string(float_format='{:.3g}'.format)}"


def held_out(model: TableModel, table: pd.DataFrame, *, in_time: bool | None = None) -> HeldOut:
    """Score the model on new rows, or its settings on its own table, beside simpler rivals."""
    table, X, y, notes = _encoded(model, table)
    if model.task == "regression":
        constant, linear = DummyRegressor(), LinearRegression()
    else:
        constant, linear = DummyClassifier(), LogisticRegression(max_iter=1000)
    rivals = {"constant": constant, "linear": make_pipeline(StandardScaler(), linear)}

    if (rows := _new_rows(model, X, y)) is None:
        splits, method = _splits(table, X, y, in_time)
        rows = np.sort(np.concatenate([held for _, held in splits]))
        rivals["network"] = model.estimator
        guesses = {
            n: _cross_predict(rival, X, y, splits) for n, rival in progress(rivals.items(), "model")
        }
    else:
        method = "The fitted model, on {:,} rows that it has not seen."
        if not model.seen:
            method = "The fitted model, on all {:,} rows. Its file does not say which it has seen."
        fitted = {n: _fitted(rival, *model.encoded) for n, rival in rivals.items() if model.encoded}
        fitted["network"] = model.estimator
        guesses = {name: rival.predict(X[rows]) for name, rival in fitted.items()}
    if (time := time_of_rows(table, y, in_time)) is not None:
        order = in_order(time)
        previous = np.r_[order[1], order[:-1]][order.argsort()]  # the first row takes its neighbour
        guesses = {"last value": y[previous[rows]]} | guesses

    each = {name: _scores(model, y[rows], guess) for name, guess in guesses.items()}
    scores = pd.concat(each, names=["model"]).swaplevel().loc[model.targets]
    predicted = guesses["network"].reshape(y[rows].shape)
    misses = scores.iloc[:, 1 if model.task == "regression" else 0].unstack()
    if better := [n for n in guesses if n != "network" and (misses[n] <= misses["network"]).any()]:
        notes.append(f"The network does not beat: {', '.join(better)}.")
    method = " ".join([method.format(len(rows)), *notes])
    return HeldOut(model, table.index[rows], y[rows], predicted, scores, method)


def compare_starts(
    model: TableModel,
    table: pd.DataFrame,
    seeds: Iterable[int] = range(5),
    *,
    in_time: bool | None = None,
) -> pd.DataFrame:
    """Cross-validated accuracy, or mean R² over the targets, for each start and seed."""
    table, X, y, _ = _encoded(model, table)
    splits, _ = _splits(table, X, y, in_time)
    actual = y[np.sort(np.concatenate([held for _, held in splits]))]
    score = metrics.r2_score if model.task == "regression" else metrics.accuracy_score
    rows: dict[int, dict[str, float]] = {}
    for seed in progress(list(seeds), "seed"):
        for name, start in STARTS.items():
            estimator = clone(model.estimator).set_params(start=start, random_state=seed)
            rows.setdefault(seed, {})[name] = score(actual, _cross_predict(estimator, X, y, splits))
    return pd.DataFrame(rows).T.rename_axis("seed")


def _encoded(model: TableModel, table: pd.DataFrame) -> tuple[pd.DataFrame, Any, Any, list[str]]:
    table, notes = complete_rows(table, [*model.targets, *model.input_names], model.incomplete)
    return table, model.encode(table), model.answers(table), notes


def _new_rows(model: TableModel, X: Any, y: Any) -> Any:
    """The places of the rows that the model was not trained on, or None for its own table."""
    keys = fingerprints(X, y)
    same_means = np.allclose(X.mean(axis=0), model.estimator.input_mean_)
    if set(keys) == set(model.seen) or (same_means and not model.seen):
        return None
    if len(new := np.flatnonzero(~np.isin(keys, model.seen))) < 2:
        raise ValueError(
            f"Only {len(new)} of these rows are new to the model. Give rows that it has not seen, "
            "or exactly the table that it was fitted on."
        )
    return new


def _splits(table: pd.DataFrame, X: Any, y: Any, in_time: bool | None) -> tuple[Splits, str]:
    original, different = pd.factorize(fingerprints(X, y))  # copies of a row share a number
    if len(X) < FEWEST_ROWS or len(different) < 2:
        raise ValueError(f"Too few different rows to hold any out. Give {FEWEST_ROWS} or more.")
    if (time := time_of_rows(table, y, in_time)) is not None:
        order, splits = in_order(time), []
        for dates in np.array_split(np.unique(time), FOLDS + 1)[1:]:
            learn, held = order[time[order] < dates[0]], order[np.isin(time[order], dates)]
            if len(held := held[~np.isin(original[held], original[learn])]):
                splits.append((learn, held))
        if not splits:
            raise ValueError("Every later row is a copy of an earlier one. Say in_time=False.")
        return splits, "Forward in time: {:,} later rows, each predicted from earlier ones."
    first = np.unique(original, return_index=True)[1]
    if in_time is None:
        ask_if_like_a_series(table.iloc[first], X[first], y[first])
    # Shuffle the different rows, line them up by class, and deal them out like cards.
    order = np.random.default_rng(0).permutation(len(different))
    if y.ndim == 1:
        order = order[y[first][order].argsort(kind="stable")]
    fold = (order.argsort() % FOLDS)[original]
    splits = [(np.flatnonzero(fold != n), np.flatnonzero(fold == n)) for n in np.unique(fold)]
    copies = f" Only {len(different):,} are different, and copies stay together."
    return splits, "Cross-validation on {:,} rows." + copies * (len(different) < len(X))


def _cross_predict(estimator: Any, X: Any, y: Any, splits: Splits) -> Any:
    """The predictions for the held-out rows, in the table's order."""
    guesses = [_fitted(estimator, X[learn], y[learn]).predict(X[held]) for learn, held in splits]
    return np.concatenate(guesses)[np.concatenate([held for _, held in splits]).argsort()]


def _fitted(estimator: Any, X: Any, y: Any) -> Any:
    one_class = y.ndim == 1 and len(set(y)) == 1
    return (DummyClassifier() if one_class else clone(estimator)).fit(X, y)


def _scores(model: TableModel, y: Any, guess: Any) -> pd.DataFrame:
    if model.task == "regression":
        each = {"multioutput": "raw_values"}
        scores = {
            "mean error": metrics.mean_absolute_error(y, guess, **each),
            "RMS error": metrics.root_mean_squared_error(y, guess, **each),
            "R²": metrics.r2_score(y, guess, **each),
        }
    else:
        right = pd.Series(y.astype(str) == guess.astype(str))
        balanced = right.groupby(y).mean().mean()
        scores = {
            "rows wrong": sum(~right),
            "accuracy": right.mean(),
            "balanced accuracy": balanced,
        }
    return pd.DataFrame(scores, index=pd.Index(model.targets, name="target"))
