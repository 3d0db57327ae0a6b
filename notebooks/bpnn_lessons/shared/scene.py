"""Fast frames. Laying out axes and ticks is most of matplotlib's time, so that is done once."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from . import edges, style


class Scene:
    @style.applied()
    def __init__(self, setup: Callable[[Figure], Any], height: float) -> None:
        self.figure = style.new_figure(height)
        self.stage = setup(self.figure)
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        self._lasting = {artist for ax in self.figure.axes for artist in ax.get_children()}
        self._backgrounds: dict[tuple[object, ...], Any] = {}

    @style.applied()
    def frame(self, draw: Callable[[Any], str]) -> tuple[bytes, str]:
        """Paint what draw adds over the stored background. Returns the PNG and draw's result."""
        canvas: Any = self.figure.canvas
        try:
            result = draw(self.stage)
            if edges.mark_overflow(self._added()):
                result += f' <span style="color: grey">{edges.NOTE}</span>'
            added = self._added()
            canvas.restore_region(self._background(added))
            for artist in sorted(added, key=lambda artist: artist.get_zorder()):
                self.figure.draw_artist(artist)
        finally:
            for artist in self._added():
                artist.remove()
            for ax in self.figure.axes:
                ax.containers.clear()
        return style.png_of(canvas, quickly=True), result

    def _added(self) -> list[Any]:
        return [a for ax in self.figure.axes for a in ax.get_children() if a not in self._lasting]

    def _background(self, added: list[Any]) -> Any:
        """Drawn again only if draw has changed an axis's limits, labels or title."""
        canvas: Any = self.figure.canvas
        look = tuple(
            (ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel(), ax.get_title())
            for ax in self.figure.axes
        )
        if look not in self._backgrounds:
            if len(self._backgrounds) == 16:
                del self._backgrounds[next(iter(self._backgrounds))]
            visible = [artist for artist in added if artist.get_visible()]
            for artist in visible:
                artist.set_visible(False)
            canvas.draw()
            self._backgrounds[look] = canvas.copy_from_bbox(self.figure.bbox)
            for artist in visible:
                artist.set_visible(True)
        return self._backgrounds[look]
