import pytest

from bpnn_lessons.shared.controls import replay, slider
from bpnn_lessons.shared.panel import Panel


def bar_panel(readout=str):
    n, drawn = slider("n", 0, 0, 3), []

    def draw(ax, n):
        drawn.append(n)
        ax.bar(0.5, n / 4, color="black")
        return readout(n)

    def jump():
        n.value = 1
        n.value = 2

    return Panel(
        "Bar", lambda f: f.subplots(), draw, {"n": n}, {"Jump": jump}, lambda: replay(n)
    ), drawn


def test_a_button_redraws_once():
    panel, drawn = bar_panel()
    panel.buttons["Jump"].click()
    assert drawn == [0, 2]


def test_play_stops_at_the_end_and_ignores_late_ticks():
    panel, drawn = bar_panel()
    panel.buttons["Play"].click()
    assert panel.buttons["Play"].description == "Pause"
    for _ in range(9):
        panel.clock.value += 1
    assert drawn == [0, 1, 2, 3]
    assert panel.buttons["Play"].description == "Play"


def test_a_failure_is_shown_as_text_and_the_panel_recovers():
    def readout(n):
        if n == 2:
            raise ValueError("<b>two</b>")
        return "fine"

    panel, _ = bar_panel(readout)
    first = bytes(panel.image.value)
    with pytest.raises(ValueError, match="two"):
        panel.controls["n"].value = 2
    assert "ValueError: &lt;b&gt;two" in panel.readout.value
    panel.controls["n"].value = 0
    assert (panel.failure, bytes(panel.image.value)) == (None, first)
