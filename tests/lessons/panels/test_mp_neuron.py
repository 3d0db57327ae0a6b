from itertools import product

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path

from bpnn_lessons.mp_neuron import firing_side, neuron_panel, perceptron_history, perceptron_panel
from bpnn_lessons.shared.datasets import truth_table

from .readouts import bold_numbers


@pytest.mark.parametrize(
    ("gate", "w1", "w2", "theta", "right"),
    [
        ("AND", 1, 1, 2, 4),  # a sum equal to the threshold fires
        ("AND", 1, 1, 1, 2),
        ("OR", 1, 1, 0.5, 4),
        ("NOT x₁", -1, 0, -0.5, 4),
        ("XOR", 1, 1, 0.5, 3),
        ("OR", 0, 0, 0, 3),
        ("OR", 0, 0, 0.25, 1),
    ],
)
def test_neuron_counts_the_rows_it_gets_right(gate, w1, w2, theta, right):
    assert bold_numbers(neuron_panel(), gate=gate, w1=w1, w2=w2, theta=theta) == [right]


def test_the_coloured_side_is_where_the_neuron_fires():
    ax, points = Figure().subplots(), np.random.default_rng(0).uniform(-0.5, 1.5, (200, 2))
    for w1, w2, theta in product([-2, -0.01, 0, 0.25, 2], repeat=3):
        firing_side(ax, np.array([w1, w2]), theta)
        coloured = Path(ax.patches[-1].get_xy()).contains_points(points)
        assert np.array_equal(coloured, points @ [w1, w2] >= theta)


@pytest.mark.parametrize("gate", ["AND", "OR", "NOT x₁", "XOR"])
def test_perceptron_settles_within_the_slider_for_every_seed_unless_on_xor(gate):
    panel, (X, Y) = perceptron_panel(), truth_table(gate)
    last = panel.controls["seen"].max
    for seed in range(panel.controls["seed"].max + 1):
        *w, theta = perceptron_history(gate, seed, last)[-1]
        right = np.sum((X @ w - theta >= 0) == Y[:, 0])
        assert bold_numbers(panel, gate=gate, seed=seed, seen=last) == [right]
        assert (right == 4) == (gate != "XOR")
