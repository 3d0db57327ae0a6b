"""A panel's controls. What one shows is what it holds, and no label is cut off."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import ipywidgets as ui
import traitlets


def _look(label: str, track: int = 225) -> dict[str, Any]:
    width = f"{track + round(7.5 * len(label))}px"
    return {
        "description": label,
        "style": {"description_width": "auto"},
        "layout": {"width": width},
    }


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> ui.Widget:
    """Its values are whole numbers if `step` is an int. A typed one goes to the nearest step."""
    digits = len(f"{step:g}".partition(".")[2])
    kind = ui.IntSlider if isinstance(step, int) else ui.FloatSlider
    made = kind(value, min=low, max=high, step=step, readout_format=f".{digits}f", **_look(label))

    def to_a_step(change: Any) -> None:
        on_step = round(low + step * round((change.new - low) / step), digits)
        if not math.isclose(on_step, change.new, abs_tol=1e-9):
            made.value = on_step

    made.observe(to_a_step, "value")
    return made


class Ladder(ui.HBox, ui.ValueWidget):
    """A slider over listed values, such as learning rates from 0.01 to 100, with a box to type in.

    A typed number goes to the nearest rung, or with `between` becomes a rung if it is in range.
    ipywidgets' own readout would show what was typed, and ignore it.
    """

    def __init__(self, label: str, value: Any, rungs: Iterable[Any], between: bool = False) -> None:
        self.description, self.options, self._between = label, list(rungs), between
        look = _look(label) | {"layout": {"width": "auto", "flex": "1 1 auto"}, "readout": False}
        self._slider = ui.IntSlider(max=len(self.options) - 1, **look)
        self.box = ui.Text(continuous_update=False, tooltip=label, layout={"width": "66px"})
        super().__init__([self._slider, self.box], layout=_look(label, 229)["layout"], value=value)
        self._slider.observe(self._dragged, "value")
        self.box.observe(self._typed, "value")

    @traitlets.validate("value")
    def _on_a_rung(self, proposal: Any) -> Any:
        wanted, numbers = proposal.value, [n for n in self.options if not isinstance(n, str)]
        if wanted in self.options:
            return self.options[self.options.index(wanted)]  # 2, and not 2.0
        wanted = min(max(wanted, numbers[0]), numbers[-1])
        if self._between and wanted not in numbers:
            self.options.insert(sum(n < wanted for n in numbers), wanted)
            return wanted
        return min(numbers, key=lambda n: abs(n - wanted))

    @traitlets.observe("value")
    def _show(self, _: object = None) -> None:
        self._slider.max = len(self.options) - 1
        self._slider.value = self.options.index(self.value)
        self.box.value = self.value if isinstance(self.value, str) else f"{self.value:.12g}"

    def _dragged(self, change: Any) -> None:
        self.value = self.options[change.new]

    def _typed(self, change: Any) -> None:
        text = change.new.strip().lower().replace("−", "-")
        with suppress(ValueError):
            wanted = text if text in self.options else float(text)
            if wanted == wanted:  # not NaN
                self.value = wanted
        self._show()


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
    if isinstance(control, Ladder):
        stops = control.options
    else:
        stops = list(range(control.min, control.max + 1, control.step))
    control.value = next((stop for stop in stops if stop > control.value), stops[0])
    return bool(control.value < stops[-1])
