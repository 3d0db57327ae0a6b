"""e**x from multiplications and additions alone.

The C library's exp takes one number at a time, and would be most of the cost of training. This
one lets the processor take four or eight at once. Nothing here is needed to understand BP.
"""

import math
from functools import partial

import numpy as np

from .compiling import inlined

inlined_in_order = partial(inlined, in_order=True)  # its accuracy depends on that order
_TAYLOR = tuple(1 / math.factorial(n) for n in range(13))
_LOG2_E = 1 / math.log(2)
# ln 2 in two parts. The first has 32 bits, so a whole number times it is exact.
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
# Adding this rounds to a whole number k, and leaves k + 1023 in the lowest bits of the sum.
_ROUNDER = 1.5 * 2**52 + 1023


@inlined_in_order
def two_to_the(rounded: float) -> float:
    """2**k, from k + _ROUNDER: its lowest bits move up to where a number keeps its exponent."""
    return np.int64(np.float64(rounded).view(np.int64) << 52).view(np.float64)


@inlined_in_order
def exp(x: float) -> float:
    """e**x = 2**k · e**r, where r = x − k ln 2 is small enough for a short Taylor series."""
    # At 710 the result is infinity. NaN fails both comparisons, and so stays NaN.
    x = 710.0 if x > 710.0 else x
    x = -708.0 if x < -708.0 else x

    rounded = x * _LOG2_E + _ROUNDER
    k = rounded - _ROUNDER
    r = x - k * _LN2_HIGH - k * _LN2_LOW

    # Three groups of four terms, which the processor can work on side by side.
    c, r2 = _TAYLOR, r * r
    r4 = r2 * r2
    low = (c[1] + c[2] * r) + r2 * (c[3] + c[4] * r)
    middle = (c[5] + c[6] * r) + r2 * (c[7] + c[8] * r)
    high = (c[9] + c[10] * r) + r2 * (c[11] + c[12] * r)
    return two_to_the(rounded) * (1 + r * (low + r4 * (middle + r4 * high)))
