"""A student who reopens, reloads, clears, types and presses stop."""

import json

import pytest

from .lab import RED, expect

pytestmark = pytest.mark.slow

EVERY_CONTROL = """
from bpnn_lessons.shared.controls import Ladder, choice, nudge, slider, switch
import ipywidgets
from bpnn_lessons.shared.panel import Panel
from pathlib import Path

controls = {
    "n": slider("n", 0, 0, 5000, 5),
    "x": slider("x", 0.5, -1, 1, 0.25),
    "eta": Ladder("eta", 1, [0.1, 1, 10, "none"], between=True),
    "m": Ladder("m", 15, [10, 15, 30]),
    "seed": ipywidgets.BoundedIntText(0, 0, 99, description="seed"),
    "gate": choice("gate", ["AND", "OR"]),
    "on": switch("on"),
}

def draw(ax, **values):
    Path("frame.txt").write_text(str(values["n"]))
    ax.bar(0.5, values["n"] / 5000)
    return " ".join(f"{name}={value};" for name, value in values.items())

Panel("A bar", lambda f: f.subplots(), draw, controls, advance=lambda: nudge(controls["n"], 5))
"""
FORM = "from bpnn_lessons.your_own_data import TableForm\nTableForm()"
LONG_RUN = """
import numpy as np, bpnn_lib as bp
X = np.random.default_rng(0).random((10_000, 3))
def train(epochs): return bp.train(bp.Network.random(3, 71, 1), X, X.mean(1), epochs=epochs)
while True: train(10)
"""


def assert_only_a_picture(notebook):
    expect(notebook.page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(notebook.panels).to_be_hidden()
    assert "widget" not in " ".join(notebook.outputs()).lower()


def test_a_saved_panel_reopens_as_a_picture_and_comes_back_to_life(lab):
    name = lab.write("saved.ipynb", EVERY_CONTROL, FORM)
    with lab.notebook(name) as notebook:
        notebook.run_all()
        expect(notebook.page.locator(".jp-RenderedImage img")).to_be_hidden()
        notebook.command("docmanager:save")
    with lab.notebook(name) as notebook:
        notebook.page.get_by_text("model not found").first.wait_for(state="attached")
        assert_only_a_picture(notebook)
        notebook.run_all()
        expect(notebook.panels).to_be_visible()
        expect(notebook.page.locator(".jp-RenderedImage img")).to_be_hidden()
        notebook.restart()
        assert_only_a_picture(notebook)


@pytest.fixture
def playing(lab, request):
    with lab.notebook(lab.write(f"{request.node.name}.ipynb", EVERY_CONTROL, "")) as notebook:
        notebook.run_all()
        notebook.command("docmanager:save")
        notebook.panels.get_by_role("button", name="Play", exact=True).click()
        notebook.wait_for_new_picture(notebook.panels, notebook.picture(notebook.panels))
        yield notebook


def assert_no_more_frames(notebook, folder):
    notebook.settle()
    last = (folder / "frame.txt").read_text()
    notebook.page.wait_for_timeout(700)
    assert (folder / "frame.txt").read_text() == last != "5000"


@pytest.mark.parametrize("command", ["clear-all-cell-outputs", "delete-cell"])
def test_play_ends_with_its_output(playing, folder, command):
    playing.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    playing.command(f"notebook:{command}")
    assert_no_more_frames(playing, folder)


def test_a_reload_during_play_leaves_a_panel_that_plays(playing, folder):
    playing.reload()
    play = playing.panels.get_by_role("button", name="Play", exact=True)
    play.wait_for()
    assert_no_more_frames(playing, folder)
    before = playing.picture(playing.panels)
    play.click()
    playing.wait_for_new_picture(playing.panels, before)


TYPED = [  # the control, what is typed, and what must then be both shown and used
    ("n", "103", "105"), ("n", "99999", "5000"), ("n", "abc", "5000"),
    ("x", "0.3", "0.25"), ("x", "0.26", "0.25"), ("x", "-7", "-1"),
    ("eta", "2", "2"), ("eta", "1e9", "10"), ("eta", "nan", "10"), ("eta", "none", "none"),
    ("m", "28", "30"), ("m", "29", "30"), ("m", "", "30"),
    ("seed", "7", "7"), ("seed", "500", "99"), ("seed", "-1", "0"),
]  # fmt: skip


def test_what_a_control_shows_is_what_is_used(lab):
    with lab.notebook(lab.write("typing.ipynb", EVERY_CONTROL)) as notebook:
        notebook.run_all()
        boxes = notebook.panels.locator(".widget-readout:visible, input[type=text], [type=number]")
        readout = notebook.panels.locator(".widget-htmlmath-content")
        for name, typed, wanted in TYPED:
            box = boxes.nth(["n", "x", "eta", "m", "seed"].index(name))
            box.fill(typed)
            box.press("Enter")
            notebook.settle(0.2)
            used = dict(pair.strip().split("=") for pair in readout.inner_text().split(";")[:-1])
            shown = box.evaluate("box => box.value ?? box.textContent").replace("−", "-")
            as_read = str if wanted == "none" else float
            assert as_read(shown) == as_read(used[name]) == as_read(wanted), (name, typed)
        notebook.panels.locator(".noUi-handle").nth(2).press("ArrowLeft")
        expect(boxes.nth(2)).to_have_value("10")
        notebook.panels.get_by_role("combobox").select_option("OR")
        notebook.panels.get_by_role("checkbox").check()
        expect(readout).to_contain_text("eta=10; m=30; seed=0; gate=OR; on=True")


def test_progress_is_calm_and_stop_is_one_line(lab, folder):
    loud = "import os, bpnn_lessons.shared; del os.environ['BPNN_QUIET']"
    brief = "import time\nfrom bpnn_lib.engine.progress import notice, progress\n"
    brief += "with notice('Wait'): [time.sleep(0.1) for _ in progress(range(15), 'nap')]"
    name = lab.write("calm.ipynb", loud, brief, LONG_RUN, "print('must not run')")
    with lab.notebook(name) as notebook:
        notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        notebook.page.locator(".jp-OutputArea", has_text="epoch 10 of 10").wait_for()
        assert notebook.page.locator(RED).count() == 0
        notebook.command("notebook:interrupt-kernel")
        notebook.settle()
        assert [text.split()[0] for text in notebook.outputs() if text.strip()] == ["Stopped"]
        assert notebook.page.locator(RED).count() == 0
        notebook.command("docmanager:save")
    outputs = [cell["outputs"] for cell in json.loads((folder / name).read_bytes())["cells"]]
    assert "Working" not in str(outputs)
    assert "Wait" not in str(outputs)
