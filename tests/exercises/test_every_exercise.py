import re

import numpy as np
import pytest

from bpnn_lib.course import notebooks
from bpnn_lib.exercises import all_exercises, check
from bpnn_lib.exercises.marking import CASES

from .lessons import POSED

each_exercise = pytest.mark.parametrize("name", POSED)


@each_exercise
def test_starter_counts_as_unattempted(name):
    verdict = POSED[name].verdict()
    assert verdict.status == "unattempted", verdict


@each_exercise
def test_worked_solution_passes(name):
    verdict = POSED[name].verdict(POSED[name].solution)
    assert verdict.status == "correct", verdict


@each_exercise
def test_no_constant_passes(name):
    exercise, rng = all_exercises()[name], np.random.default_rng(0)
    for _ in range(CASES):
        constant = exercise.expected(*exercise.case(rng).values())
        assert check(name, lambda *_, constant=constant: constant).status == "wrong"


@each_exercise
def test_each_listed_mistake_is_told_apart(name):
    for advice, mistaken in all_exercises()[name].mistakes.items():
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
    assert set(POSED) == set(all_exercises())
