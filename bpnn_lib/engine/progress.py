"""A line that shows while the reader waits, and then goes. BPNN_QUIET=1 silences it."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

Step = TypeVar("Step")


@contextmanager
def counting(unit: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many are done. Nothing shows in the first second."""
    line, start = _Line(), monotonic()
    due = start + 1

    def report(done: int) -> None:
        nonlocal due
        if (now := monotonic()) > due:
            due, of = now + 0.3, f" of {total:,}" if total else ""
            line.show(f"{unit} {done:,}{of}, after {now - start:.0f} s")

    try:
        yield report
    finally:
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

    _text = ""
    _output: Any = None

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
