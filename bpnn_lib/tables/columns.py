"""How each column of a table is understood, and the checked values that a model takes from it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from . import cells
from .question import refuse_over

MAX_CATEGORIES = 200
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no\.|index)$|^(no|nr\.?|#)$)|[a-z]I[Dd]$|编号|序号|学号")


def kind_of(column: pd.Series) -> str:
    """One of number, category, identifier, date and empty."""
    filled, named = column.dropna(), bool(ID_NAME.search(str(column.name)))
    if filled.empty:
        return "empty"
    different = filled.nunique() / len(filled)
    if column.dtype.kind in "iuf":
        return "identifier" if named and different > 0.5 and _whole(filled) else "number"
    if filled.head(20).astype(str).str.fullmatch(cells.DATE).all():
        return "date"
    if column.dtype != "category" and cells.meant_as_numbers(filled):
        return "identifier" if named and different > 0.5 else "number"
    return "identifier" if different > 0.9 and (named or len(filled) > 9) else "category"


def counts_rows(column: pd.Series) -> bool:
    """Whole numbers that never repeat, and either rise evenly or fill most of their range."""
    if not (_whole(column) and column.is_unique and len(column) > 9):
        return False
    return bool(np.ptp(column) < 2 * len(column) or column.diff().nunique() == 1)


def may_be_codes(column: pd.Series, most: int = 10) -> bool:
    return _whole(column) and column.nunique() <= min(most, len(column) / 3)


def _whole(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf" and bool((column.dropna() % 1 == 0).all())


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


def pick(table: pd.DataFrame, name: str) -> pd.Series:
    """The column of that name, whatever its capitals and its place."""
    if not isinstance(table, pd.DataFrame):
        raise ValueError("Give a DataFrame: bp.read_table(path), or pd.DataFrame([row]).")
    alike = [other for other in table if str(other).casefold() == str(name).casefold()]
    alike = [other for other in alike if other == name] or alike
    if len(alike) != 1:
        raise ValueError(
            f"The table needs one column called {name!r}. Its columns are {list(table)[:30]}. "
            "Add the column, or correct its name."
        )
    return table[alike[0]]


def numbers_in(column: pd.Series) -> Any:
    if column.dtype.kind not in "iuf":
        text = column.map(cells.label, na_action="ignore").astype(object)
        found = cells.readings(text)
        if fault := cells.stray(text, found.iloc[:, 0]):
            raise ValueError(f"{fault} Correct it, or name the column among the categories.")
        column = cells.settle(text, found, None if "," in "".join(text.dropna()) else ".")
    values = column.to_numpy(float, na_value=np.nan)
    if not np.isfinite(values).all():
        raise ValueError(f"{cells.place(column[~np.isfinite(values)])} has no usable number.")
    return values


def labels_in(column: pd.Series) -> Any:
    if column.isna().any():
        raise ValueError(f"{cells.place(column[column.isna()])} is empty.")
    return column.map({cell: cells.label(cell) for cell in column.unique()}).to_numpy(object)


def categories_of(column: pd.Series) -> list[str]:
    refuse_over(MAX_CATEGORIES, column.nunique(), f"categories in column {column.name!r}")
    return sorted(set(labels_in(column)))
