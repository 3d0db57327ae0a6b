"""The library's own source, read from its files as the cell runs."""

import html
import inspect
import re
from collections.abc import Callable, Mapping, Sequence

from IPython.display import Markdown

from .worked_update import FORMULAS

Functions = Sequence[Callable[..., object]]
_DOCSTRING_OR_TYPE = re.compile(r' *""".*"""\n|: \w+(?=[,)])| -> \w+')


def source_of(*functions: Callable[..., object]) -> Markdown:
    return Markdown(f"```python\n{_text(functions)}```")


def beside_formulas(code: Mapping[int, Functions]) -> Markdown:
    """A row for each formula's number: its mathematics, and the functions that compute it."""
    rows = []
    for number, functions in code.items():
        text = html.escape(_DOCSTRING_OR_TYPE.sub("", _text(functions)).strip())
        formula = f"({number})<br>${{{FORMULAS[number][1]}}}$"  # the braces keep it on one line
        cells = formula, f'<pre style="background: none">{text}</pre>'
        row = "".join(f'<td style="text-align: left">{cell}</td>' for cell in cells)
        rows.append(f"<tr>{row}</tr>".replace("\n", "&#10;"))  # a blank line would end the table
    return Markdown(f"<table>{''.join(rows)}</table>")


def _text(functions: Functions) -> str:
    return "\n".join(map(inspect.getsource, functions)).replace("@inlined\n", "")
