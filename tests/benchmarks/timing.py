import time
from dataclasses import dataclass

import numpy as np

import bpnn_lib as bp


def race(*contenders, seconds=1.5):
    """Each one's best time. They take turns, after a warm-up, so that noise falls on all alike."""
    best, rounds = [np.inf] * len(contenders), 0
    for contender in contenders:
        contender()
    deadline = time.perf_counter() + seconds
    while rounds < 3 or time.perf_counter() < deadline:
        rounds += 1
        for n, contender in enumerate(contenders):
            start = time.perf_counter()
            contender()
            best[n] = min(best[n], time.perf_counter() - start)
    return best


def workload(d, q, l, m):
    rng = np.random.default_rng(0)
    X = rng.random((m, d))
    Y = bp.Network.random(d, 5, l, seed=1).predict(X)
    return bp.Network.random(d, q, l), X, Y, f"{d}-{q}-{l}, {m:,} rows"


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"


@dataclass
class Row:
    what: str
    given: str
    ours: float
    peer: str = ""
    theirs: float = 0
    target: float = 0
    note: str = ""

    def __str__(self):
        cells = [self.what, self.given, duration(self.ours), "", "", "", "", self.note]
        if self.peer:
            ratio = self.theirs / self.ours
            target = f"{self.target}×" + (" **missed**" if ratio < self.target else "")
            cells[3:7] = self.peer, duration(self.theirs), f"{ratio:.3g}×", target
        return f"| {' | '.join(cells)} |"
