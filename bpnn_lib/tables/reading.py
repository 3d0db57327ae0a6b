"""Reading a table from a file, as people and spreadsheets save them."""

import csv
import io
import os
import re
import warnings
import zipfile
import zlib
from itertools import islice
from typing import Any

import chardet
import numpy as np
import pandas as pd

from . import cells
from .layout import distinct, find_header, refuse_totals, split

MAX_BYTES, MAX_CELLS, MAX_COLUMNS = 200_000_000, 20_000_000, 5_000
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
HEAD = 40  # the rows in which to look for the separator and the header
File = str | os.PathLike[str]


def read_table(
    source: File | bytes,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    strict: bool = True,
) -> pd.DataFrame:
    """A text or xlsx file as a DataFrame, indexed by the row numbers that a spreadsheet shows.

    `header` is the row of the names, or 0 for none. With strict=False, a column of numbers
    that has a stray word in it is kept as text instead of being refused.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if header is not None and header not in range(1001):
        raise ValueError(f"header must be a row number up to 1000, or 0 for none, not {header!r}.")
    path = None if isinstance(source, bytes) else os.path.abspath(os.path.expanduser(source))
    if not isinstance(source, bytes):
        with open(os.path.expanduser(source), "rb") as file:
            _limit(os.fstat(file.fileno()).st_size, MAX_BYTES, "bytes")
            source = file.read()
    _limit(len(source), MAX_BYTES, "bytes")
    if source.startswith(b"PK\x03\x04"):
        sheet, rows = _read_sheet(source, sheet)
        head = [["" if c is None else cells.label(c) for c in r] for r in rows[: _depth(header)]]
        header, names = _header(head, header)
        width = max(map(len, rows))
        padded = [row + [None] * (width - len(row)) for row in rows[header:]]
        grid = pd.DataFrame(padded, columns=_labels(names, width), dtype=object)
        table = _convert(*_trim(grid, names, header), decimal, strict, semicolons=False)
        table.attrs["read as"] = f"xlsx, sheet {sheet}"
        return table
    encoding = encoding or chardet.detect(
        source, include_encodings=ENCODINGS, max_bytes=1_000_000, no_match_encoding=None
    ).get("encoding")
    if encoding is None:
        raise ValueError(
            "This is neither xlsx nor text in a known encoding. Save it as CSV UTF-8, or as "
            "xlsx with no password (old xls is not read); or name its encoding."
        )
    try:
        table = _read_text(source, path, encoding, header, decimal, strict)
    except UnicodeError as error:
        raise ValueError(f"Not {encoding} text ({error}). Name the right encoding.") from None
    except (pd.errors.ParserError, csv.Error) as error:
        if long := re.search(r"in line (\d+), saw", str(error)):
            raise _too_long(long[1]) from None
        cause = str(error).rpartition("error: ")[2].partition(" starting")[0]
        raise ValueError(f'A " opens a cell and is never closed ({cause}). Remove it.') from None
    table.attrs["read as"] = f"{encoding} text"
    return table


def _read_text(
    data: bytes,
    path: str | None,
    encoding: str,
    header: int | None,
    decimal: str | None,
    strict: bool,
) -> pd.DataFrame:
    lines = list(islice(io.TextIOWrapper(io.BytesIO(data), encoding), _depth(header)))
    hidden = int(bool(lines) and lines[0].lower().startswith("sep="))  # Excel shows no such row
    mark, head = split(lines[hidden:])
    header, names = _header(head, header)
    width = max(map(len, head[max(header - 1, 0) :]))
    _limit(width, MAX_COLUMNS, "columns")
    if len(data) * width > MAX_CELLS:
        line_end = ord("\n" if b"\n" in data else "\r")
        _limit(
            width * int(np.count_nonzero(np.frombuffer(data, np.uint8) == line_end)),
            MAX_CELLS,
            "cells",
        )
    body = head[header:]
    for n, row in enumerate(body if 0 < len(names) < width else [], header + 1):
        if "".join(row[len(names) :]).strip():
            raise _too_long(n)
    # Semicolons are the sign of a country where 1.234 may be a thousand and more.
    votes = {*cells.decimal_marks(c for row in body[:3] for c in row)} if mark == ";" else {"."}
    labels, spaced = _labels(names, width), f"{mark} " in "".join(lines)
    codes = {labels[i] for row in body[:3] for i, c in enumerate(row) if cells.CODE.fullmatch(c)}

    def parse(dtype: Any, point: str) -> pd.DataFrame:
        return pd.read_csv(
            # Given a path, pandas reads a large file in parallel.
            path if path and len(data) > 10**6 else io.BytesIO(data),
            compression=None,
            encoding="utf-8" if encoding == "ascii" else encoding,
            sep=r"\s+" if mark == " " else mark,
            names=labels,
            skiprows=hidden + header,
            dtype=dtype,
            decimal=point,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            skipinitialspace=spaced,
        )

    if decimal or len(votes) == 1:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            grid = parse(dict.fromkeys(codes, str) or None, decimal or min(votes))
        table, unread = _trim(grid, names, header)
        if codes.issuperset(unread):
            refuse_totals(table)
            return table
    # pandas could not read every number, so its idea of the decimal mark is in doubt too.
    return _convert(*_trim(parse(object, "."), names, header), decimal, strict, mark == ";")


def _read_sheet(data: bytes, name: str | None) -> tuple[str, list[list[Any]]]:
    import openpyxl  # slow to load, and most files do without it

    sheets: dict[str, list[list[Any]]] = {}
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        _limit(unpacked, MAX_BYTES, "bytes when unpacked")
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for page in book.worksheets:
                if page.title == name or (name is None and page.sheet_state == "visible"):
                    page.reset_dimensions()  # some programs store a wrong size
                    rows, width = sheets.setdefault(page.title, []), 0
                    for row in page.iter_rows(values_only=True):
                        rows.append([c if type(c) in (int, float) else _as_text(c) for c in row])
                        while rows[-1] and rows[-1][-1] is None:
                            rows[-1].pop()
                        if rows[-1]:
                            width = max(width, len(rows[-1]))
                            _limit(width, MAX_COLUMNS, "columns")
                            _limit(width * len(rows), MAX_CELLS, "cells")
                    while rows and not rows[-1]:
                        rows.pop()
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError):
        raise ValueError("This is not a whole xlsx workbook. Save it again as xlsx.") from None
    # Empty sheets, and notes in one column, do not compete with a table.
    found = [n for n, rows in sheets.items() if sum(len(row) > 1 for row in rows) > 1]
    found = found or [n for n, rows in sheets.items() if rows] or list(sheets)[:1]
    if len(found) != 1:
        choices = found or book.sheetnames
        raise ValueError(f"The sheets are {choices}. Choose one, as in sheet={choices[0]!r}.")
    return found[0], sheets[found[0]]


def _as_text(cell: Any) -> str | None:
    return None if cell is None else str(cell).removesuffix(" 00:00:00")


def _header(head: list[list[str]], header: int | None) -> tuple[int, list[str]]:
    if not any(cell.strip() for row in head[header or 0 :] for cell in row):
        raise ValueError(f"There are no data in the first {HEAD} rows. Is this the right file?")
    header = find_header(head) if header is None else header
    names = head[header - 1] if header else []
    return header, [" ".join((cells.tidy(name) or "").split()) for name in names]


def _labels(names: list[str], width: int) -> list[str]:
    """A column with no name gets a stand-in that no name can equal, as names have no padding."""
    return distinct([name or f" {i}" for i, name in enumerate([*names, *[""] * width][:width])])


def _trim(grid: pd.DataFrame, names: list[str], header: int) -> tuple[pd.DataFrame, list[str]]:
    """Tidy the text and drop what is empty. Also lists the columns of numbers that are still text.

    Touching a column costs a small file a good share of its time, so few are touched.
    """
    grid.index = pd.RangeIndex(header + 1, header + 1 + len(grid), name="row")
    kinds = dict(
        zip(grid.columns.tolist(), (dtype.kind for dtype in grid.dtypes.array), strict=True)
    )
    unread, gaps = [], "i" not in kinds.values()
    for name in (name for name, kind in kinds.items() if kind not in "iuf"):
        values = np.asarray(grid[name].array)
        filled = values
        if (tidied := cells.tidy_all(values)) is values:
            gaps = False
        else:
            grid[name], filled = (
                pd.Series(tidied, grid.index, dtype=object).infer_objects(),
                tidied[pd.notna(tidied)],
            )
        if cells.meant_as_numbers(filled):
            unread.append(name)
    if not len(grid) or (gaps and pd.isna(grid[next(iter(kinds))].to_numpy()).any()):
        grid = grid.dropna(how="all")
        if grid.empty:
            raise ValueError("There are column names but no data below. Is this the right file?")
        for name in grid.select_dtypes(float):
            grid[name] = cells.whole_if_possible(grid[name])
    if unnamed := [name for name in kinds if name not in names]:
        grid = grid.drop(columns=[name for name in unnamed if grid[name].isna().all()])
        places = {name: f"column {n}" for n, name in enumerate(grid, 1) if name in unnamed}
        grid = grid.set_axis(distinct([places.get(name, name) for name in grid]), axis=1)
        unread = [places.get(name, name) for name in unread]
    return grid, unread


def _convert(
    table: pd.DataFrame, unread: list[str], decimal: str | None, strict: bool, semicolons: bool
) -> pd.DataFrame:
    """Make numbers of the columns named. Those that show their decimal mark speak for the rest."""
    votes = {
        mark
        for name in unread
        for mark in cells.decimal_marks(table[name].dropna().unique()[:1000])
    }
    for name in unread:
        written = [cell for cell in table[name].dropna().unique() if isinstance(cell, str)]
        usual = min(votes) if len(votes) == 1 else None
        if not (votes or semicolons or "," in "".join(written)):
            usual = "."
        try:
            numbers = cells.numbers(table[name], decimal, usual)
            if not any(map(cells.CODE.fullmatch, written[:3])):
                table[name] = numbers
        except cells.StrayWord as error:
            if strict:
                raise ValueError(f"{error} If the column is text, say strict=False.") from None
    for name in table.columns[table.dtypes == "object"]:
        filled = table[name].notna().any()
        table[name] = (
            table[name].map(cells.label, na_action="ignore").astype(str if filled else float)
        )
    refuse_totals(table)
    return table


def _depth(header: int | None) -> int:
    return HEAD + (header or 0)


def _too_long(row: object) -> ValueError:
    return ValueError(
        f"Row {row} has more cells than there are column names. Name every column, and put "
        'quotes round any cell that has the separator in it, such as "1,200".'
    )


def _limit(size: int, most: int, unit: str) -> None:
    if size > most:
        raise ValueError(
            f"The file has {size:,} {unit}, and the limit is {most:,}. Use a part of it."
        )
