import re

import numpy as np
import pytest

from bpnn_lessons.beyond_the_paper import TWINS, damping_panel, twins_panel
from bpnn_lessons.shared.edges import NOTE
from bpnn_lib import paper

from .catalogue import moved


def error_shown(panel):
    return float(re.search(r"<b>(?:E = )?([\d.e+-]+)", panel.readout.value)[1])


def damped(mu, w1, w3):
    panel = damping_panel()
    moved(panel, mu=mu, w1=w1, w3=w3)
    return panel


@pytest.mark.parametrize("twin", TWINS)
def test_both_ends_are_exact_and_the_mean_misses_the_papers_target(twin):
    panel, problem = twins_panel(), paper.WHOLE_NETWORK
    panel.controls["twin"].value = twin
    mean = problem.network((paper.teacher().to_vector() + TWINS[twin]) / 2)
    assert error_shown(panel) == pytest.approx(mean.error(*problem.samples), abs=1e-6)
    assert error_shown(panel) > problem.target_error
    for end in (0, 1):
        panel.controls["share"].value = end
        assert error_shown(panel) == 0


def test_the_step_is_the_librarys_first_step():
    panel = damped(1e-3, 7, 1.2)
    run = paper.TWO_WEIGHTS.but(epochs=1).train_from(np.array([7, 1.2]), method="lm")
    assert error_shown(panel) == pytest.approx(run.error, rel=0.01)
    assert "keep" in panel.readout.value


def test_too_little_damping_far_from_the_solution_is_refused():
    assert "refuse" in damped(1e-8, 14, 2.8).readout.value


def test_an_error_below_the_axis_is_marked_and_not_drawn_on_it():
    assert NOTE in twins_panel().readout.value
    assert NOTE in damped(1e-8, 10, 1.1).readout.value
