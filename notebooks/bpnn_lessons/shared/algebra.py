"""Proof by SymPy that two sides of a formula are the same for every value of every parameter."""

from collections.abc import Iterable, Mapping

import numpy as np
import sympy as sp

from .worked_update import subscript

Claims = Iterable[tuple[sp.Expr, sp.Expr]]  # (left side, right side) for each choice of indices


def symbols(latex: str, *shape: int) -> np.ndarray:
    """An array of symbols. Python counts from 0 and the names from 1: v[0, 2] is v_{13}."""
    names = [f"{latex}_{{{subscript(*at)}}}" for at in np.ndindex(shape)]
    return np.array([sp.Symbol(name) for name in names]).reshape(shape)


class Algebra:
    """definitions says what each named quantity stands for: α_1 for its sum, and so on."""

    def __init__(self, definitions: Mapping[sp.Symbol, sp.Expr]) -> None:
        self.definitions = definitions

    def written_out(self, expression: sp.Expr, keep: sp.Symbol | None = None) -> sp.Expr:
        """Replace every name but `keep` by its definition, until none is left."""
        rules = {name: value for name, value in self.definitions.items() if name != keep}
        while expression.free_symbols & rules.keys():
            expression = expression.xreplace(rules)
        return expression

    def verify(self, claims: Claims) -> None:
        """Prove every claim, or raise an AssertionError."""
        gaps = [self.written_out(left - right) for left, right in claims]
        if not gaps or not all(map(_is_zero, gaps)):
            raise AssertionError("Not proved: the two sides do not reduce to the same expression.")
        print(f"Proved, in all {len(gaps)} cases.")

    def refute(self, claims: Claims) -> None:
        """Show numbers for which a claim fails, or raise an AssertionError."""
        for claim in claims:
            sides = sp.Tuple(*map(self.written_out, claim))
            unknowns = sorted(sides.free_symbols, key=str)
            values = np.random.default_rng(0).random(len(unknowns))
            left, right = map(float, sides.xreplace(dict(zip(unknowns, values, strict=True))))
            if not np.isclose(left, right, rtol=1e-9, atol=1e-12):
                print(f"False: at a random point, left = {left:.3g} but right = {right:.3g}.")
                return
        raise AssertionError("Not refuted: the two sides agree at a random point.")


def _is_zero(expression: sp.Expr) -> bool:
    # Calling each sigmoid s, so that its e^(−x) is 1/s − 1, leaves a polynomial to multiply out.
    # That is exact, and needs none of the searching that sp.simplify does.
    names = {power: 1 / sp.Dummy() - 1 for power in expression.atoms(sp.exp)}
    return bool(sp.expand(expression.xreplace(names)) == 0)
