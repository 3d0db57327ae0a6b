"""No small change to a solution may pass, and the inputs must cover what the task allows.

The tests of a lesson may name exceptions, by exercise: EQUIVALENT lists changed pieces of code that
are right too, and NEVER_NEGATIVE the inputs that the task keeps from being negative.
"""

import ast
import copy

import numpy as np
import pytest

from bpnn_lessons.shared.marking import CASES

from .posed import POSED, listed

each_exercise = pytest.mark.parametrize("name", POSED)
SWAPS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add], ast.Div: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Eq: [ast.NotEq, ast.LtE],
    ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.LtE], ast.Pow: [ast.Mult],
}  # fmt: skip
OPPOSITES = {"min": "max", "max": "min", "argmin": "argmax", "sum": "mean", "mean": "sum"}


def exceptions(kind, name):
    return listed(kind, POSED[name].notebook, {}).get(name, [])


def changes(node):
    match node:
        case ast.BinOp(left=left, op=op, right=right):
            yield from (ast.BinOp(left, other(), right) for other in SWAPS.get(type(op), []))
            yield from (left, right)
        case ast.Compare(left=left, ops=[op], comparators=right):
            yield from (ast.Compare(left, [other()], right) for other in SWAPS.get(type(op), []))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield operand
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            yield ast.Constant(value + 1)
        case ast.Attribute(value=owner, attr=word) if word in OPPOSITES:
            yield ast.Attribute(owner, OPPOSITES[word], ast.Load())


def mutants(code):
    """Each as the change that was made, and the whole code after it."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        for changed in changes(node):
            mutant = copy.deepcopy(tree, {id(node): changed})
            yield f"{ast.unparse(node)} → {ast.unparse(changed)}", ast.unparse(mutant)


@each_exercise
def test_no_mutant_of_the_solution_passes(name):
    posed, passed = POSED[name], set()
    for change, code in mutants(posed.solution):
        if posed.verdict(code).status == "correct":
            passed.add(change)
    assert passed == set(exceptions("EQUIVALENT", name))


@each_exercise
def test_every_input_varies_and_takes_both_signs(name):
    exercise, rng = POSED[name].check.exercises[name], np.random.default_rng(0)
    cases = [exercise.case(rng) for _ in range(CASES)]
    numeric = [key for key, value in cases[0].items() if np.asarray(value).dtype.kind in "biuf"]
    seen = {key: {repr(case[key]) for case in cases} for key in numeric}
    assert [key for key in numeric if len(seen[key]) == 1] == []
    positive = {key for key in numeric if all(np.min(case[key]) >= 0 for case in cases)}
    assert positive == set(exceptions("NEVER_NEGATIVE", name))
