"""A place for the lesson's files, which running a cell again does not take from later cells."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

_kept_until_exit = cache(TemporaryDirectory)


def temporary_folder() -> Path:
    """The same folder at every call. It is removed when Python exits."""
    return Path(_kept_until_exit().name)
