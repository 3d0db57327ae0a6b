"""The two decorators that make the formulas fast: by Numba, or in a browser by webassembly.py.

Compiled code checks no indices, so data reaches it only through checks.py. It returns numbers and
fills arrays that it is given: Numba turns an interrupt into a SystemError while it returns one.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

IN_A_BROWSER = sys.platform == "emscripten"
if not IN_A_BROWSER:
    from . import machine_code

LANES = 1 if IN_A_BROWSER else 8  # the numbers in the widest vector that a processor has
CORES = 1 if IN_A_BROWSER else machine_code.CORES
Function = TypeVar("Function", bound=Callable[..., Any])


def inlined(function: Function, in_order: bool = False) -> Function:
    """Leave the function as it is, and let compiled loops call it."""
    if not IN_A_BROWSER:
        machine_code.offer(function, in_order)
    return function


def inlined_in_order(function: Function) -> Function:
    """Like `inlined`, for arithmetic whose accuracy depends on its order."""
    return inlined(function, in_order=True)


def compiled(function: Function) -> Function:
    """Compile a loop at its first call. Its annotations must be exact."""
    if IN_A_BROWSER:
        from .webassembly import translated

        return cast(Function, translated(function))
    return cast(Function, machine_code.compiled(function))


@inlined
def clear(sums: Any) -> None:
    """Set every element to zero. With +0.0 this would become a call that is slow to start."""
    for n in range(len(sums)):
        sums[n] = -0.0
