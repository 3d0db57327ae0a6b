"""The exercises as they stand in the notebooks, so that tests run the text that students read."""

import re
from dataclasses import dataclass

import nbformat
import numpy as np
import sympy as sp

import bpnn_lib as bp
from bpnn_lib.course import notebooks
from bpnn_lib.exercises import check


@dataclass
class Posed:
    notebook: str
    task: str
    starter: str
    folded: str

    @property
    def solution(self):
        (code,) = re.findall(r"```python\n(.*?)```", self.folded, re.DOTALL)
        return code

    def verdict(self, answer=""):
        """Run the starter cell, then the answer, then the starter's last line: its check."""
        names = {"np": np, "sp": sp, "bp": bp, "check": check}
        body, _, last_line = self.starter.rpartition("\n")
        exec(body, names)
        exec(answer, names)
        return eval(last_line, names)


def _posed():
    for path in notebooks():
        cells = nbformat.read(path, 4).cells
        for n, cell in enumerate(cells):
            if "exercise" in cell.metadata.get("tags", ()):
                assert "solution" in cells[n + 1].metadata.get("tags", ())
                (name,) = re.findall(r'^check\("(.+?)"', cell.source, re.MULTILINE)
                yield name, Posed(path.stem, cells[n - 1].source, cell.source, cells[n + 1].source)


POSED = dict(_posed())


def assert_named(name, right, wrong, words):
    """Spoil the notebook's own solution, and expect the checker to name the mistake."""
    solution = POSED[name].solution
    assert right in solution
    verdict = POSED[name].verdict(solution.replace(right, wrong))
    assert verdict.status == "wrong", verdict
    assert words in verdict.message.partition("Likely cause: ")[2], verdict
