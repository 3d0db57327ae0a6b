"""The one gate between a reader's data and the compiled code, which checks nothing itself."""

import math
import sys
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from .formulas import Array
from .passes import all_between


def floats(name: str, values: ArrayLike) -> Array:
    """Numbers in the one layout that the compiled code expects."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM" or np.ma.is_masked(values):
            raise TypeError("it holds complex numbers, dates or masked cells")
        array = np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be real numbers in rows of equal length ({error}). "
            "Fill in empty cells, and turn text into numbers first."
        ) from None
    return array if array.flags.behaved else array.copy()


def finite(name: str, values: ArrayLike, first_row: int = 0) -> Array:
    array = floats(name, values)
    if not all_between(array.ravel(), -sys.float_info.max, sys.float_info.max):
        raise ValueError(
            f"{name} has {_first(array, ~np.isfinite(array), first_row)}. "
            "Every value must be a finite number: fill it in, or leave the row out."
        )
    return array


def table(name: str, values: ArrayLike, columns: int, noun: str, first_row: int = 0) -> Array:
    """One row a sample. A flat list is a column if one is wanted, and otherwise a single row."""
    array = finite(name, values, first_row)
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give at least one sample.")
    given = array.shape
    if array.ndim < 2:
        array = array.reshape((-1, 1) if columns == 1 else (1, -1))
    if array.ndim > 2 or array.shape[1] != columns:
        raise ValueError(
            f"{name} has shape {given}, but the network has {columns} {noun}(s). "
            f"Give one row a sample and one column an {noun}: shape (m, {columns})."
        )
    return array


def samples(X: ArrayLike, Y: ArrayLike, d: int, l: int, first_row: int = 0) -> tuple[Array, Array]:
    X, Y = table("X", X, d, "input", first_row), table("Y", Y, l, "output", first_row)
    if len(X) != len(Y):
        raise ValueError(f"X has {len(X)} rows and Y has {len(Y)}. Give each sample one of each.")
    if not all_between(Y.ravel(), 0.0, 1.0):
        outside = (Y < 0) | (Y > 1)
        raise ValueError(
            f"Y has {_first(Y, outside, first_row)}, but a sigmoid output lies between 0 and 1. "
            "Scale the targets into [0, 1] first."
        )
    return X, Y


def count(name: str, value: object, least: int = 1) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def positive(name: str, value: object, or_zero: bool = False) -> float:
    number = float(value) if isinstance(value, Real) else math.nan
    if not (0 < number < math.inf or (or_zero and number == 0)):
        wanted = "0 or more" if or_zero else "above 0"
        raise ValueError(f"{name} must be a finite number {wanted}, not {value!r}.")
    return number


def _first(array: Array, wrong: ArrayLike, first_row: int) -> str:
    row, *rest = np.argwhere(np.atleast_1d(wrong))[0]
    value = np.atleast_1d(array)[(row, *rest)]
    column = f", column {rest[0]}" if rest else ""
    shown = "NaN" if np.isnan(value) else value
    return f"{shown} in row {first_row + row}{column} (counting from 0)"
