"""Step 1 of reading: a file becomes rows of cells, and every cell is text."""

import csv
import io
import json
import re
import warnings
import zipfile
import zlib
from collections import Counter
from itertools import islice
from typing import Any

from .cells import SheetNumber, is_number, label, tidy
from .question import Question, refuse_over

MAX_BYTES, MAX_CELLS, MAX_COLUMNS = 200_000_000, 20_000_000, 5_000
HEAD = 100  # the rows that are looked at to find the separator, the sheet and the header
SEPARATORS, ONE_COLUMN = "\t ;|,，", "\x1f"
Rows = list[list[str]]


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding. Older encodings cannot be told apart, so those are asked about."""
    encoding = encoding or json.detect_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise ValueError(f"No encoding is called {encoding!r}. Try 'gbk' or 'cp1252'.") from None
    except UnicodeDecodeError as error:
        before = re.split(rb"[\n\r\t,;]", data[: error.start][-20:])[-1]
        cell = before + re.split(rb"[\n\r\t,;]", data[error.start :][:20])[0]
    answers = {
        f"if that is {cell.decode(name, 'replace')!r} ({title})": name
        for name, title in (("gbk", "GBK"), ("cp1252", "Windows-1252"))
    }
    doubt = f"One cell is not {encoding} text. Save the file as CSV UTF-8, or name its encoding."
    raise Question(doubt, "encoding", answers)


def text_rows(text: str, separator: str | None) -> tuple[Rows, str]:
    if declared := re.match(r'(?i)"?sep=(.).*?(\r\n?|\n)', text):  # Excel shows no such row
        text, separator = text[declared.end() :], separator or declared[1]
    head = text[:1_000_000].splitlines()[:HEAD]
    separator = separator or max([*SEPARATORS, ONE_COLUMN], key=lambda s: _agreement(head, s))
    if separator == " ":  # programs align such columns, and put # or % before the names
        text = re.sub(r"(?m)^ ?([#%] )?|[ ;]+(?=\r|$)", "", re.sub(r"[ \t]+", " ", text))
    refuse_over(MAX_CELLS, text.count(separator) + (text.count("\n") or text.count("\r")), "cells")
    text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n])', '"', text)
    lines, rows = io.StringIO(text, newline=""), []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            refuse_over(MAX_COLUMNS, len(row), "columns")
            rows.append(list(map(tidy, row)))
    except csv.Error as error:
        raise ValueError(
            f'Row {len(rows) + 1} has a cell that is too long, or a " that is never closed at '
            f"the end of its cell ({error}). Correct it."
        ) from None
    return rows, separator


def _agreement(lines: list[str], separator: str) -> int:
    """How many lines this separator cuts into the same number of cells."""
    if separator == ONE_COLUMN:
        return sum(bool(line) and set(line.strip()).isdisjoint(SEPARATORS) for line in lines)
    if separator == " ":  # only lines that nothing else cuts, or that hold nothing but numbers
        rows = [line.rstrip(" ;").split() for line in lines]
        rows = [r for r in rows if set("".join(r)).isdisjoint(SEPARATORS) or all(map(is_number, r))]
    else:
        rows = [re.sub(r'"[^"]*"', "x", line).strip().split(separator) for line in lines]
    lengths = Counter(len(row) for row in rows if any(row[1:]))
    return max(lengths.values(), default=0)


def sheet_rows(data: bytes, sheet: str | None) -> tuple[Rows, str]:
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        refuse_over(MAX_BYTES, unpacked, "bytes when unpacked")
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            page = _page(data, sheet, results=False)
            rows = _filled_rows(page)
            if formulas := [c.coordinate for row in rows for c in row if c.data_type == "f"]:
                rows = _filled_rows(_page(data, page.title, results=True))
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError):
        raise ValueError("This is not a whole xlsx workbook. Save it again as xlsx.") from None
    if formulas:
        known = {c.coordinate for row in rows for c in row if _is_filled(c)}
        if lost := [place for place in formulas if place not in known]:
            raise ValueError(
                f"The formula in {lost[0]} was saved without its result. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
    width = max(map(len, rows), default=0)
    return [
        [*(_text(c.value) for c in row), *[""] * (width - len(row))] for row in rows
    ], page.title


def _page(data: bytes, sheet: str | None, results: bool) -> Any:
    """The sheet of that name, or else the only visible one that holds a table."""
    import openpyxl  # slow to load, and most files do without it

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
    sizes = {}  # 2 for a table, 1 for notes in one column, 0 for nothing
    for page in book.worksheets:
        page.reset_dimensions()  # some programs store a wrong size
        filled = [sum(map(_is_filled, row)) for row in islice(page.rows, HEAD)]
        sizes[page.title] = (page.sheet_state == "visible") * min(2, sorted([0, 0, *filled])[-2])
    fullest = [name for name in sizes if sizes[name] == max(sizes.values())]
    if sheet in sizes or (sheet is None and len(fullest) == 1):
        return book[sheet or fullest[0]]
    answers = {f"for {name}": name for name in (sizes if sheet else fullest)}
    raise Question("Which sheet holds the table?", "sheet", answers)


def _filled_rows(page: Any) -> list[list[Any]]:
    rows, width = [], 0
    for row in map(list, page.rows):
        while row and not _is_filled(row[-1]):
            row.pop()
        rows.append(row)
        if row:
            width = max(width, len(row))
            refuse_over(MAX_COLUMNS, width, "columns")
            refuse_over(MAX_CELLS, width * len(rows), "cells")
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _is_filled(cell: Any) -> bool:
    return cell.value is not None or cell.data_type == "str"  # a formula whose result is ""


def _text(value: Any) -> str:
    if type(value) in (int, float):
        return SheetNumber(label(value))
    return "" if value is None else tidy(str(value).removesuffix(" 00:00:00"))
