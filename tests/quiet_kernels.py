"""Loaded by every pytest run. Progress bars depend on the clock, and nbval would compare them."""

import os

os.environ["BPNN_QUIET"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the test processes share the cores already
