import numpy as np
import pytest

import bpnn_lib as bp
from bpnn_lessons.sigmoid import sigmoid_panel, tangent_panel

from .readouts import bold_numbers


def test_the_chord_closes_on_the_tangent():
    panel = tangent_panel()
    assert bold_numbers(panel, x=0, dx=2) == pytest.approx([np.tanh(1) / 4, 0.25], abs=1e-4)
    chord, tangent = bold_numbers(panel, x=-2, dx=0.001)
    assert chord == pytest.approx(tangent, abs=2e-4)


@pytest.mark.parametrize(
    ("w", "theta", "x", "saturated"), [(3, 3, 1, False), (-2, 1, 0.5, False), (8, 0, -1, True)]
)
def test_the_slope_shown_is_the_slope_measured(w, theta, x, saturated):
    panel = sigmoid_panel()
    before, after = bp.sigmoid(w * np.array([x - 1e-6, x + 1e-6]) - theta)
    shown = bold_numbers(panel, w=w, theta=theta, x=x)
    assert shown == pytest.approx([(after - before) / 2e-6], rel=5e-3)
    assert ("saturated" in panel.readout.value) == saturated
