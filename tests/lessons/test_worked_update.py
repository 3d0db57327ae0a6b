import re

import numpy as np
import pytest

import bpnn_lib as bp
from bpnn_lessons.shared.worked_update import INPUTS, NETWORK, TARGETS, lines


def by_formula(written):
    return {line.formula: line for main in written for line in (main, *main.under)}


def value_of(latex):
    """Do the arithmetic that a line shows."""
    for pattern, python in [
        (r"\{\\times\}10\^\{(.+?)\}", r"e\1"),
        (r"e\^\{(.+?)\}", r"exp(\1)"),
        (r"\\tfrac1\{?(\d+)\}?", r"(1/\1)"),
        (r"\\cdot", "*"),
        (r"\^", "**"),
        (r"\[", "("),
        (r"\]", ")"),
        (r"(?<=[\d)]) ?\(", "*("),
    ]:
        latex = re.sub(pattern, python, latex)
    return eval(latex, {"f": bp.sigmoid, "exp": np.exp})


def test_comes_in_the_order_of_computing_and_covers_every_formula():
    written = lines(NETWORK, INPUTS[0], TARGETS[0], 1)
    assert [line.formula for line in written] == [1, 2, 3, 4, 5, 6, 12, 17, 13, 14, 15, 16, 7, 18]
    assert sorted(by_formula(written)) == list(range(1, 19))


@pytest.mark.parametrize("shape", [(1, 1, 1), (2, 3, 2), (3, 2, 4), (4, 4, 1)])
@pytest.mark.parametrize("eta", [0.7, (0.3, 4)])
def test_the_working_shown_gives_the_result_shown(shape, eta):
    rng = np.random.default_rng(0)
    X, Y = rng.random((3, shape[0])), rng.random((3, shape[2]))
    written = by_formula(lines(bp.Network.random(*shape), X[1], Y[1], eta, (X, Y)))
    del written[10]  # it has no working
    written[7].numbers.pop(0)  # nor has the fall in E_k
    for line in written.values():
        for equation in line.numbers:
            *_, working, result = re.split(r" = | \\leftarrow ", equation)
            assert value_of(working) == pytest.approx(value_of(result), rel=0.02, abs=2e-4), (
                equation
            )


@pytest.mark.parametrize("eta", [0.01, 100])
@pytest.mark.parametrize("gain", [1, 6, 15, 40])
@pytest.mark.parametrize("nearly_right", [False, True])
def test_tiny_products_are_right_when_neurons_saturate_or_barely_miss(eta, gain, nearly_right):
    net = NETWORK.with_vector(gain * NETWORK.to_vector())
    y = net.predict(INPUTS[0])[0] * (1 - 1e-7) if nearly_right else TARGETS[0]
    written = by_formula(lines(net, INPUTS[0], y, eta))
    for formula in (6, 8, 9, *range(11, 18)):
        for equation in written[formula].numbers:
            _, working, result = equation.split(" = ")
            assert value_of(working) == pytest.approx(value_of(result), rel=0.02, abs=0), equation


def test_results_are_the_librarys():
    step = bp.backprop(NETWORK, INPUTS[1], TARGETS[1])
    new = bp.train(NETWORK, INPUTS[1], TARGETS[1], eta=2, epochs=1).network
    written = by_formula(lines(NETWORK, INPUTS[1], TARGETS[1], 2, (INPUTS, TARGETS)))
    errors = [net.error(INPUTS, TARGETS) for net in (NETWORK, new)]
    for formula, wanted in {12: step.g, 17: step.e, 15: new.v - NETWORK.v, 18: errors}.items():
        shown = [value_of(text.split(" = ")[-1]) for text in written[formula].numbers]
        assert shown == pytest.approx(np.ravel(wanted), rel=1e-3)


def test_long_sums_are_shortened_and_long_indices_are_separated():
    written = by_formula(lines(bp.Network.random(3, 71, 1), [0.1, 0.2, 0.3], [0.2], 0.5))
    assert r"\cdots" in written[4].numbers[0]
    assert len(written[15].numbers) == len(written[15].edges) == 3 * 71
    assert written[15].numbers[-1].startswith(r"\Delta v_{3,71}")


def test_formula_17_lights_the_hidden_neurons_and_the_weights_leaving_them():
    line = by_formula(lines(NETWORK, INPUTS[0], TARGETS[0], 1))[17]
    assert line.nodes == [(1, 0), (1, 1), (1, 2)]
    assert line.edges == [(1, h, j) for h in range(3) for j in range(2)]
