"""The C program's parameter file: two comment lines, D=, Q= and L=, then one number a line."""

import math
import re
from os import PathLike
from pathlib import Path

import numpy as np

from ..backpropagation import Layers
from .atomic import replacing
from .layout import MAX_PARAMETERS, parameter_count


def write(path: str | PathLike[str], layers: Layers) -> None:
    v, w, _, _ = layers
    lines = [
        "#BPNN parameters, written by bpnn_lib",
        "#v (i outer, h inner), w (h outer, j inner), gamma, theta",
        f"D={v.shape[0]}",
        f"Q={v.shape[1]}",
        f"L={w.shape[1]}",
        # repr is the shortest text that reads back as exactly the same number.
        *(repr(number) for layer in layers for number in layer.ravel().tolist()),
    ]
    with replacing(path) as draft:
        draft.write_bytes("\n".join([*lines, ""]).encode("ascii"))


def read(path: str | PathLike[str]) -> Layers:
    def refuse(cause: str) -> ValueError:
        return ValueError(f"{path} {cause}. Copy or save the parameter file again.")

    with Path(path).expanduser().open(encoding="utf-8-sig", errors="replace") as file:
        numbered = enumerate(file, 1)
        lines = ((n, line) for n, line in numbered if line.strip() and line.strip()[0] != "#")
        sizes = []
        for letter in "DQL":
            _, line = next(lines, (0, ""))
            if not (size := re.fullmatch(rf"\s*{letter}\s*=\s*(-?\d{{1,30}})\s*", line)):
                raise refuse(f"has {line.strip()[:40]!r} where UTF-8 text '{letter}=…' belongs")
            sizes.append(int(size[1]))
        d, q, l = sizes
        expected = parameter_count((d, q, l))
        if min(sizes) < 1 or expected > MAX_PARAMETERS:
            raise refuse(
                f"claims a {d}-{q}-{l} network, but each size must be 1 or more, "
                f"with at most {MAX_PARAMETERS:,} parameters in all"
            )
        numbers = []
        for n, line in lines:
            try:
                numbers.append(float(line))
            except ValueError:
                numbers.append(math.nan)
            if not math.isfinite(numbers[-1]):
                raise refuse(f"has {line.strip()[:40]!r} on line {n}, not a finite number")
    if len(numbers) != expected:
        fault = "is cut short" if len(numbers) < expected else "is too long"
        raise refuse(f"{fault}: {len(numbers)} numbers, where {d}-{q}-{l} needs {expected}")
    if not line.endswith("\n"):
        # A file cut inside its last number would otherwise load, with a wrong threshold.
        raise ValueError(
            f"{path} may be cut short: no line break follows its last number. "
            "If that number is whole, add one."
        )
    v, w, gamma, theta = np.split(np.array(numbers), np.cumsum([d * q, q * l, q]))
    return v.reshape(d, q), w.reshape(q, l), gamma, theta
