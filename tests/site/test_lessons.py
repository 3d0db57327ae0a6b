"""Each notebook on the website, as a first-time visitor meets it."""

import difflib

import nbformat
import pytest

from bpnn_lessons.course import notebooks

from ..browser.lab import expect
from ..browser.test_lessons import FAILURES, move_a_slider
from ..lessons.reruns.running import text_of

pytestmark = pytest.mark.slow


def comparable(cells):
    """Timings are never the same."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    steady = (c for c in code if "nbval-ignore-output" not in c.metadata.get("tags", ()))
    return "\n".join(map(text_of, steady)).splitlines()


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_lesson_prints_its_stored_text_and_responds(site, path):
    stored = nbformat.read(path, 4).cells
    with site.visit(path.name) as notebook:
        notebook.run_all()
        cells = notebook.cells()
        outputs = [out for cell in cells for out in cell.get("outputs", [])]
        assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
        assert "\n".join(difflib.unified_diff(comparable(stored), comparable(cells), n=0)) == ""

        for n, cell in enumerate(stored):
            if cell.cell_type == "code" and "_panel(" in cell.source:
                panel = notebook.go_to(n).locator(".bpnn-panel")
                before = notebook.picture(panel)
                move_a_slider(panel)
                notebook.wait_for_new_picture(panel, before)
        expect(notebook.page.locator(FAILURES)).to_have_count(0)

    if path.name < "05":
        assert [f.name for f in site.sent if f.name.startswith(("scipy", "pandas", "scikit"))] == []
        assert site.megabytes(compressed=True) <= 35
