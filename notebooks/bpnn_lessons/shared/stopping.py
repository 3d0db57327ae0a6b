"""The stop button gives one line, and no traceback. The rest of a Run All is still called off."""

from IPython import get_ipython


def stop_quietly() -> None:
    def say_so(*_: object, **__: object) -> None:
        print("Stopped before the end. Run this cell again before those below it.")

    if hasattr(shell := get_ipython(), "kernel") and not shell.custom_exceptions:
        shell.set_custom_exc((KeyboardInterrupt,), say_so)
