"""The one gate between a reader's data and the compiled code, which checks nothing itself."""

import math
import sys
from collections.abc import Callable
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..backpropagation import Layers
from ..formulas import Array
from .compiling import compiled
from .layout import MAX_PARAMETERS, Indices, Shape, parameter_count


@compiled
def all_between(x: Array, low: float, high: float) -> bool:
    inside = 0
    for n in range(len(x)):
        inside += (low <= x[n]) & (x[n] <= high)
    return inside == len(x)


def floats(name: str, values: ArrayLike) -> Array:
    """Numbers in the one layout that the compiled code expects."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM" or (array is not values and np.ma.is_masked(values)):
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


def inputs_and_targets(
    X: ArrayLike, Y: ArrayLike, shape: Shape, first_row: int = 0
) -> tuple[Array, Array]:
    d, _, l = shape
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


# Networks and training


def layers(v: ArrayLike, w: ArrayLike, gamma: ArrayLike, theta: ArrayLike) -> Layers:
    v, w = finite("v", v), finite("w", w)
    gamma, theta = finite("gamma", gamma), finite("theta", theta)
    q, l = gamma.size, theta.size
    shapes = (v.shape, w.shape, gamma.shape, theta.shape)
    if 0 in (v.size, l) or (v.shape[1:], *shapes[1:]) != ((q,), (q, l), (q,), (l,)):
        raise ValueError(
            f"v, w, gamma and theta have shapes {shapes}. "
            "They must be (d, q), (q, l), (q,) and (l,), with d, q and l at least 1."
        )
    return v, w, gamma, theta


def shape(d: int, q: int, l: int) -> Shape:
    sizes = count("d", d), count("q", q), count("l", l)
    if parameter_count(sizes) > MAX_PARAMETERS:
        raise ValueError(f"{d}-{q}-{l} has over {MAX_PARAMETERS:,} parameters. Use fewer units.")
    return sizes


def input_range(pair: tuple[ArrayLike, ArrayLike], d: int) -> list[Array]:
    ends = [finite("input_range", end).reshape(-1, 1) for end in pair] if np.iterable(pair) else []
    if len(ends) != 2 or {len(end) for end in ends} - {1, d} or (ends[0] >= ends[1]).any():
        raise ValueError(f"input_range must be (low, high), each 1 or {d} numbers, low < high.")
    return ends


def rates(eta: object) -> Array:
    pair = np.ravel(np.asarray(eta, dtype=object))
    if len(pair) not in (1, 2):
        raise ValueError(f"eta must be one rate or a pair (output, hidden), not {eta!r}.")
    return np.array([positive("eta", pair[0]), positive("eta", pair[-1])])


def indices(name: str, given: ArrayLike, size: int) -> Indices:
    with suppress(IndexError):
        places = np.arange(size, dtype=np.int64)[np.ravel(given) if np.size(given) else slice(0)]
        if len(set(places)) == len(places):  # repeats suggest a mask written as 0s and 1s
            return places
    raise ValueError(
        f"{name} must be different indices below {size}, or {size} True/False values, "
        f"not {given!r}."
    )


def no_overflow(error: float, p: Array | None = None) -> float:
    if not (math.isfinite(error) and (p is None or np.isfinite(p).all())):
        raise ValueError(
            "Training diverged: the weights overflowed. Lower eta, or normalise the inputs."
        )
    return error


# Swarms


def box(lower: ArrayLike, upper: ArrayLike, swarms: int, particles: int) -> tuple[Array, Array]:
    """The bounds, repeated for every particle: equal shapes are NumPy's fast case."""
    lower, upper = (np.atleast_1d(finite("A bound", end)) for end in (lower, upper))
    if lower.ndim != 1 or lower.shape != upper.shape or lower.size == 0:
        raise ValueError(
            f"lower and upper have shapes {lower.shape} and {upper.shape}. "
            "Give each as a flat list, with one number for each dimension."
        )
    if (reversed_at := np.flatnonzero(lower > upper)).size:
        n = reversed_at[0]
        raise ValueError(f"lower[{n}] = {lower[n]} is above upper[{n}] = {upper[n]}. Swap them.")
    size = count("count", swarms), count("particles", particles), len(lower)
    return np.full(size, lower), np.full(size, upper)


def swarm_settings(iterations: int, velocity_limit: float | None, **strengths: float) -> None:
    count("iterations", iterations, least=0)
    if velocity_limit is not None:
        positive("velocity_limit", velocity_limit)
    for name, value in strengths.items():
        positive(name, value, or_zero=True)


def scores(objective: Callable[[Array], Any], points: Array) -> Array:
    """The objective's value for each row."""
    n, dims = points.shape
    if n == dims > 1:  # An objective written for one point would take this table's columns for rows
        return np.append(scores(objective, points[:-1]), scores(objective, points[-1:]))
    values = floats("The objective's result", objective(points.copy()))
    if values.shape != (n,):
        raise ValueError(
            f"The objective got points of shape {points.shape} and returned shape {values.shape}. "
            f"It must return one value for each row: shape {(n,)}. If your f takes one point, "
            "pass `lambda points: [f(x) for x in points]`."
        )
    return values
