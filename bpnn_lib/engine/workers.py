"""Work shared among processes, which stay quiet and stop when the reader does."""

import os
import signal
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from .progress import counting


def for_each_seed(trial: Callable[[int], Any], count: int, workers: int) -> list[Any]:
    from joblib import Parallel, delayed

    results = [trial(0)]  # here, so that any compiling is done once, and not by every worker
    with counting("trial", count) as report, ExitStack() as at_the_end:
        with _inherited_calm():
            rest = Parallel(workers, return_as="generator")(map(delayed(trial), range(1, count)))
            at_the_end.callback(_call_off, rest)
        for result in rest:
            results.append(result)
            report(len(results))
    return results


@contextmanager
def _inherited_calm() -> Iterator[None]:
    """Workers started in here show no progress, and leave an interrupt for this process to handle.

    Jupyter's stop button signals them too, and one that is starting up would print a traceback.
    """
    with ExitStack() as undo:
        if "BPNN_QUIET" not in os.environ:
            os.environ["BPNN_QUIET"] = "1"
            undo.callback(os.environ.pop, "BPNN_QUIET")
        with suppress(ValueError):  # only the main thread may set a handler
            undo.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN)
            )
        yield


def _call_off(trials: Any) -> None:
    """Stop any that are still running, without joblib's warning that their work is wasted."""
    with warnings.catch_warnings(action="ignore"):
        trials.close()
