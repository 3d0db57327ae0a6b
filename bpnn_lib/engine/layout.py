"""Where each parameter and signal lies in memory. p is the vector of all parameters."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from ..backpropagation import Layers, Signals
from ..formulas import Array
from .compiling import inlined

Shape = tuple[int, int, int]  # d, q, l
Table = Annotated[Array, "rows and columns"]  # in compiled loops, a plain Array is flat
Indices = NDArray[np.int64]
MAX_PARAMETERS = 10_000_000


@inlined
def split(p: Array, shape: Shape) -> Layers:
    """v, w, γ and θ as views of p. In both tables h runs fastest, as the inner loops do."""
    d, q, l = shape
    end_v, end_w = d * q, (d + l) * q
    v, w = p[:end_v].reshape((d, q)), p[end_v:end_w].reshape((l, q)).T
    return v, w, p[end_w : end_w + q], p[end_w + q :]


def room_for_signals(shape: Shape) -> Signals:
    _, q, l = shape
    return np.empty(q), np.empty(q), np.empty(l), np.empty(l), np.empty(l), np.empty(q)


def parameter_count(shape: Shape) -> int:
    d, q, l = shape
    return (d + l + 1) * q + l
