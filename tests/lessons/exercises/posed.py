"""The exercises as they stand in the notebooks, so that tests run the text that students read."""

import ast
import re
from dataclasses import dataclass
from importlib import import_module

import nbformat

from bpnn_lessons.course import notebooks


@dataclass
class Posed:
    notebook: str
    task: str
    starter: str
    folded: str
    before: list[str]  # the code cells above it

    @property
    def check(self):
        return import_module(f"bpnn_lessons.{self.notebook[3:]}").check

    def names(self):
        """What the cells above have imported and defined, `f` among it. Nothing else is run."""
        wanted = ast.Import | ast.ImportFrom | ast.FunctionDef
        body = [s for cell in self.before for s in ast.parse(cell).body if isinstance(s, wanted)]
        exec(compile(ast.Module(body, []), self.notebook, "exec"), names := {})
        return names

    @property
    def solution(self):
        (code,) = re.findall(r"```python\n(.*?)```", self.folded, re.DOTALL)
        return code

    def verdict(self, answer=""):
        """Run the starter cell, then the answer, then the starter's last line: its check."""
        names = self.names()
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
                task, starter, folded = (c.source for c in cells[n - 1 : n + 2])
                before = [c.source for c in cells[:n] if c.cell_type == "code"]
                yield name, Posed(path.stem, task, starter, folded, before)


POSED = dict(_posed())


def listed(kind, notebook, default):
    """A table from the tests of that lesson."""
    return getattr(import_module(f".test_{notebook[3:]}", __package__), kind, default)


def assert_named(name, right, wrong, words):
    """Spoil the notebook's own solution, and expect the checker to name the mistake."""
    solution = POSED[name].solution
    assert right in solution
    verdict = POSED[name].verdict(solution.replace(right, wrong))
    assert verdict.status == "wrong", verdict
    assert words in verdict.message.partition("Likely cause: ")[2], verdict
