"""Choosing a file that lies beside the notebook, and how to read it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets as ui
import pandas as pd

import bpnn_lib as bp
from bpnn_lib.tables.reading import File

from ..shared.controls import button, wrapping

KINDS = {".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx"}
OPTIONS: dict[str, dict[str, Any]] = {
    "sheet": {},
    "encoding": {
        "GBK (Chinese)": "gbk",
        "Big5 (Chinese)": "cp950",
        "Western": "cp1252",
        "Central European": "cp1250",
        "Cyrillic": "cp1251",
        "Greek": "cp1253",
        "Turkish": "cp1254",
        "Japanese": "cp932",
        "Korean": "cp949",
    },
    "separator": {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"},
    "header": {"none": 0} | {f"row {n}": n for n in range(1, 101)},
    "decimal": {"point": ".", "comma": ","},
    "totals": {"leave out": "drop", "keep": "keep"},
}


def menu(label: str, options: Mapping[str, Any], first: str = "automatic") -> ui.Dropdown:
    """A list whose first entry stands for None."""
    look = {"style": {"description_width": "70px"}, "layout": {"width": "245px"}}
    return ui.Dropdown(description=label, options=[(first, None), *options.items()], **look)


class FileChooser:
    """Calls `read` whenever the file or an option changes, and when Read is pressed."""

    def __init__(self, read: Callable[[], None]) -> None:
        self._read, self._quiet = read, False
        self._stamp: object = None
        self.file = menu("file", {}, "choose one")
        self.path = ui.Text(placeholder="or type a path, and press Enter", continuous_update=False)
        self.button = button("Read", lambda: self.choose(self.file.value))
        self.options = {name: menu(name, options) for name, options in OPTIONS.items()}
        self._list_files(None)
        for control in [self.file, self.path, *self.options.values()]:
            control.observe(self._changed, "value")
        rows = [self.file, self.path, self.button], self.options.values()
        self.view = ui.VBox([wrapping(row) for row in rows])

    def choose(self, file: File | None, options: Mapping[str, Any] | None = None) -> None:
        """Read the file, with these options or else the present ones."""
        wanted = self._given() if options is None else options
        self._quiet = True
        try:
            self._list_files(str(file) if file else None)
            self.path.value = ""
            for name, option in self.options.items():
                offered = OPTIONS[name] or {sheet: sheet for sheet in self._sheets()}
                if (value := wanted.get(name)) not in (None, *offered.values()):
                    offered = {**offered, str(value): value}
                option.options = [("automatic", None), *offered.items()]
                option.value = value
        finally:
            self._quiet = False
        self._read()

    def table(self) -> pd.DataFrame:
        if self.file.value is None:
            raise ValueError("Choose a file. To list one that you have just uploaded, press Read.")
        self._stamp = self._stamp_now()
        # Not strict, as the preview shows the slips.
        return bp.read_table(self.file.value, strict=False, **self._given())

    def has_changed(self) -> bool:
        """Whether the file has been saved again, or removed, since it was read."""
        return self.file.value is not None and self._stamp != self._stamp_now()

    def _changed(self, change: Any) -> None:
        if self._quiet:
            return
        if change.owner in (self.file, self.path):
            self.choose((change.new or "").strip(' "'), {})  # Windows copies a path in quotes
        else:
            self._read()

    def _stamp_now(self) -> object:
        file = Path(self.file.value).expanduser()
        return file.is_file() and (file.stat().st_mtime_ns, file.stat().st_size)

    def _given(self) -> dict[str, Any]:
        return {name: option.value for name, option in self.options.items()}

    def _list_files(self, chosen: str | None) -> None:
        files = {f.name: f.name for f in sorted(Path().iterdir()) if f.suffix.lower() in KINDS}
        if chosen and chosen not in files:
            name = Path(chosen).name
            files[chosen if name in files else name] = chosen
        self.file.options = [("choose one", None), *files.items()]
        self.file.value = chosen

    def _sheets(self) -> list[str]:
        # Whatever is wrong with the file, reading it will say so.
        with suppress(Exception), pd.ExcelFile(self.file.value, engine="openpyxl") as book:
            return list(book.sheet_names)
        return []
