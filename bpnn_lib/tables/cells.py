"""What text means: a cell as people write it, and a column judged as a whole."""

import math
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from .question import Question

MONEY = "$£¥฿₠-₿"
# A number under each decimal mark. The other mark, a space or an apostrophe may group thousands.
NUMBER = {
    mark: re.compile(
        rf"""(?P<bracket>\()? (?P<sign>[-+]?[{MONEY}]?\ ?-?)
        (?P<digits> ( \d+\.?(?![,\d]) | \d*[{mark}]\d+
                    | [1-9]\d?\d? ([{other}\ '’]\d\d\d?)* [{other}\ '’]\d\d\d ([{mark}]\d+)? )
                    ([eE][-+]?\d+)? )
        (?P<after>\ ?[{MONEY}%]?-?) (?(bracket)\))""",
        re.VERBOSE,
    )
    for mark, other in (".,", ",.")
}
NARROW = {0xFF01 + n: 0x21 + n for n in range(94)} | str.maketrans("−\xa0\u202f￥", "-  ¥")
WITH_A_UNIT = re.compile(r"([A-Z]{3} |[A-Z]*\$|Rs\.? ?|kr\.? )?-?\d[\d.,]*\s?(\D{0,8})")
CODE = re.compile(r"0\d+|\d{16,}")  # as a number, it would lose its first or last digits
DATE = re.compile(
    r"(\d{4}([-/年]\d\d?月?|[-/.年]\d\d?[-/.月]\d\d?日?|[- ]?Q\d)|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}"
    r"|(\d\d?[-. ]+)?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]+(\d\d?,? )?"
    r"(\d\d){1,2}|\d\d?/\d{4})([ T]\d\d?:.*)?"
)
TRUTH = {"TRUE": "True", "true": "True", "FALSE": "False", "false": "False"}
NO_VALUE = {"?", "na", "n/a", "#n/a", "nan", "null"}  # only among numbers: NA is also a continent


class SheetNumber(str):
    """The text of a number that a workbook stores as one, so its decimal mark is not in doubt."""


def tidy(cell: str) -> str:
    """Without padding, or the apostrophe that write_table puts before a would-be formula."""
    text = unicodedata.normalize("NFC", cell).strip()
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else TRUTH.get(text, text)


def label(cell: Any) -> str:
    """A cell as a category's name, the same whether the file had 2 or 2.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def number(cell: str, mark: str) -> float:
    """The cell's value if `mark` is the decimal mark, or NaN if it is then no number."""
    if isinstance(cell, SheetNumber):
        return float(cell)
    found = NUMBER[mark].fullmatch(cell if cell.isascii() else cell.translate(NARROW))
    if not found:
        return math.nan
    bracket, sign, digits, after = found.group("bracket", "sign", "digits", "after")
    minuses = bool(bracket) + (sign + after).count("-")
    for grouping in " '’" + ("," if mark == "." else "."):
        digits = digits.replace(grouping, "")
    value = float(digits.replace(",", ".")) / (100 if "%" in after else 1)
    if minuses > 1 or value == math.inf:
        return math.nan
    return -value if minuses else value


def is_number(cell: str) -> bool:
    return not (math.isnan(number(cell, ".")) and math.isnan(number(cell, ",")))


def readings(column: pd.Series) -> pd.DataFrame:
    """The column's values under each decimal mark that makes the most of its cells numbers."""
    cells = column.fillna("").tolist()
    both = {mark: np.array([number(cell, mark) for cell in cells]) for mark in NUMBER}
    fewest = min(np.isnan(values).sum() for values in both.values())
    best = {mark: values for mark, values in both.items() if np.isnan(values).sum() == fewest}
    return pd.DataFrame(best, column.index)


def meant_as_numbers(column: pd.Series) -> bool:
    """Whether half of the cells are numbers, or all have one unit. 0, 1, 2, 3+ are classes."""
    counts = column[~is_blank(column)].map(label).value_counts()
    words = counts.loc[[cell for cell in counts.index if not is_number(cell)]]
    repeated = len(counts) <= 10 and (words > 1).all() and words.index.str.contains(r"\d").all()
    if counts.empty or (len(words) and repeated):
        return False
    units = {found and found.groups() for found in map(WITH_A_UNIT.fullmatch, counts.index)}
    one_unit = len(units) == 1 < len(counts) and units.isdisjoint([None, (None, "")])
    return one_unit or 2 * words.sum() <= counts.sum() or 2 * len(words) <= len(counts)


def is_blank(column: pd.Series) -> pd.Series:
    return column.isna() | column.astype(str).str.lower().isin(NO_VALUE)


def stray(column: pd.Series, values: pd.Series) -> str:
    """Names the first cell that is no number, or has another currency or % than the first."""
    unread = column[values.isna()]
    wrong = unread[~is_blank(unread)]
    if wrong.empty and len(set(units := re.findall(f"[{MONEY}%]", "".join(column.dropna())))) > 1:
        wrong = column[column.str.contains(f"[{MONEY}%](?<![{units[0]}])", na=False)]
    if wrong.empty:
        return ""
    return f"{place(wrong)} has {wrong.iloc[0]!r}, which is not a plain number like the rest."


def settle(column: pd.Series, found: pd.DataFrame, mark: str | None) -> pd.Series:
    """One of the readings. If they differ, as they do for 1.200, `mark` must say which."""
    differ = (found.max(axis=1) > found.min(axis=1)).to_numpy()
    if differ.any() and mark is None:
        answers = {f"if it is {found[m][differ].iloc[0]:g}": m for m in found}
        doubt = f"{place(column[differ])} has {column[differ].iloc[0]!r}, which has two readings."
        raise Question(doubt, "decimal", answers)
    return whole_if_possible(found[mark] if mark in found else found.iloc[:, 0]).rename(column.name)


def whole_if_possible(column: pd.Series) -> pd.Series:
    whole = (column.abs() < 2**53).all() and (column % 1 == 0).all()
    return column.astype(np.int64) if whole else column


def place(wrong: pd.Series) -> str:
    """The first of these cells, by the row number that the reader's spreadsheet shows."""
    more = f" (and {len(wrong) - 1} more)" if len(wrong) > 1 else ""
    return f"Row {wrong.index[0]}{more} of column {wrong.name!r}"
