import pytest

from .posed import assert_named

EQUIVALENT = {"threshold direction": ["y_hat_j < y_j → y_hat_j <= y_j"]}  # the output has missed
# A sigmoid's output is positive, and so must its target be, and the learning rate.
NEVER_NEGATIVE = {
    "derive g": ["y_j", "y_hat_j"],
    "threshold direction": ["y_j", "y_hat_j"],
    "derive e": ["b_h"],
    "g and e": ["y"],
    "one update": ["y", "eta"],
    "second hidden layer": ["y"],
}
LOOPS = """
def my_terms(v, w, gamma, theta, x, y):
    q, l = w.shape
    b = [f(x @ v[:, h] - gamma[h]) for h in range(q)]
    z = [sum(w[h, j] * b[h] for h in range(q)) - theta[j] for j in range(l)]
    g = [f_prime(z[j]) * (y[j] - f(z[j])) for j in range(l)]
    return g, [b[h] * (1 - b[h]) * sum(w[h, j] * g[j] for j in range(l)) for h in range(q)]
"""
IN_PLACE = """
def my_update(v, w, gamma, theta, x, y, eta):
    g, e = map(np.array, my_terms(v, w, gamma, theta, x, y))
    w += eta * f(x @ v - gamma)[:, None] * g
    v += eta * x[:, None] * e
    return [v, w, gamma - eta * e, theta - eta * g]
"""
TRANSPOSED = """
def my_deep_e(v, u, w, gamma, kappa, theta, x, y):
    first = v.T @ x - gamma
    second = u.T @ f(first) - kappa
    third = w.T @ f(second) - theta
    return (y - f(third)) * f_prime(third) @ w.T * f_prime(second) @ u.T * f_prime(first)
"""
BACKWARD = [
    ("(y - y_hat)", "(y_hat - y)", "flipped sign"),
    ("(w @ g)", "(-w @ g)", "flipped sign in e_h"),
    ("y_hat * (1 - y_hat) * ", "", "missing f′ in g_j"),
    ("b * (1 - b) * ", "", "missing f′ in e_h"),
    ("(w @ g)", "w[:, 0] * g[0]", "missing sum over j"),
    ("(w @ g)", "w[:, -1] * g[-1]", "missing sum over j"),
]
SPOILT = [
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
    ("derive g", "y_hat_j * (1 - y_hat_j)", "y_j * (1 - y_j)", "not the target"),
    ("derive g", "= ", "= 2 * ", "cancels the 2"),
    ("derive e", "(w_h1 * g_1 + w_h2 * g_2)", "w_h1 * g_1 + w_h2 * g_2", "brackets"),
    ("derive e", " + ", " * ", "paths add"),
    ("g and e", "return g, e", "return e, g", "g first"),
    (
        "g and e",
        "gamma)\n    y_hat = f(b @ w -",
        "-gamma)\n    y_hat = f(b @ w +",
        "thresholds added",
    ),
    ("one update", "eta * ", "", "η is left out"),
    ("second hidden layer", "y_hat * (1 - y_hat) * ", "", "missing f′ in g_j"),
    ("second hidden layer", "c * (1 - c) * ", "", "second hidden layer"),
    ("second hidden layer", "b * (1 - b) * ", "", "missing f′ in e_h"),
]
ALSO_RIGHT = [
    ("derive g", "my_g = y_hat_j**3 - (1 + y_j) * y_hat_j**2 + y_j * y_hat_j"),
    ("threshold direction", "my_direction = lambda y, y_hat: ['Up', 'Down'][int(y > y_hat)]"),
    ("derive e", "my_e = sum(w * g * (b_h - b_h**2) for w, g in [(w_h1, g_1), (w_h2, g_2)])"),
    ("g and e", LOOPS),
    ("one update", LOOPS + IN_PLACE),
    ("second hidden layer", TRANSPOSED),
]


@pytest.mark.parametrize("name", ["g and e", "one update"])
@pytest.mark.parametrize(("right", "wrong", "words"), BACKWARD)
def test_slips_in_the_backward_pass_are_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)
