"""python -m tests.benchmarks [SECTION ...]: each feature beside its peer, in one run."""

import os
import platform
import sys
from importlib import import_module

SECTIONS = ["standard", "blocks", "swarms", "estimators", "tables", "repaint", "waiting"]
SECTIONS += ["website"]
ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1",
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}. Choose from: {', '.join(SECTIONS)}.")
    os.environ |= ONE_THREAD | {"BPNN_QUIET": "1"}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| What | Input | Ours | Beside | Its time | Ratio | Target | Note |")
    print("|---|---|--:|---|--:|--:|--:|---|")
    for section in sys.argv[1:] or SECTIONS:
        for row in import_module(f"tests.benchmarks.{section}").rows():
            print(row, flush=True)
