"""Numba's settings: how the formulas become machine code, and when that code is reused."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from .progress import announce

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be regrouped to fill the processor's vectors, but NaN and infinity keep their meaning.
_OPTIONS: dict[str, Any] = {"fastmath": {"contract", "reassoc", "nsz"}, "error_model": "numpy"}

_SOURCES = ("compiling.py", "exponential.py", "formulas.py", "passes.py")
_EDITION = hashlib.sha256(
    b"".join(Path(__file__).with_name(name).read_bytes() for name in _SOURCES)
).hexdigest()[:12]


def inlined(function: Function) -> Function:
    """Compile a short function into each loop that calls it."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def inlined_in_order(function: Function) -> Function:
    """Like `inlined`, for arithmetic whose accuracy depends on its order."""
    return cast(Function, numba.njit(forceinline=True, fastmath={"contract"})(function))


def compiled(function: Function) -> Function:
    """Compile a loop at its first call, and keep the result on disk."""
    # Numba's cache watches only the function's own file. The cache is filed under this name, so
    # an edit to formulas.py now counts too.
    function.__qualname__ += f"_{_EDITION}"
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))


class _ExplainTheWait(event.Listener):
    explained = False

    def on_start(self, started: event.Event) -> None:
        if not self.explained and started.data["dispatcher"].__module__.startswith(__package__):
            self.explained = True
            announce("Compiling the formulas for this computer: a few seconds, on first use only.")

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _ExplainTheWait())
