import pytest

from .running import run_edited

EDITS = {
    "playground.set(q=6)": 'playground.set(q=3, data="curve")',
    "SEEDS = range(10)": "SEEDS = range(20, 22)",
    "noise=0.1, held_out=0.3": "noise=0.3, held_out=0.75",
    "epochs = 1000": "epochs = 70",
    "for q in (4, 8)": "for q in (3, 5)",
    "100, 0.01": "40, 0.02",
    "1, 3, 100)": "1, 3, 30)",
    '"moons"), 0.005': '"moons"), 0.004',
    "40_000": "50",  # too few for accumulated BP
    "4, 16": "2, 9",
    "target = 0.01": "target = 1e-9",  # which no start reaches
    '"spiral"), 5000': '"spiral"), 90',
}


@pytest.mark.slow
def test_other_seeds_sizes_and_rates_flow_through(tmp_path):
    text = run_edited("11", EDITS, tmp_path, again=True)
    for new in ("60 training", "after 70 epochs", "2 curves for each of q = 3 and q = 5", "1-3-1"):
        assert new in text
    for new in ("0.02 within 40", "At η = 30", "0 of 2 get", "9 units", "1e-09", "after 90 epochs"):
        assert new in text
    for old in (" of 10", "1,000", "5,000", "η = 100", "below 0.005", "16 units", "below 0.01"):
        assert old not in text
