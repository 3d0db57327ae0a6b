"""Write the notebooks out as linked web pages."""

import argparse
import html
import re
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from bpnn_lessons.course import notebooks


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
    parser = argparse.ArgumentParser(prog="python -m tools.pages", description=__doc__)
    parser.add_argument("folder", type=Path)
    write_pages(parser.parse_args().folder)
