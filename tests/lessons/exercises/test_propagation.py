import pytest

from .posed import POSED, assert_named

BACKWARD = [
    ("(y - y_hat)", "(y_hat - y)", "flipped sign"),
    ("(w @ g)", "(-w @ g)", "flipped sign in e_h"),
    ("y_hat * (1 - y_hat) * ", "", "missing f′ in g_j"),
    ("b * (1 - b) * ", "", "missing f′ in e_h"),
    ("(w @ g)", "w[:, 0] * g[0]", "missing sum over j"),
    ("(w @ g)", "w[:, -1] * g[-1]", "missing sum over j"),
]


@pytest.mark.parametrize("name", ["g and e", "one update"])
@pytest.mark.parametrize(("right", "wrong", "words"), BACKWARD)
def test_slips_in_the_backward_pass_are_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [
        ("forward pass", " - ", " + ", "threshold added"),
        ("forward pass", "- gamma", "+ gamma", "threshold added in the hidden"),
        ("forward pass", "- theta", "+ theta", "threshold added in the output"),
        ("layer shapes", "(m, q), (m, l)", "(q, m), (l, m)", "swapped"),
        ("parameter count", " + n_hidden + n_out", "", "thresholds"),
        ("derive g", "(y_j - y_hat_j)", "(y_hat_j - y_j)", "flipped sign"),
        ("derive g", "y_hat_j * (1 - y_hat_j) * ", "", "missing f′"),
        ("threshold direction", "<", ">", "flipped sign"),
        ("derive e", "= b_h", "= -b_h", "flipped sign"),
        ("derive e", "b_h * (1 - b_h) * ", "", "missing f′"),
        ("derive e", " + w_h2 * g_2", "", "missing sum over j"),
        ("one update", "(w @ g)", "((w + eta * np.outer(b, g)) @ g)", "w updated before e_h"),
        ("one update", "theta - eta", "theta + eta", "Δθ_j"),
        ("one update", "gamma - eta", "gamma + eta", "Δγ_h"),
        ("second hidden layer", "(y - y_hat)", "(y_hat - y)", "flipped sign"),
    ],
)
def test_other_slips_are_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)


def test_an_expanded_form_passes():
    answer = "my_g = y_hat_j**3 - (1 + y_j) * y_hat_j**2 + y_j * y_hat_j"
    assert POSED["derive g"].verdict(answer).status == "correct"
