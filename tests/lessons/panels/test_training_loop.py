import re

import pytest

import bpnn_lib as bp
from bpnn_lessons.shared.datasets import wave
from bpnn_lessons.training_loop import overfitting_panel, training_panel

from .catalogue import moved


def bold_numbers(panel):
    return [float(number) for number in re.findall(r"<b>(.*?)</b>", panel.readout.value)]


@pytest.mark.parametrize("method", ["standard", "accumulated"])
def test_each_rate_reaches_its_own_layer(method):
    panel = training_panel(every_choice=True)
    moved(panel, eta=0.1, hidden=10, method=method, start="the article's")
    run = bp.train(bp.Network.random(1, 6, 1, init="unit"), *wave(), (0.1, 10), method=method)
    assert bold_numbers(panel) == [pytest.approx(run.error, rel=0.05)]


def test_the_error_is_lowest_at_a_middling_rate_and_divergence_is_named():
    panel, errors = training_panel(), {}
    for eta in (0.01, 2, 20, 200):
        moved(panel, eta=eta)
        (errors[eta],) = bold_numbers(panel)
        assert ("diverged" in panel.readout.value) == (eta == 200)
    assert errors[0.01] > errors[2] < errors[20] < errors[200]


def test_a_checkpoint_is_the_network_of_an_unbroken_run():
    panel = overfitting_panel()
    moved(panel, epoch=300, m=30)
    run = bp.train(bp.Network.random(1, 30, 1), *wave(30, 0.08), eta=1, epochs=300)
    expected = [run.error, run.network.error(*wave(100, 0.08, seed=1))]
    assert bold_numbers(panel) == pytest.approx(expected, rel=0.05)


def test_more_samples_narrow_the_gap():
    panel = overfitting_panel()
    training, validation = bold_numbers(panel)
    assert validation > 10 * training
    moved(panel, m=100)
    training, validation = bold_numbers(panel)
    assert validation < 2 * training


def test_play_starts_again_from_the_first_epoch_and_stops_at_the_last():
    panel, seen = overfitting_panel(), []
    epoch = panel.controls["epoch"]
    panel.buttons["Play"].click()
    for _ in epoch.options:
        panel.clock.value += 1
        seen.append(epoch.value)
    assert seen == list(epoch.options)
    assert not panel.clock.playing


def test_the_lessons_samples_size_and_seed_are_the_panels():
    panel = training_panel(wave(12), q=4, seed=3)
    run = bp.train(bp.Network.random(1, 4, 1, 3, "unit"), *wave(12), eta=2)
    assert bold_numbers(panel) == [pytest.approx(run.error, rel=0.05)]
    assert "12 samples" in panel.alt
