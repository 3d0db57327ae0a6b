"""The library under the backpropagation course. Start reading at formulas.py."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so a lesson does not wait for libraries that it has no need of.
_HOMES = {
    "network": ["Network", "backprop", "error_objective", "evaluate", "sigmoid"],
    "training": ["train"],
    "sample_files": ["stream"],
    "swarm": ["pso"],
    "clustered_swarm": ["cluster", "cpso"],
    "tables.reading": ["read_table"],
    "estimators": ["BPClassifier", "BPRegressor"],
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
