"""How Numba turns the formulas into machine code, and when that code is reused."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps
from numba.extending import intrinsic, overload

from .atomic import replacing
from .products import times, times_by_loops, using_times
from .progress import notice

# Sums may be regrouped to fill the processor's vectors, but NaN and infinity keep their meaning.
_OPTIONS: Any = {"fastmath": {"contract", "reassoc", "nsz"}, "error_model": "numpy"}
CORES: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
_LOOPS: list[Any] = []
_LIBRARY = Path(__file__).parent.parent
_SOURCES = [
    _LIBRARY / "formulas.py",
    _LIBRARY / "backpropagation.py",
    *_LIBRARY.glob("engine/*.py"),
]
_EDITION = b"".join([numba.__version__.encode(), *map(Path.read_bytes, sorted(_SOURCES))])


def offer(function: Callable[..., Any], in_order: bool = False) -> None:
    options = _OPTIONS | {"forceinline": True} | ({"fastmath": {"contract"}} if in_order else {})
    quick = function if function is times else using_times(function)
    overload(function, options, strict=False)(lambda *_: quick)


offer(times)
offer(times_by_loops)


def offer_uncounted(function: Callable[[Any], Any]) -> None:
    """In compiled loops, make the function return its array without the array's owner."""
    overload(function)(lambda array: lambda array: _without_owner(array))  # type: ignore[call-arg]


@intrinsic
def _without_owner(_: Any, kind: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        array = context.make_array(kind)(context, builder, arguments[0])
        array.meminfo = array.meminfo.type(None)
        return array._getvalue()

    return kind(kind), generate


def compiled(function: Callable[..., Any]) -> Any:
    """Compile a loop at its first call, and keep the result on disk if there is a place for it."""
    loop: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    if loop is function:  # NUMBA_DISABLE_JIT=1, for a debugger
        return function
    with suppress(RuntimeError):
        loop._cache = FunctionCache(function)
        loop._cache._cache_file = _Store(Path(loop._cache.cache_path, function.__name__))
    _LOOPS.append(loop)
    loop._compile_for_args = _then_the_rest(loop)
    return loop


def _then_the_rest(loop: Any) -> Callable[..., Any]:
    """A reader who must wait for one loop waits once, for all of them."""
    for_arguments = loop._compile_for_args
    loop._cache.load_overload = cache(loop._cache.load_overload)  # or it would be loaded twice

    def first_call(*arguments: Any) -> Any:
        if not loop._cache.load_overload(_signature(loop), loop.targetctx):
            with notice("Compiling the formulas for this computer: some seconds, this once."):
                for each in _LOOPS:
                    each.compile(_signature(each))
        return for_arguments(*arguments)

    return first_call


def _signature(loop: Any) -> tuple[Any, ...]:
    *hints, _result = loop.py_func.__annotations__.values()
    return tuple(map(_numba_type, hints))


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return numba.types.BaseTuple.from_types([*map(_numba_type, get_args(hint))])
    if hint in (int, float):
        return numba.typeof(hint(0))
    number = numba.int64 if "int64" in str(hint) else numba.float64
    return number[:, ::1] if get_origin(hint) is Annotated else number[::1]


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
