"""The course's look is on every picture, and on nothing of the reader's."""

import matplotlib
import numpy as np
import pytest

from bpnn_lessons.shared import style
from bpnn_lib.tables.model import fit_table
from bpnn_lib.tables.scores import held_out

from ..tables.flats import flats
from .panels.catalogue import MODULES, PANELS
from .panels.test_every_panel import extremes

FIGURES = {
    name: function
    for module in MODULES
    for name, function in vars(module).items()
    if getattr(function, "__annotations__", {}).get("return") is style.Picture
}
ARGUMENTS = {
    "curves": lambda: (None, {"one": [1, 2], "two": [2, 1]}, "alt"),
    "error_curves": lambda: ({"one": [1, 0.001]}, "alt"),
    "strips": lambda: ({"BP": [1, 10]}, "alt"),
    "xor_by_hand": lambda: (np.ones((2, 2)), np.ones((2, 1)), np.ones(2), np.ones(1)),
    "paths": lambda: ([["u"], ["A"]], {(0, 0, 0): "× 3"}, "alt"),
    "landscape": lambda: ({"here": (10, 1)}, "alt"),
    "paper_network": lambda: ("alt",),
    "surface_maps": lambda: ({"points": [(10, 1)]}, "alt"),
    "held_out_picture": lambda: (held_out(fit_table(flats(), "town"), flats()),),
    "gallery": lambda: (np.eye(2, 64), ["one", "two"], "alt"),
    "activations_and_slopes": lambda: ({"tanh": (np.tanh, lambda b: 1 - b**2)},),
    "valley": lambda: (np.array([1, 100]), {"down": np.eye(2)}),
}


def assert_look_is_lent(paint):
    """The pixels are those that global settings would give, and the reader's settings stay."""
    with matplotlib.rc_context(style.LOOK):
        wanted = paint()
    with matplotlib.rc_context({"font.size": 20, "lines.linewidth": 7}):
        before = {key: matplotlib.rcParams[key] for key in style.LOOK}
        assert paint() == wanted
        assert {key: matplotlib.rcParams[key] for key in style.LOOK} == before


@pytest.mark.parametrize("name", sorted(FIGURES.keys() | ARGUMENTS.keys()))
def test_figure(name):
    arguments = ARGUMENTS.get(name, tuple)()
    assert_look_is_lent(lambda: FIGURES[name](*arguments)._repr_mimebundle_())


@pytest.mark.parametrize("name", PANELS)
def test_panel_and_its_later_frames(name):
    def frames():
        panel = PANELS[name]()
        seen = [bytes(panel.image.value)]
        for control in list(panel.controls.values())[:2]:
            control.value = extremes(control)[-1]
            seen.append(bytes(panel.image.value))
        return seen

    assert_look_is_lent(frames)
