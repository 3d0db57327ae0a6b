"""Write the course as a JupyterLite website: static files that ask no other host for anything."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bpnn_lessons.course import notebooks

from . import runtime

KERNEL = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": runtime.FOR_THE_KERNEL}}
SETTINGS = {
    "appName": "Backpropagation, step by step",
    "exposeAppInBrowser": True,
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": KERNEL},
}
# The kernel has no way to hear the stop button.
HOW_TO_STOP = """<style>body::after {
  content: "To stop a cell, use Kernel ▸ Restart Kernel. Your work is kept in this browser.";
  position: fixed; z-index: 9; right: 12px; top: 6px; font: 12px var(--jp-ui-font-family);
  color: var(--jp-ui-font-color2); max-width: calc(100vw - 520px);
  white-space: nowrap; overflow: hidden
}</style>"""
MARK = ".course-site"


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / MARK).exists():
        raise FileExistsError(f"{site} holds other files, and is left alone. Name a new folder.")
    with tempfile.TemporaryDirectory() as scratch:
        lite = Path(scratch)
        runtime.assemble(lite / "static" / "pyodide")
        (lite / "files").mkdir()
        for notebook in notebooks():
            shutil.copy(notebook, lite / "files")
        config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
        (lite / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
        options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir=site", *options]
        done = subprocess.run(command, cwd=lite, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"JupyterLite's build failed:\n{done.stdout}{done.stderr}")

        first = f'location.replace("lab/index.html?path={notebooks()[0].name}")'
        _add_to_head(lite / "site/index.html", f"<script>if (!location.search) {first}</script>")
        _add_to_head(lite / "site/lab/index.html", HOW_TO_STOP)
        (lite / "site" / MARK).touch()
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(lite / "site", site, dirs_exist_ok=True)


def _add_to_head(page: Path, html: str) -> None:
    before, after = page.read_text(encoding="utf-8").rsplit("</head>", 1)
    page.write_text(f"{before}{html}</head>{after}", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", type=Path)
    build(folder := parser.parse_args().folder)
    print(f"To look at it: python -m http.server --bind 127.0.0.1 --directory {folder}")
