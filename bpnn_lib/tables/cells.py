"""What the cells of a table mean: tidy text, numbers as people write them, and stray words."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

# A number under each decimal mark. The other mark, a space or an apostrophe may group thousands.
NUMBER = {
    mark: re.compile(
        rf"[-+]?((\d+|[1-9]\d?\d?([{other} '’]\d\d\d)+)([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
LIKE_A_NUMBER = re.compile(r"[-+−(]?[$€£¥￥]?\s?-?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?[-)%$€£¥]?")
PLAIN = re.compile(r"-?\d+\.(\d\d?|\d{4,})")  # the commonest case, which needs no more thought
WITH_A_UNIT = re.compile(r"-?\d[\d.,]*\s?(\D{1,8})")
CODE = re.compile(r"0\d+|\d{16,}")  # as a number, it would lose its first or last digits
TRUTH = {"TRUE": "True", "true": "True", "FALSE": "False", "false": "False"}
NO_VALUE = {"na", "n/a", "#n/a", "nan", "null"}  # only among numbers: NA is also a continent


class StrayWord(ValueError):
    """A cell that is not a number, in a column of numbers."""


def tidy(cell: Any) -> Any:
    """Text without padding or write_table's apostrophe, and None for an empty cell."""
    if not isinstance(cell, str):
        return cell
    text = unicodedata.normalize("NFC", cell).strip()
    return (text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text) or None


def tidy_all(cells: Any) -> Any:
    """The same array if it is all tidy text already. True and False become text like any other."""
    with suppress(TypeError):  # which means that not all are text
        text = "\n".join(["", *cells.tolist(), ""])
        padded = any(odd in text for odd in ("\n\n", "\n ", " \n", "\n'", *"\t\r\xa0\u3000"))
        if (
            not padded
            and TRUTH.keys().isdisjoint(cells[:100])
            and unicodedata.is_normalized("NFC", text)
        ):
            return cells
    each = [tidy(str(cell) if isinstance(cell, bool) else cell) for cell in cells.tolist()]
    return np.array([TRUTH.get(cell, cell) for cell in each], dtype=object)


def label(cell: Any) -> str:
    """A cell as a category's name, the same whether the file had 2 or 2.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def readings(cell: Any) -> dict[str, float]:
    """The cell's value under each decimal mark that makes a number of it."""
    if not isinstance(cell, str):
        return dict.fromkeys(".,", cell)
    if PLAIN.fullmatch(cell):
        return {".": float(cell)}
    text = unicodedata.normalize("NFKC", cell).replace("−", "-") if "²" not in cell else ""
    text = re.sub(r"^\((.*)\)$|^([\d.,]+)-$", r"-\1\2", text) if text.endswith((")", "-")) else text
    scale = 100 if text.endswith("%") else 1
    text = re.sub(r"(?<![\d.,])[$€£¥] ?| ?[$€£¥%]$", "", text, count=1)
    return {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")) / scale
        for mark, pattern in NUMBER.items()
        if pattern.fullmatch(text)
    }


def decimal_marks(cells: Iterable[Any]) -> list[str]:
    """One vote for each cell that is a number under just one of the marks."""
    return [next(iter(found)) for found in map(readings, cells) if len(found) == 1]


def meant_as_numbers(filled: Any) -> bool:
    """Whether half of some 50 cells, or of their different values, are numbers; or all in kg."""
    sample = list(map(str, filled[:: len(filled) // 50 + 1]))
    kinds = set(sample)
    numbers = {cell for cell in filter(LIKE_A_NUMBER.fullmatch, kinds) if readings(cell)}
    if numbers:
        sample = [cell for cell in sample if cell.lower() not in NO_VALUE]
        return any(2 * sum(c in numbers for c in some) >= len(some) for some in (sample, {*sample}))
    if len(kinds) < 2 or not all(map(WITH_A_UNIT.fullmatch, kinds)):
        return False
    return len({WITH_A_UNIT.sub(r"\1", cell) for cell in kinds}) == 1


def numbers(column: pd.Series, decimal: str | None = None, usual: str | None = None) -> pd.Series:
    """The column as numbers. Its own cells settle the decimal mark, or else the `usual` one."""
    if column.dtype.kind in "iuf":
        return column
    read = {cell: readings(cell) for cell in column.dropna().unique().tolist()}
    votes = [next(iter(found)) for found in read.values() if len(found) == 1]
    mark = decimal or (max(".,", key=votes.count) if votes else usual)
    currency = re.findall("[$€£¥]", "".join(map(str, read)))[:1]
    values = {}
    for cell, found in read.items():
        if str(cell).lower() in NO_VALUE:
            continue
        if mark is None and len(set(found.values())) == 2:
            raise ValueError(
                f"{place(column, column == cell)} has {cell!r}, which could be {found['.']:g} or "
                f"{found[',']:g}. Say which is the decimal mark: decimal='.' or decimal=','."
            )
        if (mark or ".") not in found or re.findall("[$€£¥]", str(cell)) not in ([], currency):
            raise StrayWord(
                f"{place(column, column == cell)} has {cell!r}, which is not a number like the "
                "rest. Leave only the number in the cell, or delete the row if it is not data."
            )
        values[cell] = found[mark or "."]
    return whole_if_possible(column.map(values).astype(float))


def whole_if_possible(column: pd.Series) -> pd.Series:
    whole = (column.abs() < 2**53).all() and (column % 1 == 0).all()
    return column.astype(np.int64) if whole else column


def place(column: pd.Series, wrong: Any) -> str:
    """The first wrong cell, by the row number that the reader's spreadsheet shows."""
    rows = column.index[np.asarray(wrong)]
    more = f" (and {len(rows) - 1} more)" if len(rows) > 1 else ""
    return f"Row {rows[0]}{more} of column {column.name!r}"
