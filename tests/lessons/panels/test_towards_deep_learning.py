import numpy as np
import pytest

from bpnn_lessons.towards_deep_learning import depth_panel, gallery, layer_sizes

from .readouts import bold_numbers


@pytest.mark.parametrize(
    ("activation", "gain", "factor"),
    [("sigmoid", 1, 1 / 4), ("tanh", 0.5, 1 / 2), ("tanh", 1, 1)]
    + [("ReLU", gain, gain / np.sqrt(2)) for gain in (0.5, 1, 1.41)],
)
def test_the_factor_a_layer_is_what_the_lesson_predicts(activation, gain, factor):
    size, shown = bold_numbers(depth_panel(), depth=20, activation=activation, gain=gain)
    assert shown == pytest.approx(factor, rel=0.1)
    assert size ** (1 / 19) == pytest.approx(shown, abs=0.01)


def test_no_gain_on_offer_rescues_the_sigmoid():
    for gain in depth_panel().controls["gain"].options:
        signals, terms = layer_sizes("sigmoid", 20, gain)
        assert max(signals[-1], terms[0]) < 1e-3


@pytest.mark.parametrize(("count", "drawn"), [(0, 0), (11, 11), (360, 40)])
def test_the_gallery_takes_any_number_of_mistakes(count, drawn):
    picture = gallery(np.zeros((count, 64)), range(count), "alt")
    assert picture.png()
    assert len(picture.figure.axes) == drawn
    assert (f"of {count}" in picture.figure.get_suptitle()) == (drawn < count)
