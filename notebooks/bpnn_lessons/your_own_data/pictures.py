"""Pictures of a table model, with the reader's own names written as they were typed."""

import re
import warnings
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from sklearn.metrics import confusion_matrix

from bpnn_lib.tables.scores import HeldOut

from ..shared import style
from ..shared.style import Picture

CJK_FONT = re.compile(
    r"Sans (CJK|SC)|Source Han Sans|YaHei|SimHei|PingFang|Hiragino Sans|WenQuanYi|Arial Unicode"
)
MOST_TARGETS, MOST_DOTS = 6, 3000


@cache
def _fonts() -> tuple[list[str], set[int]]:
    """The usual font, then one for Chinese if there is one; and the characters that they have."""
    installed = sorted(
        filter(CJK_FONT.search, font_manager.get_font_names()),
        key=lambda name: ("SC" not in name, name),
    )
    families = ["DejaVu Sans", *installed[:1]]
    fonts = [font_manager.get_font(font_manager.findfont(family)) for family in families]
    return families, {code for font in fonts for code in font.get_charmap()}


@cache
def _say_what_to_install() -> None:
    warnings.warn(
        "No font here can draw some of your names, so pictures number them instead. The website "
        "has none for Chinese. In an installed copy, add Noto Sans CJK (Debian: fonts-noto-cjk), "
        "delete fontlist-*.json from the folder matplotlib.get_cachedir(), and restart the kernel.",
        stacklevel=3,
    )


def as_typed() -> dict[str, Any]:
    """Options for a piece of text, so that dollar signs do not start a formula."""
    return {"parse_math": False, "fontfamily": _fonts()[0]}


def drawable(name: object, stand_in: str, most: int = 24) -> str:
    """The name, cut to fit; or the stand-in, if the name would be drawn as boxes."""
    text = " ".join(str(name).split())
    if not _fonts()[1].issuperset(map(ord, text)):
        _say_what_to_install()
        return stand_in
    most = most if text.isascii() else 2 * most // 3
    return text if len(text) <= most else text[: most - 1] + "…"


def significant(number: float, digits: int = 3) -> str:
    """That many significant digits, with an exponent only for the very large and the very small."""
    rounded = float(f"{number:.{digits}g}")
    return f"{rounded:.{max(digits, 12)}g}"


@style.applied()
def held_out_picture(result: HeldOut) -> Picture:
    """Predicted against actual for up to six targets, or a confusion matrix."""
    figure, targets = style.new_figure(3.4), result.model.targets[:MOST_TARGETS]
    if result.model.task == "classification":
        _confusion(figure.subplots(), result)
        return Picture(figure, "Held-out rows counted by their actual and their predicted class.")
    lines = 1 + (len(targets) > 3)
    for j, name in enumerate(targets):
        ax = figure.add_subplot(lines, min(3, len(targets)), j + 1)
        every = len(result.actual) // MOST_DOTS + 1
        actual, predicted = result.actual[::every, j], result.predicted[::every, j]
        ends = [min(actual.min(), predicted.min()), max(actual.max(), predicted.max())]
        ax.plot(ends, ends, "--", color=style.TARGET, lw=1.2, label="a perfect prediction")
        (dots,) = ax.plot(actual, predicted, "o", color=style.HELD_OUT, label="a held-out row")
        dots.set(markersize=3.5, markeredgewidth=0, alpha=0.6)
        ax.set(xlabel="actual", ylabel="predicted", box_aspect=1 if lines == 1 else None)
        ax.locator_params(nbins=4)
        ax.set_title(drawable(name, f"target {j + 1}"), **as_typed())
    if len(targets) == 1:
        style.legend_beside(ax)
    return Picture(figure, "Predicted against actual values of held-out rows, with the diagonal.")


def _confusion(ax: Axes, result: HeldOut) -> None:
    classes = np.unique(result.actual).astype(str)  # True in a DataFrame is "True" in a file
    actual, predicted = result.actual.astype(str), result.predicted.astype(str)
    counts = confusion_matrix(actual, predicted, labels=classes)
    ax.imshow(counts, cmap="Oranges", vmin=0, vmax=1.8 * counts.max())
    every = len(classes) // 13 + 1
    names = [drawable(name, f"class {n}", 16) for n, name in enumerate(classes, 1)][::every]
    slant: dict[str, Any] = {"rotation": 40, "ha": "right"} if len("".join(names)) > 24 else {}
    ax.set_xticks(range(0, len(classes), every), names, **as_typed(), **slant)
    ax.set_yticks(range(0, len(classes), every), names, **as_typed())
    ax.set(xlabel="predicted", ylabel="actual")
    ax.set_title(drawable(result.model.targets[0], "the target"), **as_typed())
    if every > 1:
        return  # the cells are too small to write in
    for (row, column), count in np.ndenumerate(counts):
        ax.text(column, row, f"{count}", ha="center", va="center", size=min(11, 70 / len(classes)))
