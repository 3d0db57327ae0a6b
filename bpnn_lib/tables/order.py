"""Whether a table's rows follow each other in time, so that shuffling them would leak."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from .columns import kind_of
from .question import Question

TIME_NAME = re.compile(r"(?i)year|date|timestamp|年份?|年度|日期")


def times(table: pd.DataFrame) -> Iterator[pd.Series]:
    """Each column of dates or years, as numbers. 01/02/2024 is read both ways round."""
    dated = table.reset_index() if isinstance(table.index, pd.DatetimeIndex) else table
    for name, column in dated.items():
        readings = [column] if column.dtype.kind in "iuf" and TIME_NAME.fullmatch(str(name)) else []
        if kind_of(column) == "date":
            text = column.astype(str).replace({"[年月]": "-", "日|-$": ""}, regex=True)
            with warnings.catch_warnings(action="ignore"):  # that the format has to be inferred
                for day_first in (False, True):
                    readings += [pd.to_datetime(text, "coerce", dayfirst=day_first, utc=True)]
        yield from (r.rank() for r in readings if r.notna().all() and r.nunique() > 5)


def time_of_rows(table: pd.DataFrame, y: Any, in_time: bool | None) -> Any:
    """A time for each row, or None if the table shows no time order."""
    found = [] if in_time is False else [time.to_numpy() for time in times(table)]
    if in_step := [time for time in found if _sorted(time)]:
        return in_step[0]
    # A series is still a series after it has been sorted by something else.
    drifts = [_drift(_columns(y)[in_order(time)]) for time in found]
    if found and (in_time or max(drifts) > 1):
        return found[np.argmax(drifts)]
    return np.arange(len(table)) if in_time else None


def oldest_first(series: pd.DataFrame, name: str) -> pd.DataFrame:
    """The rows of a series of values, by their dates if they have any."""
    values = series[[name]].ffill().bfill().to_numpy(float)
    return series.iloc[in_order(time_of_rows(series, values, in_time=True))]


def in_order(time: Any) -> Any:
    """The rows' places, oldest first. In a newest-first table, a date's rows are reversed too."""
    places = np.arange(len(time))
    return np.lexsort((places if time[0] <= time[-1] else -places, time))


def ask_if_like_a_series(table: pd.DataFrame, X: Any, y: Any) -> None:
    """Target and inputs may drift together, by more than sorting the table would explain."""
    Y, few_values = _columns(y), np.array([len(np.unique(x)) <= 10 for x in X.T])
    sorted_by_target = _sorted(y if y.ndim == 2 else pd.factorize(y)[0]).any()
    if sorted_by_target or _drift(X[:, ~few_values]) < 1:
        return
    # Take out of the target all that is told by the columns that the rows may be sorted by.
    groups = [c for _, c in table.items() if c.nunique() <= 10 and _sorted(pd.factorize(c)[0])]
    sort_keys = [X[:, few_values | _sorted(X)], *map(_columns, groups)]
    terms = np.column_stack([np.ones(len(X)), *sort_keys])
    rest = Y - terms @ np.linalg.lstsq(terms, Y)[0]
    if _drift(Y) > 1 and _drift(rest[:, rest.std(axis=0) > 1e-6 * Y.std(axis=0)]) > 1:
        doubt = "Each row is much like the next, as in a series. Are the rows in time order?"
        answers = {"if they are, oldest first": True, "if their order means nothing": False}
        raise Question(doubt, "in_time", answers)


def _columns(y: Any) -> Any:
    return y if y.ndim == 2 else pd.get_dummies(y).to_numpy(float)


def _sorted(columns: Any) -> Any:
    steps = np.diff(columns, axis=0)
    return ((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)) & steps.any(axis=0)


def _drift(columns: Any) -> float:
    """The highest correlation of a column with its previous row, where 1 is clearly not chance."""
    centred = columns - columns.mean(axis=0)
    together, spread = (centred[1:] * centred[:-1]).sum(axis=0), (centred**2).sum(axis=0)
    highest = np.max(together[spread > 0] / spread[spread > 0], initial=0)
    return float(highest / max(0.5, 2.5 / np.sqrt(len(columns))))
