"""paper.trials in a Python of its own, where progress shows and an interrupt can be sent."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import bpnn_lib as bp
from bpnn_lib import paper

PRELUDE = f"""
import os, signal, sys, time
sys.path[:] = {sys.path!r}
from bpnn_lib import paper
from bpnn_lib.engine.progress import notice
"""
NOISY = """
def trial(seed):
    with notice(f"working on seed {seed}"):
        return seed

assert paper.trials(trial, 4, workers=2) == [0, 1, 2, 3]
assert "BPNN_QUIET" not in os.environ
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
"""
INTERRUPTED = """
def trial(seed):
    open(f"seed {seed}", "w").close()
    time.sleep(0.05 if seed else 0)

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    paper.trials(trial, 10_000, workers=2)
except KeyboardInterrupt as stop:
    kept = stop  # as a notebook keeps it, and with it every frame
    begun = os.listdir()
    time.sleep(0.5)
    print("more begun:", len(os.listdir()) - len(begun), paper.trials(abs, 3, workers=2))
"""


def launch(code, folder):
    env = {name: value for name, value in os.environ.items() if name != "BPNN_QUIET"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command = [sys.executable, "-c", PRELUDE + code]
    return subprocess.Popen(command, cwd=folder, env=env, start_new_session=True, **pipes)


def test_workers_show_no_progress_of_their_own(tmp_path):
    python = launch("signal.signal(signal.SIGINT, signal.default_int_handler)" + NOISY, tmp_path)
    _, errors = python.communicate(timeout=120)
    assert python.returncode == 0, errors
    assert [seed for seed in range(4) if f"working on seed {seed}" in errors] == [0]


@pytest.mark.skipif(os.name != "posix", reason="Jupyter signals the workers only on POSIX")
@pytest.mark.parametrize("seed", [0, 9], ids=["as workers start", "as they work"])
def test_an_interrupt_stops_the_workers_without_a_word(tmp_path, seed):
    python = launch(INTERRUPTED, tmp_path)
    while not (tmp_path / f"seed {seed}").exists() and python.poll() is None:
        time.sleep(0.01)
    time.sleep(0.3)
    os.killpg(python.pid, signal.SIGINT)
    printed, errors = python.communicate(timeout=60)
    assert printed == "more begun: 0 [0, 1, 2]\n"
    assert [
        line for line in errors.splitlines() if line.strip() and "Working for" not in line
    ] == []


def test_trials_run_outside_the_main_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(paper.trials, abs, 3, workers=1).result() == [0, 1, 2]


def test_a_start_takes_the_swarms_number_and_size():
    problem, size = paper.TWO_WEIGHTS, {"particles": 5, "iterations": 3}
    search = (problem.objective, *problem.bounds)
    one, many = bp.pso(*search, seed=2, **size), bp.cpso(*search, 4, 2, **size)
    assert problem.start("PSO-BP", 2, 4, **size).tolist() == one.position.tolist()
    assert problem.start("CPSO-BP", 2, 4, **size).tolist() == many.position.tolist()
