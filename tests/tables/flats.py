import numpy as np
import pandas as pd


def flats(rows=120):
    """Rents that bend with area, so that a network should beat a straight line."""
    rng = np.random.default_rng(0)
    area, town = rng.uniform(20, 120, rows).round(1), rng.choice(["Bern", "北京", "<b>$x$"], rows)
    rent = 2000 + 900 * np.sin(area / 20) + 500 * (town == "Bern") + rng.normal(0, 20, rows)
    columns = {"id": np.arange(1, rows + 1), "town": town, "area": area, "rent": rent.round(1)}
    return pd.DataFrame(columns, index=pd.RangeIndex(2, rows + 2, name="row"))
