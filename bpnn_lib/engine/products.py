"""The matrix product that `@` stands for in compiled formulas."""

import ast
import dis
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np


def times(A: Any, B: Any) -> Any:
    """A @ B. BLAS takes longer to get ready than a loop takes over one or two rows."""
    if len(A) > 2 or A.shape[1] != len(B):
        return A @ B
    return times_by_loops(A, B)


def times_by_loops(A: Any, B: Any) -> Any:
    result = np.zeros((len(A), B.shape[1]))
    for row in range(len(A)):
        for n in range(len(B)):
            factor = A[row, n]
            for k in range(B.shape[1]):
                result[row, k] += factor * B[n, k]
    return result


class _CallTimes(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.MatMult):
            return ast.Call(ast.Name("times", ast.Load()), [node.left, node.right], [])
        return node


def using_times(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, with each A @ B as times(A, B)."""
    if not any(step.argrepr == "@" for step in dis.get_instructions(function)):
        return function
    tree = _CallTimes().visit(ast.parse(inspect.getsource(function)))
    ast.increment_lineno(ast.fix_missing_locations(tree), function.__code__.co_firstlineno - 1)
    names: dict[str, Any] = function.__globals__ | {"times": times, "inlined": lambda same: same}
    exec(compile(tree, function.__code__.co_filename, "exec"), names)
    return names[function.__name__]
