"""All that the SMO loop knows, in arrays, so that it can stop and go on at any time."""

from typing import Any, NamedTuple

import numpy as np

from svmdemo.svm.arrays import Indices, Matrix, Vector

EPS = 2.0**-53
TINY = 1e-290

# How a run stands.
RUNNING, CONVERGED, STUCK, UNBOUNDED = range(4)
# What it is doing. The long jobs go a piece at a time.
STARTING, STEPPING, FACTORISING, WALKING, SUMMING = range(5)

SCALARS = np.dtype(
    [
        # The problem.
        ("kernel", np.int64),
        ("degree", np.int64),
        ("factor", np.float64),
        ("offset", np.float64),
        ("epsilon", np.float64),
        ("maybe_twins", np.int64),  # whether two points may share a spot
        ("use_newton", np.int64),
        ("tolerance", np.float64),
        ("knows_output", np.int64),  # whether Kβ came with the starting β
        # The run.
        ("level", np.float64),  # what was subtracted from the targets
        ("scale", np.float64),  # of the targets: 1 in classification
        ("status", np.int64),
        ("phase", np.int64),
        ("cursor", np.int64),  # how far the phase has come
        ("steps", np.int64),
        ("work", np.float64),  # a count that stands in for time, in about nanoseconds
        ("active", np.int64),  # steps look only at this many points, which stand first
        ("free_count", np.int64),
        ("riser", np.int64),  # the point that most wants its β raised
        ("b_low", np.float64),  # the KKT conditions ask for b_low ≤ b ≤ b_high
        ("b_high", np.float64),
        # The last step. A Newton step has i = j = −1.
        ("i", np.int64),
        ("j", np.int64),
        ("unclipped", np.float64),
        # rows.py
        ("next_slot", np.int64),
        ("vacancies", np.int64),
        # newton.py
        ("newton_count", np.int64),
        ("free_at_newton", np.int64),
        ("newtons_in_a_row", np.int64),
        ("steps_at_newton", np.int64),
        ("work_at_newton", np.float64),
        ("violation_at_newton", np.float64),
        # outputs.py
        ("load", np.float64),  # Σ|β|·reach, which no output exceeds
        ("peak_load", np.float64),  # since the last refresh
        ("steps_at_refresh", np.int64),
        ("refreshing", np.int64),
        ("support_count", np.int64),
        # verdict.py
        ("noise", np.float64),  # how far rounding may have moved an output
        ("near", np.float64),  # how near to the margin counts as on it
        ("goal", np.float64),  # the KKT violation to aim for
        ("steps_at_review", np.int64),
        ("next_review", np.float64),
        ("polishes", np.int64),
        ("doubts", np.int64),
        ("maybe_tied", np.int64),  # whether another β might be as good
    ]
)

# The rows of the table that holds one number for each point. The features follow them.
Y, LOW, HIGH, BETA, OUTPUT, AT_LEAST, AT_MOST, COUNTED = range(8)
DIAGONAL, REACH, SPARE_1, SPARE_2, FEATURES = range(8, 13)
NAME, SLOT_OF, OWNER, VACANT, CHOSEN, INDEX_ROWS = range(6)


class State(NamedTuple):
    n: int
    now: Any  # one record of SCALARS
    table: Matrix
    x: Matrix  # one row for each feature; with the linear kernel, w and the centre follow
    y: Vector
    low: Vector
    high: Vector
    beta: Vector
    output: Vector  # Kβ, which is f without b
    at_least: Vector  # if f is below this, raising β gains; −∞ at the top of the box
    at_most: Vector  # if f is above this, lowering β gains; +∞ at the bottom
    counted: Vector  # the β that the outputs of the resting points stand for
    diagonal: Vector
    reach: Vector  # a bound on the size of each point's kernel values
    spare_1: Vector
    spare_2: Vector
    name: Indices  # each point's index in the Problem
    slot_of: Indices  # where each point's kernel row is kept, plus 1; 0 if nowhere
    owner: Indices  # whose row each slot keeps, plus 1
    vacant: Indices
    chosen: Indices  # the points that a long job is working on
    rows: Vector
    triangle: Vector  # room for the Newton step's Cholesky factor


def unpack(scalars: Any, table: Matrix, indices: Indices, rows: Vector, triangle: Vector) -> State:
    """Name the parts. Few arrays cross from Python to compiled code, since each costs time."""
    return State(
        indices.shape[1],
        scalars[0],
        table,
        table[FEATURES:],
        table[Y],
        table[LOW],
        table[HIGH],
        table[BETA],
        table[OUTPUT],
        table[AT_LEAST],
        table[AT_MOST],
        table[COUNTED],
        table[DIAGONAL],
        table[REACH],
        table[SPARE_1],
        table[SPARE_2],
        indices[NAME],
        indices[SLOT_OF],
        indices[OWNER],
        indices[VACANT],
        indices[CHOSEN],
        rows,
        triangle,
    )


def padded(length: int) -> int:
    """A row's length in memory: whole cache lines, and an odd number, so that rows don't clash."""
    return ((length + 7) >> 3 | 1) << 3
