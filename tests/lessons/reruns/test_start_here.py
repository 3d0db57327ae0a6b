import pytest

from .running import run_edited


@pytest.mark.slow
def test_one_hidden_neuron_and_other_samples(tmp_path):
    edits = {"random(1, 6, 1, seed=0": "random(1, 1, 1, seed=3", "(-3, 3, 40)": "(-2, 2, 25)"}
    shown = run_edited("00", edits, tmp_path, again=True)
    assert "Network(1-1-1, 4 parameters)" in shown
    assert "input -2.00" in shown
    assert "1-6-1" not in shown
    assert "follows the wave" not in shown
