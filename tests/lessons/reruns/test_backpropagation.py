import pytest

from .running import run_edited


@pytest.mark.slow
def test_other_sizes_seeds_and_rates_and_answers_among_the_symbols(tmp_path):
    right = (
        "b = f(x @ v - gamma); y_hat = f(b @ w - theta); g = f_prime(b @ w - theta) * (y - y_hat)"
    )
    edits = {
        "= -1, 2, 0.7": "= 0.5, 3, 0.2",
        "u = 2\n": "u = 5\n",
        "d, q, l = 2, 3, 2": "d, q, l = 1, 1, 3",
        "[[1, -2, 2], [2, 1.5, -1]]": "[[1, -2], [2, 1.5]]",
        "[[2, -1], [-1.5, 2], [1, 1.5]]": "[[2, -1], [-1.5, 2]]",
        "[0.6, 0.5, 1.2]": "[0.6, 0.5]",
        "(0.3, 0.4)": "(100, 0.01)",
        "seed = 0": "seed = 7",
        "(6, 9, 4)": "(2, 12, 11)",
        "nudge=1e-5": "nudge=1e-4",
        "g = ...\n    e = ...": f"{right}\n    e = b * (1 - b) * (w @ g)",
        "return ..., ..., ..., ...": "return v, w + eta * np.outer(b, y - y_hat), gamma, theta",
    }
    shown = run_edited("04", edits, tmp_path, again=True)
    assert "with slopes 3, " in shown
    assert "slopes 3 and 25. Through t, slopes 10 and 15" in shown
    assert "sum of the paths: 225.0000" in shown
    assert "(2, 12, 11): all 179 slopes agree" in shown
    assert "Correct" in shown
    assert "uses b and y_hat without working it out" in shown
    assert "γ₂" in shown
    assert "γ₃" not in shown
    assert "in all 6 cases" not in shown
