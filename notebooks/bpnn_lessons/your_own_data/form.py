"""A form for the reader's own table. Each button is a line or two of notebook 10."""

import base64
import html
import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import ipywidgets as ui
import pandas as pd

from bpnn_lib.tables.columns import describe, kind_of, pick, usable
from bpnn_lib.tables.export import write_table
from bpnn_lib.tables.model import OUTSIDE, TableModel, fit_table
from bpnn_lib.tables.question import Question
from bpnn_lib.tables.reading import File
from bpnn_lib.tables.scores import held_out

from ..shared import style
from ..shared.controls import button, wrapping
from ..shared.showing import show
from .file_chooser import FileChooser, menu
from .pictures import held_out_picture, significant


class TableForm:
    """What it has made is in .table, .model, .result and .predictions.

    Each is None again as soon as anything that it was made from changes. `options` are those of
    read_table, fit_table and held_out that the form has a control for.
    """

    def __init__(self, path: File | None = None, target: str | None = None, **options: Any) -> None:
        self.table = self.result = self.predictions = None  # type: Any
        self.model: TableModel | None = None
        self.failure: BaseException | None = None
        self._source: object = None  # the file and columns that the choices were made for
        self._inputs_agreed = False  # whether the reader has answered a question about them
        self.first = FileChooser(lambda: self._attempt(self._read, self.first))
        self.second = FileChooser(lambda: self._attempt(self._predict, self.second))
        self._lay_out()
        self.targets.observe(self._follow_targets, "value")
        for control in [self.targets, *self.choices.values()]:
            control.observe(lambda _: self._forget_model(), "value")
        if path is not None:
            self.first.choose(path, options)
        if target is not None and self.table is not None:
            self._attempt(partial(self._train_on, target, options))

    def _lay_out(self) -> None:
        titles = "Targets (Ctrl or ⌘ for several)", "Inputs", "Categories, though they are numbers"
        lists = {title: ui.SelectMultiple(rows=13, layout={"width": "245px"}) for title in titles}
        self.targets, self.inputs, self.categories = lists.values()
        menus = {
            "task": menu("task", {task: task for task in ("regression", "classification")}),
            "in_time": menu("order", {"in time": True, "means nothing": False}),
            "incomplete": menu("gaps", {"leave those rows out": "drop"}, "ask"),
            "start": menu("start", {"PSO": "pso", "CPSO": "cpso"}, "random"),
        }
        self.choices = {"inputs": self.inputs, "categories": self.categories, **menus}
        self.new_gaps = menu("gaps", {"leave those rows out": "drop"}, "ask")
        self.new_gaps.observe(lambda _: self.second.button.click(), "value")
        self.export_path = ui.Text("predictions.xlsx", description="save as")
        self.model_path = ui.Text("model.json", description="save as")
        actions = {
            "Train": self._train,
            "Export predictions": self._export,
            "Save model": self._save,
        }
        self.buttons = {n: button(n, partial(self._attempt, do)) for n, do in actions.items()}
        self.preview, self.scores, self.answers = (
            ui.HTML(layout={"max_height": f"{height}px", "overflow": "auto"})
            for height in (290, 400, 260)
        )
        self.status = ui.HTML("Choose a file.", layout={"max_height": "84px", "overflow": "auto"})
        self.replies = wrapping()
        pages = {
            "1 Table": [self.first.view, self.preview],
            "2 Columns": [
                ui.HBox([ui.VBox([ui.Label(t), box]) for t, box in lists.items()]),
                wrapping([*menus.values(), self.buttons["Train"]]),
            ],
            "3 Scores": [self.scores, ui.HBox([self.model_path, self.buttons["Save model"]])],
            "4 Predict": [
                self.second.view,
                self.answers,
                ui.HBox([self.new_gaps, self.export_path, self.buttons["Export predictions"]]),
            ],
        }
        self.tabs = ui.Tab([ui.VBox(page) for page in pages.values()], titles=list(pages))
        self.view = ui.VBox([self.tabs, self.status, self.replies], layout={"max_width": "820px"})
        self.view.add_class("bpnn-form")

    def _ipython_display_(self) -> None:
        alt = "A form in four tabs: table, columns, scores and predict."
        text_only: style.Bundle = {"text/plain": alt}, {}
        show(self.view, style.bundle(self._png, f"{alt} {self._alt}") if self.result else text_only)

    def _attempt(self, action: Callable[[], str], chooser: FileChooser | None = None) -> None:
        """Show how the action ends. Jupyter would put that in its log, where nobody looks."""
        self._say("Working…")
        try:
            with (
                warnings.catch_warnings(record=True) as notes,
                redirect_stdout(io.StringIO()) as out,
            ):
                warnings.simplefilter("always", UserWarning)
                words = [action(), out.getvalue(), *{str(note.message): 0 for note in notes}]
            self._say(" ".join(words))
        except Question as question:
            self._say(f"{question.doubt} Press:", question)
            self.replies.children = [
                button(meaning, partial(self._reply, question.option, value, chooser))
                for meaning, value in question.answers.items()
            ]
        except (Exception, KeyboardInterrupt) as error:
            self._say(str(error) or "Stopped.", error)

    def _say(self, words: str, failure: BaseException | None = None) -> None:
        look = 'class="bpnn-failure" style="color: var(--jp-error-color1)"' if failure else ""
        self.status.value = (
            f'<div style="line-height: 1.4"><span {look}>{html.escape(words)}</span></div>'
        )
        self.failure, self.replies.children = failure, []

    def _reply(self, option: str, value: Any, chooser: FileChooser | None) -> None:
        if chooser:
            chooser.options.get(option, self.new_gaps).value = value  # which reads the file again
            return
        self.choices[option].value = value
        self._inputs_agreed |= option == "inputs"
        self.buttons["Train"].click()

    def _forget_model(self) -> None:
        if "Working…" not in self.status.value:
            self._say("The choices have changed. Press Train.")
        self.model = self.result = self.predictions = None
        self.scores.value = self.answers.value = ""

    def _forget_table(self) -> None:
        self._forget_model()
        self.table, self.preview.value = None, ""

    def _read(self) -> str:
        self._forget_table()
        table = self.first.table()
        self.preview.value = _html(describe(table)) + "<br>" + _html(table.head())
        self._usable = usable(table)
        source = (self.first.file.value, list(table), self._usable)
        if source != self._source:  # a corrected file keeps its choices
            for name, control in [("targets", self.targets), *self.choices.items()]:
                control.value = () if name in ("targets", "inputs", "categories") else None
            self.targets.options = self.inputs.options = list(table)
            self.categories.options = [name for name in table if kind_of(table[name]) == "number"]
            self.inputs.value, self._source, self._inputs_agreed = self._usable, source, False
        self.table = table
        self.targets.value = self.targets.value or self._usable[-1:]
        return f"Read {len(table):,} rows of {table.shape[1]} columns as {table.attrs['read as']}."

    def _follow_targets(self, change: Any) -> None:
        """A column that becomes a target leaves the inputs, and one that is let go joins them."""
        if self.table is None:
            return
        wanted = {*self.inputs.value, *set(change.old) & set(self._usable)} - set(change.new)
        self.inputs.value = [name for name in self.inputs.options if name in wanted]

    def _train_on(self, target: str, options: dict[str, Any]) -> str:
        self.targets.value = [pick(self.table, target).name]
        for name in options.keys() & self.choices.keys():
            self.choices[name].value = options[name]
        self._inputs_agreed = bool(options.get("inputs"))
        return self._train()

    def _train(self) -> str:
        self._forget_model()
        self._refuse_changed_files()
        if self.table is None:
            raise ValueError("Read a table first, in tab 1.")
        options = {name: control.value for name, control in self.choices.items()}
        as_suggested = set(self.inputs.value) == set(self._usable) - set(self.targets.value)
        if as_suggested and not self._inputs_agreed:
            options["inputs"] = None  # so that fit_table chooses, and asks, as it always does
        in_time, options["start"] = options.pop("in_time"), options["start"] or "default"
        model = fit_table(self.table, self.targets.value, **options)
        result = held_out(model, self.table, in_time=in_time)
        picture = held_out_picture(result)
        self._png, self._alt = picture.png(), picture.alt
        source = f"data:image/png;base64,{base64.b64encode(self._png).decode()}"
        image = f'<img alt="{picture.alt}" style="max-height: 225px" src="{source}">'
        self.scores.value = html.escape(result.method) + _html(result.scores, digits=4) + image
        self.model, self.result = model, result
        self.tabs.selected_index = 2
        return f"Trained: {model}."

    def _predict(self) -> str:
        self.predictions, self.answers.value = None, ""
        table = self.second.table()
        self.predictions = self._trained().predict(table, incomplete=self.new_gaps.value)
        new, marks = list(self.predictions)[table.shape[1] :], self.predictions.iloc[:, -1]
        self.answers.value = _html(self.predictions[[*new, *table]].head(100))
        read = f"{len(marks):,} rows, read as {table.attrs['read as']}"
        return f"Predicted {read}. {(marks != '').sum():,} of them {OUTSIDE}."

    def _export(self) -> str:
        self._refuse_changed_files()
        if self.predictions is None:
            raise ValueError("There are no predictions yet. Read a file of new rows first.")
        write_table(self.predictions, self.export_path.value.strip())
        return f"Wrote {self.export_path.value}."

    def _save(self) -> str:
        self._trained().save(self.model_path.value.strip())
        return f"Saved {self.model_path.value}."

    def _trained(self) -> TableModel:
        self._refuse_changed_files()
        if self.model is None:
            raise ValueError("Train a model first, in tab 2.")
        return self.model

    def _refuse_changed_files(self) -> None:
        if self.second.has_changed():
            self.predictions, self.answers.value = None, ""
        if self.first.has_changed():
            self._forget_table()
            raise ValueError("The file has changed since it was read. Press Read, in tab 1.")


def _html(table: pd.DataFrame, digits: int = 8) -> str:
    """pandas escapes the text, and the class gives it the look of a cell's output."""
    body = table.to_html(
        border=0, na_rep="", max_cols=40, float_format=lambda x: significant(x, digits)
    )
    return f'<div class="jp-RenderedHTMLCommon" style="line-height: 1.1">{body}</div>'
