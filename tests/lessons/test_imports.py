"""Importing a lesson brings in only what it needs, and changes nothing of the reader's."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bpnn_lessons.course import notebooks

LESSONS = [path.stem[3:] for path in notebooks()]
PROBE = """
import json, sys, matplotlib
before = dict(dict.items(matplotlib.rcParams))  # asking for "backend" would choose one
import bpnn_lessons.{lesson}
assert dict(dict.items(matplotlib.rcParams)) == before
print(json.dumps({{name: getattr(m, "__file__", None) for name, m in sys.modules.copy().items()}}))
"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_stands_alone(lesson):
    code = f"import sys; sys.path[:] = {sys.path!r}" + PROBE.format(lesson=lesson)
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert [other for other in LESSONS if f"bpnn_lessons.{other}" in loaded] == [lesson]
    if lesson in LESSONS[:5]:
        assert not {"pandas", "sklearn", "scipy.stats"} & loaded.keys()
        # Numba imports SciPy's top level, so only our own source can show that we do not.
        for file in (file for name, file in loaded.items() if name.startswith("bpnn_lessons")):
            assert not re.search(r"(from|import) scipy", Path(file).read_text(encoding="utf-8"))
