"""Slide one input of a table model, within the training range and beyond it."""

import html
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.datasets import load_diabetes

from bpnn_lib.tables.model import TableModel, fit_table, typical_rows

from ..shared import style
from ..shared.controls import choice, slider
from ..shared.panel import Panel
from .pictures import as_typed, drawable

PERCENT = np.arange(-200, 301, 5)  # 0 and 100 are the ends of the training range


def what_if_panel(model: TableModel | None = None) -> Panel:
    """Follows the first target, or the class predicted for a typical row."""
    if model is None:
        model = fit_table(load_diabetes(as_frame=True, scaled=False).frame, "target", ["bmi", "bp"])
    ranges = {known["name"]: known["range"] for known in model.inputs if "range" in known}
    ranges = {name: ends for name, ends in ranges.items() if ends[0] < ends[1]}
    if not ranges:
        raise ValueError("There is nothing to slide: no input is a number that varies.")
    estimator, watched, column = model.estimator, f"predicted {model.targets[0]}", 0
    answer = getattr(estimator, "predict_proba", estimator.predict)
    if model.task == "classification":
        column = answer(model.encode(typical_rows(model, 1))).argmax()
        watched = f"share of {estimator.classes_[column]}"

    @cache
    def curve(name: str) -> tuple[Any, Any]:
        rows, (low, high) = typical_rows(model, len(PERCENT)), ranges[name]
        rows[name] = low + (high - low) * PERCENT / 100
        return rows[name].to_numpy(), answer(model.encode(rows))[:, column]

    def setup(figure: Figure) -> Axes:
        ax = figure.subplots()
        every = np.concatenate([curve(name)[1] for name in ranges])
        ax.update_datalim([(0, every.min()), (1, every.max())])
        ax.autoscale_view()
        ax.set_xlabel("input", **as_typed())
        ax.set_ylabel(drawable(watched, "prediction", 32), **as_typed())
        ax.fill([], [], color=style.PALE, label="training range")
        ax.plot([], color=style.TRAINING, label="network")
        ax.plot([], "o", color=style.HIGHLIGHT, label="your row")
        style.legend_beside(ax)
        return ax

    def draw(ax: Axes, name: str, percent: int) -> str:
        (x, y), here = curve(name), np.searchsorted(PERCENT, percent)
        ax.set(xlim=(x[0], x[-1]))
        ax.xaxis.label.set_text(drawable(name, f"input {list(ranges).index(name) + 1}", 60))
        ax.axvspan(*ranges[name], color=style.PALE, lw=0, alpha=0.7)
        ax.plot(x, y, color=style.TRAINING)
        ax.plot(x[here], y[here], "o", ms=9, color=style.HIGHLIGHT, clip_on=False)
        words = html.escape(f"{name} = {x[here]:.4g}: {watched} = {y[here]:.4g}.")
        where = "Inside" if 0 <= percent <= 100 else "<b>Outside</b>"
        # In an element of its own, a dollar sign cannot start a formula.
        return f"{words.replace('$', '<span>$</span>')} {where} the training range."

    widest = max(ranges, key=lambda name: np.ptp(curve(name)[1][(PERCENT >= 0) & (PERCENT <= 100)]))
    handles = {
        "name": choice("input", ranges, widest),
        "percent": slider("% of its training range", 150, -200, 300, 5),
    }
    alt = "The prediction as one input moves through its training range and far beyond it."
    return Panel(alt, setup, draw, handles)
