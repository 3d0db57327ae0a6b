"""bpnn-notebooks DIR: copy the notebooks to a folder and open JupyterLab there."""

import argparse
import json
import sys
from pathlib import Path

from bpnn_lib.engine.atomic import replacing


def notebooks() -> list[Path]:
    """An installed wheel has them inside the package, and a checkout has them beside it."""
    package = Path(__file__).parent
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def without_solutions(notebook: bytes) -> bytes:
    content = json.loads(notebook)
    content["cells"] = [
        c for c in content["cells"] if "solution" not in c["metadata"].get("tags", ())
    ]
    return json.dumps(content, indent=1, ensure_ascii=False).encode("utf-8") + b"\n"


def copy(folder: Path, handout: bool = False) -> list[str]:
    """Add the notebooks that the folder lacks. Returns the names of those that differ, and stay."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for source in notebooks():
        content = without_solutions(source.read_bytes()) if handout else source.read_bytes()
        target = folder / source.name
        if not target.exists():
            with replacing(target) as draft:
                draft.write_bytes(content)
        elif target.read_bytes() != content:
            kept.append(source.name)
    return kept


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="bpnn-notebooks", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    parser.add_argument("--handout", action="store_true", help="only copy, without the solutions")
    options = parser.parse_args(arguments)
    try:
        kept = copy(options.folder, options.handout)
    except OSError as error:
        parser.error(f"cannot write the notebooks there: {error}")
    for name in kept:
        print(f"Kept your {name}. To get the course's version, rename yours and run this again.")
    if kept and options.handout:
        sys.exit("The handout is not complete: what was kept may hold solutions. Use a new folder.")
    print(f"{len(notebooks())} notebooks are ready.")
    if not (options.no_launch or options.handout):
        from jupyterlab.labapp import main as jupyterlab

        folder = options.folder.resolve()
        jupyterlab([f"--ServerApp.root_dir={folder}", str(folder / notebooks()[0].name)])


if __name__ == "__main__":
    main()
