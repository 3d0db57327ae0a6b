"""Samples from the C program's two data files, a chunk at a time."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from os import PathLike
from pathlib import Path

import numpy as np

from ..formulas import Array
from . import checks
from .training_set import Piece, Stream


def stream(inputs: str | PathLike[str], targets: str | PathLike[str], rows: int = 10_000) -> Stream:
    """Pass the result to `train` or `evaluate` in place of X and Y.

    Each file has one sample a line, as numbers separated by commas, semicolons or tabs, and no
    header.
    """
    rows = checks.count("rows", rows)

    def chunks() -> Iterator[Piece]:
        for X, Y in zip_longest(_chunks(inputs, rows), _chunks(targets, rows), fillvalue=()):
            if len(X) != len(Y):
                shorter = inputs if len(X) < len(Y) else targets
                raise ValueError(f"{shorter} ends early. Both files need one line a sample.")
            yield np.asarray(X), np.asarray(Y)

    return chunks


def _chunks(path: str | PathLike[str], rows: int) -> Iterator[Array]:
    with Path(path).expanduser().open(encoding="utf-8-sig", errors="replace") as file:
        tidy = (line.replace(";", ",").replace("\t", ",").rstrip(", \n") for line in file)
        filled = ((number, line) for number, line in enumerate(tidy, 1) if line)
        while chunk := list(islice(filled, rows)):
            numbers, lines = zip(*chunk, strict=True)
            try:
                yield np.loadtxt(lines, delimiter=",", quotechar='"', comments=None, ndmin=2)
            except ValueError as error:
                raise ValueError(
                    f"{path}, in the chunk from line {numbers[0]}: {error} A stream reads UTF-8 "
                    "numbers with no header. For other tables, use read_table."
                ) from None
