import re

import ipywidgets as ui
import pytest

from bpnn_lessons.shared.controls import Ladder

from .catalogue import PANELS

each_panel = pytest.mark.parametrize("name", PANELS)
NAN = re.compile(r"(?<![a-z])nan(?![a-z])", re.IGNORECASE)


@pytest.mark.parametrize("readout", ["E = <b>nan</b>.", "(nan, 1)", "$g_1=-nan$", "NaN"])
def test_nan_is_found_wherever_it_stands(readout):
    assert NAN.search(readout)


def extremes(control):
    if isinstance(control, ui.Checkbox):
        return [not control.value, control.value]
    if isinstance(control, ui.Dropdown):
        return list(control.options)
    if isinstance(control, Ladder):
        return [control.options[0], control.options[-1]]
    return [control.min, control.max]


def play(panel, frames):
    panel.buttons["Play"].click()
    for _ in range(frames):
        panel.clock.value += 1
    panel.clock.playing = False


@each_panel
def test_each_control_at_its_extremes_changes_the_picture(name):
    panel = PANELS[name]()
    for key, control in panel.controls.items():
        assert control.description
        start, pictures = panel.values, set()
        for value in extremes(control):
            control.value = value
            assert panel.values[key] == value
            if "Play" in panel.buttons and not pictures.isdisjoint([bytes(panel.image.value)]):
                play(panel, 3)  # a learning rate, say, shows only once something has been learnt
            assert panel.failure is None
            assert not NAN.search(panel.readout.value)
            pictures.add(bytes(panel.image.value))
        assert len(pictures) == len(extremes(control)), key
        for other, value in start.items():
            panel.controls[other].value = value


@each_panel
def test_each_button_changes_the_picture(name):
    for label in PANELS[name]().buttons:
        panel = PANELS[name]()
        # Back and Reset have nothing to undo in a new panel.
        if "Play" in panel.buttons:
            play(panel, 3)
        elif "Next" in panel.buttons:
            panel.buttons["Next"].click()
        before = (bytes(panel.image.value), panel.readout.value)
        if label == "Play":
            play(panel, 2)
        else:
            panel.buttons[label].click()
        assert panel.failure is None
        assert (bytes(panel.image.value), panel.readout.value) != before, label


@each_panel
def test_a_frame_leaves_nothing_behind(name):
    panel = PANELS[name]()
    before = bytes(panel.image.value)
    panel.update()
    assert bytes(panel.image.value) == before
