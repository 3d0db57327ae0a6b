import re

import pytest

from .running import notebook, run_edited, text_of


def test_the_stored_outputs_keep_the_lessons_promises():
    shown = "\n".join(text_of(cell) for cell in notebook("12").cells if cell.cell_type == "code")
    scores = re.findall(r"seed (\d): ([\d.]+)% right", shown)
    assert [seed for seed, score in scores if float(score) >= 97] == list("01234")
    assert shown.count("slopes agree with nudging") == 6
    assert shown.count("WRONG") == 1  # SiLU with ReLU's slope
    assert "g from the tape: [-0.1372  0.1479]" in shown
    assert "e from the tape: [-0.083   0.0748  0.0211]" in shown


@pytest.mark.slow
def test_other_sizes_rates_and_samples(tmp_path):
    edits = {
        "[32] * 8": "[20] * 3",
        "[64, 128, 10], np.sqrt(2)": "[64, 24, 16, 10], 1",
        "(0.1, 1, 3)": "(0.03, 0.3)",
        "(0.019, 0),": "(0.021, 0), (0.01, 0.5),",
        "Traced(2, tape)": "Traced(3, tape)",
        "np.array([0.8, 0.4])": "np.array([0.2, 0.9])",
        "seed in range(5)": "seed in range(2)",
        "1 - b**2": "1 - b",
        "my_slope = ...": "my_slope = sp.exp(-b)",
    }
    shown = run_edited("12", edits, tmp_path, again=True)
    assert re.search(r"#0 +3 +81 ", shown)  # the slope of 3u³ at 3
    assert shown.count("WRONG") == 2  # tanh's spoilt slope as well
    assert "seed 2" not in shown
    assert "Likely cause: the chain rule" in shown
