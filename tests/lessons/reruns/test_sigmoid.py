import pytest

from .running import run_edited


@pytest.mark.slow
def test_other_points_weights_and_nudges(tmp_path):
    edits = {
        "[-5, -1, 0, 1, 5]": "[-30, 0.5, 3]",
        "[4, 4]": "[3, 2]",
        "[1.9, 2, 2.1]": "[0.5, 0.75]",
        "dx=1e-5": "dx=3e-5",
        "(-700, 700, 10_001)": "(-1000, 1000, 10_001)",
        "my_slope_by_w = ...": "my_slope_by_w = w * y_hat * (1 - y_hat)",
        "my_slope_by_theta = ...": "my_slope_by_theta = y_hat**2 - y_hat",
    }
    shown = run_edited("02", edits, tmp_path, again=True)
    assert "E(0.75) = " in shown
    assert "E(2.1)" not in shown
    assert "Likely cause: the factor w is for nudging x" in shown
