from .posed import POSED

NEVER_NEGATIVE = {
    "the stall": ["q", "b", "y"],
    "parameter file": ["d", "q", "l"],
    "undo the sigmoid": ["y"],
}
SPOILT = [
    ("the stall", "- 0.5", "+ 0.5", "threshold added"),
    ("the stall", " - 0.5", "", "left out"),
    ("the stall", "y_hat * (1 - y_hat) * ", "", "missing f′"),
    ("the stall", "(y - y_hat)", "(y_hat - y)", "flipped sign"),
    ("the stall", "q * 0.5", "0.5", "only one term"),
    ("the stall", "q * 0.5", "q", "weights are left out"),
    ("parameter file", "(d, q), w.reshape(q, l)", "(q, d).T, w.reshape(l, q).T", "as well"),
    ("parameter file", "w.reshape(q, l)", "w.reshape(l, q).T", "v is mended"),
    ("parameter file", "v.reshape(d, q)", "v.reshape(q, d)", "a row for each input"),
    ("undo the sigmoid", "y / (1 - y)", "(1 - y) / y", "flipped sign"),
    ("undo the sigmoid", "y / (1 - y)", "y", "is lost"),
    ("undo the sigmoid", "sp.log", "", "Take its logarithm"),
]
STALL_BY_LOOP = """
def my_stall(q, b, y):
    z = -0.5
    for h in range(q):
        z += b / 2
    return [z, f(z) * f(-z) * (y - f(z))]
"""
LAYERS_AS_LISTS = """
def my_layers(numbers, d, q, l):
    rest = list(numbers)
    v = [[rest.pop(0) for h in range(q)] for i in range(d)]
    w = [[rest.pop(0) for j in range(l)] for h in range(q)]
    return v, w, rest[:q], rest[q:]
"""


ALSO_RIGHT = [
    ("the stall", STALL_BY_LOOP),
    ("parameter file", LAYERS_AS_LISTS),
    ("undo the sigmoid", "my_answer = -sp.log(1 / y - 1)"),
    ("undo the sigmoid", "my_answer = 2 * sp.atanh(2 * y - 1)"),
    ("undo the sigmoid", "z = sp.Symbol('z'); my_answer = sp.solve(1/(1+sp.exp(-z)) - y, z)"),
]


def test_a_fixed_number_of_outputs_does_not_pass():
    posed = POSED["parameter file"]
    assert posed.verdict(posed.solution.replace("(q, l)", "(-1, 2)")).status != "correct"
