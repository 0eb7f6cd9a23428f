"""All that the SMO loop knows, in arrays, so that it can stop and go on after any step."""

from typing import Any, NamedTuple

import numpy as np

from svmdemo.svm.arrays import Indices, Matrix, Vector

EPS = 2.0**-53

# How a run stands.
RUNNING, CONVERGED, STUCK, UNBOUNDED = range(4)

SCALARS = np.dtype(
    [
        # The problem.
        ("kernel", np.int64),
        ("degree", np.int64),
        ("factor", np.float64),
        ("offset", np.float64),
        ("epsilon", np.float64),
        ("tolerance", np.float64),  # the KKT violation to aim for
        ("acceptable", np.float64),  # the most that may still be called converged
        ("use_newton", np.int64),
        # The run.
        ("status", np.int64),
        ("started", np.int64),
        ("steps", np.int64),
        ("free_count", np.int64),
        ("next_slot", np.int64),
        ("work", np.float64),  # in passes over one number; it stands in for time
        ("work_at_newton", np.float64),
        ("work_at_refresh", np.float64),
        ("steps_at_newton", np.int64),
        ("steps_at_refresh", np.int64),
        ("refresh_cost", np.float64),
        ("noise", np.float64),  # how far rounding may have moved a residual
        ("riser", np.int64),  # the point that most wants its β raised
        ("b_low", np.float64),  # the KKT conditions ask for b_low ≤ b ≤ b_high
        ("b_high", np.float64),
        ("maybe_tied", np.int64),  # whether another β might be as good
        # The last step. A Newton step has i = j = −1.
        ("i", np.int64),
        ("j", np.int64),
        ("unclipped", np.float64),
    ]
)

# The rows of the table that holds one number for each point. The features follow them.
Y, LOW, HIGH, BETA, RESIDUAL, RISE, FALL, DIAGONAL, SPARE_1, SPARE_2, FEATURES = range(11)


class State(NamedTuple):
    n: int
    now: Any  # one record of SCALARS
    x: Matrix  # one row for each feature
    y: Vector
    low: Vector
    high: Vector
    beta: Vector
    residual: Vector  # y − Kβ: the b that would put each point exactly on its target
    rise: Vector  # added to the residual, the gain from raising β; −∞ at the top of the box
    fall: Vector  # added to the residual, the loss from lowering β; +∞ at the bottom
    diagonal: Vector
    spare_1: Vector
    spare_2: Vector
    slot_of: Indices  # where each point's kernel row is kept, plus 1; 0 if nowhere
    owner: Indices  # whose row each slot keeps
    free: Indices
    rows: Matrix
    triangle: Matrix  # room for the Newton step's Cholesky factor


def unpack(scalars: Any, table: Matrix, indices: Indices, rows: Matrix, triangle: Matrix) -> State:
    """Name the parts. Few arrays cross from Python to compiled code, since each costs time."""
    return State(
        indices.shape[1],
        scalars[0],
        table[FEATURES:],
        table[Y],
        table[LOW],
        table[HIGH],
        table[BETA],
        table[RESIDUAL],
        table[RISE],
        table[FALL],
        table[DIAGONAL],
        table[SPARE_1],
        table[SPARE_2],
        indices[0],
        indices[1],
        indices[2],
        rows,
        triangle,
    )
