import re

import numpy as np
import pytest

import bpnn_lib as bp
from bpnn_lessons.particle_swarm import move_panel, surface_panel, swarm_panel
from bpnn_lessons.shared.edges import NOTE
from bpnn_lib.paper import TWO_WEIGHTS as PROBLEM

from .catalogue import moved

SEARCH = (PROBLEM.objective, *PROBLEM.bounds)


def pairs(readout):
    return np.array(re.findall(r"\((-?[\d.]+), (-?[\d.]+)\)", readout), float)


@pytest.mark.parametrize("start", [(12, 12), (12, 6)])
def test_descent_in_stages_ends_where_one_run_does(start):
    readout = moved(surface_panel(), w1=start[0], w3=start[1], epochs=2000)
    run = PROBLEM.but(epochs=2000).train_from(start)
    assert pairs(readout)[0] == pytest.approx(run.network.to_vector()[[0, 2]], abs=0.005)
    assert f"E = {run.error:.2e}" in readout


def test_descent_plays_to_the_end_and_then_from_the_start():
    panel = surface_panel()
    panel.buttons["Play"].click()
    for _ in range(5):
        panel.clock.value += 1
    assert (panel.values["epochs"], panel.clock.playing) == (5000, False)
    panel.buttons["Play"].click()
    panel.clock.value += 1
    assert panel.values["epochs"] == 0


def test_swarm_passes_each_setting_to_pso():
    options = {"seed": 3, "c1": 0.5, "c2": 1.5, "inertia": 0.7}
    readout = moved(swarm_panel(), t=12, limit=0.1, **options)
    best = bp.pso(*SEARCH, iterations=12, velocity_limit=0.1, **options)
    assert pairs(readout)[0] == pytest.approx(best.position, abs=0.005)
    assert f"E = {best.value:.1e}" in readout


def test_unrestrained_swarm_flies_apart_until_given_inertia():
    panel = swarm_panel(iteration=30, limit="none", walls=False)
    assert "Outside the box: 30 of 30" in panel.readout.value
    assert float(re.search(r"Spread: (\S+)\. ", moved(panel, inertia=0.4))[1]) < 1


@pytest.mark.parametrize(("t", "particle"), [(0, 1), (3, 2), (3, 9), (29, 30)])
def test_three_arrows_add_up_to_the_move(t, particle):
    *arrows, total, made = pairs(moved(move_panel(), t=t, particle=particle))
    positions = bp.pso(*SEARCH, history=True).history.positions[:, particle - 1]
    assert np.sum(arrows, axis=0) == pytest.approx(total, abs=0.02)
    assert made == pytest.approx(positions[t + 1] - positions[t], abs=0.005)
    landing = np.clip(positions[t] + np.clip(total, -4, 4), -5, 15)
    assert landing == pytest.approx(positions[t + 1], abs=0.005)


def test_triangles_point_to_escaped_particles_and_not_to_the_lenss_fence():
    assert NOTE in swarm_panel(iteration=30, limit="none", walls=False).readout.value
    assert NOTE not in swarm_panel().readout.value
    assert NOTE not in move_panel().readout.value
