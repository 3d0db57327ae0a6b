import json

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes, load_iris, load_wine
from sklearn.metrics import r2_score

from bpnn_lib.tables.model import fit_table, load_model
from bpnn_lib.tables.question import Question
from bpnn_lib.tables.scores import compare_starts, held_out

from .flats import flats

DAYS = pd.date_range("2020-01-01", periods=300)


def walks(seed=0):
    steps = np.random.default_rng(seed).normal(size=(300, 3))
    return pd.DataFrame(steps.cumsum(axis=0), columns=["a", "b", "c"])


def scored(table, target, in_time=None, **options):
    return held_out(fit_table(table, target, **options), table, in_time=in_time)


def r2(result, rival="network"):
    return result.scores.xs(rival, level="model")["R²"].item()


def test_a_table_that_the_model_has_not_seen_is_scored_with_that_model(tmp_path):
    old, new = flats()[:80], flats()[80:].assign(rent=lambda t: t.rent + 1000)
    model = fit_table(old, "rent")
    true_score = r2_score(new.rent, model.predict(new)["predicted rent"])
    assert true_score < 0
    model.save(tmp_path / "model.json")
    for fitted in (model, load_model(tmp_path / "model.json")):
        for table in (new, pd.concat([old, new])):
            assert r2(held_out(fitted, table)) == pytest.approx(true_score)
        assert "Cross-validation" in held_out(fitted, old).method
        with pytest.raises(ValueError, match="Only 0 of these rows are new"):
            held_out(fitted, old[:40])


def test_a_model_file_that_lists_no_rows_still_knows_its_own_table(tmp_path):
    old, new, path = flats()[:80], flats()[80:], tmp_path / "model.json"
    fit_table(old, "rent").save(path)
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "seen": ""}))
    assert "Cross-validation" in held_out(load_model(path), old).method
    assert "does not say which" in held_out(load_model(path), new).method


def test_copies_of_rows_neither_raise_the_score_nor_spoil_the_fit():
    table = load_diabetes(as_frame=True, scaled=False).frame[:100]
    alone = r2(scored(table, "target"))
    for copied in (pd.concat([table] * 3), table.loc[table.index.repeat(3)]):
        assert r2(scored(copied, "target")) == pytest.approx(alone, abs=0.05)


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y年%m月%d日"])
@pytest.mark.parametrize("arrange", [lambda t: t, lambda t: t[::-1], lambda t: t.sort_values("a")])
def test_dated_rows_are_scored_forward_beside_the_last_value(form, arrange):
    table = arrange(walks().assign(day=DAYS.strftime(form)))
    result = scored(table, "c")
    assert sorted(result.rows) == list(range(50, 300))
    assert r2(result, "last value") == pytest.approx(r2_score(walks().c[50:], walks().c[49:-1]))
    assert r2(result) < 0
    assert "does not beat: last value" in result.method


def test_years_are_time_too():
    assert "Forward" in scored(walks().assign(year=1950 + np.arange(300) // 4), "c").method


@pytest.mark.parametrize("seed", range(5))
def test_a_series_without_dates_is_asked_about(seed):
    series = walks(seed)
    windows = pd.DataFrame({"before": series.c.shift(), "c": series.c})[1:]
    for table in (series, windows):
        model = fit_table(table, "c")
        for score in (held_out, compare_starts):
            with pytest.raises(Question, match="in_time=True"):
                score(model, table)
        assert "does not beat: last value" in held_out(model, table, in_time=True).method


def test_a_table_that_is_merely_sorted_is_not_asked_about():
    iris, wine = load_iris(as_frame=True).frame, load_wine(as_frame=True).frame
    diabetes = load_diabetes(as_frame=True).frame
    for table, target, inputs in [
        (wine, "target", None),
        (iris, "petal width (cm)", None),
        (iris, "petal width (cm)", ["sepal length (cm)"]),
        (diabetes.sort_values("target"), "target", None),
        (diabetes.sort_values("bmi"), "target", None),
    ]:
        assert "Cross-validation" in scored(table, target, inputs=inputs).method


@pytest.mark.parametrize(
    "counter",
    [np.delete(np.arange(1, 102), 40), np.arange(1001, 1101), np.arange(10, 1010, 10)],
)
def test_a_counter_cannot_give_away_a_sorted_class(counter):
    noise = np.random.default_rng(0).random(100)
    table = pd.DataFrame({"Sample": counter, "noise": noise, "y": np.arange(100) // 50})
    with pytest.raises(Question, match="'Sample' counts the rows") as asked:
        fit_table(table, "y")
    inputs = asked.value.answers["to leave it out"]
    assert scored(table, "y", inputs=inputs).scores.loc[("y", "network"), "accuracy"] < 0.7


@pytest.mark.parametrize("codes", [[1, 2, 3, 5, 6, 7], [2, 4], [10, 20, 30], range(1, 27)])
def test_numbers_that_may_be_classes_are_asked_about(codes):
    table = flats().assign(kind=np.resize(codes, 120))
    with pytest.raises(Question, match="task='classification' if they are codes"):
        fit_table(table, "kind")
    assert fit_table(table, "kind", categories="kind").task == "classification"
    assert fit_table(table, "kind", task="regression").task == "regression"


def test_the_wrong_task_is_named_as_such():
    with pytest.raises(Question, match="task='classification'"):
        fit_table(flats(), "town", task="regression")
    with pytest.raises(Question, match="task='regression'"):
        fit_table(flats(), "rent", task="classification")


def test_what_is_left_out_or_taken_as_an_amount_is_said(capsys):
    fit_table(flats().assign(ward=[1, 2, 7] * 40, who=[f"p{n}" for n in range(120)]), "rent")
    said = capsys.readouterr().out
    assert "Left out: id (identifier), who (identifier)" in said
    assert "Taken as amounts: ward" in said


def test_incomplete_rows_are_left_out_only_by_choice_and_are_named(capsys):
    table = flats()
    table.loc[[5, 9], "rent"], table.loc[30, "area"] = np.nan, np.nan
    with pytest.raises(Question, match=r"incomplete='drop' .* 3 of the 120 rows \(5, 9, 30\)"):
        fit_table(table, "rent")
    model = fit_table(table, "rent", incomplete="drop")
    assert "(5, 9, 30)" in capsys.readouterr().out
    assert len(held_out(model, table).rows) == 117
    assert len(model.predict(table, incomplete="drop")) == 119


def test_a_date_and_one_value_points_to_the_sliding_window():
    with pytest.raises(ValueError, match="sliding window"):
        fit_table(walks()[["c"]].assign(day=DAYS), "c")


def test_a_class_of_one_row_is_scored_as_wrong():
    table = flats().assign(size=lambda t: np.where(t.area > 70, "big", "small"))
    table.loc[7, "size"] = "smal"
    result = scored(table, "size")
    assert result.predicted[result.rows == 7] != "smal"


def test_starts_are_compared_after_training_has_finished():
    a, b, c = np.random.default_rng(0).choice([0.5, 1, 2, 3.5], (3, 50))
    table = pd.DataFrame({"a": a, "b": b, "c": c, "y": 60 + 9 * a - 2 * a**2 + b * c})
    assert compare_starts(fit_table(table, "y"), table, range(2)).min().min() > 0.98
