import doctest
import re
from pathlib import Path

import pytest

import bpnn_lib as bp

ROOT = Path(__file__).parent.parent
PAGES = {p: p.read_text(encoding="utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
EXAMPLES = {
    path: re.findall(r"```python\n(.*?)```", text, re.DOTALL) for path, text in PAGES.items()
}


@pytest.mark.parametrize("path", [p for p in PAGES if EXAMPLES[p]], ids=lambda path: path.name)
def test_examples_run_and_print_what_is_shown(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in EXAMPLES[path]:
        if example.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(example, names, path.name, None, 0)
            assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
            names = session.globs
        else:
            exec(example, names)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", PAGES[path])
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_the_reference_has_every_public_name():
    assert [
        name for name in bp.__all__ if f"bp.{name}" not in PAGES[ROOT / "docs/library.md"]
    ] == []
