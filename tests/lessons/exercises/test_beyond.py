import pytest

from .posed import POSED, assert_named


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [
        ("price of a start", "(iterations + 1)", "iterations", "before its first move"),
        ("price of a start", ") + 1", ")", "centre"),
        ("flip a unit", "theta - w", "theta + w", "flipped sign"),
        ("flip a unit", "theta - w", "theta", "constant"),
        ("damped step", "J @ r / m", "-J @ r / m", "flipped sign"),
        ("damped step", " / m", "", "dividing by m"),
        ("damped step", " * np.eye(len(J))", "", "diagonal"),
        ("honest score", "held_out[chosen]", "validation[chosen]", "cannot also score"),
    ],
)
def test_classic_mistakes_are_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)


def test_an_equivalent_threshold_passes():
    assert POSED["flip a unit"].verdict("my_theta = -(2 * w - 2 * theta) / 2").status == "correct"
