"""Getting the notebooks to a reader: copies, handouts and web pages."""

import re
import tomllib
from pathlib import Path

import nbformat
import pytest

from bpnn_lib import course, publishing

from .exercises.lessons import POSED

ROOT = Path(__file__).parent.parent


def test_copies_everything_and_never_overwrites(tmp_path, capsys):
    folder = tmp_path / "my course 神经网络"
    course.main([str(folder), "--no-launch"])
    edited, deleted, *_ = copies = sorted(folder.iterdir())
    assert [path.read_bytes() for path in copies] == [p.read_bytes() for p in course.notebooks()]
    assert len(copies) == 12

    edited.write_text("my work")
    deleted.unlink()
    course.main([str(folder), "--no-launch"])
    assert (edited.read_text(), deleted.exists()) == ("my work", True)
    assert re.findall(r"Kept your (\S+ipynb)", capsys.readouterr().out) == [edited.name]


def test_a_file_in_the_folders_place_is_a_clear_error(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SystemExit):
        course.main([str(tmp_path / "file")])
    assert "cannot write the notebooks" in capsys.readouterr().err


def test_a_handout_has_every_exercise_and_no_solution(tmp_path):
    course.main([str(tmp_path), "--handout"])
    cells = {cell.source for path in tmp_path.iterdir() for cell in nbformat.read(path, 4).cells}
    assert all({posed.task, posed.starter} <= cells for posed in POSED.values())
    assert not any(posed.solution in cell for posed in POSED.values() for cell in cells)


def test_a_handout_over_full_copies_fails(tmp_path):
    course.copy(tmp_path)
    with pytest.raises(SystemExit, match="may hold solutions"):
        course.main([str(tmp_path), "--handout"])


def test_pages_are_linked_and_show_every_picture(tmp_path):
    publishing.write_pages(tmp_path)
    for path in course.notebooks():
        page = (tmp_path / f"{path.stem}.html").read_text(encoding="utf-8")
        outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
        pictures = sum("image/png" in output.get("data", {}) for output in outputs)
        assert len(re.findall(r'<img[^>]+src="data:image/png', page)) == pictures
        assert "No description has been provided" not in page
        links = re.findall(r'<a[^>]* href="(?!#|https?:)([^"#]+)', page)
        assert links
        assert all((tmp_path / link).exists() for link in links)
    assert (tmp_path / "index.html").exists()


def test_the_wheel_would_hold_every_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "bpnn_lib").rglob("*.py")}
    assert {".".join(f.parts) for f in folders} <= set(project["tool"]["setuptools"]["packages"])
