"""For maintainers: store fresh outputs in the notebooks, or write them out as web pages."""

import argparse
import html
import os
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from .atomic import replacing
from .course import notebooks

WIDGET = "application/vnd.jupyter.widget-view+json"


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
    ).execute(env=os.environ | {"TQDM_DISABLE": "1"})
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # which leaves the panel's picture
    with replacing(path) as draft:
        draft.write_bytes(nbformat.writes(nbformat.from_dict(notebook)).encode("utf-8") + b"\n")


def write_pages(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for n, path in enumerate(notebooks()):
        page = _page(path)
        for name in [path.stem] if n else [path.stem, "index"]:
            (folder / f"{name}.html").write_text(page, encoding="utf-8")


def _page(path: Path) -> str:
    notebook, exporter = nbformat.read(path, as_version=4), HTMLExporter()
    exporter.log.setLevel("ERROR")  # it warns of missing alt text, having ignored ours
    page, _ = exporter.from_filename(str(path))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    for picture in filter(None, (out.get("metadata", {}).get("image/png") for out in outputs)):
        alt = html.escape(picture.get("alt", ""))
        page = page.replace("No description has been provided for this image", alt, 1)
    return re.sub(r'(href="\d\d_\w+)\.ipynb', r"\1.html", page)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bpnn_lib.publishing", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("refresh").add_argument("notebooks", nargs="*", type=Path)
    commands.add_parser("html").add_argument("folder", type=Path)
    options = parser.parse_args()
    if options.command == "html":
        write_pages(options.folder)
    else:
        for notebook in options.notebooks or notebooks():
            print(notebook.name, flush=True)
            refresh(notebook)
