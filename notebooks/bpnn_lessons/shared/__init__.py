"""The parts that several lessons use."""

import numpy as np
from numpy.typing import NDArray

from .stopping import stop_quietly

Array = NDArray[np.float64]
stop_quietly()
