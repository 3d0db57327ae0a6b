"""How the formulas become machine code, and when that code is reused.

Compiled code checks no indices, so data reaches it only through checks.py. It returns numbers and
fills arrays that it is given: Numba turns an interrupt into a SystemError while it returns one.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps
from numba.extending import overload, register_jitable

from .atomic import replacing
from .products import times, using_times
from .progress import notice

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be regrouped to fill the processor's vectors, but NaN and infinity keep their meaning.
_OPTIONS: Any = {"fastmath": {"contract", "reassoc", "nsz"}, "error_model": "numpy"}
_LIBRARY = Path(__file__).parent.parent
_SOURCES = [
    _LIBRARY / "formulas.py",
    _LIBRARY / "backpropagation.py",
    *_LIBRARY.glob("engine/*.py"),
]
_EDITION = b"".join([numba.__version__.encode(), *map(Path.read_bytes, sorted(_SOURCES))])
register_jitable(forceinline=True, **_OPTIONS)(times)


def inlined(function: Function) -> Function:
    """Leave the function as it is, and let compiled loops call it."""
    quick = using_times(function)
    overload(function, _OPTIONS | {"forceinline": True}, strict=False)(lambda *_: quick)
    return function


def inlined_in_order(function: Function) -> Function:
    """Like `inlined`, for arithmetic whose accuracy depends on its order."""
    return register_jitable(forceinline=True, fastmath={"contract"})(function)


@inlined
def clear(sums: Any) -> None:
    """Set every element to zero. With +0.0 this would become a call that is slow to start."""
    for n in range(len(sums)):
        sums[n] = -0.0


def compiled(function: Function) -> Function:
    """Compile a loop at its first call, and keep the result on disk if there is a place for it."""
    loop: Any = numba.njit(**_OPTIONS)(function)
    if loop is function:  # NUMBA_DISABLE_JIT=1, for a debugger
        return function
    with suppress(RuntimeError):
        loop._cache = FunctionCache(function)
        loop._cache._cache_file = _Store(Path(loop._cache.cache_path, function.__name__))
    explained = notice("Compiling the formulas for this computer: a few seconds, this once.")
    loop._compiler.compile = explained(loop._compiler.compile)
    return cast(Function, loop)


class _Store:
    """One sealed file for each loop and kind of computer. Any other content counts as none.

    Numba's own store would miss an edit to formulas.py, and trusts whatever it finds.
    """

    def __init__(self, stem: Path) -> None:
        self._stem = stem

    def load(self, key: Any) -> Any:
        with suppress(OSError):
            stored = self._file(key).read_bytes()
            if stored[:32] == self._seal(stored[32:]):
                return pickle.loads(stored[32:])
        return None

    def save(self, key: Any, code: Any) -> None:
        content = dumps(code)
        with suppress(OSError), replacing(self._file(key)) as draft:
            draft.write_bytes(self._seal(content) + content)

    def _file(self, key: Any) -> Path:
        signature, processor, _ = key
        kind = f"{signature} {processor} {sys.implementation.cache_tag}"
        return self._stem.with_suffix(f".{hashlib.sha256(kind.encode()).hexdigest()[:12]}.nbc")

    def _seal(self, content: bytes) -> bytes:
        return hashlib.sha256(_EDITION + content).digest()
