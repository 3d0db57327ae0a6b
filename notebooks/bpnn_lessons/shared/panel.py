"""The one live panel under every experiment: controls, a picture and a readout."""

import html
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

import ipywidgets as ui
from IPython import get_ipython
from matplotlib.figure import Figure

from . import style
from .controls import button, wrapping
from .scene import Scene
from .showing import show


class Panel:
    """setup(figure) draws what never changes, once, and returns its axes (or anything else).

    draw(what setup returned, **control values) adds what does change, and returns the readout as
    HTML, with mathematics between dollar signs. The picture is redrawn after each change of a
    control and each button. Play calls advance() frame after frame, until it returns False.
    """

    _open: ClassVar[list["Panel"]] = []

    def __init__(
        self,
        alt: str,
        setup: Callable[[Figure], Any],
        draw: Callable[..., str],
        controls: Mapping[str, ui.Widget],
        buttons: Mapping[str, Callable[[], object]] | None = None,
        advance: Callable[[], bool] | None = None,
        height: float = 3.3,
        frame_ms: int = 80,
    ) -> None:
        self.alt, self.setup, self.draw, self.controls = alt, setup, draw, dict(controls)
        self.scene = Scene(setup, height)
        self.failure: Exception | None = None
        self._busy = False
        self.image = ui.Image(format="png", layout={"max_width": "100%", "margin": "0"})
        self.readout = ui.HTMLMath()
        actions: dict[str, Any] = {n: partial(self.update, do) for n, do in (buttons or {}).items()}
        # The browser keeps the time, and sends no tick or slider value until the last was dealt
        # with. So stale frames are dropped, and nothing runs once the page is closed.
        self.clock = ui.Play(max=10**9, interval=frame_ms, layout={"display": "none"})
        if advance:
            self.clock.observe(lambda _: self._tick(advance), "value")
            self.clock.observe(self._name_play_button, "playing")
            actions = {"Play": self._play_or_pause, **actions}
        self.buttons = {label: button(label, do, 64) for label, do in actions.items()}
        for control in self.controls.values():
            control.observe(self._moved, "value")
        top = wrapping([*self.buttons.values(), *self.controls.values()], grid_gap="0 8px")
        layout = {"max_width": f"{100 * style.WIDTH:.0f}px"}
        self.view = ui.VBox([top, self.image, self.readout, self.clock], layout=layout)
        self.view.add_class("bpnn-panel")
        # The clock would outlive a cleared output, and would not survive a reload.
        self.view._view_count = 0
        self.view.observe(lambda _: setattr(self.clock, "playing", False), "_view_count")
        self.update()
        self._retire_others()

    @property
    def values(self) -> dict[str, Any]:
        return {name: _tidy(control.value) for name, control in self.controls.items()}

    def update(self, action: Callable[[], object] = lambda: None) -> None:
        """Carry out the action, then redraw once, however many controls it moved."""
        if self._busy:
            return
        self._busy, self.failure = True, None
        try:
            action()
            self.image.value, readout = self.scene.frame(partial(self.draw, **self.values))
            self.readout.value = f'<div style="line-height: 1.5">{readout}</div>'
        except Exception as error:
            # Jupyter would put this only in its log console, where nobody looks.
            self.failure, self.clock.playing = error, False
            self.readout.value = (
                '<pre class="bpnn-failure" style="color: var(--jp-error-color1); white-space: '
                f'pre-wrap">{type(error).__name__}: {html.escape(str(error))}</pre>'
            )
            raise
        finally:
            self._busy = False

    def close(self) -> None:
        self.clock.playing = False
        _close(self.view)
        Panel._open.remove(self)

    def _ipython_display_(self) -> None:
        data, metadata = style.bundle(bytes(self.image.value), self.alt)
        words = html.unescape(re.sub(r"<[^>]+>", " ", self.readout.value)).split()
        text = f"{self.alt}\n{' '.join(words)}"  # nbval compares this, and cannot compare pixels
        show(self.view, (data | {"text/plain": text}, metadata))

    def _moved(self, change: Any) -> None:
        if _tidy(change.old) != _tidy(change.new) and change.new == change.owner.value:
            self.update()

    def _play_or_pause(self) -> None:
        self.clock.playing = not self.clock.playing

    def _name_play_button(self, change: Any) -> None:
        self.buttons["Play"].description = "Pause" if change.new else "Play"

    def _tick(self, advance: Callable[[], bool]) -> None:
        if self.clock.playing:
            self.update(lambda: setattr(self.clock, "playing", bool(advance())))

    def _retire_others(self) -> None:
        """Close what an earlier run of this cell made, and pause the rest."""
        kernel = getattr(get_ipython(), "kernel", None)
        request: dict[str, Any] = kernel.get_parent() if kernel else {}
        self._cell = request.get("metadata", {}).get("cellId")
        self._request = request.get("header", {}).get("msg_id")
        for other in list(Panel._open):
            other.clock.playing = False
            if self._cell and other._cell == self._cell and other._request != self._request:
                other.close()
        Panel._open.append(self)


def _tidy(value: Any) -> Any:
    """A browser's slider reports 0.3 as 0.30000000000000004."""
    return float(f"{value:.12g}") if isinstance(value, float) else value


def _close(widget: ui.Widget) -> None:
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        _close(part)
    widget.close()
