import pytest

import bpnn_lib as bp
from bpnn_lessons.cpso_bp import cpso_panel

from .catalogue import moved
from .test_particle_swarm import SEARCH, pairs


@pytest.mark.parametrize(("restarts", "C"), [(1, 1), (7, 3), (8, 4), (32, 6)])
def test_cpso_shows_the_librarys_clusters_and_centre(restarts, C):
    options = {"restarts": restarts, "particles": 5, "iterations": 9, "seed": 2}
    readout, found = moved(cpso_panel(), **options), bp.cpso(*SEARCH, **options)
    assert f"C = {C}," in readout
    assert pairs(readout)[0] == pytest.approx(found.position, abs=0.005)
    assert f"{restarts * 5 * 10 + 1:,} evaluations" in readout


def test_it_opens_on_the_lessons_settings_even_beyond_its_usual_range():
    values = cpso_panel(40, 123).values
    assert (values["restarts"], values["seed"]) == (40, 123)
