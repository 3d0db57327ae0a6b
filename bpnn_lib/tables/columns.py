"""How each column of a table is understood, and the checked values that a model takes from it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from . import cells

MAX_CATEGORIES = 200
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no\.|index)$)|[a-z]I[Dd]$|编号|序号|学号")
DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/. ](\d\d?|[A-Za-z]{3,9})[-/. ]\d{2,4})([ T].*)?"
)


def kind_of(column: pd.Series) -> str:
    """One of number, category, identifier, date and empty."""
    filled = column.dropna()
    if filled.empty:
        return "empty"
    named = bool(ID_NAME.search(str(column.name)))
    if column.dtype.kind in "iuf" or cells.meant_as_numbers(filled.to_numpy()):
        values = pd.to_numeric(filled, errors="coerce")
        counts = values.min() in (0, 1) and np.array_equal(
            np.sort(values), values.min() + np.arange(len(values))
        )
        whole = (values % 1 == 0).all() and values.nunique() > 0.5 * len(values)
        return "identifier" if (named and whole) or (counts and len(values) > 9) else "number"
    if all(DATE.fullmatch(str(cell)) for cell in filled[:20]):
        return "date"
    unique = filled.nunique() > 0.9 * len(filled) and (named or len(filled) > 9)
    return "identifier" if unique else "category"


def describe(table: pd.DataFrame) -> pd.DataFrame:
    """One row a column: how it was understood, what it holds, and what is wrong with it."""
    rows = []
    for name, column in table.items():
        kind, problem = kind_of(column), ""
        different = [cells.label(cell) for cell in column.dropna().unique()[:4]]
        listed = ", ".join(different[:3]) + ", …" * (len(different) > 3)
        holds = f"{column.nunique()} different: {listed}"
        if kind == "number" and column.dtype.kind in "iuf":
            holds = f"{column.min():g} to {column.max():g}"
        try:
            if kind in ("number", "category"):
                numbers_in(column) if kind == "number" else categories_of(column)
        except ValueError as error:
            problem = str(error)
        rows.append((name, kind, holds, problem))
    summary = pd.DataFrame(rows, columns=["column", "understood as", "holds", "problem"])
    return summary.set_index("column").drop(columns=[] if any(summary.problem) else "problem")


def usable(table: pd.DataFrame) -> list[str]:
    """The columns that make sense as inputs. A faulty one is among them, so that it is noticed."""
    return [name for name in table if kind_of(table[name]) in ("number", "category")]


def refuse_counters(table: pd.DataFrame) -> None:
    """0, 1, 2, … may be hours, which matter, or row numbers, which give away a sorted target."""
    for name, column in table.select_dtypes("number").items():
        if kind_of(column) == "identifier" and not ID_NAME.search(str(name)):
            raise ValueError(
                f"Column {name!r} counts the rows, so it could be an identifier or a real input. "
                "Name the columns to use, with or without it: inputs=[…]."
            )


def pick(table: pd.DataFrame, name: str) -> pd.Series:
    """The column of that name, whatever its capitals and its place."""
    alike = [other for other in table if str(other).casefold() == str(name).casefold()]
    alike = [other for other in alike if other == name] or alike
    if len(alike) != 1:
        raise ValueError(
            f"The table needs one column called {name!r}. Its columns are {list(table)[:30]}. "
            "Add the column, or correct its name."
        )
    return table[alike[0]]


def numbers_in(column: pd.Series) -> Any:
    values = cells.numbers(column).to_numpy(float, na_value=np.nan)
    _refuse_gaps(column, ~np.isfinite(values))
    return values


def labels_in(column: pd.Series) -> Any:
    _refuse_gaps(column, column.isna())
    return column.map({cell: cells.label(cell) for cell in column.unique()}).to_numpy(object)


def categories_of(column: pd.Series) -> list[str]:
    if (count := column.nunique()) > MAX_CATEGORIES:
        raise ValueError(
            f"Column {column.name!r} has {count:,} different values, and the limit is "
            f"{MAX_CATEGORIES} categories. Group them, or leave the column out."
        )
    return sorted(set(labels_in(column)))


def _refuse_gaps(column: pd.Series, gaps: Any) -> None:
    if gaps.any():
        raise ValueError(
            f"{cells.place(column, gaps)} is empty or has no usable value. "
            "Fill it in, delete the row, or leave the column out."
        )
