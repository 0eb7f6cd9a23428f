"""Names for the shapes of arrays."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Points = NDArray[np.float64]  # one row for each point
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
