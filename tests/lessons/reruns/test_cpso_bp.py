import pytest

from .running import run_edited

EDITS = {
    "N, SEED = 16, 0": "N, SEED = 8, 3",
    '"particles": 30, "iterations": 30': '"particles": 12, "iterations": 9',
    "TRIALS = 20": "TRIALS = 7",
}


@pytest.mark.slow
def test_other_seeds_and_sizes_flow_through(tmp_path):
    shown = run_edited("08", EDITS, tmp_path, again=True)
    new = ["12 particles", "8 results in 4 clusters", "of 7 within", "/7 (", "7 trials"]
    old = ["30 particles", "of 16", "N = 15", "C = 5", "of 20", "/20", "20 trials", "14881"]
    assert [words for words in new if words not in shown] == []
    assert [words for words in old if words in shown] == []
    assert "961 evaluations" in shown  # 8 × 12 × 10 + 1, in the one run
    assert " 961  " in shown  # and in the table of costs
