"""Which columns and rows a model uses, and for what task. What is not clear is asked."""

from collections.abc import Sequence

import pandas as pd

from . import cells
from .columns import counts_rows, kind_of, may_be_codes, numbers_in, pick
from .question import Question


def choose_inputs(table: pd.DataFrame, targets: list[str], categories: list[str]) -> list[str]:
    """A counter may be hours, which matter, or row numbers, which give a sorted target away."""
    kinds = {name: kind_of(table[name]) for name in table if name not in targets}
    inputs = [n for n in kinds if kinds[n] in ("number", "category") or n in categories]
    counters = [name for name in inputs if counts_rows(table[name])]
    if "identifier" in map(kind_of, (c for _, c in table.select_dtypes("number").items())):
        counters = [name for name in counters if table[name].min() in (0, 1)]  # rows have numbers
    if counters:
        answers = {"to leave it out": [n for n in inputs if n not in counters], "to use it": inputs}
        doubt = f"Column {', '.join(map(repr, counters))} counts the rows. Is it a real input?"
        raise Question(doubt, "inputs", {key: names for key, names in answers.items() if names})
    return inputs


def choose_task(
    table: pd.DataFrame, targets: list[str], categories: list[str], task: str | None
) -> str:
    """Text means classes, and so do codes from 0 or 1. Other whole numbers could be either."""
    if task not in (None, "regression", "classification"):
        raise ValueError(f"task must be 'regression' or 'classification', not {task!r}.")
    classes = [name for name in targets if name in categories or kind_of(table[name]) != "number"]
    if len(targets) > 1 and (classes or task == "classification"):
        raise ValueError("Classification takes one target. Fit a model for each.")
    column = table[targets[0]]
    if not classes:  # numbers kept as text count too, and a stray word must not become a class
        column = pd.Series(numbers_in(column), name=column.name)
    codes = set(column)
    if classes and task == "regression":
        doubt = f"Column {column.name!r} holds classes, which have no size to predict."
        raise Question(doubt, "task", {"to predict the class": "classification"})
    if task == "classification" and not classes and len(codes) > max(10, len(table) / 2):
        doubt = f"Column {column.name!r} has {len(codes)} different numbers, too many for classes."
        raise Question(doubt, "task", {"to predict a quantity": "regression"})
    usual = codes in ({-1, 1}, set(range(len(codes))), set(range(1, len(codes) + 1)))
    if task or classes or len(targets) > 1 or not may_be_codes(column, 50 if usual else 10):
        return task or ("classification" if classes else "regression")
    if usual and len(codes) <= 10:
        return "classification"
    doubt = f"Column {column.name!r} has only the values {sorted(map(int, codes))}."
    answers = {"if they are codes": "classification", "if they are amounts": "regression"}
    raise Question(doubt, "task", answers)


def complete_rows(
    table: pd.DataFrame, names: Sequence[str], incomplete: str | None
) -> tuple[pd.DataFrame, list[str]]:
    """The rows that have a value in each of these columns, and a note of those that do not."""
    if incomplete not in (None, "drop"):
        raise ValueError(f"incomplete must be 'drop' or None, not {incomplete!r}.")
    gaps = pd.concat([pick(table, name).isna() for name in names], axis=1)
    rows = table.index[gaps.any(axis=1).to_numpy()]
    if rows.empty:
        return table, []
    listed = ", ".join(map(str, rows[:30])) + ", …" * (len(rows) > 30)
    which = f"{len(rows):,} of the {len(table):,} rows ({listed})"
    if incomplete is None or len(rows) == len(table):
        name = gaps.any().idxmax()
        doubt = f"{cells.place(table[name][gaps[name]])} is empty. Fill it in, or leave it out."
        raise Question(doubt, "incomplete", {f"to leave out {which}": "drop"})
    return table[~gaps.any(axis=1).to_numpy()], [f"Left out as incomplete: {which}."]
