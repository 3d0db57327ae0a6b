import pytest

from .running import run_edited

EDITS = {
    "scaled=False).frame": "scaled=False).frame.head(90)",
    "seeds=range(5)": "seeds=[11]",
    "[1, 2, 4, 8, 16, 32]": "[3, 5]",
    "np.arange(144), np.random.default_rng(0)": "np.arange(60), np.random.default_rng(1)",
    '"demand.csv", 12': '"demand.csv", 4',
    "size=(300, 3)": "size=(60, 3)",
}


@pytest.mark.slow
def test_other_seeds_and_sizes_flow_through(tmp_path):
    shown = run_edited("10", EDITS, tmp_path, again=True)
    new = ["90 rows, read as", "on 90 rows", "all 90 rows", "\n11 ", "q = 5"]
    old = ["442", "q = 32", "110 later rows"]
    assert [words for words in new if words not in shown] == []
    assert [words for words in old if words in shown] == []
    assert list(tmp_path.iterdir()) == []
