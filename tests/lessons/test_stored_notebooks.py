"""What is committed must read well without a kernel, and give nbval something to compare."""

import json
import re

import nbformat
import pytest

from bpnn_lessons.course import notebooks

each_notebook = pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@each_notebook
def test_was_run_in_order_and_has_outputs(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert sum(bool(cell.outputs) for cell in cells) >= 0.6 * len(cells)


@each_notebook
def test_has_no_error_warning_or_local_path(path):
    for cell in code_cells(path):
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            data = {k: v for k, v in output.get("data", {}).items() if k != "image/png"}
            text = output.get("text", "") + json.dumps(data)
            assert not re.search(
                r"Warning:|(?<![\w<)])/\w+/\w+/|\b[A-Z]:\\\\\w+\\\\|0x[0-9a-f]{8}", text
            )


@each_notebook
def test_is_valid_and_small_with_no_widget_state(path):
    nbformat.validate(nbformat.read(path, 4))
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert path.stat().st_size < 1_000_000


@each_notebook
def test_only_timings_are_exempt_from_comparison(path):
    for cell in code_cells(path):
        assert "NBVAL_" not in cell.source
        exemptions = {t for t in cell.metadata.get("tags", []) if "nbval" in t or "raises" in t}
        assert exemptions <= {"nbval-ignore-output"}
        assert not exemptions or "perf_counter" in cell.source


@each_notebook
def test_every_picture_has_alt_text_and_every_panel_a_picture(path):
    panels = 0
    for cell in code_cells(path):
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert all(len(picture.metadata["image/png"]["alt"]) > 20 for picture in pictures)
        if re.search(r"_panel\(", cell.source):
            panels += 1
            assert pictures
    assert panels


@each_notebook
def test_links_lead_to_notebooks_that_exist(path):
    prose = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    linked = set(re.findall(r"\]\((?!https?:)([^)#]+)", prose))
    assert linked
    assert linked <= {other.name for other in notebooks()}
