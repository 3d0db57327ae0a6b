import pytest
import sympy as sp

from bpnn_lessons.shared.algebra import Algebra, symbols

x, b, y = sp.symbols("x b y")
algebra = Algebra({b: 1 / (1 + sp.exp(-x)), y: 1 / (1 + sp.exp(-3 * b))})
SLOPE = sp.diff(algebra.written_out(y), x)
RIGHT = 3 * y * (1 - y) * b * (1 - b)


def test_symbols_are_named_from_one():
    assert symbols("v", 2, 3)[0, 2].name == "v_{13}"


def test_no_two_symbols_share_a_name_in_a_large_layer():
    assert len(set(symbols("w", 12, 12).flat)) == 144


def test_a_kept_name_is_not_written_out():
    assert algebra.written_out(y, keep=b).free_symbols == {b}


def test_a_true_claim_is_proved_and_cannot_be_refuted(capsys):
    algebra.verify([(SLOPE, RIGHT)])
    assert "Proved" in capsys.readouterr().out
    with pytest.raises(AssertionError, match="Not refuted"):
        algebra.refute([(SLOPE, RIGHT)])


@pytest.mark.parametrize("wrong", [-RIGHT, RIGHT / (1 - b), RIGHT.subs(b, y)])
def test_one_false_claim_among_true_ones_is_found(wrong, capsys):
    claims = [(SLOPE, RIGHT), (SLOPE, wrong)]
    with pytest.raises(AssertionError, match="Not proved"):
        algebra.verify(claims)
    algebra.refute(claims)
    assert "False" in capsys.readouterr().out


def test_no_claims_prove_nothing():
    with pytest.raises(AssertionError):
        algebra.verify([])
