"""A form for the reader's own table. Each button is a line or two of notebook 10."""

import base64
import html
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ui
import numpy as np
import pandas as pd

from ..estimators import STARTS
from ..figures import style
from ..figures.own_data import held_out_picture
from ..tables.columns import describe, kind_of, pick, usable
from ..tables.export import write_table
from ..tables.model import OUTSIDE, TableModel, fit_table, guess_task
from ..tables.reading import File, read_table
from ..tables.scores import held_out
from . import controls


class _Chooser:
    """An upload or a path, whichever was given last, and how to read it."""

    def __init__(self, read: Callable[[], None]) -> None:
        self.upload = ui.FileUpload(description="Upload (up to 10 MB)", layout={"width": "200px"})
        self.path = _text("or path", "", 480)
        self.button = _button("Read", read)
        self.options = {
            name: _text(name, "", 185) for name in ("sheet", "header", "decimal", "encoding")
        }
        for option in self.options.values():
            option.placeholder = "automatic"
        self.upload.observe(lambda _: self._uploaded(read), "value")
        self.view = ui.VBox(
            [ui.HBox([self.upload, self.path, self.button]), ui.HBox([*self.options.values()])]
        )
        self.content: bytes | None = None

    def _uploaded(self, read: Callable[[], None]) -> None:
        for file in self.upload.value:
            self.content, self.path.value = bytes(file["content"]), ""
            self.path.placeholder = file["name"]
            read()

    def table(self) -> pd.DataFrame:
        source = self.path.value.strip().strip('"') or self.content  # Windows copies the quotes
        if source is None:
            raise ValueError("Upload a file, or type its path.")
        given = {name: box.value.strip() for name, box in self.options.items() if box.value.strip()}
        if given.get("header", "").isdecimal():
            given["header"] = int(given["header"])
        return read_table(source, strict=False, **given)  # the preview shows any stray word


class TableForm:
    """What it has made is in .table, .model, .result and .predictions."""

    def __init__(self, path: File | None = None, target: str | None = None) -> None:
        self.table = self.predictions = self.result = None  # type: Any
        self.model: TableModel | None = None
        self._chosen: tuple[str, ...] = ()  # a target that is let go becomes an input again
        self.first = _Chooser(lambda: self._attempt(self._read))
        self.second = _Chooser(lambda: self._attempt(self._predict))
        titles = ["Targets (Ctrl or ⌘ for several)", "Inputs", "Numbers that are only codes"]
        lists = {title: ui.SelectMultiple(rows=15, layout={"width": "245px"}) for title in titles}
        self.targets, self.inputs, self.categories = lists.values()
        self.targets.observe(self._follow_targets, "value")
        self.task = controls.choice("task", ["regression", "classification"])
        self.start = controls.choice("start", STARTS)
        self.export_path = _text("file", "predictions.xlsx", 560)
        self.model_path = _text("file", "model.json", 560)
        actions = {
            "Train": self._train,
            "Export predictions": self._export,
            "Save model": self._save,
        }
        self.buttons = {
            name: _button(name, partial(self._attempt, do)) for name, do in actions.items()
        }
        self.preview, self.scores, self.answers = (
            ui.HTML(layout={"max_height": f"{height}px", "overflow": "auto"})
            for height in (350, 425, 310)
        )
        self.status = ui.HTML("Choose a file.", layout={"max_height": "64px", "overflow": "auto"})
        pages = {
            "1 Table": [self.first.view, self.preview],
            "2 Columns": [
                ui.HBox([ui.VBox([ui.Label(t), box]) for t, box in lists.items()]),
                ui.HBox([self.task, self.start, self.buttons["Train"]]),
            ],
            "3 Scores": [self.scores, ui.HBox([self.model_path, self.buttons["Save model"]])],
            "4 Predict": [
                self.second.view,
                self.answers,
                ui.HBox([self.export_path, self.buttons["Export predictions"]]),
            ],
        }
        self.tabs = ui.Tab([ui.VBox(page) for page in pages.values()], titles=list(pages))
        self.view = ui.VBox([self.tabs, self.status], layout={"max_width": "820px"})
        self.view.add_class("bpnn-form")
        if path is not None:
            self.first.path.value = str(path)
            self.first.button.click()
        if target is not None and self.table is not None:
            self._attempt(lambda: self._train(target))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live form, with its picture for readers who have no kernel."""
        alt = "A form in four tabs: table, columns, scores and predict."
        if not self.result:
            return {**self.view._repr_mimebundle_(), "text/plain": alt}, {}
        data, metadata = style.bundle(self._png, f"{alt} {self._alt}")
        return {**self.view._repr_mimebundle_(), **data}, metadata

    def _attempt(self, action: Callable[[], str]) -> None:
        self.failure: Exception | None = None
        self.status.value = "Working…"
        try:
            with warnings.catch_warnings(record=True) as notes:
                warnings.simplefilter("always", UserWarning)
                words = [action(), *dict.fromkeys(str(note.message) for note in notes)]
            message = html.escape(" ".join(words))
            self.status.value = f'<div style="line-height: 1.4">{message}</div>'
        except (Exception, KeyboardInterrupt) as error:
            # Jupyter would put this only in its log console, where nobody looks.
            self.failure = error  # type: ignore[assignment]
            look = "line-height: 1.4; color: var(--jp-error-color1)"
            message = html.escape(str(error) or "Stopped.")
            self.status.value = f'<div class="bpnn-failure" style="{look}">{message}</div>'

    def _read(self) -> str:
        self.table, self.preview.value = None, ""
        self.targets.options = self.inputs.options = self.categories.options = ()
        table = self.first.table()
        self.preview.value = _html(describe(table)) + "<br>" + _html(table.head())
        self.targets.options = self.inputs.options = list(table)
        self.categories.options = [name for name in table if kind_of(table[name]) == "number"]
        self.table, self._spare = table, usable(table)
        self.targets.value = self._spare[-1:]
        return f"Read {len(table):,} rows of {table.shape[1]} columns as {table.attrs['read as']}."

    def _follow_targets(self, change: Any) -> None:
        if self.table is not None and change.new:
            let_go = set(self._chosen) & set(self._spare)
            wanted = (set(self.inputs.value or self._spare) | let_go) - set(change.new)
            self._chosen = change.new
            self.inputs.value = [name for name in self.table if name in wanted]
            self.task.value = guess_task(self.table, change.new)

    def _train(self, target: str | None = None) -> str:
        if self.table is None:
            raise ValueError("Read a table first, in tab 1.")
        if target is not None:
            self.targets.value = [pick(self.table, target).name]
        options = {
            "task": self.task.value,
            "categories": self.categories.value,
            "start": self.start.value,
        }
        model = fit_table(self.table, self.targets.value, self.inputs.value, **options)
        result = held_out(model, self.table)
        picture = held_out_picture(result)
        picture.figure.canvas.draw()
        self._png, self._alt = style.png_of(picture.figure.canvas), picture.alt
        source = f"data:image/png;base64,{base64.b64encode(self._png).decode()}"
        image = f'<img alt="{picture.alt}" style="max-height: 255px" src="{source}">'
        self.scores.value = _html(result.scores, digits=4) + image
        self.model, self.result, self.predictions, self.answers.value = model, result, None, ""
        self.tabs.selected_index = 2
        return f"Trained: {model}. The scores are for held-out rows."

    def _predict(self) -> str:
        self.predictions, self.answers.value = None, ""
        table = self.second.table()
        self.predictions = self._trained().predict(table)
        new, marks = list(self.predictions)[table.shape[1] :], self.predictions.iloc[:, -1]
        self.answers.value = _html(self.predictions[[*new, *table]].head(100))
        read = f"{len(table):,} rows, read as {table.attrs['read as']}"
        return f"Predicted {read}. {(marks != '').sum():,} of them {OUTSIDE}."

    def _export(self) -> str:
        if self.predictions is None:
            raise ValueError("There are no predictions yet. Read a file of new rows first.")
        write_table(self.predictions, self.export_path.value.strip())
        return f"Wrote {self.export_path.value}."

    def _save(self) -> str:
        self._trained().save(self.model_path.value.strip())
        return f"Saved {self.model_path.value}."

    def _trained(self) -> TableModel:
        if self.model is None:
            raise ValueError("Train a model first, in tab 2.")
        return self.model


def _text(label: str, value: str, width: int) -> ui.Text:
    look = {"description_width": "auto"}
    return ui.Text(value, description=label, style=look, layout={"width": f"{width}px"})


def _button(label: str, action: Callable[..., None]) -> ui.Button:
    button = ui.Button(description=label, layout={"width": "auto", "min_width": "80px"})
    button.on_click(lambda _: action())
    return button


def _html(table: pd.DataFrame, digits: int = 8) -> str:
    """pandas escapes the text, and the class gives it the look of a cell's output."""
    body = table.to_html(
        border=0,
        na_rep="",
        max_cols=40,
        float_format=lambda x: np.format_float_positional(x, digits, fractional=False, trim="-"),
    )
    return f'<div class="jp-RenderedHTMLCommon" style="line-height: 1.1">{body}</div>'
