"""The playground of notebook 11: its controls, its readout, and the way out into Python."""

import itertools
from collections.abc import Iterator
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as ui
import numpy as np

import bpnn_lib as bp

from ..shared import Array
from ..shared.controls import Ladder, choice, slider
from ..shared.datasets import NAMES, Split, toy_data
from ..shared.panel import Panel
from ..shared.worked_update import lines
from .board import HEIGHT, Board
from .live_run import START_NAMES, LiveRun, Update, first_network

METHODS = {"standard": "standard", "accumulated": "accumulated", "Levenberg–Marquardt": "lm"}
MOST_EPOCHS_A_FRAME = {"standard": 120, "accumulated": 50, "lm": 2}
PINNED = (
    "Dashed: {data}, noise {noise:g}, {held_out:.0%} held out,\n"
    "q = {q}, {start} start, seed {seed},\n"
)
ALT = (
    "The playground: a small picture of each hidden unit, joined by its weights to a large one "
    "of the network's output over the samples, beside the training and held-out error by epoch."
)


class Playground(Panel):
    def __init__(self) -> None:
        controls = {
            "eta": Ladder(
                "Learning rate η", 0.3, [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], between=True
            ),
            "data": choice("Data", NAMES),
            "noise": Ladder("Noise", 0.1, [n / 10 for n in range(7)]),
            "held_out": Ladder("Held-out share", 0.3, [n / 10 for n in range(1, 10)]),
            "q": slider("Hidden units q", 6, 1, 16),
            "method": choice("Method", METHODS),
            "start": choice("Start", START_NAMES),
            "seed": ui.BoundedIntText(0, 0, 99, description="Seed"),
        }
        controls["seed"].style.description_width = "auto"
        for name, width in {"q": 280, "method": 226, "start": 156, "seed": 96}.items():
            controls[name].layout.width = f"{width}px"  # so that these four share a row
        buttons = {
            "One epoch": lambda: self.run.epochs(1, *self._rule),
            "One sample": lambda: self.run.one_sample(*self._rule),
            "Reset": self._reset,
            "Pin": lambda: self._unpin() if self.pinned else self._pin(),
        }
        self.pinned: tuple[Array, str] | None = None
        self._problem: dict[str, Any] = {}
        super().__init__(ALT, Board, self._draw, controls, buttons, self._frame, HEIGHT / 100)
        self.clock.observe(lambda _: self.update(), "playing")  # the formulas come with a pause

    @property
    def network(self) -> bp.Network:
        return self.run.network

    @property
    def data(self) -> Split:
        return self.run.data

    def set(self, **values: Any) -> None:
        """Move controls from Python, by their names in `values`."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"No control is named {min(unknown)}. Use {', '.join(self.controls)}.")
        self.update(lambda: [self.controls[k].set_trait("value", v) for k, v in values.items()])

    def train(self, epochs: int) -> None:
        """Like pressing One epoch so many times."""
        if not isinstance(epochs, Integral) or epochs < 0:
            raise ValueError(f"epochs must be a whole number, 0 or more, not {epochs!r}.")
        self.update(lambda: self.run.epochs(epochs, *self._rule))

    def pin(self) -> None:
        self.update(self._pin)

    def unpin(self) -> None:
        self.update(self._unpin)

    def save(self, path: str | PathLike[str] = "playground.txt") -> Path:
        """Write the network's parameter file, and return its path. A name in use gets -2, -3, …"""
        target = wanted = Path(path)
        for n in itertools.count(2):
            try:
                target.touch(exist_ok=False)  # tests and takes the name in one step
                break
            except FileExistsError:
                target = wanted.with_stem(f"{wanted.stem}-{n}")
        self.network.save(target)
        return target

    @property
    def _rule(self) -> tuple[str, float]:
        return METHODS[self.values["method"]], self.values["eta"]

    def _reset(self) -> None:
        now = self.values
        data = toy_data(now["data"], now["noise"], now["held_out"])
        self.run = LiveRun(data, first_network(data, now["q"], now["start"], now["seed"]))

    def _pin(self) -> None:
        label = PINNED.format(**self.values) + _training_in_words(self.run.rules)
        self.pinned = np.array([*self.run.history, self.run.now()]), label
        self.buttons["Pin"].description = "Unpin"

    def _unpin(self) -> None:
        self.pinned, self.buttons["Pin"].description = None, "Pin"

    def _frame(self) -> bool:
        """Slow at first, where most happens, then at an even pace along the log axis."""
        method, eta = self._rule
        self.run.epochs(min(1 + self.run.epoch // 15, MOST_EPOCHS_A_FRAME[method]), method, eta)
        return not self.run.converged

    def _draw(self, board: Board, eta: float, method: str, **problem: Any) -> str:
        if problem != self._problem:
            self._reset()
            self._problem = problem
        self.run.take_up(METHODS[method])
        run, last = self.run, None if self.clock.playing else self.run.last
        # The hidden unit to write about is the one whose weights moved most.
        h = int(np.abs(run.network.v - last.before.v).sum(axis=0).argmax()) if last else 0
        board.network(run.network, h if last else None)
        board.fit(run.network, run.data, last.k if last and last.method == "standard" else None)
        now = run.now()
        board.history(np.array([*run.history, now]), self.pinned)
        status = f"<b>Epoch {run.epoch:,}</b>"
        if run.seen:
            status += f" and {run.seen} of {run.m} samples"
        for name, error, (X, Y) in zip(("training", "held out"), now[1:], run.data, strict=True):
            status += f" &emsp; {name}: E = <b>{error:.3g}</b>"
            if X.shape[1] == 2:
                status += f", {np.sum((run.network.predict(X) > 0.5) == Y)} of {len(Y)} right"
        if run.converged and METHODS[method] == "lm":
            status += " &emsp; No step lowers E."
        return status + (_written_out(last, run, h) if last else "")


def playground_panel() -> Playground:
    return Playground()


def _training_in_words(rules: list[tuple[str, float]]) -> str:
    """Every method that was used, and the range of the rates, in one short line."""
    methods = list(dict.fromkeys(method for method, _ in rules))
    rates = sorted({eta for method, eta in rules if method != "lm"})
    if not rates:
        return "Levenberg–Marquardt" if methods else "untrained"
    span = f"= {rates[0]:g}" if len(rates) == 1 else f"in {rates[0]:g}–{rates[-1]:g}"
    return f"{' + '.join(methods).replace('lm', 'LM')}, η {span}"


def _written_out(last: Update, run: LiveRun, h: int) -> str:
    """The last update, for the output and for hidden unit h."""
    if last.method == "standard":
        source, rows = f"sample {last.k + 1} (ringed)", _one_sample(last, run, h)
    else:
        source, rows = f"all {run.m} samples at once", _all_samples(last, run, h)
    cells = "".join(
        f'<div style="grid-column: span {1 + (n < 2)}">{row}</div>' for n, row in enumerate(rows)
    )
    return (
        f"<br>The last update, from {source}, for the output and hidden unit {h + 1} (framed):"
        '<div style="display: grid; grid-template-columns: max-content max-content; gap: 0 16px; '
        f'font-size: 11px; overflow: auto hidden; grid-auto-rows: 19.5px">{cells}</div>'
    )


def _one_sample(last: Update, run: LiveRun, h: int) -> Iterator[str]:
    X, Y = run.data.training
    worked = {line.formula: line for line in lines(last.before, X[last.k], Y[last.k], last.eta)}
    for formula, n in ((12, 0), (17, h), (13, h), (14, 0), (15, h), (16, h)):
        name, _, numbers = worked[formula].numbers[n].partition(" = ")
        yield f"({formula}) ${name} ={worked[formula].symbols.partition('=')[2]} = {numbers}$"


def _all_samples(last: Update, run: LiveRun, h: int) -> Iterator[str]:
    before, after = last.before, run.network
    if last.method == "lm":
        yield r"$\Delta p$ solves $(J J^T + \mu I) \, \Delta p = J \, (y - \tilde y)$"
    else:
        yield rf"$\Delta p$ is the mean of the samples' changes (13–16) at $\eta = {last.eta}$"
    yield f"(18) $E$ went from {before.error(*run.data.training):.4g} to {run.now()[1]:.4g}"
    for name, old, new in (
        (f"w_{{{h + 1},1}}", before.w[h, 0], after.w[h, 0]),
        (r"\theta_1", before.theta[0], after.theta[0]),
        (f"v_{{1,{h + 1}}}", before.v[0, h], after.v[0, h]),
        (rf"\gamma_{{{h + 1}}}", before.gamma[h], after.gamma[h]),
    ):
        numbers = f"{old:.5g} + ({new - old:.4g}) = {new:.5g}".replace("-", "−")
        yield rf"(7) ${name} \leftarrow$ {numbers}"
