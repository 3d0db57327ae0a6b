"""The results of repeated trials, each with the doubt that belongs to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest, quantile_test


def share(successes: ArrayLike) -> str:
    """One True or False a trial, as "18/20 (70–97%)": the count and a 95% Wilson interval."""
    outcomes = _trials(successes)
    if not np.isin(outcomes, (0, 1)).all():
        raise ValueError("share takes one True or False for each trial, such as errors < 1e-3.")
    count = int(outcomes.sum())
    low, high = binomtest(count, len(outcomes)).proportion_ci(method="wilson")
    return f"{count}/{len(outcomes)} ({100 * low:.0f}–{high:.0%})"


def median_interval(values: ArrayLike, format: str = ".3g") -> str:
    """The median, and two of the values that enclose the true one at least 95 times in 100."""
    trials = _trials(values)
    low, high = quantile_test(trials).confidence_interval()
    doubt = (
        "too few trials for an interval" if np.isnan(low) else f"{low:{format}} to {high:{format}}"
    )
    return f"{np.median(trials):{format}} ({doubt})"


def _trials(results: ArrayLike) -> Any:
    values = np.asarray(results, dtype=float)
    if values.ndim != 1 or values.size == 0 or np.isnan(values).any():
        raise ValueError("Give a flat list with one result for each trial, and no NaN.")
    return values


@dataclass(frozen=True, repr=False)
class Table:
    lines: list[list[str]]  # the first is the heading

    def _repr_markdown_(self) -> str:
        # The word joiner stops a narrow column from breaking 3e-06 at its hyphen.
        heading, *body = (
            [re.sub(r"(?<=\de-)", "\u2060", cell).replace("|", r"\|") for cell in line]
            for line in self.lines
        )
        rule = [":--"] + ["--:"] * (len(heading) - 1)
        return "\n".join(f"| {' | '.join(line)} |" for line in [heading, rule, *body])

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in self.lines)


def table(rows: Mapping[str, Mapping[str, object]], corner: str = "") -> Table:
    """{row: {column: entry}}, for display. Floats get three significant figures."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    body = [[str(name), *(_text(row.get(c, "")) for c in columns)] for name, row in rows.items()]
    return Table([[corner, *map(str, columns)], *body])


def _text(entry: object) -> str:
    if isinstance(entry, float):
        return f"{entry:.0f}" if 100 <= abs(entry) < 1e6 else f"{entry:.3g}"
    return str(entry)
