"""The parts that several lessons use."""

import numpy as np
from numpy.typing import NDArray

from .waiting import calm_the_kernel

Array = NDArray[np.float64]
calm_the_kernel()
