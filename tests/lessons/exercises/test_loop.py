import pytest

from .posed import POSED, assert_named

LINE_5 = "e = b * (1 - b) * (w @ g)"
SPOILT = [
    (
        "training loop",
        LINE_5,
        "e = b * (1 - b) * ((w + eta_out * np.outer(b, g)) @ g)",
        "before e_h",
    ),
    ("training loop", "theta - eta_out", "theta + eta_out", "formula 14."),
    ("training loop", "gamma - eta_hidden", "gamma + eta_hidden", "formula 16."),
    ("training loop", "a - eta_", "a + eta_", "formulas 14 and 16"),
    ("training loop", "eta_out, eta_hidden", "eta_hidden, eta_out", "swapped rates"),
    ("training loop", "    return", "        return", "only one epoch"),
    (
        "error of a column",
        "sum(0.5 * (Y_hat - y[:, None]) ** 2) / len(y)",
        "mean(0.5 * (Y_hat - y) ** 2)",
        "broadcast against (m, 1)",
    ),
    ("twin units", "q - twins + 1", "q", "part the twins"),
    ("twin units", " + 1", "", "one unit"),
    ("momentum", "mu * s + ", "", "forgotten"),
    ("weight decay", "- eta * lam", "+ eta * lam", "flipped sign"),
    ("weight decay", "eta * lam", "lam", "η multiplies"),
    ("the stall", "- 0.5", "+ 0.5", "threshold added"),
    ("the stall", " - 0.5", "", "left out"),
    ("the stall", "y_hat * (1 - y_hat) * ", "", "missing f′"),
    ("parameter file", "(d, q), w.reshape(q, l)", "(q, d).T, w.reshape(l, q).T", "w is read"),
    ("undo the sigmoid", "y / (1 - y)", "(1 - y) / y", "flipped sign"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), SPOILT)
def test_classic_mistake_is_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("weight decay", "my_answer = eta * (b_h * g_j - w_hj * lam)"),
        ("undo the sigmoid", "my_answer = -sp.log(1 / y - 1)"),
        ("error of a column", "my_error = lambda Y_hat, y: np.mean((Y_hat[:, 0] - y) ** 2) / 2"),
    ],
)
def test_another_form_passes(name, answer):
    assert POSED[name].verdict(answer).status == "correct"
