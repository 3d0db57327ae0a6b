import pytest

from .running import run_edited


@pytest.mark.slow
def test_other_seeds_rates_and_gates(tmp_path):
    edits = {
        "seed=0, eta=0.1, epochs=20": "seed=4, eta=0.3, epochs=7",
        "seed, eta, epochs = 0, 0.1, 20": "seed, eta, epochs = 5, 0.02, 3",
        "starts=20": "starts=6",
        '"XOR": np.array([0, 1, 1, 0]),': '"XOR": np.array([0, 1, 1, 0]), "NAND": [1, 1, 1, 0],',
        '"AND": ([1, 1], 1.5)': '"AND": ([2, 1], 3)',
    }
    shown = run_edited("01", edits, tmp_path, again=True)
    assert "NAND    learnt from  6 of 6 starts" in shown
    assert "hidden outputs: learnt from  6 of 6 starts" in shown
    assert "w = [2, 1]" in shown
    assert "of 20" not in shown
