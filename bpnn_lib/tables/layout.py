"""Step 2 of reading: which row holds the names, and which rows are totals."""

import re

import numpy as np
import pandas as pd

from .cells import DATE, NO_VALUE, is_number
from .question import Question

TOTAL = re.compile(r"(?i)((.* |sub)?totals?|sum|(.* )?summe|gesamt|合计|总计|小计|总和)\s*[:：]?")
MEAN = re.compile(r"(?i)(mean|average|平均值?)\s*[:：]?")


def find_header(head: pd.DataFrame) -> int:
    """The number of the row of names, or 0 if there is none. `head` has no empty rows."""
    filled, values = head.notna(), head.fillna("").map(_is_value)
    lower = head.index[len(head) // 2 :]  # surely data, however long the title is
    used = filled.loc[lower].any()
    numeric = used & (2 * values.loc[lower].sum() >= filled.loc[lower].sum())
    share_of_values = values.loc[:, numeric].mean(axis=1)
    row = _likeliest_row(filled.loc[:, used].mean(axis=1), share_of_values)

    # Names are words over numbers. Where there are no numbers, they are words that never recur.
    cells, below = head.loc[row].dropna(), head.loc[row + 1 :]
    recurs = (below[cells.index] == cells).any()
    if share_of_values[row] < 0.5 or not (numeric.any() or recurs.any()):
        return row
    is_a_sample = numeric.any() and (recurs | values.loc[row, cells.index]).all()
    if row == head.index[0] and is_a_sample and not _numbers_as_names(cells, below):
        return 0
    doubt = f"Cannot tell whether row {row} ({', '.join(cells[:4])}) holds names or data."
    as_data = "if it is data" if row == head.index[0] else "if it is data (delete what is above it)"
    raise Question(doubt, "header", {"if it holds names": row, as_data: 0})


def _likeliest_row(width: pd.Series, share_of_values: pd.Series) -> int:
    """The first of the widest rows above the data, or the last if an empty row sets it apart."""
    like_data = (share_of_values > 0.5) & (width > 0.7)
    begun = like_data & like_data.shift(-1, fill_value=True)  # one such row may be a title
    first_data = begun.idxmax() if begun.any() else None
    above = width.loc[: first_data - 1] if first_data else width
    widest = above.index[above >= max(above.max(), 0.5)]
    if first_data and first_data - 1 in widest and first_data - 2 not in width.index:
        return int(first_data - 1)
    return int(widest[0] if len(widest) else first_data or width.index[-1])


def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(DATE.fullmatch(cell)) or cell.lower() in NO_VALUE


def _numbers_as_names(cells: pd.Series, below: pd.DataFrame) -> bool:
    """Rising whole numbers that are years, or count from 0, or stand over fractions."""
    if len(cells) < 2 or not cells.str.isdecimal().all():
        return False
    names = [int(cell) for cell in cells]
    years, places = all(1900 <= n <= 2100 for n in names), names == list(range(len(names)))
    over_fractions = all(below[n].str.contains("[.,]", na=False).any() for n in cells.index)
    return years or places or (over_fractions and names == sorted(set(names)))


def find_totals(text: pd.DataFrame, numbers: pd.DataFrame) -> pd.Index:
    """The rows that are called totals, that add up the others, or that are rightly called means."""
    words = text.where(numbers.isna()).stack().dropna()
    called_total = words[words.str.fullmatch(TOTAL).astype(bool)].index.get_level_values(0)
    called_mean = words[words.str.fullmatch(MEAN).astype(bool)].drop_duplicates(keep=False)

    rest = numbers.drop(called_total).dropna(axis=1, how="all")
    enough = (rest.fillna(0) != 0).sum() > 4  # or any sparse column would add up
    adds_up = np.isclose(2 * rest, rest.sum(), rtol=1e-3, atol=0) & (rest != 0) & enough
    sums = rest.index[adds_up.sum(axis=1) >= max(2, rest.shape[1] - 1)]
    rest = rest.drop(sums)
    is_mean = np.isclose(rest, rest.mean(), rtol=0.01, atol=0).any(axis=1)
    means = rest.index[is_mean].intersection(called_mean.index.get_level_values(0))
    return called_total.unique().union(sums).union(means)
