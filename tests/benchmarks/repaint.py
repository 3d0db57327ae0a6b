"""From a key press on a slider to the new picture on screen, in Chromium, for every panel."""

import statistics
import tempfile

from ..browser.lab import running_lab
from ..lessons.panels.catalogue import PANELS
from .timing import Row

SLIDER = {"playground_panel": 3}  # its first slider, η, shows only in later training
OURS = "from {module} import {name}\n{name}()"
# The same controls and the same drawing code, the usual way: a new figure for each change.
THEIRS = """
import ipywidgets, matplotlib.pyplot as plt
from {module} import {name}

def usual_way(twin):
    def redraw(**values):
        figure = plt.figure(figsize=twin.scene.figure.get_size_inches(), layout="constrained")
        twin.draw(twin.setup(figure), **values)
        plt.show()
    twin.update = lambda *action: None
    ipywidgets.interact(redraw, **twin.controls)

usual_way({name}())
"""
PRESS = """async (area, [slider, key]) => {
    const picture = () => area.querySelector(":is(.bpnn-panel, .widget-output) img");
    const source = () => picture()?.src, old = source();
    const start = performance.now();
    const changed = new Promise((done, fail) => {
        const watcher = new MutationObserver(() => {
            if (source() && source() !== old) { watcher.disconnect(); done(); }
        });
        watcher.observe(area, {subtree: true, childList: true, attributes: true});
        setTimeout(() => fail(new Error("the picture did not change")), 20000);
    });
    const handle = area.querySelectorAll(".noUi-handle")[slider];
    handle.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    await changed;
    await picture().decode();
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def compare(lab, name):
    fields = {"module": PANELS[name].__module__, "name": name}
    cells = [code.format(**fields) for code in (OURS, THEIRS)]
    with lab.notebook(lab.write(f"{name}.ipynb", *cells)) as notebook:
        notebook.run_all()
        areas, times = notebook.page.locator(".jp-Cell-outputArea").all()[:2], ([], [])
        slider = SLIDER.get(name, 0)
        handle = areas[0].locator(".noUi-handle").nth(slider)
        at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        away, back = ("ArrowLeft", "ArrowRight") if at_top else ("ArrowRight", "ArrowLeft")
        for key in [away, away, back, back] * 2:
            for area, measured in zip(areas, times, strict=True):
                area.evaluate("area => area.scrollIntoView()")
                notebook.page.wait_for_timeout(150)
                measured.append(area.evaluate(PRESS, [slider, key]))
    ours, theirs = map(statistics.median, times)
    return Row("Slider to repaint", f"`{name}`", ours, "`interact`", theirs, 3)


def rows():
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        for name in PANELS:
            yield compare(lab, name)
