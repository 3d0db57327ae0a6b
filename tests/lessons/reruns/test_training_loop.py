import pytest

from .running import run_edited

EDITS = {
    "wave(m=20)": "wave(m=12, seed=4)",
    "Q, SEED = 6, 0": "Q, SEED = 4, 3",
    '(1, 4), "epochs": 2000': '(2, 3), "epochs": 150',
    "epochs=100)": "epochs=30)",
    "SEED + 10), (0.1, 1, 10)": "SEED + 3), (0.25, 2.5)",
    '(1, 4), "epochs": 50': '(3, 1), "epochs": 7',
    "rate = 0.5": "rate = 0.75",
    "(1, 3, 10, 30, 100), 300": "(2, 20), 40",
    "wave(m=1000, noise=0.05)": "wave(m=100, noise=0.1)",
    '"epochs": 10_000': '"epochs": 700',
    "[100, 128]": "[90, 118]",
}


@pytest.mark.slow
def test_other_seeds_sizes_and_rates_flow_through(tmp_path):
    text = run_edited("05", EDITS, tmp_path, again=True)
    for new in ("among 12 samples", "(1, 4) (4, 1)", "Run(E", "after 150 epochs", "output η = 2.5"):
        assert new in text
    for new in ("η = 12.75", "40 epochs", "4 hidden", "of 3 runs", "epoch   700", "out of 60"):
        assert new in text
    for old in ("20 samples", "η = 8.5", "6 hidden", "10 runs", "η = 10", "10000", "out of 50"):
        assert old not in text
