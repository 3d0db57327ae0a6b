import datetime

import pandas as pd
import pytest

from bpnn_lib.tables.model import fit_table, load_model, typical_rows
from bpnn_lib.tables.reading import read_table
from bpnn_lib.tables.scores import held_out
from bpnn_lib.widgets.own_data import TableForm
from bpnn_lib.widgets.what_if import what_if_panel

from ..tables.flats import flats


def upload(chooser, text):
    content = memoryview(text.encode())
    when = datetime.datetime(2024, 1, 1)
    file = {"name": "a.csv", "type": "", "size": len(content), "last_modified": when}
    chooser.upload.value = [file | {"content": content}]


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = TableForm()
    upload(form.first, flats().to_csv(index=False))
    return form


def test_the_form_does_what_the_python_does(form):
    assert "utf-8" in form.status.value
    assert "&lt;b&gt;$x$" in form.preview.value
    assert (form.targets.value, form.inputs.value) == (("rent",), ("town", "area"))
    form.buttons["Train"].click()
    model = fit_table(flats(), "rent")
    pd.testing.assert_frame_equal(form.result.scores, held_out(model, flats()).scores)
    assert "image/png" in form._repr_mimebundle_()[0]
    upload(form.second, "area,town\n50,Bern\n900,Bern\n")
    assert "1 of them outside" in form.status.value
    form.buttons["Export predictions"].click()
    form.buttons["Save model"].click()
    exported = read_table("predictions.xlsx")
    again = load_model("model.json").predict(exported[["area", "town"]])
    assert exported["predicted rent"].tolist() == pytest.approx(again["predicted rent"].tolist())


def test_choosing_a_target_sets_the_inputs_and_the_task(form):
    form.targets.value = ["town"]
    assert (form.inputs.value, form.task.value) == (("area", "rent"), "classification")
    form.buttons["Train"].click()
    assert "accuracy" in form.scores.value


def test_the_form_opens_trained_when_given_a_path_and_a_target(tmp_path):
    flats().to_csv(tmp_path / "flats.csv", index=False)
    form = TableForm(tmp_path / "flats.csv", "area")
    assert form.failure is None
    assert repr(form.model) == "regression of area from town, rent"


def test_the_readers_files_are_never_overwritten(form, tmp_path):
    form.buttons["Train"].click()
    upload(form.second, "area,town\n50,Bern\n")
    for name, button in [("model.json", "Save model"), ("predictions.xlsx", "Export predictions")]:
        (tmp_path / name).write_text("mine")
        form.buttons[button].click()
        assert "already exists" in form.status.value
        assert (tmp_path / name).read_text() == "mine"


def test_failures_show_in_the_form_as_text(form):
    form.buttons["Train"].click()
    upload(form.second, "area,town\n50,Bern\n")
    upload(form.second, "area,town\n50,<i>\n")
    assert "bpnn-failure" in form.status.value
    assert "&lt;i&gt;" in form.status.value
    assert form.predictions is None  # or the earlier file's would be exported
    for label in form.buttons:
        empty = TableForm()
        empty.buttons[label].click()
        assert "first" in empty.status.value
    assert isinstance(TableForm("missing.csv", "rent").failure, FileNotFoundError)


def test_the_sliders_readout_is_the_models_prediction():
    model = fit_table(flats(), "rent")
    panel = what_if_panel(model)
    assert "Outside" in panel.readout.value
    panel.controls["percent"].value = 100
    row = typical_rows(model, 1).assign(area=flats().area.max())
    assert f"= {model.predict(row)['predicted rent'][0]:.4g}. Inside" in panel.readout.value


def test_the_slider_follows_a_class_and_shows_names_as_typed():
    table = flats().rename(columns={"area": r"$\a<$"})
    panel = what_if_panel(fit_table(table, "town", r"$\a<$"))
    assert r"<span>$</span>\a&lt;<span>$</span>" in panel.readout.value
    assert "share of" in panel.readout.value
