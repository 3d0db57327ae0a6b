"""From a spreadsheet to predictions. Only notebook 10 needs this."""

from .columns import describe
from .export import write_table
from .model import fit_table, load_model
from .question import Question
from .reading import read_table
from .scores import compare_starts, held_out

__all__ = [
    "Question",
    "compare_starts",
    "describe",
    "fit_table",
    "held_out",
    "load_model",
    "read_table",
    "write_table",
]
