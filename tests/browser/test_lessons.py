"""Each notebook as a student meets it, in a 1280 × 720 window."""

import re
from urllib.parse import unquote, urlparse

import nbformat
import pytest

from bpnn_lessons.course import notebooks

pytestmark = pytest.mark.slow

FAILURES = (
    '[data-mime-type="application/vnd.jupyter.stderr"], .bpnn-failure, '
    ".jupyter-widgets-error-widget, mjx-merror, [data-mjx-error], mjx-mtext[style*='red']"
)
TEXT_OUTSIDE_MATHS_AND_CODE = """() => [
    ...document.querySelectorAll(".jp-RenderedMarkdown, .widget-htmlmath-content")
].map(element => {
    const copy = element.cloneNode(true);
    copy.querySelectorAll("mjx-container, code, pre").forEach(part => part.remove());
    return copy.textContent;
}).join(" ")"""
CUT_OFF = """panel => [...panel.querySelectorAll(".widget-label, .widget-readout, button")]
    .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.textContent)"""


def assert_well_rendered(notebook):
    assert notebook.page.locator(FAILURES).all_inner_texts() == []
    prose = notebook.page.evaluate(TEXT_OUTSIDE_MATHS_AND_CODE)
    assert re.findall(r".{0,30}(?:\$|\\[a-zA-Z(\[]|\*\*).{0,30}", prose) == []


def move_a_slider(panel):
    # The playground's first slider is η, which shows only in later training.
    units = panel.locator(".widget-slider", has_text="Hidden units q")
    handle = (units if units.count() else panel).locator(".noUi-handle").first
    at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    handle.press("ArrowLeft" if at_top else "ArrowRight")


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_lesson_runs_and_responds(lab, folder, path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    stored = sum("image/png" in output.get("data", {}) for cell in cells for output in cell.outputs)
    with lab.notebook(path.name) as notebook:
        pictures = notebook.page.locator(".jp-RenderedImage img")
        pictures.nth(stored - 1).wait_for(state="attached")
        assert (pictures.count(), notebook.panels.count()) == (stored, 0)

        notebook.run_all()
        assert notebook.panels.count() == sum("_panel(" in cell.source for cell in cells)
        for panel in notebook.panels.all():
            panel.scroll_into_view_if_needed()
            before = notebook.picture(panel)
            move_a_slider(panel)
            notebook.wait_for_new_picture(panel, before)
            assert panel.evaluate(CUT_OFF) == []
            assert panel.bounding_box()["height"] <= 600
        notebook.settle()
        assert_well_rendered(notebook)

        links = notebook.page.locator('.jp-RenderedMarkdown a[href*=".ipynb"]')
        targets = [unquote(urlparse(link.get_attribute("href")).path) for link in links.all()]
        assert targets
        assert all((folder / target.rpartition("/")[2]).exists() for target in targets)
        if path.stem.startswith("04"):
            step_to_the_end(notebook)


def step_to_the_end(notebook):
    panel = notebook.panels.filter(has=notebook.page.get_by_role("button", name="Next"))
    handle, readout = panel.locator(".noUi-handle").first, panel.locator(".widget-htmlmath-content")
    handle.press("Home")
    notebook.settle()
    seen = [readout.inner_html()]
    while handle.get_attribute("aria-valuenow") != handle.get_attribute("aria-valuemax"):
        panel.get_by_role("button", name="Next").click()
        notebook.settle()
        seen.append(readout.inner_html())
        assert_well_rendered(notebook)
        assert panel.bounding_box()["height"] <= 600
    assert len(set(seen)) == len(seen) >= 14
    assert "18" in readout.inner_text()
