"""Every function in bpnn_lessons whose name ends in _panel, and a way to work one."""

import pkgutil
from importlib import import_module

import bpnn_lessons

MODULES = [
    import_module(found.name)
    for found in pkgutil.walk_packages(bpnn_lessons.__path__, "bpnn_lessons.")
]
_FOUND = {
    function
    for module in MODULES
    for name, function in vars(module).items()
    if name.endswith("_panel")
}
PANELS = {function.__name__: function for function in sorted(_FOUND, key=lambda f: f.__name__)}
assert len(PANELS) == len(_FOUND), "two panels share a name"


def moved(panel, **values):
    """Set some controls, one at a time as a reader would, and return the readout."""
    for name, value in values.items():
        panel.controls[name].value = value
    return panel.readout.value
