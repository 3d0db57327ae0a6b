import pytest

from .running import run_edited


@pytest.mark.slow
def test_other_inputs_and_three_outputs(tmp_path):
    edits = {
        "x_1, x_2 = 0.8, 0.4": "x_1, x_2 = -1, 2",
        "[[2, -1], [-1.5, 2], [1, 1.5]]": "[[2, -1, 0], [-1.5, 2, 1], [1, 1.5, 3]]",
        "theta = np.array([0.5, 1])": "theta = np.array([0.5, 1, 2])",
        "(784, 100, 10)": "(5, 4, 3)",
        "    return ...\n": "    return f(b @ w - theta)\n",
        "my_count = ...": "my_count = (d + 1) * q + (q + 1) * l",
    }
    shown = run_edited("03", edits, tmp_path, again=True)
    assert "α₁ = 3.000" in shown
    assert "x @ v[:, 0] = 3.0" in shown
    assert "Y_hat (4, 3)" in shown
    assert "5-4-3: 39 parameters" in shown
    assert "Correct" in shown
    assert "name 'b' is not defined" in shown
    assert "[0.766 0.351]" not in shown
