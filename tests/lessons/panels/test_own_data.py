from pathlib import Path

import pandas as pd
import pytest

from bpnn_lessons.your_own_data import TableForm, what_if_panel
from bpnn_lib.tables.model import fit_table, load_model, typical_rows
from bpnn_lib.tables.reading import read_table
from bpnn_lib.tables.scores import held_out

from ...tables.flats import flats


def give(chooser, name, text):
    """As a reader does: put the file beside the notebook, press Read, and choose it."""
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    chooser.button.click()
    chooser.file.value = name


def reply(form, words):
    (button,) = [button for button in form.replies.children if words in button.description]
    button.click()


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = TableForm()
    give(form.first, "flats.csv", flats().to_csv(index=False))
    return form


@pytest.fixture
def finished(form):
    form.buttons["Train"].click()
    give(form.second, "new.csv", "area,town\n50,Bern\n900,Bern\n")
    return form


def test_the_form_does_what_the_python_does(finished):
    form = finished
    assert "&lt;b&gt;$x$" in form.preview.value
    assert (form.targets.value, form.inputs.value) == (("rent",), ("town", "area"))
    model = fit_table(flats(), "rent")
    pd.testing.assert_frame_equal(form.result.scores, held_out(model, flats()).scores)
    assert "1 of them outside" in form.status.value
    form.buttons["Export predictions"].click()
    form.buttons["Save model"].click()
    exported = read_table("predictions.xlsx")
    again = load_model("model.json").predict(exported[["area", "town"]])
    assert exported["predicted rent"].tolist() == pytest.approx(again["predicted rent"].tolist())


CHANGES = {
    "another file": lambda form: give(form.first, "b.csv", "p,q\n1.5,2\n2.5,3\n"),
    "an unreadable file": lambda form: give(form.first, "b.csv", ""),
    "a reading option": lambda form: setattr(form.first.options["decimal"], "value", "."),
    "the target": lambda form: setattr(form.targets, "value", ["area"]),
    "the inputs": lambda form: setattr(form.inputs, "value", ["area"]),
    "the categories": lambda form: setattr(form.categories, "value", ["area"]),
    "the task": lambda form: setattr(form.choices["task"], "value", "classification"),
    "the order": lambda form: setattr(form.choices["in_time"], "value", True),
    "the start": lambda form: setattr(form.choices["start"], "value", "pso"),
    "the file's content": lambda form: flats(50).to_csv("flats.csv", index=False),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_result_outlives_what_it_was_made_from(finished, change):
    CHANGES[change](finished)
    finished.buttons["Save model"].click()
    finished.buttons["Export predictions"].click()
    assert (finished.model, finished.result, finished.predictions) == (None, None, None)
    assert finished.scores.value == finished.answers.value == ""
    assert not Path("model.json").exists()
    assert not Path("predictions.xlsx").exists()


def test_read_takes_up_a_corrected_file_and_keeps_the_choices(form):
    form.targets.value = ["area"]
    flats(50).to_csv("flats.csv", index=False)
    form.first.button.click()
    assert (len(form.table), form.targets.value) == (50, ("area",))


def test_a_question_about_reading_has_a_button_and_its_answer_is_not_carried_over(form):
    give(form.first, "old.csv", "sex,x\n男,1\n女,2\n".encode("gbk"))
    assert "encoding=" not in form.status.value
    reply(form, "男")
    assert form.table.sex[2] == "男"
    form.first.file.value = "flats.csv"
    assert "北京" in set(form.table.town)


def test_sheets_are_chosen_from_a_list(form):
    with pd.ExcelWriter("book.xlsx") as book:
        flats(20).to_excel(book, sheet_name="Data 2024", index=False)
        flats(30).to_excel(book, sheet_name="Old", index=False)
    form.first.path.value = '"book.xlsx"'
    reply(form, "Old")
    assert len(form.table) == 30
    form.first.options["sheet"].label = "Data 2024"
    assert len(form.table) == 20


@pytest.mark.parametrize(("answer", "inputs"), [("leave it out", "area"), ("use it", "hour, area")])
def test_the_form_asks_what_fit_table_asks(form, answer, inputs):
    table = flats().rename(columns={"id": "hour"})[["hour", "area"]].assign(y=[2, 4, 4] * 40)
    table.loc[9, "area"] = None
    give(form.first, "hours.csv", table.to_csv(index=False))
    form.buttons["Train"].click()
    for words in (answer, "leave out 1 of the 120 rows (9)", "codes"):
        assert form.model is None
        reply(form, words)
    assert repr(form.model) == f"classification of y from {inputs}"


def test_choosing_a_target_sets_the_inputs(form):
    form.targets.value = ["town"]
    assert form.inputs.value == ("area", "rent")
    form.buttons["Train"].click()
    assert "accuracy" in form.scores.value
    assert "Left out: id" in form.status.value


def test_the_form_opens_trained_when_given_a_path_and_a_target(tmp_path):
    flats().to_csv(tmp_path / "flats.csv", index=False)
    form = TableForm(tmp_path / "flats.csv", "AREA", inputs=["rent"])
    assert repr(form.model) == "regression of area from rent"


def test_the_readers_files_are_never_overwritten(finished):
    for name, button in [("model.json", "Save model"), ("predictions.xlsx", "Export predictions")]:
        Path(name).write_text("mine")
        finished.buttons[button].click()
        assert "already exists" in finished.status.value
        assert Path(name).read_text() == "mine"


def test_failures_show_in_the_form_as_text(finished):
    give(finished.second, "odd.csv", "area,town\n50,<i>\n")
    assert "bpnn-failure" in finished.status.value
    assert "&lt;i&gt;" in finished.status.value
    assert finished.predictions is None  # or the earlier file's would be exported
    for label in finished.buttons:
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
