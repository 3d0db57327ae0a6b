import pytest

from .posed import POSED

EQUIVALENT = {"scaled neuron": ["c < 0 → c <= 0"]}  # c = 0 has been dealt with by then
NEVER_NEGATIVE = {"scaled neuron": ["y_hat"], "perceptron update": ["y", "eta"]}
LOOP = """
def my_neuron(x, w, theta):
    total = 0
    for i in range(len(x)):
        total += w[i] * x[i]
    return 0 if total < theta else 1
"""
IN_PLACE = """
def my_update(x, w, theta, y, eta):
    if neuron(x, w, theta) != y:
        sign = 1 if y == 1 else -1
        w += sign * eta * x
        theta -= sign * eta
    return [list(w), theta]
"""
SPOILT = [
    ("neuron", "- theta", "+ theta", "threshold is added"),
    ("neuron", " - theta", "", "left out"),
    ("neuron", ">=", ">", "equal to the threshold"),
    ("neuron", ">=", "<=", "sign is flipped"),
    ("neuron", "int(np.sum(w * x) - theta >= 0)", "w @ x - theta", "step is missing"),
    ("neuron", "int(np.sum(w * x) - theta >= 0)", "w * x >= theta", "not added up"),
    ("scaled neuron", "c == 0", "False", "c = 0"),
    ("scaled neuron", "1 - y_hat", "y_hat", "negative c"),
    ("perceptron update", "theta - eta", "theta + eta", "threshold's sign"),
    ("perceptron update", "w + eta", "w - eta", "weights' sign"),
    ("neuron", "w * x", "x", "weights are left out"),
    ("neuron", "int(np.sum(w * x) - theta >= 0)", "1 if w @ x >= theta else -1", "not −1"),
    ("scaled neuron", "[1, 1, 1, 1]", "[0, 0, 0, 0]", "step(0) is 1"),
    ("scaled neuron", "1 - y_hat", "-y_hat", "1 − y_hat"),
]
ALSO_RIGHT = [
    ("neuron", "my_neuron = lambda x, w, theta: x @ w >= theta"),
    ("neuron", LOOP),
    ("scaled neuron", "my_prediction = lambda y_hat, c: step(c * (y_hat - 0.5))"),
    ("scaled neuron", "my_prediction = lambda y, c: [c == 0 or (c > 0) == n for n in y]"),
    ("perceptron update", IN_PLACE),
]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("neuron", "w * x", "w[x > 0]"),  # right if every input is 0 or 1
        ("neuron", "w * x", "w[:3] * x[:3]"),
        ("scaled neuron", "c < 0", "c < 1"),
        ("scaled neuron", "c == 0", "int(c) == 0"),
        ("scaled neuron", "c < 0", "c <= -1"),
        ("perceptron update", "eta * ", "0.25 * "),
    ],
)
def test_an_answer_for_only_some_inputs_fails(name, right, wrong):
    assert POSED[name].verdict(POSED[name].solution.replace(right, wrong)).status == "wrong"
