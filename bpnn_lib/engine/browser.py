"""Where Python in a browser (Pyodide, in JupyterLite) differs from Python on a computer."""

import sys
import warnings
from importlib.machinery import PathFinder
from typing import Any

import numpy as np
from IPython import get_ipython
from pyodide import ffi
from pyodide_js import loadPackagesFromImports

LOADED_ON_FIRST_USE = ("joblib", "openpyxl", "pandas", "scipy", "sklearn", "threadpoolctl")


class _Fetcher:
    """The kernel fetches only what a cell itself imports. Some browsers can wait for the rest."""

    def find_spec(self, name: str, *_: Any) -> Any:
        if name in LOADED_ON_FIRST_USE and ffi.can_run_sync():
            ffi.run_sync(loadPackagesFromImports(f"import {name}"))
            return PathFinder.find_spec(name)
        return None


sys.meta_path.append(_Fetcher())
warnings.filterwarnings("ignore", category=RuntimeWarning, module="threadpoolctl")  # no threads

if shell := get_ipython():  # which runs each cell in a new context, where NumPy keeps its options
    _options = np.get_printoptions()
    shell.events.register("post_run_cell", lambda _: _options.update(np.get_printoptions()))
    shell.events.register("pre_run_cell", lambda _: np.set_printoptions(**_options))
