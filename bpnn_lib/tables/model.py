"""A network that knows its columns by name: from a table to predictions, and to a file."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..estimators import BPClassifier, BPRegressor, from_dict
from ..formulas import Array
from . import cells
from .choosing import choose_inputs, choose_task, complete_rows
from .columns import categories_of, kind_of, labels_in, may_be_codes, numbers_in, pick
from .export import writing
from .grid import MAX_CELLS
from .question import refuse_over
from .reading import File, read_bytes

FORMAT, VERSION = "bpnn-table-model", 1
OUTSIDE = "outside the training range"
Names = str | Sequence[str]


@dataclass(repr=False)
class TableModel:
    """Each input has a name, a typical value, and either its range or its categories."""

    inputs: list[dict[str, Any]]
    targets: list[str]
    estimator: Any
    seen: list[str] = field(default_factory=list)  # the fingerprints of the training rows
    incomplete: str | None = None
    encoded: tuple[Array, Any] | None = None  # X and y, for the rivals. They are never saved
    notes: list[str] = field(default_factory=list)

    @property
    def task(self) -> str:
        return "classification" if isinstance(self.estimator, BPClassifier) else "regression"

    @property
    def input_names(self) -> list[str]:
        return [known["name"] for known in self.inputs]

    def __repr__(self) -> str:
        return f"{self.task} of {', '.join(self.targets)} from {', '.join(self.input_names)}"

    def encode(self, table: pd.DataFrame) -> Array:
        """X: a column for each number, and a column of 0s and 1s for each category."""
        width = sum(len(known.get("categories", [0])) for known in self.inputs)
        refuse_over(MAX_CELLS, len(table) * width, "cells, with one column for each category")
        return np.hstack([_encode(pick(table, known["name"]), known) for known in self.inputs])

    def answers(self, table: pd.DataFrame) -> Any:
        """y: the class of each row, or a column for each target."""
        columns = [pick(table, name) for name in self.targets]
        if self.task == "regression":
            return np.column_stack([numbers_in(column) for column in columns])
        categories_of(columns[0])
        column = columns[0].astype(object).infer_objects()  # whatever kind of array it was in
        column = cells.whole_if_possible(column) if column.dtype == float else column
        return column.to_numpy() if column.dtype.kind in "ib" else labels_in(column)

    def predict(self, table: pd.DataFrame, *, incomplete: str | None = None) -> pd.DataFrame:
        """The table, its predictions, and for each row the inputs that training never reached."""
        table, notes = complete_rows(table, self.input_names, incomplete)
        guesses = self.estimator.predict(self.encode(table)).reshape(len(table), -1)
        added = {f"predicted {name}": guesses[:, j] for j, name in enumerate(self.targets)}
        outside = np.full(len(table), "", dtype=object)
        for known in self.inputs:
            if "range" in known:
                values, (low, high) = numbers_in(pick(table, known["name"])), known["range"]
                outside[(values < low) | (values > high)] += f", {known['name']}"
        result = table.copy()
        for name, new in {**added, OUTSIDE: [names[2:] for names in outside]}.items():
            while name in result:  # the reader's own column is never replaced
                name += " (new)"
            result[name] = new
        for note in notes:
            print(note)
        return result

    def save(self, path: File, *, overwrite: bool = False) -> None:
        stored = {"format": FORMAT, "version": VERSION, "inputs": self.inputs}
        stored |= {"targets": self.targets, "estimator": self.estimator.to_dict()}
        stored |= {"incomplete": self.incomplete, "seen": " ".join(self.seen)}
        with writing(path, overwrite) as draft:
            draft.write_text(json.dumps(stored, ensure_ascii=False, indent=1) + "\n", "utf-8")


def load_model(path: File) -> TableModel:
    content = read_bytes(path)
    try:
        stored = json.loads(content)
        if stored["format"] != FORMAT:
            raise KeyError("format")
        if stored["version"] <= VERSION:
            model = TableModel(stored["inputs"], stored["targets"], from_dict(stored["estimator"]))
            model.seen, model.incomplete = stored.get("seen", "").split(), stored.get("incomplete")
            model.predict(typical_rows(model, 1))  # so that parts which do not fit show now
            return model
    except (ValueError, KeyError, TypeError, AttributeError, IndexError) as error:
        raise ValueError(f"{path} is damaged, or is not a saved model ({error!r}).") from None
    raise ValueError(f"{path} is a version {stored['version']} model. Update bpnn_lib to read it.")


def fit_table(
    table: pd.DataFrame,
    targets: Names,
    inputs: Names | None = None,
    *,
    task: str | None = None,
    categories: Names = (),
    incomplete: str | None = None,
    **options: Any,
) -> TableModel:
    """Train on every row, and print what is left out. `categories` names numbers that are codes."""
    targets, categories, notes = _names(table, targets), _names(table, categories), []
    if inputs is None:
        inputs = choose_inputs(table, targets, categories)
        unused = [f"{n} ({kind_of(table[n])})" for n in table if n not in [*inputs, *targets]]
        notes += [f"Left out: {', '.join(unused)}."] if unused else []
    inputs = _names(table, inputs)
    if not inputs:
        raise ValueError(
            "No column is left to learn from. To forecast a value from its own past, make its "
            "earlier values into columns, as the sliding window of notebook 10 does."
        )
    if not targets or set(targets) & set(inputs):
        raise ValueError("Choose at least one target, and no column as both target and input.")
    table, dropped = complete_rows(table, [*targets, *inputs], incomplete)
    task = choose_task(table, targets, categories, task)
    codes = [n for n in inputs if n not in categories and may_be_codes(table[n])]
    if codes := [name for name in codes if table[name].nunique() > 2]:
        notes.append(f"Taken as amounts: {', '.join(codes)}. Name any codes among the categories.")

    estimator = (BPRegressor if task == "regression" else BPClassifier)(**options)
    known = [_learn(table[name], name in categories) for name in inputs]
    model = TableModel(known, targets, estimator, incomplete=incomplete, notes=notes + dropped)
    model.encoded = model.encode(table), model.answers(table)
    model.seen = sorted(set(fingerprints(*model.encoded)))
    estimator.fit(*model.encoded)
    for note in model.notes:
        print(note)
    return model


def fingerprints(X: Array, y: Any) -> Any:
    """A short name for each row. Copies share it, even after a spreadsheet has dropped a digit."""
    numbers, classes = (np.c_[X, y], [""] * len(y)) if y.ndim == 2 else (X, y)
    fractions, powers = np.frexp(numbers + 0.0)
    rounded = np.ascontiguousarray(np.ldexp(fractions.round(10), powers), "<f8")
    rows = (row.tobytes() + str(name).encode() for row, name in zip(rounded, classes, strict=True))
    return np.array([hashlib.blake2b(row, digest_size=6).hexdigest() for row in rows])


def typical_rows(model: TableModel, count: int) -> pd.DataFrame:
    return pd.DataFrame({known["name"]: [known["typical"]] * count for known in model.inputs})


def _names(table: pd.DataFrame, names: Names) -> list[str]:
    picked = [pick(table, name).name for name in ([names] if isinstance(names, str) else names)]
    if not all(isinstance(name, str) for name in picked):
        raise ValueError("Column names must be text: use table.rename(columns=str).")
    return list(dict.fromkeys(picked))


def _learn(column: pd.Series, is_category: bool) -> dict[str, Any]:
    kind = "category" if is_category else kind_of(column)
    if kind == "date" or (kind == "identifier" and not cells.meant_as_numbers(column)):
        raise ValueError(
            f"Column {column.name!r} holds {kind}s, which new rows will not repeat. Leave it "
            "out, or turn it into numbers that mean something, such as the month."
        )
    if kind == "category":
        options, commonest = categories_of(column), cells.label(column.mode().iloc[0])
        return {"name": column.name, "typical": commonest, "categories": options}
    low, middle, high = np.percentile(numbers_in(column), [0, 50, 100]).tolist()
    return {"name": column.name, "typical": middle, "range": [low, high]}


def _encode(column: pd.Series, known: dict[str, Any]) -> Array:
    if "range" in known:
        return numbers_in(column)[:, None]
    places = pd.Index(known["categories"]).get_indexer(labels_in(column))
    if len(unseen := column[places < 0]):
        raise ValueError(
            f"{cells.place(unseen)} has {cells.label(unseen.iloc[0])!r}, which training never saw. "
            f"It saw {known['categories'][:20]}. Correct the cell, or train again with such rows."
        )
    return np.eye(len(known["categories"]))[places]
