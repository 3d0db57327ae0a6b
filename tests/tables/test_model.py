import json
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager

from bpnn_lessons.your_own_data import pictures as own_data
from bpnn_lib.tables.columns import describe
from bpnn_lib.tables.model import OUTSIDE, fit_table, load_model
from bpnn_lib.tables.scores import compare_starts, held_out

from .flats import flats

VERSION_1 = Path(__file__).with_name("model_version_1.json")
TABLE = flats()


@pytest.fixture(scope="module")
def model():
    return fit_table(TABLE, "rent")


def spoilt(name, value):
    table = TABLE.astype({name: object})
    table.loc[7, name] = value
    return table.infer_objects()


def test_the_preview_says_how_each_column_was_understood():
    table = spoilt("area", "big").assign(day="01/02/2024", who=[f"P{n}" for n in TABLE.id])
    summary = describe(table)
    kinds = ["identifier", "category", "number", "number", "date", "identifier"]
    assert summary["understood as"].tolist() == kinds
    assert "Row 7 of column 'area' has 'big'" in summary.problem["area"]


def test_scores_are_in_the_tables_units_beside_baselines(model):
    assert [column["name"] for column in model.inputs] == ["town", "area"]
    result = held_out(model, TABLE)
    error = result.scores.loc["rent", "mean error"]
    assert error["network"] == pytest.approx(np.abs(result.predicted[:, 0] - TABLE.rent).mean())
    assert error["network"] < error["linear"] < error["constant"]


def test_noise_earns_no_held_out_score():
    table = pd.DataFrame(np.random.default_rng(0).random((60, 30))).rename(columns=str)
    model = fit_table(table, "0")
    assert model.estimator.score(model.encode(table), model.answers(table)) > 0.5
    assert held_out(model, table).scores.loc[("0", "network"), "R²"] < 0


def test_several_targets_and_classes():
    both = fit_table(TABLE, ["rent", "area"])
    assert list(both.predict(TABLE[["town"]]))[1:3] == ["predicted rent", "predicted area"]
    assert len(held_out(both, TABLE).scores) == 6
    for labels in (np.where(TABLE.area > 70, "big", "small"), (TABLE.area > 70) * 1.0):
        table = TABLE.assign(size=labels)
        model = fit_table(table, "size", "area")
        assert model.task == "classification"
        assert (model.predict(table)["predicted size"] == labels).mean() > 0.9


def test_starts_and_seeds_all_differ():
    scores = compare_starts(fit_table(TABLE, "rent", hidden=3, epochs=5), TABLE, range(2))
    assert list(scores) == ["BP", "PSO-BP", "CPSO-BP"]
    assert len(np.unique(scores)) == 6


def test_columns_are_matched_by_name_and_far_rows_are_marked(model):
    new = pd.DataFrame({"AREA": [TABLE.area[2], 500], "predicted rent": 0, "town": TABLE.town[2]})
    result = model.predict(new)
    assert result["predicted rent (new)"][0] == pytest.approx(model.predict(TABLE).iloc[0, 4])
    assert result["predicted rent"].tolist() == [0, 0]
    assert result[OUTSIDE].tolist() == ["", "area"]


@pytest.mark.parametrize("value", [np.nan, np.inf, "big"])
def test_a_bad_cell_is_named_in_training_and_in_prediction(model, value):
    for use in (model.predict, lambda table: fit_table(table, "rent")):
        with pytest.raises(ValueError, match="Row 7 of column 'area'"):
            use(spoilt("area", value))


def test_other_refusals(model):
    many = flats(900).assign(town=[f"t{n % 300}" for n in range(900)])
    coded = TABLE.assign(size=["?"] + ["0"] * 59 + ["1"] * 60)
    rare = spoilt("town", "Brne")
    for message, use in {
        "Row 7 of column 'town' has 'Brne', which training": lambda: model.predict(rare),
        "column called 'area'": lambda: model.predict(TABLE[["town"]]),
        "categories in column 'town', and the limit is 200": lambda: fit_table(many, "rent"),
        "no column as both": lambda: fit_table(TABLE, "rent", ["rent"]),
        "Row 2 of column 'size'": lambda: fit_table(coded, "size", task="classification"),
    }.items():
        with pytest.raises(ValueError, match=message):
            use()


def test_a_saved_model_predicts_identically_in_a_new_process(model, tmp_path):
    model.save(tmp_path / "model.json")
    with pytest.raises(FileExistsError):
        model.save(tmp_path / "model.json")
    code = (
        "import sys; from bpnn_lib.tables.model import load_model;"
        "from tests.tables.flats import flats;"
        "print(load_model(sys.argv[1]).predict(flats())['predicted rent'].tolist())"
    )
    command = [sys.executable, "-c", code, tmp_path / "model.json"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    assert json.loads(printed) == model.predict(TABLE)["predicted rent"].tolist()


def test_a_version_1_file_always_loads():
    """Never write this file again. The expected value is formulas 1 to 5 on its own numbers."""
    stored = json.loads(VERSION_1.read_bytes())["estimator"]
    n, f = ({k: np.array(v) for k, v in stored[part].items()} for part in ("network", "fitted"))
    x = (np.array([0, 1, 0, 60]) - f["input_mean_"]) / f["input_scale_"]
    b = 1 / (1 + np.exp(n["gamma"] - x @ n["v"]))
    y = 1 / (1 + np.exp(n["theta"] - b @ n["w"]))
    result = load_model(VERSION_1).predict(pd.DataFrame({"area": [60], "town": ["Bern"]}))
    expected = f["target_low_"] + (y - 0.25) / 0.5 * f["target_range_"]
    np.testing.assert_allclose(result["predicted rent"], expected)


def test_a_newer_or_damaged_file_is_refused(tmp_path):
    stored = json.loads(VERSION_1.read_bytes())
    for text, message in [
        (json.dumps({"format": stored["format"], "version": 2}), "version 2 model.*Update"),
        (json.dumps(stored | {"inputs": stored["inputs"][:1]}), "damaged"),
        (json.dumps(stored)[:200], "damaged"),
        (json.dumps(stored).replace("2317.4", "NaN"), "damaged"),
        ("[]", "not a saved model"),
    ]:
        (tmp_path / "model.json").write_text(text)
        with pytest.raises(ValueError, match=message):
            load_model(tmp_path / "model.json")


def drawn_classes():
    table = TABLE.replace("Bern", r"$\oops$")
    picture = own_data.held_out_picture(held_out(fit_table(table, "town"), table))
    picture.figure.canvas.draw()
    return [label.get_text() for label in picture.figure.axes[0].get_xticklabels()]


@pytest.mark.filterwarnings("error")  # matplotlib warns of each character that it draws as a box
def test_names_are_drawn_as_typed():
    if not any(map(own_data.CJK_FONT.search, font_manager.get_font_names())):
        pytest.skip("no Chinese font is installed")
    assert drawn_classes() == [r"$\oops$", "<b>$x$", "北京"]


def test_without_a_chinese_font_names_are_numbered_and_the_cure_is_said_once(monkeypatch):
    monkeypatch.setattr(font_manager, "get_font_names", list)
    monkeypatch.setattr(own_data, "_fonts", own_data._fonts.__wrapped__)
    own_data._say_what_to_install.cache_clear()
    with warnings.catch_warnings(record=True, action="always") as said:
        assert drawn_classes() == drawn_classes() == [r"$\oops$", "<b>$x$", "class 3"]
    assert ["Noto Sans CJK" in str(warning.message) for warning in said] == [True]


def test_a_column_that_counts_is_neither_dropped_nor_used_unasked():
    table = pd.DataFrame({"hour": range(40), "wind": [1.5, 2.5] * 20, "heat": np.arange(40) / 3})
    with pytest.raises(ValueError, match="'hour' counts the rows"):
        fit_table(table, "heat")
    predicted = fit_table(table, "heat", "hour").predict(table)["predicted heat"]
    assert np.abs(predicted - table.heat).mean() < 0.5


def test_a_path_in_place_of_a_table_is_named():
    with pytest.raises(ValueError, match="read_table"):
        fit_table("flats.csv", "rent")


@pytest.mark.parametrize(
    "dtype", [int, float, "Int64", "Float64", "category", object, "str", bool, "boolean"]
)
def test_codes_are_classes_and_come_back_as_given_in_any_kind_of_column(dtype, tmp_path):
    table = TABLE[["area"]].assign(big=(TABLE.area > TABLE.area.median()).astype(int).astype(dtype))
    fit_table(table, "big").save(tmp_path / "model.json")
    model = load_model(tmp_path / "model.json")
    assert model.task == "classification"
    assert np.mean(model.predict(table)["predicted big"] == table.big.astype(object)) > 0.9
    assert held_out(model, table).scores.loc[("big", "network"), "accuracy"] > 0.9


def test_numbers_that_pandas_calls_categories_are_categories():
    table = TABLE.assign(zone=pd.Categorical(10 * (TABLE.id % 3)))
    assert fit_table(table, "rent", "zone").inputs[0]["categories"] == ["0", "10", "20"]


@pytest.mark.parametrize(("fitted", "scored"), [(bool, str), (str, bool)])
def test_true_as_a_word_and_as_a_value_are_one_class(fitted, scored):
    table = TABLE[["area"]].assign(big=TABLE.area > TABLE.area.median())
    model = fit_table(table[::2].astype({"big": fitted}), "big")
    result = held_out(model, table[1::2].astype({"big": scored}))
    counts = [int(t.get_text()) for t in own_data.held_out_picture(result).figure.axes[0].texts]
    assert sum(counts) == sum(~table.area[1::2].isin(table.area[::2]))
    assert counts[1] + counts[2] == result.scores.loc[("big", "network"), "rows wrong"] < 6
