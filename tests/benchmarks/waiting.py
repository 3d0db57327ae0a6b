"""What a reader waits for: each time is that of a whole new process."""

import os
import subprocess
import sys
import tempfile
import time

from bpnn_lessons.course import notebooks

from .timing import Row

FIRST_CALL = "import bpnn_lib as bp; bp.train(bp.Network.random(2, 2, 1), [[0, 1]], [1])"


def seconds(*arguments, **variables):
    env, start = os.environ | variables, time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=env, check=True, capture_output=True)
    return time.perf_counter() - start


def rows():
    yield Row("Start Python and import", "", seconds("-c", "import bpnn_lib"))
    with tempfile.TemporaryDirectory() as cache:
        for state in ("cold cache", "warm cache"):
            yield Row(
                "… and first `train`", state, seconds("-c", FIRST_CALL, NUMBA_CACHE_DIR=cache)
            )
    for path in notebooks():
        yield Row("Run a notebook", path.stem, seconds("-m", "pytest", "--nbval", str(path)))
