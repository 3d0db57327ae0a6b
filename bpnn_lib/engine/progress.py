"""A line that shows while the reader waits, and then goes. BPNN_QUIET=1 silences it."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

Step = TypeVar("Step")
_spell: list["_Line"] = []


def begin_spell() -> None:
    """From now on, work shares one line and one clock, so a cell of many short runs shows too."""
    _spell[:] = [_Line()]


def end_spell() -> None:
    while _spell:
        _spell.pop().clear()


@contextmanager
def counting(unit: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many are done. Nothing shows in the first second."""
    line = _spell[0] if _spell else _Line()

    def report(done: int) -> None:
        if (now := monotonic()) > line.due:
            line.due, of = now + 0.3, f" of {total:,}" if total else ""
            line.show(f"Working for {now - line.start:.0f} s: {unit} {done:,}{of}")

    try:
        yield report
    finally:
        if line not in _spell:
            line.clear()


def progress(steps: Iterable[Step], unit: str) -> Iterator[Step]:
    with counting(unit, len(steps) if isinstance(steps, Sized) else None) as report:
        for n, step in enumerate(steps, 1):
            report(n)
            yield step


@contextmanager
def notice(message: str) -> Iterator[None]:
    """Show the message for as long as the work lasts."""
    line = _Line()
    try:
        line.show(message)
        yield
    finally:
        line.clear()


class _Line:
    """In a notebook, an output that is rewritten in place: Jupyter would paint stderr red."""

    def __init__(self) -> None:
        self.start = monotonic()
        self.due = self.start + 1
        self._text = ""
        self._output: Any = None

    def show(self, text: str) -> None:
        if os.environ.get("BPNN_QUIET"):
            return
        if hasattr("IPython" in sys.modules and sys.modules["IPython"].get_ipython(), "kernel"):
            from IPython.display import display

            shown = {"text/plain": text} if text else {}
            if self._output:
                self._output.update(shown, raw=True)
            else:
                self._output = display(shown, raw=True, display_id=True)
        else:
            print(text.ljust(len(self._text)), end="\r", file=sys.stderr, flush=True)
        self._text = text

    def clear(self) -> None:
        if self._text:
            self.show("")
