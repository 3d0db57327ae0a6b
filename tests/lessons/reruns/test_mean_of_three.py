import pytest

from .running import run_edited

EDITS = {
    "default_rng(0).random((10_000, 3))": "default_rng(5).random((600, 3))",
    "Q, SEED = 71, 0": "Q, SEED = 9, 11",  # too few neurons to stall
    "(0.3, 0.4), 5000, 1e-6": "(0.5, 0.2), 60, 1e-7",
    "SEED + 6)": "SEED + 3)",
    "epochs=400": "epochs=35",
    "epochs = 50": "epochs = 8",
    "SEED + 20)": "SEED + 4)",
    "m=10_000, seed=1": "m=500, seed=2",
    "[[11, 12], [21, 22]]": "[[1, 2], [3, 4]]",
    "epochs=5)": "epochs=2)",
}


@pytest.mark.slow
def test_other_seeds_sizes_and_rates_flow_through(tmp_path):
    text = run_edited("06", EDITS, tmp_path, again=True)
    for new in ("3-9-1", "Q=9", "46 numbers", "after 60 epochs", "of 3 runs", "\n  13 "):
        assert new in text
    for new in ("within 35 epochs", "in epoch 8:", "of 4 get", "[1. 2. 3. 4.]", "after 2 epochs"):
        assert new in text
    for old in ("3-71-1", "5000 epochs", "400 epochs", "epoch 50", "of 20", "after 5 epochs"):
        assert old not in text
