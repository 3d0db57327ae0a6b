"""What makes any cell safe to run again, or to interrupt, read from the notebooks' code."""

import ast
import symtable
from collections import Counter

import nbformat
import pytest

from bpnn_lessons.course import notebooks

each_notebook = pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)


def code_of(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def names_in(statement):
    """The notebook's names that it binds, and that it reads."""
    top = symtable.symtable(ast.unparse(statement), "cell", "exec")
    # Python 3.12 folds a comprehension's variables into the table around it.
    loops = (node.target for node in ast.walk(statement) if isinstance(node, ast.comprehension))
    inner = {n.id for target in loops for n in ast.walk(target) if isinstance(n, ast.Name)}
    own = [s for s in top.get_symbols() if s.get_name() not in inner or s.is_imported()]
    bound = {s.get_name() for s in own if s.is_assigned() or s.is_imported()}
    read, tables = {s.get_name() for s in own if s.is_referenced()}, top.get_children()
    while tables:
        table = tables.pop()
        read |= {s.get_name() for s in table.get_symbols() if s.is_global()}
        tables += table.get_children()
    if isinstance(statement, ast.For):
        bound |= {n.id for n in ast.walk(statement.target) if isinstance(n, ast.Name)}
    return bound, read | (bound if isinstance(statement, ast.AugAssign) else set())


def fragile_names(cells):
    """Names that more than one cell binds, and that some cell takes from another."""
    statements = [[(s, *names_in(s)) for s in ast.parse(cell).body] for cell in cells]
    binders, borrowed = Counter(), set()
    for cell in statements:
        so_far = set()
        for statement, bound, read in cell:
            is_block = hasattr(statement, "body")
            borrowed |= read - so_far - (bound if is_block else set())
            so_far |= bound
        binders.update(so_far)
    # A function looks its names up when it is called, which may be from a later cell.
    functions = [(bound, read) for cell in statements for s, bound, read in cell
                 if isinstance(s, ast.FunctionDef | ast.ClassDef)]  # fmt: skip
    for _ in functions:
        borrowed |= {name for bound, read in functions if bound & borrowed for name in read}
    return sorted(name for name in borrowed if binders[name] > 1)


@pytest.mark.parametrize(
    ("cells", "fragile"),
    [
        (["net = 1", "for net in []: pass", "print(net)"], ["net"]),
        (["n = 1", "n += 1"], ["n"]),
        (["a = 1\ndef f(): return a", "a = 2", "f()"], ["a"]),
        (["for n in []: print(n)", "n = 2\nprint([n for n in []], n)"], []),
    ],
)
def test_the_search_for_fragile_names(cells, fragile):
    assert fragile_names(cells) == fragile


@each_notebook
def test_a_name_that_later_cells_rely_on_is_bound_once(path):
    assert fragile_names(code_of(path)) == []


@each_notebook
def test_every_assertion_says_what_it_means(path):
    nodes = [node for cell in code_of(path) for node in ast.walk(ast.parse(cell))]
    assert [ast.unparse(n) for n in nodes if isinstance(n, ast.Assert) and not n.msg] == []
