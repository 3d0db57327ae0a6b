"""How an answer is marked, and what the learner is told."""

import copy
import dis
import inspect
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

Case = dict[str, Any]
Function = Callable[..., Any]
Mistakes = dict[str, Function]  # what to say: the function that gives that wrong answer
CASES = 24


@dataclass(frozen=True, repr=False)
class Verdict:
    status: str  # "unattempted", "correct", "wrong" or "error"
    message: str

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Exercise:
    case: Callable[[np.random.Generator], Case]  # named inputs, in the order of the arguments
    expected: Function
    mistakes: Mistakes = field(default_factory=dict)
    planted: Function | None = None  # in a find-the-bug exercise, what the given code does
    tolerance: float = 1e-6
    returns: str = ""  # the names of the results, if there are several

    def mark(self, answer: object) -> Verdict:
        if answer is None or answer is ...:
            return _UNATTEMPTED
        if borrowed := _borrowed_symbols(answer):
            return Verdict("error", _BORROWED.format(" and ".join(borrowed)))
        rng = np.random.default_rng(0)
        cases, results = [self.case(rng) for _ in range(CASES)], []
        for case in cases:
            try:
                results.append(_try(answer, case))
            except Exception as error:
                if "ellipsis" in str(error).lower():
                    return _HALF_DONE
                return Verdict("error", f"{_explain(error)}\n{_inputs(case)}")
        blanks = [part is None or part is ... for result in results for part in _parts(result)]
        if blanks and all(blanks):
            return _UNATTEMPTED
        if any(part is ... for result in results for part in _parts(result)):
            return _HALF_DONE

        def agreement(function: Function) -> Iterator[bool]:
            return (self._same(got, _try(function, case)) for case, got in tried)

        tried = list(zip(cases, results, strict=True))
        if all(right := list(agreement(self.expected))):
            return Verdict("correct", f"Correct, on all {CASES} inputs tried.")
        example = self._example(*tried[right.index(False)])
        if self.planted and all(agreement(self.planted)):
            return Verdict("unattempted", f"Not attempted yet: the bug is still in.\n{example}")
        causes = (say for say, gives in self.mistakes.items() if all(agreement(gives)))
        named = [f"Likely cause: {say}" for say in islice(causes, 1)]
        heading = f"Not yet: wrong on {right.count(False)} of {CASES} inputs."
        return Verdict("wrong", "\n".join([heading, *named, "For example,", example]))

    def _example(self, case: Case, got: Any) -> str:
        """Of several results, the first that is wrong. Inputs that would fill a screen are cut."""
        wanted, which = _try(self.expected, case), ""
        if self.returns and isinstance(got, tuple | list) and len(got) == len(wanted):
            n = [*map(self._same, got, wanted)].index(False)
            wanted, got, which = wanted[n], got[n], " " + self.returns.split()[n]
        return "\n".join(
            [_inputs(case), _line(f"expected{which}", wanted), _line(f"your{which or 's'}", got)]
        )

    def _same(self, got: Any, wanted: Any) -> bool:
        if isinstance(wanted, tuple):
            parts = isinstance(got, tuple | list | np.ndarray) and np.iterable(got)
            return parts and len(got) == len(wanted) and all(map(self._same, got, wanted))
        if isinstance(wanted, str):
            return isinstance(got, str) and got.strip().lower() == wanted.lower()
        try:
            if np.asarray(got).dtype.kind in "Uc":  # NumPy would make real numbers of these
                return False
            got, wanted = (np.squeeze(np.asarray(x, dtype=float)) for x in (got, wanted))
        except (TypeError, ValueError, OverflowError):
            return False
        close = {"rtol": self.tolerance, "atol": self.tolerance / 1000}
        return got.shape == wanted.shape and np.allclose(got, wanted, **close, equal_nan=False)


_UNATTEMPTED = Verdict(
    "unattempted", "Not attempted yet. Replace each ... with your answer, and return the result."
)
_HALF_DONE = Verdict("unattempted", "Not finished yet: a ... is still there. Replace it too.")
_BORROWED = (
    "Your function uses {} without working it out, and so picks up the SymPy symbols of that name "
    "from a cell above. Compute it inside the function."
)


class Checker:
    """check(name, answer) tries a function, or a SymPy expression, on several inputs."""

    def __init__(self) -> None:
        self.exercises: dict[str, Exercise] = {}

    def add(self, name: str, case: Function, expected: Function, **more: Any) -> Mistakes:
        """Add an Exercise, and return its table of mistakes to fill in."""
        self.exercises[name] = Exercise(case, expected, **more)
        return self.exercises[name].mistakes

    def __call__(self, name: str, answer: object) -> Verdict:
        if name not in self.exercises:
            raise ValueError(
                f"There is no exercise {name!r} here. Use {', '.join(self.exercises)}."
            )
        return self.exercises[name].mark(answer)


def drawn(digits: int = 1, **inputs: Any) -> Callable[[np.random.Generator], Case]:
    """Each input is a range of whole numbers, (low, high), (low, high, shape) or a constant."""

    def draw(rng: np.random.Generator, source: Any) -> Any:
        if isinstance(source, range):
            return int(rng.integers(source.start, source.stop))
        return np.round(rng.uniform(*source), digits) if isinstance(source, tuple) else source

    return lambda rng: {name: draw(rng, source) for name, source in inputs.items()}


def _try(answer: Any, case: Case) -> Any:
    if callable(answer) and not hasattr(answer, "free_symbols"):
        with np.errstate(all="ignore"):
            return answer(*copy.deepcopy(list(case.values())))
    if isinstance(answer, tuple | list):
        return tuple(_try(part, case) for part in answer)
    if not hasattr(answer, "free_symbols"):
        return answer
    # Comparing values, not forms, lets any equivalent expression pass.
    expression = answer.doit()
    if unknown := {symbol.name for symbol in expression.free_symbols} - set(case):
        raise NameError(
            f"the answer may use only {', '.join(case)}, not {', '.join(sorted(unknown))}"
        )
    return float(expression.subs({symbol: case[symbol.name] for symbol in expression.free_symbols}))


def _parts(result: Any) -> list[Any]:
    if isinstance(result, tuple | list):
        return [part for item in result for part in _parts(item)]
    return [result]


def _borrowed_symbols(answer: Any) -> list[str]:
    """The SymPy symbols, or arrays of them, that a function takes from the notebook's names."""
    if not inspect.isfunction(answer):
        return []
    codes = [answer.__code__, *filter(inspect.iscode, answer.__code__.co_consts)]
    steps = (step for code in codes for step in dis.get_instructions(code))
    names = sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})
    values = {name: answer.__globals__.get(name) for name in names}
    firsts = {n: next(v.flat, 0) if isinstance(v, np.ndarray) else v for n, v in values.items()}
    return [n for n, v in firsts.items() if not callable(v) and getattr(v, "free_symbols", None)]


def _explain(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if frame.filename != __file__]
    where = f"\n  on the line: {theirs[0].line}" if theirs and theirs[0].line else ""
    return f"Your answer raised {type(error).__name__}: {error}{where}\nThe input was"


def _inputs(case: Case) -> str:
    lines = [_line(name, value) for name, value in case.items()]
    if "\n".join(lines).count("\n") < 12:
        return "\n".join(lines)
    brief = (f"{n} {np.shape(v)}" if np.ndim(v) else f"{n} = {_show(v)}" for n, v in case.items())
    return f"  with {', '.join(brief)}"


def _line(name: str, value: Any) -> str:
    start = f"  {name} = "
    return start + _show(value).replace("\n", "\n" + " " * len(start))


def _show(value: Any) -> str:
    if isinstance(value, tuple):
        parts = [f"({_show(p)})" if isinstance(p, tuple) else _show(p) for p in value]
        return (",\n" if any(isinstance(p, np.ndarray) for p in value) else ", ").join(parts)
    if isinstance(value, np.ndarray):
        shape = f"  (shape {value.shape})" if value.ndim > 1 else ""
        return np.array2string(value, precision=5, threshold=30, suppress_small=True) + shape
    if isinstance(value, float):
        return f"{value:.6g}"
    return getattr(value, "__name__", None) or str(value)
