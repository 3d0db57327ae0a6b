import pytest

from .running import run_edited

EDITS = {
    "TRIALS, N = 100, 16": "TRIALS, N = 3, 2",
    "other_N in (4, 32)": "other_N in (1, 5)",
    "default_rng(0)": "default_rng(4)",
    "target_error=1e-9": "target_error=1e-7",
    "LM_UNITS, LM_SAMPLES = 8, 1000": "LM_UNITS, LM_SAMPLES = 5, 200",
    "BP_UNITS, BP_EPOCHS = 71, 100": "BP_UNITS, BP_EPOCHS = 9, 4",
    "random(10, 2, 1)": "random(10, 3, 1)",
}


@pytest.mark.slow
def test_other_seeds_and_sizes_flow_through(tmp_path):
    shown = run_edited("09", EDITS, tmp_path, again=True)
    new = ["CPSO 1,861", "/3 (", "3 trials", "N = 5", "E < 1e-07", "3-5-1", "3-9-1"]
    old = ["14,881", "14880", "/100", "100 trials", "N = 32", "E < 1e-09", "3-8-1", "3-71-1"]
    assert [words for words in new if words not in shown] == []
    assert [words for words in old if words in shown] == []
