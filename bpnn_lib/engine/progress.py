"""What the reader sees while waiting. TQDM_DISABLE=1 in the environment silences all of it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


class _Bar(tqdm):
    monitor_interval = 0  # a browser has no threads


def progress(*steps: Any, **options: Any) -> tqdm:
    """A bar that appears once the work has taken a second, and goes when it ends."""
    return _Bar(*steps, delay=1, leave=False, position=0, file=_line(), **options)


@contextmanager
def notice(message: str) -> Iterator[None]:
    """Show the message for as long as the work lasts."""
    with _Bar(bar_format=message, leave=False, position=0, file=_line()):
        yield


def _line() -> Any:
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return _NotebookLine() if hasattr(shell, "kernel") else sys.stderr


class _NotebookLine:
    """An output that is rewritten in place. Jupyter paints stderr red, and keeps it."""

    encoding = "utf-8"
    _output: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        shown = {"text/plain": text.strip()} if text.strip() else {}
        if self._output:
            self._output.update(shown, raw=True)
        elif shown:
            self._output = display(shown, raw=True, display_id=True)
