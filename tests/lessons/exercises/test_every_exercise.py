import re

import numpy as np
import pytest

import bpnn_lib as bp
from bpnn_lessons.course import notebooks
from bpnn_lessons.shared.marking import CASES

from .posed import POSED, assert_named, listed

each_exercise = pytest.mark.parametrize("name", POSED)


def from_every_lesson(kind):
    lessons = sorted({posed.notebook for posed in POSED.values()})
    return [row for lesson in lessons for row in listed(kind, lesson, None)]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), from_every_lesson("SPOILT"))
def test_classic_mistake_is_named(name, right, wrong, words):
    assert_named(name, right, wrong, words)


@pytest.mark.parametrize(("name", "answer"), from_every_lesson("ALSO_RIGHT"))
def test_another_right_answer_passes(name, answer):
    verdict = POSED[name].verdict(answer)
    assert verdict.status == "correct", verdict


@each_exercise
def test_starter_counts_as_unattempted(name):
    verdict = POSED[name].verdict()
    assert verdict.status == "unattempted", verdict


@each_exercise
def test_worked_solution_passes(name):
    verdict = POSED[name].verdict(POSED[name].solution)
    assert verdict.status == "correct", verdict


@each_exercise
def test_marking_owes_nothing_to_the_librarys_formulas(name, monkeypatch):
    def broken(*_, **__):
        pytest.fail("The library's formulas were used.")

    def wrong_train(net, X, Y, eta, train=bp.train, **options):
        return train(net, X, Y, eta / 3, **options)

    for function in ("sigmoid", "backprop", "evaluate", "error_objective"):
        monkeypatch.setattr(bp, function, broken)
    if name == "momentum":  # whose task calls bp.train, so both sides must go wrong alike
        monkeypatch.setattr(bp, "train", wrong_train)
    else:
        for owner, function in ((bp, "train"), (bp.Network, "predict"), (bp.Network, "error")):
            monkeypatch.setattr(owner, function, broken)
    test_starter_counts_as_unattempted(name)
    test_worked_solution_passes(name)
    test_each_listed_mistake_is_told_apart(name)


@each_exercise
def test_no_constant_passes(name):
    check = POSED[name].check
    exercise, rng = check.exercises[name], np.random.default_rng(0)
    for _ in range(CASES):
        constant = exercise.expected(*exercise.case(rng).values())
        assert check(name, lambda *_, constant=constant: constant).status == "wrong"


@each_exercise
def test_each_listed_mistake_is_told_apart(name):
    check = POSED[name].check
    for advice, mistaken in check.exercises[name].mistakes.items():
        assert advice in check(name, mistaken).message


@each_exercise
def test_hint_and_solution_are_folded(name):
    assert re.search(r"<details>\s*<summary>Hint</summary>", POSED[name].task)
    assert re.match(r"<details>\s*<summary>Solution</summary>", POSED[name].folded)


@pytest.mark.parametrize("notebook", [p.stem for p in notebooks() if "01" <= p.stem[:2] <= "09"])
def test_lesson_has_three_or_more_numbered_in_order(notebook):
    tasks = "\n".join(posed.task for posed in POSED.values() if posed.notebook == notebook)
    numbers = [int(n) for n in re.findall(r"^#+ Exercise (\d+)", tasks, re.MULTILINE)]
    assert len(numbers) >= 3
    assert numbers == list(range(1, len(numbers) + 1))


def test_every_checker_is_used():
    assert set(POSED) == {name for posed in POSED.values() for name in posed.check.exercises}
