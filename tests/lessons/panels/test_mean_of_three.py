import pytest

import bpnn_lib as bp
from bpnn_lessons.mean_of_three import cube_panel
from bpnn_lessons.shared import edges

from .catalogue import moved


@pytest.mark.parametrize(
    ("y", "s", "place"), [(0.5, 0.5, "inside"), (0.5, 0.55, "outside"), (1.2, 0, "outside")]
)
def test_cube_readout_is_about_the_chosen_point(y, s, place):
    net = bp.Network.random(3, 4, 1)
    panel = cube_panel(net)
    moved(panel, y=y, s=s)
    miss = abs(net.predict([[y - s, y, y + s]]).item() - y)
    assert f"<b>{miss:.4f}</b>" in panel.readout.value
    assert place in panel.readout.value


def test_a_miss_below_the_axis_is_marked():
    always_half = bp.Network([[0], [0], [0]], [[0]], [0], [0])  # which is exact at y = 0.5
    assert edges.NOTE in cube_panel(always_half).readout.value
