"""The panels of notebooks 00–02."""

import re
from itertools import product

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path

import bpnn_lib as bp
from bpnn_lessons import start_here
from bpnn_lessons.mp_neuron import firing_side, neuron_panel, perceptron_history, perceptron_panel
from bpnn_lessons.shared.datasets import SHAPES, dots_along, truth_table
from bpnn_lessons.sigmoid import sigmoid_panel, tangent_panel

from .catalogue import moved


def bold_numbers(panel, **values):
    return [float(n) for n in re.findall(r"<b>(-?\d[\d.e-]*)", moved(panel, **values))]


@pytest.mark.parametrize("shape", SHAPES)
def test_first_look_ends_where_one_call_of_train_does(shape):
    net, (X, Y) = bp.Network.random(1, 6, 1, seed=0, init="unit"), dots_along(shape)
    run = bp.train(net, X, Y, eta=0.5, epochs=600)
    shown = bold_numbers(start_here.first_look_panel(), shape=shape, epoch=600)
    assert shown == pytest.approx([run.error], rel=5e-3)
    assert run.error < net.error(X, Y) / 20


def test_first_look_stops_at_the_end_and_plays_again_from_the_start():
    panel = start_here.first_look_panel()
    panel.controls["epoch"].value = 595
    for epoch, playing in [(600, False), (0, True)]:
        panel.buttons["Play"].click()
        panel.clock.value += 1
        assert (panel.values["epoch"], panel.clock.playing) == (epoch, playing)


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
