"""Reading a table: every cell as text, then the row of names, then each column as a whole."""

import os
from collections import Counter
from pathlib import Path

import pandas as pd

from ..engine.progress import progress
from . import cells, grid
from .layout import find_header, find_totals
from .question import Question, refuse_over

File = str | os.PathLike[str]


def read_table(
    source: File | bytes,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    totals: str | None = None,
    strict: bool = True,
) -> pd.DataFrame:
    """A text or xlsx file as a DataFrame, indexed by the row numbers that a spreadsheet shows.

    No option is needed until a message asks for it. `header` is the row of the names, or 0 for
    none. With strict=False, a column of numbers with a stray word in it is kept as text.
    """
    if decimal not in (None, ".", ",") or totals not in (None, "drop", "keep"):
        raise ValueError("decimal must be '.' or ',', and totals must be 'drop' or 'keep'.")
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator must be one character, not {separator!r}.")
    data = source if isinstance(source, bytes) else read_bytes(source)
    refuse_over(grid.MAX_BYTES, len(data), "bytes")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("This is an old xls workbook, or has a password. Save it as plain xlsx.")
    if data.startswith(b"PK\x03\x04"):
        rows, sheet = grid.sheet_rows(data, sheet)
    else:
        content, encoding = grid.decode(data, encoding)
        (rows, separator), sheet = grid.text_rows(content, separator), None

    text = _named_columns(rows, header, separator)
    found = {name: cells.readings(text[name]) for name in progress(text.columns, unit="column")}
    if totals != "keep":
        text = _without_totals(text, found, totals)
    table = _judged(text, found, decimal, separator, strict)
    table.attrs["read as"] = f"xlsx, sheet {sheet}" if sheet else f"{encoding} text"
    return table


def read_bytes(path: File) -> bytes:
    file = Path(path).expanduser()
    refuse_over(grid.MAX_BYTES, file.stat().st_size, "bytes")
    return file.read_bytes()


def _named_columns(rows: grid.Rows, header: int | None, separator: str | None) -> pd.DataFrame:
    """The cells under the names, without empty rows and unnamed empty columns."""
    filled = {number: row for number, row in enumerate(rows, 1) if any(row)}
    longest = max(map(len, rows), default=0)
    refuse_over(grid.MAX_CELLS, len(filled) * longest, "cells")
    padded = [row + [""] * (longest - len(row)) for row in filled.values()]
    table = pd.DataFrame(padded, pd.Index(filled, int, name="row"), dtype=object)
    table = table.where(table != "")
    if header is None:
        header = find_header(table.head(grid.HEAD)) if filled else 0
    if header != 0 and header not in filled:
        raise ValueError(f"header must be the number of a filled row, or 0, not {header!r}.")
    table = table.loc[header + 1 :]
    if table.empty:
        raise ValueError("There are no data in this table. Is it the right file?")

    first = header or table.index[0]
    width = len(filled[first])
    for number in table.index.tolist():
        # Between spaces, there is no telling which cell of a short row is the empty one.
        if any(filled[number][width:]) or (separator == " " and len(filled[number]) < width):
            raise ValueError(
                f"Row {number} has {len(filled[number])} cells, but row {first} has {width}. Name "
                'every column, and put quotes round a cell that holds the separator, as in "1,200".'
            )
    given = {n: " ".join(name.split()) for n, name in enumerate(filled.get(header, [])) if name}
    kept = [n for n in table if n in given or table[n].notna().any()]
    names = [given.get(n, f"column {place}") for place, n in enumerate(kept, 1)]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"More than one column is called {twice[0]!r}. Give each its own name.")
    return table[kept].set_axis(names, axis=1)


def _without_totals(
    text: pd.DataFrame, found: dict[str, pd.DataFrame], totals: str | None
) -> pd.DataFrame:
    rows = find_totals(text, pd.DataFrame({name: found[name].iloc[:, 0] for name in text}))
    if len(rows) and totals is None:
        doubt = f"Row {', '.join(map(str, rows[:10]))} looks like totals, not a sample."
        answers = {f"to leave out {len(rows)} such row(s)": "drop", "if they are samples": "keep"}
        raise Question(doubt, "totals", answers)
    return text.drop(rows)


def _judged(
    text: pd.DataFrame,
    found: dict[str, pd.DataFrame],
    decimal: str | None,
    separator: str | None,
    strict: bool,
) -> pd.DataFrame:
    """Numbers for each column that holds nothing else, and text for the rest."""
    table, numeric = dict(text.astype("str").items()), {}
    for name, column in text.items():
        values = found[name].loc[text.index]
        if decimal:
            values = column.fillna("").map(lambda c: cells.number(c, decimal)).to_frame(decimal)
        fault, written = cells.stray(column, values.iloc[:, 0]), column.dropna().tolist()
        if fault and strict and cells.meant_as_numbers(column):
            meaning = f"to keep the column as text (for classes, then use categories=[{name!r}])"
            raise Question(f"{fault} Correct the cell.", "strict", {meaning: False})
        only_na = written and values.iloc[:, 0].isna().all()
        if not (fault or only_na or any(map(cells.CODE.fullmatch, written))):
            numeric[name] = values
    # A column that can be read with only one decimal mark speaks for the rest.
    shown = {values.columns[0] for values in numeric.values() if values.shape[1] == 1}
    for name, values in numeric.items():
        points = separator in (",", " ") and "," not in "".join(text[name].dropna())
        marks = shown or ({"."} if points else set())
        table[name] = cells.settle(text[name], values, min(marks) if len(marks) == 1 else None)
    return pd.DataFrame(table)
