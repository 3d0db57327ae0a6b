"""Getting the notebooks to a reader: copies and handouts."""

import re

import nbformat
import pytest

from bpnn_lessons import course

from .exercises.posed import POSED


def test_copies_everything_and_never_overwrites(tmp_path, capsys):
    folder = tmp_path / "my course 神经网络"
    course.main([str(folder), "--no-launch"])
    edited, deleted, *_ = copies = sorted(folder.iterdir())
    assert [path.read_bytes() for path in copies] == [p.read_bytes() for p in course.notebooks()]
    assert len(copies) == 13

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
