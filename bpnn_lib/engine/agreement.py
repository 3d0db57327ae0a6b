"""A sum is written twice in formulas.py, and a reader may edit only one of the two."""

import warnings
from contextlib import suppress

import numpy as np

from .. import formulas as F


def warn_of_a_half_edit() -> None:
    table, x = np.array([[0.3, -0.7], [1.1, 0.2]]), np.array([0.4, 0.9])
    for name in ("hidden_inputs", "output_inputs", "returned_gradients"):
        sums = np.empty(2)
        with suppress(Exception):  # the compiler explains a faulty formula when it is first used
            getattr(F, name)(table, x, sums)
            if abs(sums - getattr(F, f"{name}_of_block")(table, x[:, None])[:, 0]).max() < 1e-12:
                continue
        warnings.warn(
            f"In formulas.py, {name} and {name}_of_block disagree, so standard BP and predict "
            "would compute different networks. Make the same edit in both.",
            stacklevel=1,
        )
