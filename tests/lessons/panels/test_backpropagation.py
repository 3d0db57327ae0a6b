import re

import pytest

import bpnn_lib as bp
from bpnn_lessons.backpropagation import (
    descent_panel,
    on_paper,
    parameter_names,
    stepper_panel,
    with_numbers,
)
from bpnn_lessons.shared import edges
from bpnn_lessons.shared.worked_update import INPUTS, NETWORK, TARGETS, lines

from .catalogue import moved


def number(name, readout):
    return float(re.search(rf"{name} = (-?[\d.]+\d)", readout)[1])


def test_descent_shows_the_slope_of_its_error_curve():
    def error(w):
        return (bp.sigmoid(2 * w) - 0.7) ** 2 / 2

    slope = (error(1.5 + 1e-6) - error(1.5 - 1e-6)) / 2e-6
    panel = descent_panel()
    assert number("slope", moved(panel, start=1.5, steps=0)) == pytest.approx(slope, abs=1e-4)
    assert number("w", moved(panel, eta=5, steps=1)) == pytest.approx(1.5 - 5 * slope, abs=1e-3)


def test_descent_crawls_settles_bounces_and_strands_as_the_lesson_says():
    panel, best = descent_panel(), 0.424
    assert number("w", moved(panel, steps=30, eta=0.2)) < 0
    assert number("w", moved(panel, eta=2)) == best
    ends = [number("w", moved(panel, eta=15, steps=steps)) - best for steps in (29, 30)]
    assert ends[0] * ends[1] < -0.01
    assert "off the picture" in moved(panel, eta=50)


def test_next_and_back_walk_through_the_formulas_and_stop_at_the_ends():
    panel, seen = stepper_panel(), []
    for _ in range(14):
        seen += map(int, re.findall(r"<b>\((\d+)\)", panel.readout.value))
        panel.buttons["Next"].click()
    assert seen == [1, 2, 3, 4, 5, 6, 12, 11, 17, 13, 8, 9, 10, 14, 15, 16, 7, 18]
    assert panel.values["step"] == 14
    for _ in range(14):
        panel.buttons["Back"].click()
    assert panel.values["step"] == 1


@pytest.mark.parametrize(("sample", "eta"), [(1, 1), (2, 0.1), (4, 5)])
def test_stepper_shows_the_error_falling_as_train_makes_it(sample, eta):
    x, y = INPUTS[sample - 1], TARGETS[sample - 1]
    before, after = NETWORK.error(x, y), bp.train(NETWORK, x, y, eta=eta, epochs=1).error
    assert after < before
    readout = moved(stepper_panel(), step=13, sample=sample, eta=eta)
    assert rf"{before:.4g} \to {after:.4g}" in readout
    assert readout.index(r"E_k\text") < readout.index("v_{11}")  # which scrolling cannot hide


def test_descent_marks_a_weight_beyond_the_axes_but_not_the_tangent():
    panel = descent_panel()
    assert edges.NOTE not in moved(panel, steps=3)
    assert edges.NOTE in moved(panel, steps=30, eta=50)


def test_parameters_are_named_in_the_order_of_the_vector():
    named = dict(zip(parameter_names(NETWORK), NETWORK.to_vector(), strict=True))
    assert [named[name] for name in ("v₂₃", "w₂₁", "w₁₂", "γ₃", "θ₁")] == [-1, -1.5, -1, 1.2, 0.5]


def test_the_page_holds_all_that_the_stepper_shows():
    page = on_paper(lines(NETWORK, INPUTS[0], TARGETS[0], 1, (INPUTS, TARGETS))).data
    panel = stepper_panel()
    for step in range(14, 0, -1):
        shown = re.findall(r"\$.+?\$", moved(panel, step=step))
        assert shown
        assert [equation for equation in shown if equation not in page] == []


def test_the_diagram_states_every_parameter_by_its_own_name():
    texts = {text.get_text() for text in with_numbers().figure.axes[0].texts}
    assert sum(" = " in text for text in texts) == 17
    wanted = {"$v_{23}$ = −1", "$w_{21}$ = −1.5", r"$\gamma_{3}$ = 1.2", r"$\theta_{1}$ = 0.5"}
    assert wanted | {"0.7665\ntarget 0", "0.3506\ntarget 1"} <= texts
