"""Every function in bpnn_lib.widgets whose name ends in _panel."""

import pkgutil
from importlib import import_module

from bpnn_lib import widgets

PANELS = {
    name: function
    for found in pkgutil.iter_modules(widgets.__path__)
    for name, function in vars(import_module(f"bpnn_lib.widgets.{found.name}")).items()
    if name.endswith("_panel")
}
