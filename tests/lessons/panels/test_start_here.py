import pytest

import bpnn_lib as bp
from bpnn_lessons import start_here
from bpnn_lessons.shared.datasets import SHAPES, dots_along

from .readouts import bold_numbers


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
