"""Notebook 10's form, from a reader's own file to an export and a saved model."""

import pytest

from bpnn_lib.tables.model import load_model
from bpnn_lib.tables.reading import read_table

from ..tables.flats import flats

pytestmark = pytest.mark.slow


def test_from_an_old_file_to_predictions(lab, folder):
    code = "from bpnn_lessons.your_own_data import TableForm\nTableForm()"
    with lab.notebook(lab.write("form.ipynb", code)) as notebook:
        notebook.run_all()
        form = notebook.page.locator(".bpnn-form")

        def press(label):
            form.get_by_role("button", name=label).click()
            notebook.settle()

        def choose(label, option):
            form.get_by_role("combobox", name=label).select_option(label=option)
            notebook.settle()

        flats().to_csv(folder / "flats.csv", index=False, encoding="gbk")
        (folder / "new.csv").write_text("area,town\n50,Bern\n900,Bern\n")
        press("Read")
        choose("file", "flats.csv")
        press("北京")
        assert "Read 120 rows" in form.inner_text()

        form.get_by_text("2 Columns").click()
        press("Train")
        assert "Cross-validation on 120 rows" in form.inner_text()
        press("Save model")
        form.get_by_text("4 Predict").click()
        press("Read")
        choose("file", "new.csv")
        press("Export predictions")
        expected = load_model(folder / "model.json").predict(read_table(folder / "new.csv"))
        exported = read_table(folder / "predictions.xlsx")
        assert (exported["predicted rent"] - expected["predicted rent"]).abs().max() < 1e-9

        form.get_by_text("2 Columns").click()
        choose("start", "PSO")
        form.get_by_text("3 Scores").click()
        press("Save model")
        assert "Train a model first" in form.inner_text()
        assert "Cross-validation" not in form.inner_text()
