"""The course's pictures. The general ones are here; a lesson's own are in modules beside this."""

from .plots import curves, error_curves
from .style import Picture

__all__ = ["Picture", "curves", "error_curves"]
