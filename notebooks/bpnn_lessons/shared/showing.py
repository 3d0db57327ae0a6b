"""Showing something live so that a picture takes its place whenever no kernel is behind it."""

import os
import sys

import ipywidgets as ui
from IPython.display import display

from . import style

WIDGET = "application/vnd.jupyter.widget-view+json"
# A saved notebook keeps the widget's output, which JupyterLab reopens as an error. So the picture
# is an output of its own, and this sheet, saved just before the two, shows whichever of them works.
_SHEET = ".jp-OutputArea-child:has(.bpnn-sheet)"
_LIVE = ".bpnn-live:not(.jupyter-widgets-disconnected)"
SHEET = (
    f'<style class="bpnn-sheet">{_SHEET}, {_SHEET} + :has(+ * {_LIVE}), '
    f"{_SHEET} + * + :not(:has({_LIVE})) {{display: none}} "
    f"{_SHEET} + * .jp-OutputArea-output::after "
    '{content: "Run this cell to make it live."; display: block; color: grey}</style>'
)


def show(view: ui.Widget, still: style.Bundle) -> None:
    data, metadata = still
    live = {WIDGET: view.add_class("bpnn-live")._repr_mimebundle_()[WIDGET]}
    if "google.colab" in sys.modules or "VSCODE_CWD" in os.environ:  # which would show both
        display(data | live, metadata=metadata, raw=True)
        return
    display({"text/html": SHEET}, raw=True)
    display(data, metadata=metadata, raw=True)
    display(live, raw=True)
