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
    """Let compiled loops call the function. `in_order` forbids regrouping its arithmetic."""
    if not IN_A_BROWSER:
        machine_code.offer(function, in_order)
    return function


def compiled(function: Function) -> Function:
    """Compile a loop at its first call. Its annotations must be exact.

    It may call only `inlined` functions. Numba would keep two copies of any other, which round
    differently, and run whichever was loaded first.
    """
    if IN_A_BROWSER:
        from .webassembly import translated

        return cast(Function, translated(function))
    return cast(Function, machine_code.compiled(function))


@inlined
def clear(sums: Any) -> None:
    """Set every element to zero. With +0.0 this would become a call that is slow to start."""
    for n in range(len(sums)):
        sums[n] = -0.0


def borrowed(array: Any) -> Any:
    """A compiled loop's own argument, with no count kept of the views that are made of it.

    Its caller keeps it alive, and on a small table the counting would take most of the time.
    """
    return array


if not IN_A_BROWSER:
    machine_code.offer_uncounted(borrowed)
