"""The library under the backpropagation course.

Six files hold the ideas, and read best in this order: formulas, backpropagation, network, training,
swarm and clustered_swarm. Whatever is there only for speed or safety is in engine/.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if sys.platform == "emscripten":
    from .engine import browser

if TYPE_CHECKING:  # for editors, which do not run __getattr__
    from .clustered_swarm import cluster, cpso
    from .engine.streams import stream
    from .estimators import BPClassifier, BPRegressor
    from .network import Network, backprop, error_objective, evaluate, sigmoid
    from .swarm import pso
    from .tables import read_table
    from .training import train

# Each name loads on first use, so a lesson does not wait for libraries that it has no need of.
_HOMES = {
    "clustered_swarm": ["cluster", "cpso"],
    "engine.streams": ["stream"],
    "estimators": ["BPClassifier", "BPRegressor"],
    "network": ["Network", "backprop", "error_objective", "evaluate", "sigmoid"],
    "swarm": ["pso"],
    "tables": ["read_table"],
    "training": ["train"],
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name in _HOME_OF:
        globals()[name] = getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
        return globals()[name]
    if name.isidentifier() and find_spec(f".{name}", __name__):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
