"""Store fresh outputs in the notebooks that are named, or in all of them."""

import argparse
import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from bpnn_lessons.course import notebooks
from bpnn_lessons.shared.showing import WIDGET
from bpnn_lib.engine.atomic import replacing


def refresh(path: Path) -> None:
    """Run the notebook, and keep only what is the same on every machine."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute(env=os.environ | {"BPNN_QUIET": "1"})
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        if cell.cell_type == "code":  # without its widget, a panel shows its picture
            cell.outputs = [out for out in cell.outputs if WIDGET not in out.get("data", {})]
    with replacing(path) as draft:
        draft.write_bytes(nbformat.writes(nbformat.from_dict(notebook)).encode("utf-8") + b"\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path)
    for notebook in parser.parse_args().notebooks or notebooks():
        print(notebook.name, flush=True)
        refresh(notebook)
