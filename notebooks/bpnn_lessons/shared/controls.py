"""A panel's controls, sized so that no label is cut off."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as ui


def _look(label: str, track: int = 225) -> dict[str, Any]:
    width = f"{track + round(7.5 * len(label))}px"
    return {
        "description": label,
        "style": {"description_width": "auto"},
        "layout": {"width": width},
    }


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> ui.Widget:
    """Its values are whole numbers if `step` is an int."""
    if isinstance(step, int):
        return ui.IntSlider(value, low, high, step, **_look(label))
    digits = len(f"{step:g}".partition(".")[2])
    look = _look(label)
    return ui.FloatSlider(value, min=low, max=high, step=step, readout_format=f".{digits}f", **look)


def ladder(label: str, value: Any, rungs: Iterable[Any]) -> ui.Widget:
    """A slider over listed values, such as learning rates from 0.01 to 100."""
    return ui.SelectionSlider(value=value, options=list(rungs), **_look(label))


def choice(label: str, options: Iterable[str], value: str | None = None) -> ui.Widget:
    names = list(options)
    track = 50 + round(7.5 * max(map(len, names)))
    return ui.Dropdown(options=names, value=value or names[0], **_look(label, track))


def switch(label: str, value: bool = False) -> ui.Widget:
    return ui.Checkbox(value, indent=False, **_look(label, 30))


def button(label: str, action: Callable[[], object], least_width: int = 80) -> ui.Button:
    made = ui.Button(description=label, layout={"width": "auto", "min_width": f"{least_width}px"})
    made.on_click(lambda _: action())
    return made


def wrapping(widgets: Iterable[ui.Widget] = (), **layout: str) -> ui.Box:
    """A row that runs on to the next line when it is full."""
    return ui.Box(list(widgets), layout={"flex_flow": "row wrap", **layout})


def nudge(control: ui.IntSlider, by: int = 1) -> bool:
    """Move a whole-number slider, and say whether it can go further up."""
    control.value += by
    return bool(control.value < control.max)


def replay(control: ui.Widget) -> bool:
    """For Panel's `advance`: move a slider or ladder one step on, or from its end to its start."""
    if isinstance(control, ui.SelectionSlider):
        stops = list(control.options)
    else:
        stops = list(range(control.min, control.max + 1, control.step))
    control.value = next((stop for stop in stops if stop > control.value), stops[0])
    return bool(control.value < stops[-1])
