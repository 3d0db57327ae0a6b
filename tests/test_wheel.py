"""Build the wheel as pip would from a git URL, and use it far from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bpnn_lessons.course import notebooks

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
PROBE = "import bpnn_lib.paper as a, bpnn_lessons.playground as b; print(a.__file__, b.__file__)"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder into which the wheel has been installed."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        give_up("needs a git checkout, to know which files are tracked")
    source, wheels, site = map(tmp_path_factory.mktemp, ("source", "wheels", "site"))
    for name in run("git", "ls-files", "-z", cwd=ROOT, check=True).stdout.split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    built = run(*PIP, "wheel", "--no-deps", "--wheel-dir", wheels, source)
    if "No matching distribution found for setuptools" in built.stderr:
        give_up("needs a package index, from which pip fetches setuptools")
    assert built.returncode == 0, built.stderr
    run(*PIP, "install", "--no-deps", "--target", site, *wheels.iterdir(), check=True)
    return site


def from_elsewhere(site, folder, *command):
    done = run(*command, cwd=folder, env=os.environ | {"PYTHONPATH": str(site)})
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("package", ["bpnn_lib", "notebooks/bpnn_lessons"])
def test_holds_every_module(site, package):
    def modules(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.py")}

    assert modules(site / Path(package).name) == modules(ROOT / package)


def test_both_packages_import_from_it(site, tmp_path):
    assert from_elsewhere(site, tmp_path, sys.executable, "-c", PROBE).count(str(site)) == 2


def test_its_script_copies_every_notebook(site, tmp_path):
    script = shutil.which("bpnn-notebooks", path=site / "bin")
    from_elsewhere(site, tmp_path, script, "course", "--no-launch")
    copies = {path.name: path.read_bytes() for path in (tmp_path / "course").iterdir()}
    assert copies == {path.name: path.read_bytes() for path in notebooks()}
    assert len(copies) == len(list(site.glob("bpnn_lessons/notebooks/*.ipynb"))) > 0
