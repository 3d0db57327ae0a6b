"""A notebook run as a student would: edited, and with its cells run again in any order."""

import os
import random

import nbformat
from nbclient import NotebookClient

from bpnn_lessons.course import notebooks


def notebook(number):
    (path,) = [path for path in notebooks() if path.name.startswith(number)]
    return nbformat.read(path, 4)


def text_of(cell):
    """What is printed, and each picture's description."""
    return "".join(
        out.get("text", "") + out.get("data", {}).get("text/plain", "") for out in cell.outputs
    )


def run_edited(number, edits, folder, again=False):
    """All the text that the notebook shows after these edits, each of which must fit one place.

    With `again`, the cells are then run in a shuffled order, and each must show what it did before.
    """
    cells = [cell for cell in notebook(number).cells if cell.cell_type == "code"]
    for old, new in edits.items():
        (cell,) = [cell for cell in cells if old in cell.source]
        assert cell.source.count(old) == 1, old
        cell.source = cell.source.replace(old, new)
    steady = [
        n for n, c in enumerate(cells) if "nbval-ignore-output" not in c.metadata.get("tags", ())
    ]
    order = random.Random(0).sample(steady, len(steady)) if again else []
    repeats = [nbformat.v4.new_code_cell(cells[n].source) for n in order]
    whole = nbformat.v4.new_notebook(cells=cells + repeats)
    place = {"metadata": {"path": str(folder)}}
    client = NotebookClient(whole, kernel_name="python3", coalesce_streams=True, resources=place)
    client.execute(env=os.environ | {"BPNN_QUIET": "1"})
    first, second = whole.cells[: len(cells)], whole.cells[len(cells) :]
    for n, repeat in zip(order, second, strict=True):
        assert text_of(repeat) == text_of(first[n]), repeat.source
    assert [
        out for cell in whole.cells for out in cell.outputs if out.get("name") == "stderr"
    ] == []
    return "\n".join(map(text_of, first))
