"""Loaded by every pytest run. Progress bars depend on the clock, and nbval would compare them."""

import os

os.environ["BPNN_QUIET"] = "1"
