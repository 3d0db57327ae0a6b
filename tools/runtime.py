"""Python for the website: Pyodide, and a lock file of just the packages that the course needs."""

import hashlib
import json
import shutil
import subprocess
import tarfile
import urllib.request
import zipfile
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from bpnn_lib.engine.atomic import replacing

from .install import PIP

ROOT = Path(__file__).parent.parent
CACHE = ROOT / "build" / "downloads"
VERSION = "314.0.3"
RUNTIME = f"https://registry.npmjs.org/pyodide/-/pyodide-{VERSION}.tgz"
RUNTIME_SHA256 = "d7f7d24f8db486c7eda7280f3b0f7517524c8e43e8b086c6ee6ae8016658b484"
WHEELS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PARTS = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]

NOT_IN_THE_LOCK = {  # each one's version, and what it depends on
    "comm": ("0.2.3", []),
    "et-xmlfile": ("2.0.0", []),
    "ipywidgets": ("8.1.9", ["comm", "ipython", "traitlets"]),
    "openpyxl": ("3.1.5", ["et-xmlfile"]),
}
# The kernel fetches only what a cell imports. These tell it what our modules go on to import.
OURS = {
    "bpnn_lib": (ROOT / "bpnn_lib", ["numpy"]),
    "bpnn_lessons": (ROOT / "notebooks/bpnn_lessons", ["bpnn-lib", "ipywidgets", "matplotlib"]),
}
FURTHER = {
    "scipy": (["bpnn_lib.paper", "bpnn_lessons.playground"], ["joblib", "threadpoolctl"]),
    "sympy": (["bpnn_lessons.shared.algebra"], []),
    "scikit-learn": (["bpnn_lib.estimators"], []),
    "openpyxl": (["bpnn_lib.tables", "bpnn_lessons.your_own_data"], ["pandas", "scikit-learn"]),
}
FOR_THE_KERNEL = ["micropip", "ipython", "jedi", "comm"]

Packages = dict[str, dict[str, Any]]


def assemble(folder: Path) -> None:
    folder.mkdir(parents=True)
    lock = pyodide_lock()
    with tarfile.open(CACHE / Path(RUNTIME).name) as runtime:
        for name in PARTS:
            (folder / name).write_bytes(_member(runtime, name))
    lock["packages"] = packages = needed(lock)
    _add_pure_wheels({n: p for n, p in packages.items() if not is_compiled(p)}, folder)
    for package in filter(is_compiled, packages.values()):
        shutil.copy(fetch(WHEELS + package["file_name"], package["sha256"]), folder)
    for name, (source, depends) in OURS.items():
        packages[canonicalize_name(name)] = _our_wheel(folder, name, source, depends, [name])
    for name, (imports, more) in FURTHER.items():
        title = f"with_{name.replace('-', '_')}"
        packages[canonicalize_name(title)] = _our_wheel(folder, title, None, [name, *more], imports)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def pyodide_lock() -> dict[str, Any]:
    with tarfile.open(fetch(RUNTIME, RUNTIME_SHA256)) as runtime:
        return dict(json.loads(_member(runtime, "pyodide-lock.json")))


def needed(lock: dict[str, Any]) -> Packages:
    known = lock["packages"] | {
        name: _entry(name, version, depends, [name.replace("-", "_")])
        for name, (version, depends) in NOT_IN_THE_LOCK.items()
    }
    wanted = [*FOR_THE_KERNEL, *FURTHER]
    wanted += [name for _, depends in [*OURS.values(), *FURTHER.values()] for name in depends]
    found: Packages = {}
    while wanted:
        if (name := canonicalize_name(wanted.pop())) in known and name not in found:
            found[name] = known[name]
            wanted += known[name]["depends"]
    return found


def is_compiled(package: dict[str, Any]) -> bool:
    return "wasm32" in package["file_name"]


def fetch(url: str, sha256: str) -> Path:
    """The file at that address, downloaded once, and checked each time."""
    file = CACHE / url.rpartition("/")[2]
    if not (file.exists() and digest(file.read_bytes()) == sha256):
        print("Downloading", url, flush=True)
        with urllib.request.urlopen(url, timeout=60) as response:
            content = response.read()
        if digest(content) != sha256:
            raise ValueError(f"{url} is not the file that was expected: its SHA-256 differs.")
        CACHE.mkdir(parents=True, exist_ok=True)
        with replacing(file) as draft:
            draft.write_bytes(content)
    return file


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _member(archive: Any, name: str) -> bytes:
    return bytes(archive.extractfile(f"package/{name}").read())


def _add_pure_wheels(packages: Packages, folder: Path) -> None:
    """These come from the package index, at the versions in Pyodide's lock."""

    def cached(name: str) -> list[Path]:
        wheels = CACHE.glob(f"*-{packages[name]['version']}-*-any.whl")
        return [wheel for wheel in wheels if canonicalize_name(wheel.name.split("-")[0]) == name]

    if missing := [f"{n}=={packages[n]['version']}" for n in packages if not cached(n)]:
        pip = [*PIP, "download", "--quiet", "--no-deps", "--dest", str(CACHE)]
        target = ["--only-binary=:all:", "--python-version=3.14", "--platform=any"]
        subprocess.run([*pip, *target, *missing], check=True)
    for name, package in packages.items():
        wheel = Path(shutil.copy(cached(name)[0], folder))
        package.update(file_name=wheel.name, sha256=digest(wheel.read_bytes()))


def _our_wheel(
    folder: Path, name: str, source: Path | None, depends: list[str], imports: list[str]
) -> dict[str, Any]:
    wheel = folder / f"{name}-0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(source.rglob("*.py")) if source else []:
            archive.write(file, Path(name, file.relative_to(source or "")))
        archive.writestr(f"{name}-0.dist-info/METADATA", f"Name: {name}\nVersion: 0\n")
    entry = _entry(canonicalize_name(name), "0", depends, imports)
    return entry | {"file_name": wheel.name, "sha256": digest(wheel.read_bytes())}


def _entry(name: str, version: str, depends: list[str], imports: list[str]) -> dict[str, Any]:
    usual = {"file_name": "", "install_dir": "site", "package_type": "package"}
    return usual | {"name": name, "version": version, "depends": depends, "imports": imports}
