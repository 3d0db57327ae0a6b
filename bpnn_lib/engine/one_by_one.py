"""The compiled ways into backpropagation.py. shape is (d, q, l)."""

from ..backpropagation import Signals, backward, epoch, forward
from ..formulas import Array
from .blocks import error_sum
from .compiling import compiled
from .layout import Indices, Shape, room_for_signals, split


@compiled
def one_sample(p: Array, shape: Shape, x: Array, y: Array, signals: Signals) -> float:
    """Fills the signals, and returns E_k."""
    layers = split(p, shape)
    forward(layers, x, signals)
    return backward(layers, y, signals)


@compiled
def standard_epochs(
    p: Array, shape: Shape, X: Array, Y: Array, etas: Array, fixed: Indices, low: float, sums: Array
) -> int:
    """Standard BP on p, one epoch for each row of etas, with its sum of E_k written into sums.

    Ends early after an epoch that leaves the sum of E_k below `low`. Returns how many were run.
    """
    now = p.copy()  # Numba aligns its own arrays for the processor's vectors; NumPy does not
    layers, signals = split(now, shape), room_for_signals(shape)
    done = 0
    for t in range(len(etas)):
        sums[t] = epoch(layers, X, Y, etas[t], signals, (now, fixed, p))
        done += 1
        if low > 0 and error_sum(now, shape, X, Y, low) < low:
            break
    for n in range(len(p)):
        p[n] = now[n]
    return done
