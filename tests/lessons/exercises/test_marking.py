import numpy as np
import pytest
import sympy as sp

from bpnn_lessons.shared.marking import Checker, Exercise

x = sp.Symbol("x", real=True)
SQUARE = Exercise(
    case=lambda rng: {"x": float(rng.integers(2, 50))},
    expected=lambda x: x * (1 - x),
    mistakes={"the sign is flipped.": lambda x: x * (x - 1)},
)


@pytest.mark.parametrize(
    "answer",
    [x - x**2, sp.Rational(1, 4) - (x - sp.S.Half) ** 2, sp.Derivative(x**2 / 2 - x**3 / 3, x)],
)
def test_any_equivalent_expression_passes(answer):
    assert SQUARE.mark(answer).status == "correct"


def test_a_wrong_answer_shows_input_expected_and_yours():
    lines = SQUARE.mark(lambda x: x * (x - 1)).message.splitlines()
    given, expected, yours = (float(line.split(" = ")[1]) for line in lines[3:6])
    assert (expected, yours) == (given * (1 - given), given * (given - 1))
    assert lines[1] == "Likely cause: the sign is flipped."


@pytest.mark.parametrize(
    "answer",
    [
        *(3, "x", sp.S(2), 10**400, lambda x: np.nan, lambda x: [x * (1 - x)] * 2, lambda x: {}),
        *(lambda x: str(x * (1 - x)), lambda x: np.complex128(x * (1 - x) + 5j)),
    ],
)
def test_odd_answers_are_wrong_and_do_not_raise(answer):
    verdict = SQUARE.mark(answer)
    assert verdict.status == "wrong"
    assert "Likely cause" not in verdict.message


def test_an_exception_is_shown_with_its_line():
    def answer(x):
        return x / 0

    message = SQUARE.mark(answer).message
    assert "ZeroDivisionError" in message
    assert "return x / 0" in message


def test_a_stray_symbol_is_named():
    assert "only x, not z" in SQUARE.mark(sp.Symbol("z")).message


def test_an_unknown_exercise_is_named():
    with pytest.raises(ValueError, match="no exercise 'nerve'"):
        Checker()("nerve", ...)


@pytest.mark.parametrize("answer", [lambda x: (x, ...), lambda x: x * ..., lambda x: np.exp(...)])
def test_a_half_finished_answer_is_not_called_wrong(answer):
    assert SQUARE.mark(answer).message.startswith("Not finished")


@pytest.mark.parametrize("symbols", [x, np.array([x, x])])
def test_a_forgotten_name_that_sympy_holds_is_named(symbols):
    exec("def answer(x): return sum(x * b for _ in [0])", names := {"b": symbols})
    assert "uses b without working it out" in SQUARE.mark(names["answer"]).message


def test_a_long_example_shows_only_the_first_wrong_result():
    exercise = Exercise(lambda rng: {"X": rng.random((13, 2))}, lambda X: (X, X[0]), returns="A b")
    lines = exercise.mark(lambda X: (X, X[1])).message.splitlines()
    assert [line.partition(" = ")[0] for line in lines[2:]] == [
        "  with X (13, 2)",
        "  expected b",
        "  your b",
    ]
