import os

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_array_equal

import bpnn_lib as bp

from . import oracle

# As the C program writes it: v with i outer, w with h outer, then γ and θ.
C_FILE = "#first\n#second\nD=2\nQ=3\nL=2\n" + "".join(f"{n}.250000\n" for n in range(17))


@pytest.mark.parametrize(
    "saved",
    [C_FILE, C_FILE.replace("\n", "\r\n"), "\ufeff" + C_FILE, C_FILE.replace("\n", " \n\n")],
    ids=["clean", "CRLF", "BOM", "padded"],
)
def test_reads_the_c_programs_order(tmp_path, saved):
    (tmp_path / "p.txt").write_bytes(saved.encode())
    layers = [(layer - 0.25).tolist() for layer in bp.Network.load(tmp_path / "p.txt").layers]
    assert layers == [[[0, 1, 2], [3, 4, 5]], [[6, 7], [8, 9], [10, 11]], [12, 13, 14], [15, 16]]


def test_writes_what_the_c_program_reads(tmp_path):
    (tmp_path / "p.txt").write_text(C_FILE)
    bp.Network.load(tmp_path / "p.txt").save(tmp_path / "p.txt")
    lines = (tmp_path / "p.txt").read_text().splitlines()
    assert [line[0] for line in lines[:2]] == ["#", "#"]
    assert lines[2:] == C_FILE.replace("250000", "25").splitlines()[2:]
    assert max(map(len, lines)) < 127


@given(oracle.problems(m=1))
def test_round_trip_is_exact(tmp_path_factory, problem):
    net, path = problem[0], tmp_path_factory.mktemp("files") / "参数 1.txt"
    net.save(path)
    assert_array_equal(bp.Network.load(path).to_vector(), net.to_vector())


def test_a_file_cut_anywhere_is_refused(tmp_path):
    for length in range(len(C_FILE)):
        (tmp_path / "p.txt").write_text(C_FILE[:length])
        with pytest.raises(ValueError, match=r"cut short|belongs"):
            bp.Network.load(tmp_path / "p.txt")


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("Q=3", "Q=99999999999", "claims a 2-99999999999-2"),
        ("Q=3", "Q=0", "1 or more"),
        ("Q=3", "Q=2", "too long"),
        ("\n3.250000", "\nnan", "line 9"),
        ("\n3.250000", "\n3,25", "'3,25' on line 9"),
    ],
)
def test_damage_is_named(tmp_path, right, wrong, words):
    (tmp_path / "p.txt").write_text(C_FILE.replace(right, wrong))
    with pytest.raises(ValueError, match=words):
        bp.Network.load(tmp_path / "p.txt")


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("No space left")

    (tmp_path / "p.txt").write_text(C_FILE)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        bp.Network.random(1, 1, 1).save(tmp_path / "p.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == [C_FILE]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664])
def test_saving_keeps_a_files_permissions(tmp_path, mode):
    plain, saved = tmp_path / "plain.txt", tmp_path / "p.txt"
    plain.touch()
    bp.Network.random(1, 1, 1).save(saved)
    assert saved.stat().st_mode == plain.stat().st_mode
    saved.chmod(mode)
    bp.Network.random(1, 2, 1).save(saved)
    assert (saved.stat().st_mode & 0o777, bp.Network.load(saved).shape) == (mode, (1, 2, 1))


def test_a_read_only_file_is_left_alone(tmp_path):
    (tmp_path / "p.txt").write_text(C_FILE)
    (tmp_path / "p.txt").chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        bp.Network.random(1, 1, 1).save(tmp_path / "p.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == [C_FILE]


@pytest.fixture
def files(tmp_path):
    net, X, Y = oracle.problem(m=300)
    for name, table in (("in.txt", X), ("out.txt", Y)):
        np.savetxt(tmp_path / name, table, delimiter=",", newline="\r\n")
    return net, X, Y, tmp_path / "in.txt", tmp_path / "out.txt"


@pytest.mark.parametrize("rows", [1, 7, 300, 1000])
def test_training_from_files_equals_training_in_memory(files, rows):
    net, X, Y, inputs, targets = files
    streamed = bp.train(net, bp.stream(inputs, targets, rows), epochs=3).network
    assert_array_equal(streamed.to_vector(), bp.train(net, X, Y, epochs=3).network.to_vector())
    assert bp.evaluate(net, bp.stream(inputs, targets, rows)).mean == pytest.approx(net.error(X, Y))


@pytest.mark.parametrize("rows", [100, 128])
def test_files_of_unequal_length_are_refused(files, rows):
    net, _, Y, inputs, targets = files
    np.savetxt(targets, Y[:200], delimiter=",")
    with pytest.raises(ValueError, match=r"out\.txt ends early"):
        net.error(bp.stream(inputs, targets, rows))


@pytest.mark.parametrize(("clean", "saved"), [(",", ";"), (",", "\t"), ("\n", ",\n\n")])
def test_a_stream_reads_other_separators(files, clean, saved):
    net, X, Y, inputs, targets = files
    inputs.write_text(inputs.read_text().replace(clean, saved))
    assert net.error(bp.stream(inputs, targets)) == net.error(X, Y)


def test_a_header_in_a_stream_is_named(files):
    net, _, _, inputs, targets = files
    inputs.write_text("a,b,c\n" + inputs.read_text())
    with pytest.raises(ValueError, match=r"in\.txt.*line 1.*no header"):
        net.error(bp.stream(inputs, targets))


def test_a_tilde_means_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    bp.Network.random(1, 2, 1).save("~/p.txt")
    assert (tmp_path / "p.txt").exists()
    assert bp.Network.load("~/p.txt").shape == (1, 2, 1)
