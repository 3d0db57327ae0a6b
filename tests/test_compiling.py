import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bpnn_lib

ONE_UPDATE = """
import bpnn_lib as bp
net = bp.Network([[1]], [[1]], [0], [0])
print(bp.train(net, [1], [1], epochs=1).network.theta[0])
"""


def python(code, folder=None):
    env = {k: v for k, v in os.environ.items() if k not in ("TQDM_DISABLE", "NUMBA_CACHE_DIR")}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, check=True)


def test_only_the_first_use_compiles_and_an_edited_formula_takes_effect(tmp_path):
    library = tmp_path / "bpnn_lib"
    shutil.copytree(Path(bpnn_lib.__file__).parent, library, ignore=shutil.ignore_patterns("*.nb?"))
    cold, warm = python(ONE_UPDATE, tmp_path), python(ONE_UPDATE, tmp_path)
    assert cold.stderr.count(b"Compiling the formulas") == 1
    assert b"Compiling" not in warm.stderr
    assert float(warm.stdout) == float(cold.stdout) < 0

    formulas = (library / "formulas.py").read_bytes()
    (library / "formulas.py").write_bytes(formulas.replace(b"-eta * g_j", b"-3 * eta * g_j"))
    assert float(python(ONE_UPDATE, tmp_path).stdout) == pytest.approx(3 * float(cold.stdout))


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [("import bpnn_lib", {"numba"}), (ONE_UPDATE, {"sklearn", "pandas", "sympy", "matplotlib"})],
    ids=["import", "train"],
)
def test_heavy_libraries_load_only_when_needed(code, unwanted):
    loaded = python(f"{code}\nimport sys; print(*sys.modules)").stdout.decode().split()
    assert "bpnn_lib" in loaded
    assert unwanted.isdisjoint(loaded)
