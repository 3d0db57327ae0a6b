import os
import shutil
import signal
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import jedi
import pytest

import bpnn_lib as bp

from . import oracle

ONE_UPDATE = """
import bpnn_lib as bp
net = bp.Network([[1]], [[1]], [0], [0])
print(bp.train(net, [1], [1], epochs=1).network.theta[0])
"""
BLOCK = "print(net.predict([1]).item())"


def python(code, folder=None, **variables):
    env = {k: v for k, v in os.environ.items() if k not in ("BPNN_QUIET", "NUMBA_CACHE_DIR")}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, env=env | variables, capture_output=True, check=True)


@pytest.fixture
def library(tmp_path):
    """A copy to spoil, with whatever has been compiled already."""
    return Path(shutil.copytree(Path(bp.__file__).parent, tmp_path / "bpnn_lib"))


def edit(library, *pairs):
    text = (library / "formulas.py").read_text(encoding="utf-8")
    for old, new in pairs:
        text = text.replace(old, new)
    (library / "formulas.py").write_text(text, encoding="utf-8")


def test_an_edit_is_compiled_once_and_leaves_no_more_files(library):
    before = python(ONE_UPDATE + BLOCK, library.parent).stdout.split()
    files = sorted(library.rglob("*.nbc"))
    edit(library, ("-eta * g_j", "-3 * eta * g_j"), ("w.T @ b", "w.T @ b * 0"))
    cold, warm = (python(ONE_UPDATE + BLOCK, library.parent) for _ in range(2))
    assert b"Compiling the formulas" in cold.stderr
    assert b"Compiling" not in warm.stderr
    assert b"output_inputs and output_inputs_of_block disagree" in warm.stderr
    assert cold.stdout == warm.stdout
    theta, y_hat = map(float, warm.stdout.split())
    assert (theta, y_hat) == (pytest.approx(3 * float(before[0])), 0.5)
    assert sorted(library.rglob("*.nbc")) == files


EVERYTHING = """
import bpnn_lib as bp
from bpnn_lib.engine import machine_code
net, X = bp.Network.random(1, 9, 1), [0.2, 0.4]
for method in ("standard", "accumulated", "lm"):
    bp.train(net, X, X, 1, 3, 1e-9, method, validation=(X, X), shuffle=True, fixed=[0])
bp.train(net, X, X), bp.backprop(net, 0, 1), bp.evaluate(net, X, X), bp.sigmoid(1)
bp.error_objective(net, X, X)(net.to_vector())
assert [loop for loop in machine_code._LOOPS if loop.stats.cache_misses] == []
"""
SIGMOID = "import bpnn_lib as bp; print(bp.sigmoid(0))"


def test_a_damaged_cache_costs_one_wait_which_compiles_everything(library):
    python(SIGMOID, library.parent)
    damage = [
        lambda code: b"",
        lambda code: code[:-9],
        lambda code: code[:900] + b"?!" + code[902:],
    ]
    for file, spoil in zip(sorted(library.rglob("*.nbc")), cycle(damage)):
        file.write_bytes(spoil(file.read_bytes()))
    first = python(SIGMOID, library.parent)
    assert (float(first.stdout), first.stderr.count(b"Compiling")) == (0.5, 1)
    assert b"Compiling" not in python(EVERYTHING, library.parent).stderr


def test_results_are_the_same_to_the_last_digit_when_compiled_and_when_loaded(library):
    code = """
import bpnn_lib as bp, numpy as np
rng, net = np.random.default_rng(0), bp.Network.random(6, 12, 2)
objective = bp.error_objective(net, rng.random((500, 6)), rng.random((500, 2)))
print(objective(rng.normal(size=(50, 110))).tolist())
"""
    shutil.rmtree(library / "engine" / "__pycache__", ignore_errors=True)
    assert python(code, library.parent).stdout == python(code, library.parent).stdout


def test_with_nowhere_to_write_it_still_runs(library):
    blocked = library / "engine" / "__pycache__"
    shutil.rmtree(blocked, ignore_errors=True)
    blocked.touch()  # a file in the folder's place stops even an administrator
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(blocked))
    assert float(python(SIGMOID, library.parent, **homes).stdout) == 0.5


def test_the_readers_own_numba_code_is_left_alone():
    theirs = "import numba, sympy; x = sympy.Symbol('x'); f = numba.njit(sympy.lambdify(x, x + 1))"
    assert python(f"{SIGMOID}\n{theirs}\nprint(f(0.0))").stdout.split() == [b"0.5", b"1.0"]


@pytest.mark.skipif(os.name == "nt", reason="needs an interval timer")
@pytest.mark.parametrize("method", ["standard", "accumulated", "lm", "backprop", "sigmoid"])
def test_an_interrupt_is_always_an_interrupt(method):
    net, X, Y = oracle.problem(q=30, m=600)
    work = {"backprop": lambda: bp.backprop(net, X[0], Y[0]), "sigmoid": lambda: bp.sigmoid(X)}.get(
        method, lambda: bp.train(net, X, Y, epochs=2, method=method)
    )
    work()
    old = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for n in range(40):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 0.001 + n / 5000)
                for _ in range(20_000):
                    work()
    finally:
        signal.signal(signal.SIGALRM, old)


def test_editors_and_readers_find_every_name():
    for name in bp.__all__:
        (found,) = jedi.Script(f"import bpnn_lib as bp\nbp.{name}").goto(follow_imports=True)
        assert found.module_name == getattr(bp, name).__module__
    assert float(python("import bpnn_lib as bp; print(bp.formulas.slope(0.5))").stdout) == 0.25


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [("import bpnn_lib", {"numba"}), (ONE_UPDATE, {"sklearn", "pandas", "sympy", "matplotlib"})],
    ids=["import", "train"],
)
def test_heavy_libraries_load_only_when_needed(code, unwanted):
    loaded = python(f"{code}\nimport sys; print(*sys.modules)").stdout.decode().split()
    assert "bpnn_lib" in loaded
    assert unwanted.isdisjoint(loaded)
