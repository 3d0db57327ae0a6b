"""The website in Chromium, beside the same work on this computer. Under 1×, it is the slower."""

import tempfile
import time
from pathlib import Path

from bpnn_lessons.course import notebooks
from tools.site import build

from ..lessons.reruns.running import text_of
from ..site.serving import served
from .timing import Row
from .waiting import seconds

ONE_UPDATE = """
import time, numpy as np, bpnn_lib as bp
X, times = np.random.default_rng(0).random((10_000, 3)), []
for _ in range(10):
    start = time.perf_counter()
    bp.train(bp.Network.random(3, 71, 1), X, X.mean(axis=1), (0.3, 0.4), epochs=30)
    times.append((time.perf_counter() - start) / 300_000)
"""


def rows():
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        with served(folder) as site:
            with site.visit() as notebook:
                notebook.run(0, f"{ONE_UPDATE}print(min(times))")
                there = float(text_of(notebook.cells()[0]))
            exec(ONE_UPDATE, here := {})
            yield Row("Website, one update", "3-71-1", there, "native", min(here["times"]), 0.1)
            for path in notebooks()[:9]:
                yield first_visit(site, path)


def first_visit(site, path):
    """From an empty browser cache to the last cell, beside a new process with a warm cache."""
    native = min(seconds("-m", "pytest", "--nbval", str(path)) for _ in range(2))
    start = time.perf_counter()
    with site.visit(path.name) as notebook:
        notebook.command("notebook:run-all-cells")
        taken = time.perf_counter() - start
    note = f"{site.megabytes(True):.0f} MB, or {site.megabytes(False):.0f} uncompressed"
    return Row("Website, a notebook", path.stem, taken, "native", native, 0.25, note)
