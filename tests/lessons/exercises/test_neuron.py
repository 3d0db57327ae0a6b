import pytest

from .posed import POSED, assert_named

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
    ("centre of the sigmoid", "theta / w", "-theta / w", "threshold is added"),
    ("centre of the sigmoid", "theta / w", "theta", "moves the centre"),
    ("centre of the sigmoid", "w / 4", "0.25", "changes the slope"),
    ("slope of the sigmoid", "1 - output", "1 - x", "both factors"),
    ("slopes of a neuron", "-y_hat", "y_hat", "subtracted"),
    ("slopes of a neuron", "y_hat * (1 - y_hat)", "1", "f′ is missing"),
    ("slopes of a neuron", " * x", "", "x times as fast"),
    ("slope of tanh", "1 - t**2", "t * (1 - t)", "sigmoid's rule"),
    ("slope of tanh", "1 - t**2", "(1 + t) * (1 - t) / 2", "factor 2"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), SPOILT)
def test_classic_mistake_is_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("neuron", "my_neuron = lambda x, w, theta: x @ w >= theta"),
        ("slope of the sigmoid", "my_slope = lambda x: np.exp(-x) / (1 + np.exp(-x)) ** 2"),
        ("slope of tanh", "my_answer = 4 * ((1 + t) / 2) * (1 - (1 + t) / 2)"),
    ],
)
def test_another_right_answer_passes(name, answer):
    assert POSED[name].verdict(answer).status == "correct"
