"""What every panel promises, seen from the browser."""

import pytest

pytestmark = pytest.mark.slow

SLOW_PANEL = """
import time
from bpnn_lessons.shared.controls import nudge, slider
from bpnn_lessons.shared.panel import Panel

frames, n = [], slider("n", 0, 0, 1000)

def draw(ax, n):
    time.sleep(0.1)
    frames.append(n)
    ax.bar(0.5, n / 1000)
    return f"frame {len(frames)} shows {n} of {len(Panel._open)} panel"

Panel("A bar", lambda f: f.subplots(), draw, {"n": n}, {"Fail": lambda: 1 / 0}, lambda: nudge(n))
"""
PLAYGROUND = "from bpnn_lessons.playground import playground_panel\nplayground_panel()"


@pytest.fixture
def run(lab, request):
    with lab.notebook(lab.write(f"{request.node.originalname}.ipynb", request.param)) as notebook:
        notebook.run_all()
        yield notebook


def press(notebook, label):
    notebook.panels.get_by_role("button", name=label, exact=True).click()


def readout(notebook):
    return notebook.panels.locator(".widget-htmlmath-content").inner_text()


@pytest.mark.parametrize("run", [SLOW_PANEL], indirect=True, ids=["slow"])
def test_a_fast_drag_drops_frames_and_ends_on_the_last_value(run):
    run.panels.locator(".noUi-handle").hover()
    track = run.panels.locator(".noUi-base").bounding_box()
    run.page.mouse.down()
    run.page.mouse.move(track["x"] + track["width"] + 5, track["y"], steps=100)
    run.page.mouse.up()
    run.settle()
    _, frames, _, value, *_ = readout(run).split()
    assert value == "1000"
    assert int(frames) < 60


@pytest.mark.parametrize("run", [SLOW_PANEL, PLAYGROUND], indirect=True, ids=["slow", "playground"])
def test_play_then_pause(run):
    press(run, "Play")
    for _ in range(5):
        run.wait_for_new_picture(run.panels, run.picture(run.panels))
    press(run, "Pause")
    run.panels.get_by_role("button", name="Play", exact=True).wait_for()
    paused = readout(run).splitlines()[0]  # the playground goes on to write out its last update
    run.page.wait_for_timeout(1000)
    assert readout(run).splitlines()[0] == paused


@pytest.mark.parametrize("run", [SLOW_PANEL], indirect=True, ids=["slow"])
def test_running_the_cell_again_ends_the_old_animation(run):
    press(run, "Play")
    run.wait_for_new_picture(run.panels, run.picture(run.panels))
    run.run_all()
    run.page.wait_for_timeout(1000)
    run.panels.locator(".noUi-handle").press("ArrowRight")
    run.settle()
    # The old panel would have added to `frames`, which is now the new panel's list.
    assert readout(run) == "frame 2 shows 1 of 1 panel"


@pytest.mark.parametrize("run", [SLOW_PANEL], indirect=True, ids=["slow"])
def test_a_failure_shows_in_the_panel(run):
    press(run, "Fail")
    assert "ZeroDivisionError" in run.page.locator(".bpnn-failure").inner_text()
