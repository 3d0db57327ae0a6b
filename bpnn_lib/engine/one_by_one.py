"""The compiled ways into backpropagation.py, and memory laid out to suit them."""

from contextlib import suppress
from typing import Any, cast

import numpy as np

from ..backpropagation import Signals, backward, epoch, forward
from ..formulas import Array
from .blocks import error_sum
from .compiling import LANES, compiled
from .layout import Indices, Shape, Table, parameter_count, room_for_signals, split

SILENCING = 1e300  # a threshold at which b is exactly 0, so that the unit never sends or learns


@compiled
def one_sample(p: Array, shape: Shape, x: Array, y: Array, signals: Signals) -> float:
    """Fills the signals, and returns E_k."""
    layers = split(p, shape)
    forward(layers, x, signals)
    return backward(layers, y, signals)


@compiled
def standard_epochs(
    room: tuple[Array, Shape, Signals, Indices, Array],
    X: Table,
    Y: Table,
    etas: Table,
    low: float,
    sums: Array,
) -> int:
    """Standard BP, one epoch for each row of etas, with its sum of E_k written into sums.

    Ends early after an epoch that leaves the sum of E_k below `low`. Returns how many were run.
    """
    p, shape, signals, fixed, start = room
    layers, done = split(p, shape), 0
    for t in range(len(etas)):
        sums[t] = epoch(layers, X, Y, etas[t], signals, (p, fixed, start))
        done += 1
        if low > 0 and error_sum(p, shape, X, Y, low) < low:
            break
    return done


class Workspace:
    """A copy of p whose rows start where the processor's vectors do. That saves about a third.

    Silent hidden units fill each row up to a whole number of vectors.
    """

    def __init__(self, p: Array, shape: Shape, fixed: Indices, spare: int | None = None) -> None:
        d, q, l = shape
        if spare is None:
            spare = -q % LANES if q > LANES and SPARE_UNITS_STAY_SILENT else 0
        wide = d, q + spare, l
        numbers: Any = np.arange(parameter_count(wide), dtype=np.int64)
        v, w, gamma, theta = cast(Any, split(numbers, wide))
        self._places = np.concatenate([v[:, :q].ravel(), w[:q].T.ravel(), gamma[:q], theta])
        self._p, *signals = _aligned(len(numbers), *map(len, room_for_signals(wide)))
        self._p[gamma], self._p[self._places] = SILENCING, p
        self.room: Any = self._p, wide, tuple(signals), self._places[fixed], self._p.copy()

    @property
    def p(self) -> Array:
        return self._p.take(self._places)


def _aligned(*sizes: int) -> list[Array]:
    whole = np.zeros(sum(sizes) + LANES * (len(sizes) + 1))
    start, parts = -whole.ctypes.data // 8 % LANES, []
    for size in sizes:
        parts.append(whole[start : start + size])
        start += size + -size % LANES
    return parts


def _spare_units_stay_silent() -> bool:
    """They do with the article's formulas, and may not after a reader's edit. So try it."""
    results, X = [], np.array([[0.3], [0.8]])
    for spare in (0, 1):
        space = Workspace(np.array([0.5, -0.7, 0.2, 0.4]), (1, 1, 1), np.empty(0, int), spare)
        p, shape, signals, fixed, start = space.room
        with np.errstate(all="ignore"), suppress(Exception):
            epoch(split(p, shape), X, X, np.ones(2), signals, (p, fixed, start))
            results.append(space.p.tolist())
    return len(results) == 2 and results[0] == results[1]


SPARE_UNITS_STAY_SILENT = _spare_units_stay_silent()
