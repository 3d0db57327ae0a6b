"""10: from the reader's own table to scores, predictions and a saved model."""

from .form import TableForm
from .pictures import held_out_picture, significant
from .scratch import temporary_folder
from .what_if import what_if_panel

__all__ = ["TableForm", "held_out_picture", "significant", "temporary_folder", "what_if_panel"]
