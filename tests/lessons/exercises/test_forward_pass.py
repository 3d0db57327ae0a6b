import pytest

from .posed import POSED

NEVER_NEGATIVE = {"layer shapes": ["m", "d", "q", "l"], "parameter count": ["d", "q", "l"]}
LOOPS = """
def my_forward(v, w, gamma, theta, x):
    (d, q), l = v.shape, len(theta)
    b = [f(sum(v[i][h] * x[i] for i in range(d)) - gamma[h]) for h in range(q)]
    return [f(sum(w[h][j] * b[h] for h in range(q)) - theta[j]) for j in range(l)]
"""
SPOILT = [
    ("forward pass", " - ", " + ", "threshold added"),
    ("forward pass", "- gamma", "+ gamma", "threshold added in the hidden"),
    ("forward pass", "- theta", "+ theta", "threshold added in the output"),
    ("layer shapes", "(m, q), (m, l)", "(q, m), (l, m)", "swapped"),
    ("hidden inputs", "range(d)", "range(d - 1)", "last input"),
    ("hidden inputs", "+=", "=", "Use +="),
    ("forward pass", "b = f(", "b = (", "missing in the hidden"),
    ("forward pass", "return f(", "return (", "missing in the output"),
    ("forward pass", "f(b @ w - theta)", "b", "that is b"),
    ("layer shapes", "(m, q), (m, l)", "(d, q), (q, l)", "v and w"),
    ("parameter count", " + q + l", "", "thresholds are parameters"),
    ("parameter count", "q + l", "q", "outputs have thresholds"),
    ("parameter count", "q + l", "2", "not each layer"),
    ("parameter count", "q + l", "d + q + l", "input neurons"),
]
ALSO_RIGHT = [
    ("hidden inputs", "my_alpha = lambda v, x: [np.dot(column, x) for column in v.T]"),
    ("forward pass", LOOPS),
    ("forward pass", "my_forward = lambda *given: bp.Network(*given[:4]).predict(given[4])"),
    ("layer shapes", "my_shapes = lambda m, d, q, l: [[m, q], [m, l]]"),
    ("parameter count", "my_count = (d + 1) * q + (q + 1) * l"),
]


@pytest.mark.parametrize(("size", "fixed"), [("d", 2), ("q", 3), ("l", 2)])
def test_an_answer_for_one_size_of_network_fails(size, fixed):
    answer = LOOPS.replace(f"range({size})", f"range({fixed})")
    assert POSED["forward pass"].verdict(answer).status in ("wrong", "error")
