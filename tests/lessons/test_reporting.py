import numpy as np
import pytest
from scipy.stats import binom

from bpnn_lessons.shared.figures import strips
from bpnn_lessons.shared.reporting import median_interval, share, table


@pytest.mark.parametrize(
    ("count", "text"), [(18, "18/20 (70–97%)"), (0, "0/20 (0–16%)"), (20, "20/20 (84–100%)")]
)
def test_share_gives_wilsons_interval(count, text):
    assert share(np.arange(20) < count) == text


@pytest.mark.parametrize("n", [6, 7, 20, 21, 100])
def test_median_interval_is_the_narrowest_that_covers_95_in_100(n):
    values = np.random.default_rng(n).lognormal(size=n)
    # Each trial falls below the true median as a coin falls heads, whatever the distribution.
    rank = int(binom.ppf(0.025, n, 0.5))
    low, high = np.sort(values)[[rank - 1, -rank]]
    assert median_interval(values, ".6f") == f"{np.median(values):.6f} ({low:.6f} to {high:.6f})"


def test_five_trials_give_no_interval():
    assert median_interval([5, 1, 2, 4, 3]) == "3 (too few trials for an interval)"


@pytest.mark.parametrize("report", [share, median_interval])
@pytest.mark.parametrize("results", [[], [[0, 1]], [1, np.nan], 1])
def test_results_must_be_a_flat_list_of_numbers(report, results):
    with pytest.raises(ValueError, match="flat list"):
        report(results)


def test_share_refuses_errors_in_place_of_successes():
    with pytest.raises(ValueError, match="True or False"):
        share([0.1, 0.002])


def test_table_as_markdown_and_as_text():
    shown = table({"BP": {"E": 0.0012345, "|w|": 1874.2}, "PSO": {"E": "low"}}, corner="method")
    assert shown._repr_markdown_().splitlines() == [
        r"| method | E | \|w\| |",
        "| :-- | --: | --: |",
        "| BP | 0.00123 | 1874 |",
        "| PSO | low |  |",
    ]
    assert repr(shown) == "method  E        |w|\nBP      0.00123  1874\nPSO     low"


def test_strips_show_every_trial_and_each_median():
    (ax,) = strips({"BP": [1, 10, 1000], "other": [2, 4]}, "alt").figure.axes
    assert [list(line.get_xdata()) for line in ax.lines] == [[1, 10, 1000], [2, 4], [10, 3]]
    assert ax.get_xscale() == "log"


def test_strips_keep_a_zero_in_view():
    (ax,) = strips({"epochs": [0, 3, 500]}, "alt").figure.axes
    low, high = ax.get_xlim()
    assert low <= 0 < 500 < high
