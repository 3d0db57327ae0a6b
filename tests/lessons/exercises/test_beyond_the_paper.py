import pytest

from .posed import POSED

NEVER_NEGATIVE = {
    "price of a start": ["N", "particles", "iterations"],
    "damped step": ["mu"],
    "honest score": ["validation", "held_out"],
}

STEP_BY_INVERSE = """
def my_step(J, r, mu):
    n, m = J.shape
    A = [[J[a] @ J[b] + m * mu * (a == b) for b in range(n)] for a in range(n)]
    return np.linalg.inv(A) @ J @ r[:, None]
"""
SCORE_BY_SORTING = """
def my_score(validation, held_out):
    return sorted(zip(validation, held_out))[0][1]
"""


ALSO_RIGHT = [
    ("price of a start", "my_price = lambda N, n, t: 1 + sum([n + n * t] * N)"),
    ("flip a unit", "my_theta = -(2 * w - 2 * theta) / 2"),
    ("damped step", STEP_BY_INVERSE),
    ("honest score", SCORE_BY_SORTING),
]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("flip a unit", "- w", "- sp.Abs(w)"),
        ("damped step", "len(r)", "3"),
        ("damped step", "len(J)", "2"),
    ],
)
def test_an_answer_for_only_some_inputs_fails(name, right, wrong):
    verdict = POSED[name].verdict(POSED[name].solution.replace(right, wrong))
    assert verdict.status in ("wrong", "error"), verdict


SPOILT = [
    ("price of a start", "(iterations + 1)", "iterations", "before its first move"),
    ("price of a start", ") + 1", ")", "centre"),
    ("price of a start", ") + 1", ") + N", "one centre"),
    ("price of a start", "N * particles", "particles", "N swarms"),
    ("flip a unit", "theta - w", "theta + w", "flipped sign"),
    ("flip a unit", "theta - w", "theta", "constant"),
    ("flip a unit", "theta - w", "-theta", "shifted"),
    ("flip a unit", "theta - w", "w - theta", "minus the new"),
    ("damped step", "J @ r / m", "-J @ r / m", "flipped sign"),
    ("damped step", " / m", "", "both products"),
    ("damped step", "J @ r / m", "J @ r", "Jr needs"),
    ("damped step", "J.T / m", "J.T", "JJᵀ needs"),
    ("damped step", "len(r)", "len(J)", "counts the samples"),
    ("damped step", " * np.eye(len(J))", "", "diagonal"),
    ("honest score", "held_out[chosen]", "validation[chosen]", "cannot also score"),
    ("honest score", "argmin", "argmax", "choose the lowest"),
    ("honest score", "held_out[chosen]", "chosen", "network's number"),
    ("honest score", "held_out[chosen]", "held_out.mean()", "one that you pick"),
    ("honest score", "argmin(validation)", "argmin(validation + held_out)", "still have a say"),
]
