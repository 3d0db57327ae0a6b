"""A network that knows its columns by name: from a table to predictions, and to a file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder

from ..atomic import replacing
from ..estimators import BPClassifier, BPRegressor, from_dict
from ..formulas import Array
from . import cells
from .columns import categories_of, kind_of, labels_in, numbers_in, pick, refuse_counters, usable
from .export import refuse_to_overwrite
from .reading import MAX_BYTES, MAX_CELLS, File

FORMAT, VERSION = "bpnn-table-model", 1
OUTSIDE = "outside the training range"
Names = str | Sequence[str]


@dataclass(repr=False)
class TableModel:
    """Each input has a name, a typical value, and either its range or its categories."""

    inputs: list[dict[str, Any]]
    targets: list[str]
    estimator: Any

    @property
    def task(self) -> str:
        return "classification" if isinstance(self.estimator, BPClassifier) else "regression"

    def __repr__(self) -> str:
        names = [column["name"] for column in self.inputs]
        return f"{self.task} of {', '.join(self.targets)} from {', '.join(names)}"

    def encode(self, table: pd.DataFrame) -> Array:
        """X: a column for each number, and a column of 0s and 1s for each category."""
        size = len(_frame(table)) * sum(len(known.get("categories", [0])) for known in self.inputs)
        if size > MAX_CELLS:
            raise ValueError(
                f"With one column a category, the inputs make {size:,} cells, and the limit is "
                f"{MAX_CELLS:,}. Use fewer rows or categories."
            )
        return np.hstack([_encode(pick(table, known["name"]), known) for known in self.inputs])

    def answers(self, table: pd.DataFrame) -> Any:
        """y: the class of each row, or a column for each target."""
        columns = [pick(table, name) for name in self.targets]
        if self.task == "regression":
            return np.column_stack([numbers_in(column) for column in columns])
        categories_of(columns[0])
        column = cells.whole_if_possible(columns[0]) if columns[0].dtype == float else columns[0]
        return column.to_numpy() if column.dtype.kind == "i" else labels_in(column)

    def predict(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table, its predictions, and for each row the inputs that training never reached."""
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
        return result

    def save(self, path: File, *, overwrite: bool = False) -> None:
        stored = {"format": FORMAT, "version": VERSION, **vars(self)}
        stored["estimator"] = self.estimator.to_dict()
        with replacing(refuse_to_overwrite(path, overwrite)) as draft:
            draft.write_text(json.dumps(stored, ensure_ascii=False, indent=1) + "\n", "utf-8")


def load_model(path: File) -> TableModel:
    file = Path(path).expanduser()
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES:,} bytes. Is it the right file?")
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] != FORMAT:
            raise KeyError("format")
        if stored["version"] <= VERSION:
            model = TableModel(stored["inputs"], stored["targets"], from_dict(stored["estimator"]))
            model.predict(typical_rows(model, 1))  # so that parts which do not fit show now
            return model
    except (ValueError, KeyError, TypeError, AttributeError, IndexError) as error:
        raise ValueError(f"{path} is damaged, or is not a saved model ({error!r}).") from None
    raise ValueError(
        f"{path} is a version {stored['version']} model, and this bpnn_lib reads only up to "
        f"version {VERSION}. Update bpnn_lib."
    )


def fit_table(
    table: pd.DataFrame,
    targets: Names,
    inputs: Names | None = None,
    *,
    task: str | None = None,
    categories: Names = (),
    **options: Any,
) -> TableModel:
    """Train on every row. `categories` names numbers that are only codes."""
    if not all(isinstance(name, str) for name in _frame(table)):
        raise ValueError("Column names must be text: use table.rename(columns=str).")
    targets, categories = _names(table, targets), _names(table, categories)
    if inputs is None:
        refuse_counters(table.drop(columns=[*targets, *categories]))
        inputs = [
            name for name in dict.fromkeys([*usable(table), *categories]) if name not in targets
        ]
    inputs = _names(table, inputs)
    if not targets or not inputs or set(targets) & set(inputs):
        raise ValueError("Choose at least one target and one input, and no column as both.")
    task = task or ("classification" if {*targets} & {*categories} else guess_task(table, targets))
    for name in targets:
        if name not in categories and kind_of(table[name]) == "number":
            numbers_in(table[name])  # a stray word must not become a class
    if task not in ("regression", "classification"):
        raise ValueError(f"task must be 'regression' or 'classification', not {task!r}.")
    if task == "classification" and len(targets) > 1:
        raise ValueError("Classification takes one target. Fit a model for each.")
    estimator = (BPRegressor if task == "regression" else BPClassifier)(**options)
    known = [_learn(table[name], name in categories) for name in inputs]
    model = TableModel(known, targets, estimator)
    estimator.fit(model.encode(table), model.answers(table))
    return model


def guess_task(table: pd.DataFrame, targets: Sequence[str]) -> str:
    """Text means classes, and so do codes: up to ten whole numbers from 0 or 1, much repeated."""
    if any(kind_of(table[name]) == "category" for name in targets):
        return "classification"
    codes = set(table[targets[0]].dropna())
    coded = any(codes == set(range(first, first + len(codes))) for first in (0, 1))
    few = len(targets) == 1 and len(codes) <= min(10, len(table) / 4)
    return "classification" if few and (coded or codes == {-1, 1}) else "regression"


def typical_rows(model: TableModel, count: int) -> pd.DataFrame:
    return pd.DataFrame({known["name"]: [known["typical"]] * count for known in model.inputs})


def _frame(table: object) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            f"Give a DataFrame, not a {type(table).__name__}: bp.read_table(path) for a file, "
            "or pd.DataFrame([row]) for one row."
        )
    return table


def _names(table: pd.DataFrame, names: Names) -> list[str]:
    listed = [names] if isinstance(names, str) else names
    return list(dict.fromkeys(str(pick(table, name).name) for name in listed))


def _learn(column: pd.Series, is_category: bool) -> dict[str, Any]:
    kind = "category" if is_category else kind_of(column)
    if kind == "date" or (kind == "identifier" and column.dtype.kind not in "iuf"):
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
    labels = labels_in(column)
    if (unseen := ~pd.Series(labels).isin(known["categories"]).to_numpy()).any():
        raise ValueError(
            f"{cells.place(column, unseen)} has {labels[unseen][0]!r}, which training never saw. "
            f"It saw {known['categories'][:20]}. Correct the cell, or train again with such rows."
        )
    encoder = OneHotEncoder(categories=[known["categories"]], sparse_output=False)
    return np.asarray(encoder.fit_transform(labels[:, None]))
