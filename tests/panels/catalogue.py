"""Every function in bpnn_lib.widgets whose name ends in _panel, and a way to work one."""

import pkgutil
from importlib import import_module

from bpnn_lib import widgets

_FOUND = {
    function
    for found in pkgutil.iter_modules(widgets.__path__)
    for name, function in vars(import_module(f"bpnn_lib.widgets.{found.name}")).items()
    if name.endswith("_panel")
}
PANELS = {function.__name__: function for function in sorted(_FOUND, key=lambda f: f.__name__)}
assert len(PANELS) == len(_FOUND), "two panels share a name"


def moved(panel, **values):
    """Set some controls, one at a time as a reader would, and return the readout."""
    for name, value in values.items():
        panel.controls[name].value = value
    return panel.readout.value
