import pytest

from .running import run_edited

EDITS = {
    "PARTICLES, ITERATIONS, SEED = 30, 30, 0": "PARTICLES, ITERATIONS, SEED = 12, 9, 5",
    "SEEDS = range(20)": "SEEDS = range(40, 47)",
    "moves, inertia = 60, 0.7": "moves, inertia = 25, 0.9",
    "20_000, 200_000": "6_000",
}


@pytest.mark.slow
def test_other_seeds_and_sizes_flow_through(tmp_path):
    shown = run_edited("07", EDITS, tmp_path, again=True)
    new = ["all 240 coordinates", "after 9 iterations", "120 evaluations", "7 swarms", "25 moves"]
    old = ["1860", "after 30", "930", "20 swarms", "9.854", "inertia 0.7"]
    assert [words for words in new if words not in shown] == []
    assert [words for words in old if words in shown] == []
