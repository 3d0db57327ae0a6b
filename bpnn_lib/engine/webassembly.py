"""A browser has no Numba, so there the loops are translated from their source to WebAssembly.

The translator walks through a loop as Python would. Whatever is known at that point (tuples,
functions, how an array is laid out) it works out itself, and for the rest it writes instructions.
It understands only the Python that the compiled functions use. The numbers are the opcodes of
https://webassembly.github.io/spec/core/binary/instructions.html
"""

import ast
import ctypes
import inspect
import struct
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from .exponential import two_to_the
from .products import times_by_loops

INT, REAL = 0x7F, 0x7C
BLOCK, LOOP, IF, END, BRANCH, BRANCH_IF, CALL, SELECT = 2, 3, 4, 0x0B, 0x0C, 0x0D, 0x10, 0x1B
GET, SET, IS_ZERO, TO_REAL = 0x20, 0x21, 0x45, 0xB7
LOAD, STORE = {INT: b"\x28\2\0", REAL: b"\x2b\3\0"}, b"\x39\3\0"
REALLOC, FREE, FILL = bytes([CALL, 0]), bytes([CALL, 1]), b"\xfc\x0b\0"
ARITHMETIC = {  # for whole numbers, and for real ones
    ast.Add: (0x6A, 0xA0), ast.Sub: (0x6B, 0xA1), ast.Mult: (0x6C, 0xA2), ast.Div: (None, 0xA3),
    ast.Mod: (0x6F, None), ast.BitAnd: (0x71, None),
}  # fmt: skip
COMPARISONS = {
    ast.Eq: (0x46, 0x61), ast.Lt: (0x48, 0x63), ast.Gt: (0x4A, 0x64), ast.LtE: (0x4C, 0x65),
}  # fmt: skip


def whole(n: int) -> bytes:
    return bytes([n & 127]) if -64 <= n < 64 else bytes([n & 127 | 128]) + whole(n >> 7)


def sized(content: bytes) -> bytes:
    return whole(len(content)) + content


@dataclass
class Number:
    kind: int
    place: int  # among the function's local variables


class Code:
    """The instructions so far. Every result gets a variable of its own."""

    def __init__(self) -> None:
        self.text, self.kinds = bytearray(), [INT]  # variable 0 is the address of the arguments
        self.open: list[int] = []  # the blocks, loops and ifs that are not yet ended
        self.memory: list[Number] = []  # what must be freed

    def push(self, x: Any, kind: int) -> bytes:
        if isinstance(x, Number):
            return bytes([GET, *whole(x.place), *[TO_REAL][: x.kind != kind]])
        return b"\x44" + struct.pack("<d", x) if kind == REAL else b"\x41" + whole(x)

    def variable(self, kind: int) -> Number:
        self.kinds.append(kind)
        return Number(kind, len(self.kinds) - 1)

    def keep(self, text: bytes, kind: int, into: Number | None = None) -> Number:
        into = into or self.variable(kind)
        self.text += text + bytes([SET]) + whole(into.place)
        return into

    def assign(self, x: Any, into: Number | None = None) -> Number:
        return self.keep(self.push(x, kind := kind_of(into or x)), kind, into)

    def binary(self, sign: Any, a: Any, b: Any) -> Number:
        kind = REAL if sign is ast.Div else min(kind_of(a), kind_of(b))
        opcode: Any = (ARITHMETIC | COMPARISONS)[sign][kind == REAL]
        text = self.push(a, kind) + self.push(b, kind) + bytes([opcode])
        return self.keep(text, INT if sign in COMPARISONS else kind)

    def select(self, test: Number, a: Any, b: Any) -> Number:
        kind = min(kind_of(a), kind_of(b))
        both = self.push(a, kind) + self.push(b, kind)
        return self.keep(both + self.push(test, INT) + bytes([SELECT]), kind)

    def step(self, start: Any, count: Any, size: Any) -> Number:
        return self.binary(ast.Add, start, self.binary(ast.Mult, count, size))

    @contextmanager
    def inside(self, opcode: int) -> Iterator[None]:
        self.text += bytes([opcode, 0x40])
        self.open.append(opcode)
        yield
        self.open.pop()
        self.text.append(END)

    def each(self, start: Any, stop: Any, step: Any, body: Callable[[Number], object]) -> None:
        n = self.assign(start)
        with self.inside(BLOCK), self.inside(LOOP):
            more = self.binary(ast.Lt, n, stop)
            self.text += self.push(more, INT) + bytes([IS_ZERO, BRANCH_IF, 1])
            body(n)
            self.assign(self.binary(ast.Add, n, step), into=n)
            self.text += bytes([BRANCH, 0])

    def new_array(self, shape: Any) -> "View":
        """Zeros. Each time round a loop, realloc is given the last address, and so reuses it."""
        address = self.variable(INT)
        array = View.over(self, address, shape if isinstance(shape, tuple) else (shape,))
        size = self.push(self.binary(ast.Mult, array.shape[0], array.steps[0]), INT)
        self.keep(self.push(address, INT) + size + REALLOC, INT, into=address)
        self.text += self.push(address, INT) + self.push(0, INT) + size + FILL
        self.memory.append(address)
        return array


def kind_of(x: Any) -> int:
    return x.kind if isinstance(x, Number) else REAL if isinstance(x, float) else INT


@dataclass
class View:
    """What a NumPy array is: an address, a shape, and the bytes to step along each axis."""

    code: Code
    address: Any
    shape: tuple[Any, ...]
    steps: tuple[Any, ...]
    kind: int = REAL

    @classmethod
    def over(cls, code: Code, address: Any, shape: tuple[Any, ...], kind: int = REAL) -> "View":
        row_bytes = [code.binary(ast.Mult, n, 8) for n in shape[1:]]
        return cls(code, address, shape, (*row_bytes, 8), kind)

    @property
    def T(self) -> "View":
        return View(self.code, self.address, self.shape[::-1], self.steps[::-1])

    def reshape(self, shape: tuple[Any, ...]) -> "View":
        return View.over(self.code, self.address, shape)

    def part(self, index: Any) -> "View":
        code, (length, *rest) = self.code, self.shape
        if isinstance(index, tuple):
            return self.part(index[0]).part(index[1])
        if not isinstance(index, slice):
            address = code.step(self.address, index, self.steps[0])
            return View(code, address, tuple(rest), self.steps[1:], self.kind)
        start, stop = index.start or 0, index.stop or length
        stop = code.select(code.binary(ast.Lt, stop, length), stop, length)
        count = code.binary(ast.Sub, stop, start)
        return View(code, self.part(start).address, (count, *rest), self.steps)

    def __getitem__(self, index: Any) -> Any:
        if (part := self.part(index)).shape:
            return part
        return self.code.keep(self.code.push(part.address, INT) + LOAD[self.kind], self.kind)

    def __setitem__(self, index: Any, x: Any) -> None:
        address = self.code.push(self.part(index).address, INT)
        self.code.text += address + self.code.push(x, REAL) + STORE


class Call:
    """One call of a Python function, written out where it is called."""

    def __init__(self, code: Code, function: Any, arguments: list[Any]) -> None:
        self.code, self.function, self.result = code, inspect.unwrap(function), None
        self.names: dict[str, Any] = {}
        tree: Any = ast.parse(inspect.getsource(self.function)).body[0]
        for parameter, value in zip(tree.args.args, arguments, strict=True):
            self.store(ast.Name(parameter.arg), value)
        self.run(tree.body)

    def run(self, statements: list[ast.stmt]) -> None:
        code = self.code
        for node in statements:
            match node:
                case ast.Expr(value):
                    self.value(value)
                case ast.Assign(targets, value):
                    result = self.value(value)
                    for target in targets:
                        self.store(target, result)
                case ast.AugAssign(target, sign, value):
                    self.store(target, self.value(ast.BinOp(target, sign, value)))
                case ast.If(ast.BoolOp(ast.And(), [first, second]), body, []):
                    self.run([ast.If(first, [ast.If(second, body, [])], [])])
                case ast.If(test, body, []):
                    code.text += code.push(self.value(test), INT)
                    with code.inside(IF):
                        self.run(body)
                case ast.For(target, ast.Call(ast.Name("range" | "enumerate"), given), body, []):
                    self.repeat(target, [*map(self.value, given)], body)
                case ast.Break():
                    code.text += bytes([BRANCH, code.open[::-1].index(BLOCK)])
                case ast.Return(ast.expr() as value) if node.col_offset == 4:  # in no loop or if
                    self.result = self.value(value)
                case _:
                    raise SyntaxError(f"Cannot translate `{ast.unparse(node)}` for the browser.")

    def repeat(self, target: ast.expr, given: list[Any], body: list[ast.stmt]) -> None:
        array = given[0] if isinstance(given[0], View) else None
        ends = [array.shape[0]] if array else given

        def once(n: Number) -> None:
            self.store(target, (n, array[n]) if array else n)
            self.run(body)

        start, stop, step = [0, *ends, 1] if len(ends) == 1 else [*ends, 1][:3]
        self.code.each(start, stop, step, once)

    def store(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Tuple(parts):
                for part, item in zip(parts, value, strict=True):
                    self.store(part, item)
            case ast.Subscript(array, index):
                self.value(array)[self.value(index)] = value
            case ast.Name(name) if isinstance(value, Number | int | float) and name != "_":
                self.names[name] = self.code.assign(value, into=self.names.get(name))
            case ast.Name(name):
                self.names[name] = value

    def value(self, node: ast.expr) -> Any:
        code, value = self.code, self.value
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                return eval(name, self.function.__globals__, self.names)
            case ast.Attribute(owner, name):
                return getattr(value(owner), name)
            case ast.Tuple(parts):
                return tuple(map(value, parts))
            case ast.Slice(start, stop, None):
                return slice(start and value(start), stop and value(stop))
            case ast.Subscript(array, index):
                return value(array)[value(index)]
            case ast.UnaryOp(ast.USub(), x):
                return code.binary(ast.Mult, -1, value(x))
            case ast.BinOp(x, ast.Pow(), ast.Constant(2)):
                return code.binary(ast.Mult, *[value(x)] * 2)
            case ast.BinOp(a, ast.MatMult(), b):
                return self.call(times_by_loops, [value(a), value(b)])
            case ast.BinOp(a, sign, b) | ast.Compare(a, [sign], [b]):
                return code.binary(type(sign), value(a), value(b))
            case ast.IfExp(test, a, b):
                return code.select(value(test), value(a), value(b))
            case ast.Call(function, arguments, []):
                return self.call(value(function), [*map(value, arguments)])
        raise SyntaxError(f"Cannot translate `{ast.unparse(node)}` for the browser.")

    def call(self, function: Any, arguments: list[Any]) -> Any:
        if function is len:
            return arguments[0].shape[0]
        if function in (np.empty, np.zeros):
            return self.code.new_array(*arguments)
        if function is two_to_the:  # take the bits, shift them 52 to the left, and read as a number
            rounded = self.code.push(arguments[0], REAL)
            return self.code.keep(rounded + b"\xbd\x42\x34\x86\xbf", REAL)
        if inspect.ismethod(function):
            return function(*arguments)
        return Call(self.code, function, arguments).result


def translated(loop: Callable[..., Any]) -> Callable[..., Any]:
    """The loop, translated at its first call. Its arguments keep their types from call to call."""
    made: list[Any] = []

    def run(*arguments: Any) -> Any:
        made[:] = made or _load(loop, arguments)
        function, result_type = made
        return result_type(function(_packed(arguments)))

    run.__wrapped__ = loop  # type: ignore[attr-defined]
    return run


def _packed(x: Any) -> bytes:
    """Eight bytes for each number, and for an array's address and each of its sizes."""
    if isinstance(x, np.ndarray):
        if x.itemsize != 8 or not x.flags.c_contiguous:
            raise TypeError("A compiled loop takes 8-byte numbers, laid out row after row.")
        return struct.pack(f"<{1 + x.ndim}q", x.__array_interface__["data"][0], *x.shape)
    if isinstance(x, tuple):
        return b"".join(map(_packed, x))
    return struct.pack("<d" if isinstance(x, float) else "<q", x)


def _load(loop: Callable[..., Any], example: tuple[Any, ...]) -> tuple[Any, type]:
    code, places = Code(), iter(range(1000))

    def unpacked(x: Any) -> Any:
        if isinstance(x, np.ndarray):
            kind = REAL if x.dtype == float else INT
            return View.over(code, unpacked(0), unpacked(x.shape), kind)
        if isinstance(x, tuple):
            return tuple(map(unpacked, x))
        return View(code, Number(INT, 0), (0,), (8,), kind_of(x))[next(places)]

    result = Call(code, loop, unpacked(example)).result or 0
    code.text += b"".join(code.push(address, INT) + FREE for address in code.memory)
    variables = whole(len(code.kinds) - 1) + b"".join(bytes([1, kind]) for kind in code.kinds[1:])
    sections = {
        0: b"\x08dylink.0\1\4\0\0\0\0",  # a shared library with no data of its own
        1: b"\3\x60\2\x7f\x7f\1\x7f\x60\1\x7f\0\x60\1\x7f\1\x7c",  # the three functions' types
        2: b"\3\3env\7realloc\0\0\3env\4free\0\1\3env\6memory\2\0\0",  # what it imports
        3: b"\1\2",
        7: b"\1\3run\0\2",
        10: b"\1" + sized(variables + code.text + code.push(result, REAL) + bytes([END])),
    }
    with tempfile.NamedTemporaryFile(suffix=".so") as file:
        file.write(b"\0asm\1\0\0\0" + b"".join(bytes([n]) + sized(s) for n, s in sections.items()))
        file.flush()
        function = ctypes.CDLL(file.name).run
    function.restype = ctypes.c_double
    return function, int if kind_of(result) == INT else float
