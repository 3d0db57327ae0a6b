"""What a visitor does besides running the lessons."""

import inspect
import json

import pytest
from numpy.testing import assert_allclose

from bpnn_lib.tables import read_table

from ..browser.lab import expect
from ..lessons.exercises.posed import POSED
from ..lessons.reruns.running import text_of
from ..tables.flats import flats

pytestmark = pytest.mark.slow


def everything_compiled():
    """Each compiled loop's results, at sizes on both sides of a block's edge."""
    import numpy as np

    import bpnn_lib as bp

    rng, found = (
        np.random.default_rng(0),
        [bp.sigmoid([-800, -30, -1e-9, 0, 2, 40, np.inf, np.nan])],
    )
    for d, q, l, m in [(1, 1, 1, 1), (1, 2, 1, 41), (3, 71, 1, 256), (9, 6, 3, 601)]:
        net, X, Y = bp.Network.random(d, q, l), rng.normal(size=(m, d)), rng.random((m, l))
        found += [net.predict(X), net.error(X, Y), *vars(bp.backprop(net, X[0], Y[0])).values()]
        found += [bp.error_objective(net, X, Y)(np.outer([1, -2], net.to_vector()))]
        for method in ("standard", "accumulated", "lm"):
            for options in ({}, {"fixed": [0, -1], "decay": True}, {"target_error": 0.04}):
                run = bp.train(net, X, Y, (0.3, 0.2), 3, method=method, **options)
                found += [run.network.to_vector(), run.errors, run.error]
    return np.concatenate([np.ravel(part) for part in found]).tolist()


def test_webassembly_agrees_with_numba_to_rounding(site):
    with site.visit() as notebook:
        code = f"{inspect.getsource(everything_compiled)}\nimport json, scipy, threadpoolctl"
        notebook.run(0, f"{code}\nprint(json.dumps(everything_compiled()))")
        printed = text_of(notebook.cells()[0])
        assert_allclose(json.loads(printed), everything_compiled(), rtol=1e-9, atol=1e-11)


def test_it_opens_on_the_first_lesson_and_fetches_the_rest_when_used(site):
    with site.visit() as notebook:
        expect(notebook.page.get_by_role("heading", name="00 · Start here")).to_be_visible()
        notebook.run(0, "import bpnn_lib as bp\nprint(bp.read_table(b'a,b\\n1,2\\n3,5').b.sum())")
        assert notebook.go_to(0).locator(".jp-OutputArea").inner_text().strip() == "7"


def test_an_answer_is_marked_and_survives_a_reload(site):
    posed = POSED["neuron"]
    with site.visit(f"{posed.notebook}.ipynb") as notebook:
        notebook.run_all()
        (n,) = [n for n, cell in enumerate(notebook.cells()) if cell.source == posed.starter]
        answer = f"{posed.solution}\n{posed.starter.splitlines()[-1]}"
        notebook.run(n, answer)
        notebook.command("docmanager:save")
        notebook.reload()
        expect(notebook.go_to(n)).to_contain_text("Correct, on all")
        assert notebook.cells()[n].source == answer
        (n, *_) = [n for n, cell in enumerate(notebook.cells()) if "_panel(" in cell.source]
        expect(notebook.go_to(n).locator(".jp-RenderedImage img")).to_be_visible()
        assert "widget" not in notebook.go_to(n).inner_text()


def test_the_form_takes_an_upload_and_its_export_downloads(site, tmp_path):
    flats().to_csv(tmp_path / "flats.csv", index=False)
    with site.visit("10_your_own_data.ipynb") as notebook:
        page = notebook.page
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload Files").click()
        chooser.value.set_files(tmp_path / "flats.csv")
        files = page.locator(".jp-DirListing-item")
        files.filter(has_text="flats.csv").wait_for()
        page.get_by_role("tab", name="flats.csv").wait_for()  # a single upload is opened
        page.get_by_role("tab", name="10_your_own_data").click()

        code = "from bpnn_lessons.your_own_data import TableForm\nTableForm()"
        form = notebook.run(0, code).locator(".bpnn-form")
        form.get_by_role("combobox", name="file").select_option(label="flats.csv")
        expect(form).to_contain_text("Read 120 rows")
        form.get_by_text("2 Columns").click()
        form.get_by_role("button", name="Train").click()
        expect(form).to_contain_text("Trained")
        form.get_by_text("4 Predict").click()
        form.get_by_role("combobox", name="file").select_option(label="flats.csv")
        expect(form).to_contain_text("Predicted 120 rows")
        form.get_by_role("button", name="Export predictions").click()
        expect(form).to_contain_text("Wrote predictions.xlsx")

        notebook.command("filebrowser:refresh")
        files.filter(has_text="predictions.xlsx").click(button="right")
        with page.expect_download() as download:
            page.get_by_role("menuitem", name="Download", exact=True).click()
        exported = read_table(download.value.path().read_bytes())
    assert exported["predicted rent"].corr(flats()["rent"].set_axis(exported.index)) > 0.95
