"""11: a network to train by hand, on a choice of small problems."""

from .live_run import first_network
from .panel import playground_panel

__all__ = ["first_network", "playground_panel"]
