"""Writing a table so that a spreadsheet shows what it holds, and runs none of it."""

import re
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import pandas as pd

from ..engine.atomic import replacing
from .reading import File

XLSX_ROWS, XLSX_COLUMNS = 1_048_575, 16_384  # under the row of names


def writing(path: File, overwrite: bool) -> AbstractContextManager[Path]:
    if Path(path).expanduser().exists() and not overwrite:
        raise FileExistsError(f"{path} already exists, and is left alone. Choose another name.")
    return replacing(path)


def write_table(table: pd.DataFrame, path: File, *, overwrite: bool = False) -> None:
    """As xlsx, or as CSV with the byte-order mark that tells Excel it is UTF-8."""
    kind = Path(path).suffix.lower()
    if kind not in (".csv", ".xlsx"):
        raise ValueError(f"End the file's name in .csv or .xlsx, not {str(path)!r}.")
    if kind == ".xlsx" and (len(table) > XLSX_ROWS or table.shape[1] > XLSX_COLUMNS):
        raise ValueError(
            f"A sheet holds {XLSX_ROWS:,} × {XLSX_COLUMNS:,} cells. Write a .csv file."
        )
    if table.index.dtype.kind not in "iu" or table.index.name not in (None, "row"):
        table = table.reset_index()  # names of rows are data; row numbers are not
    protect = _for_csv if kind == ".csv" else _for_xlsx
    table = table.astype(object).map(protect).rename(columns=protect)
    with writing(path, overwrite) as draft:
        if kind == ".csv":
            table.to_csv(draft, index=False, encoding="utf-8-sig", lineterminator="\r\n")
            return
        with draft.open("wb") as file, pd.ExcelWriter(file, engine="openpyxl") as writer:
            table.to_excel(writer, index=False)
            for row in writer.book.active:
                for cell in row:
                    if cell.data_type in "fe":  # taken for a formula, or an error such as #N/A
                        cell.data_type = "s"


def _for_csv(cell: Any) -> Any:
    """CSV has no types, so text that Excel would run gets an apostrophe in front."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _for_xlsx(cell: Any) -> Any:
    if isinstance(cell, int) and abs(cell) >= 10**15:
        return str(cell)  # Excel keeps only 15 digits of a number
    return re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", cell) if isinstance(cell, str) else cell
