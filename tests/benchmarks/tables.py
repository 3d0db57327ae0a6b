import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import bpnn_lib as bp

from .timing import Row, race


def rows():
    rng = np.random.default_rng(0)
    for m, width in ((4, 3), (300, 8), (20_000, 40), (200_000, 6)):
        table = pd.DataFrame(rng.normal(50, 20, (m, width)).round(4)).add_prefix("x")
        table["town"] = rng.choice(["Leeds", "Köln", "成都"], m)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            table.to_csv(path, index=False)
            (ours,) = race(partial(bp.read_table, path))
        yield Row("`read_table`", f"{m:,} rows × {width + 1}", ours)
