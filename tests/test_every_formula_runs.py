"""The code that is read is the code that runs: break a formula, and see what changes."""

import json
import os
import subprocess
import sys

import pytest

from bpnn_lib import formulas
from bpnn_lib.engine import one_by_one

FORWARD = {"predict", "error", "evaluate", "objective", "backprop", "standard", "accumulated", "lm"}
TRAINING = {"standard", "accumulated", "lm"}
BREAKS = {  # formula: the edits that break it, and what uses it
    "1": ({"1 / (1 + exp(-x))": "1 / (1 + exp(-2 * x))"}, FORWARD | {"sigmoid"}),
    "2": ({"v[i, h] * x_i": "v[i, h] * x_i / 2", "v.T @ x": "v.T @ x / 2"}, FORWARD),
    "3": ({"alpha_h - gamma_h": "alpha_h + gamma_h"}, FORWARD),
    "4": ({"w[h, j] * b[h]": "w[h, j] * b[h] / 2", "w.T @ b": "w.T @ b / 2"}, FORWARD),
    "5": ({"beta_j - theta_j": "beta_j + theta_j"}, FORWARD),
    "6": ({"0.5 * (y_hat_j": "(y_hat_j"}, {"error", "evaluate", "objective", "backprop", "lm"}),
    "7": ({"parameter + delta": "parameter + delta / 2"}, TRAINING),
    "11": ({"f_x * (1 - f_x)": "f_x"}, TRAINING | {"backprop"}),
    "12": ({"slope(y_hat_j) * (y_j": "(y_j"}, TRAINING | {"backprop"}),
    "13, η": ({"eta * g_j * b_h": "eta * g_j * b_h / 2"}, TRAINING),
    "13, g": ({"eta * g_j * b_h": "eta * b_h"}, TRAINING),
    "13, b": ({"eta * g_j * b_h": "eta * g_j"}, TRAINING),
    "14": ({"-eta * g_j": "eta * g_j"}, TRAINING),
    "15, e": ({"eta * e_h * x_i": "eta * x_i"}, TRAINING),
    "15, x": ({"eta * e_h * x_i": "eta * e_h"}, TRAINING),
    "16": ({"-eta * e_h": "eta * e_h"}, TRAINING),
    "17, sum": (
        {"w[h, j] * g_j": "w[h, j] * g_j / 2", "return w @ g": "return w @ g / 2"},
        TRAINING | {"backprop"},
    ),
    "17": ({"slope(b_h) * returned_h": "returned_h"}, TRAINING | {"backprop"}),
    "18": ({"sum_of_E_k / m": "sum_of_E_k"}, {"error", "evaluate", "objective", "lm"}),
}
# Run as plain Python: compiling every edit would take minutes. test_compiling.py compiles one.
SCRIPT = """
import inspect, json, sys, numpy as np, bpnn_lib as bp
from bpnn_lib import formulas
rng = np.random.default_rng(0)
net, X, Y = bp.Network.random(5, 4, 2, init="unit"), rng.random((9, 5)), rng.random((9, 2))
source, found = inspect.getsource(formulas), []
for edits in json.load(sys.stdin):
    edited, names = source, {"__package__": "bpnn_lib"}
    for old, new in edits.items():
        assert edited.count(old) == 1, old
        edited = edited.replace(old, new)
    exec(edited.replace("@inlined\\n", ""), names)
    for name, function in inspect.getmembers(formulas, inspect.isfunction):
        function.__code__ = names[name].__code__
    results = {
        method: bp.train(net, X, Y, epochs=3, method=method).network.to_vector()
        for method in ("standard", "accumulated", "lm")
    } | {
        "sigmoid": bp.sigmoid(1), "predict": net.predict(X), "error": net.error(X, Y),
        "evaluate": bp.evaluate(net, X, Y).mean,
        "objective": bp.error_objective(net, X, Y)([net.to_vector()]),
        "backprop": np.hstack(list(vars(bp.backprop(net, X[0], Y[0])).values())),
        "one sample": [bp.backprop(net, X[0], Y[0]).y_hat - net.predict(X[0])[0],
            np.subtract(*(bp.train(net, X[0], Y[0], 1, 1, None, method).network.to_vector()
                          for method in ("standard", "accumulated")))[:2]],
    }
    found.append({name: np.ravel(value).tolist() for name, value in results.items()})
json.dump(found, sys.stdout)
"""


@pytest.fixture(scope="module")
def results():
    edits = json.dumps([{}, *(edits for edits, _ in BREAKS.values())])
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", SCRIPT], input=edits.encode(), env=plain
    )
    return dict(zip(["whole", *BREAKS], json.loads(printed), strict=True))


@pytest.mark.parametrize("formula", BREAKS)
def test_breaking_a_formula_changes_all_that_use_it(results, formula):
    whole, broken = results["whole"], results[formula]
    changed = {name for name in whole if broken[name] != pytest.approx(whole[name], abs=1e-9)}
    assert changed == BREAKS[formula][1]
    assert max(map(abs, broken["one sample"])) < 1e-12  # loops and blocks still agree


@pytest.mark.parametrize(
    ("formula", "edited", "silent"),
    [
        ("f", "f", True),
        ("f", "lambda x: x / (1 + abs(x))", False),
        ("slope", "lambda b: 1", True),
        ("hidden_output", "lambda alpha, gamma: f(alpha + gamma)", False),
    ],
)
def test_spare_units_are_used_only_while_they_change_nothing(formula, edited, silent, monkeypatch):
    monkeypatch.setattr(formulas, formula, eval(edited, vars(formulas)))
    assert one_by_one._spare_units_stay_silent() == silent
