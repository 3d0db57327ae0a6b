"""How a long cell behaves: it shows progress, and the stop button gives no traceback."""

from IPython import get_ipython

from bpnn_lib.engine import progress


def calm_the_kernel() -> None:
    def say_so(*_: object, **__: object) -> None:
        print("Stopped before the end. Run this cell again before those below it.")

    if not hasattr(shell := get_ipython(), "kernel"):
        return
    shell.events.register("pre_run_cell", lambda _: progress.begin_spell())
    shell.events.register("post_run_cell", lambda _: progress.end_spell())
    if not shell.custom_exceptions:
        shell.set_custom_exc((KeyboardInterrupt,), say_so)
