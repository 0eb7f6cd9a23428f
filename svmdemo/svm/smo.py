"""Sequential minimal optimisation. Classification and function fitting are one problem:

    minimise  ½ βᵀKβ − yᵀβ + ε‖β‖₁   with   Σβ = 0   and   low ≤ β ≤ high.

Classification has β = yα, ε = 0 and the box [0, C] or [−C, 0]. Function fitting has β = α − α*
and the box [−C, C]. Each step raises one β and lowers another by the same amount.

The rest of the loop is in `box` (the walls and the KKT conditions), `rows` (kernel values),
`newton`, `shrinking`, `outputs` and `verdict`. `lanes` explains the `for k in each(…)` loops.
"""

import math
from typing import Any

from svmdemo.svm.arrays import Indices, Matrix, Vector
from svmdemo.svm.box import is_free, room, shift, violation
from svmdemo.svm.lanes import INDEX_MASK, NO_BEST, each, keep_best, keep_largest, value_of, where
from svmdemo.svm.newton import begin_newton, factorise_next, newton_is_due, walk_next
from svmdemo.svm.outputs import TILE, sum_next
from svmdemo.svm.rows import LINEAR, find_row, release_row
from svmdemo.svm.start import start
from svmdemo.svm.state import (
    EPS,
    FACTORISING,
    RUNNING,
    STARTING,
    STEPPING,
    STUCK,
    TINY,
    UNBOUNDED,
    WALKING,
    State,
    unpack,
)
from svmdemo.svm.verdict import (
    begin_review,
    conclude,
    finish_review,
    wants_polish,
)


def advance(
    scalars: Any,
    table: Matrix,
    indices: Indices,
    rows: Vector,
    triangle: Vector,
    steps: int,
    work: float,
) -> int:
    """Go on for so many steps or so much work. Pausing never changes the path."""
    s = unpack(scalars, table, indices, rows, triangle)
    now = s.now
    if now["phase"] == STARTING:
        start(s)
    last_step, last_work = now["steps"] + steps, now["work"] + work
    while now["status"] == RUNNING and now["steps"] < last_step and now["work"] < last_work:
        if now["phase"] == STEPPING:
            i = now["riser"]
            j = choose_partner(s, i)
            settled = not violation(now) > now["goal"]
            unreviewed = now["steps"] != now["steps_at_review"]
            if unreviewed and (settled or now["work"] > now["next_review"]):
                begin_review(s, settled)
            elif settled and not wants_polish(s, i, j):
                conclude(s)
            elif polishes_by_newton(s, i, j) if settled else newton_is_due(s):
                begin_newton(s)
            else:
                take_pair_step(s, i, j)
        elif now["phase"] == FACTORISING:
            factorise_next(s)
        elif now["phase"] == WALKING:
            walk_next(s)
        elif now["cursor"] < s.n:
            sum_next(s)
        else:
            finish_review(s)
    return int(now["status"])


def polishes_by_newton(s: State, i: int, j: int) -> bool:
    """Newton steps give the last digits. Pair steps only take β off their walls."""
    now = s.now
    now["polishes"] += 1
    newtons_job = now["newtons_in_a_row"] == 0 or (is_free(s, i) and is_free(s, j))
    return bool(newtons_job and now["free_count"] >= 2)


def choose_partner(s: State, i: int) -> int:
    """The j whose step with i gains most (Fan, Chen and Lin, 2005). Also updates b's bounds."""
    now = s.now
    row, own, b_low = s.rows[find_row(s, i, i) :], s.diagonal[i], s.at_least[i] - s.output[i]
    flat = EPS * abs(own) + TINY
    per_goal = 1.0 / (now["goal"] + TINY)  # keeps the square of a tiny gap from vanishing
    best = minus_high = NO_BEST
    for k in each(0, now["active"]):
        excess = s.output[k] - s.at_most[k]
        gap = b_low + excess
        curvature = (own + s.diagonal[k]) - 2.0 * row[k]
        gain = gap * (abs(gap) * per_goal) / where(curvature > flat, curvature, flat)
        best, minus_high = keep_best(best, gain, k), keep_largest(minus_high, excess)
    now["b_low"], now["b_high"] = b_low, -value_of(minus_high)
    return best & INDEX_MASK


def take_pair_step(s: State, i: int, j: int) -> None:
    now, b_low = s.now, s.now["b_low"]
    row_i, row_j = s.rows[find_row(s, i, i) :], s.rows[find_row(s, j, i) :]
    gap = b_low - (s.at_most[j] - s.output[j])
    curvature = (s.diagonal[i] + s.diagonal[j]) - 2.0 * row_i[j]
    unclipped = gap / curvature if curvature > 0.0 else math.inf
    step = min(unclipped, room(s, i, 1.0), room(s, j, -1.0))
    if not 0.0 < step < math.inf:
        now["status"] = UNBOUNDED if step == math.inf else STUCK
        return
    shift(s, i, step)
    shift(s, j, -step)
    best = NO_BEST
    for k in each(0, now["active"]):
        s.output[k] += step * (row_i[k] - row_j[k])
        best = keep_best(best, (s.at_least[k] - s.output[k]) - b_low, k)
    now["riser"] = best & INDEX_MASK
    if now["active"] > (TILE if now["kernel"] == LINEAR else 3 * TILE):
        for moved in (i, j):
            if not is_free(s, moved):
                release_row(s, moved)
    now["i"], now["j"], now["unclipped"] = s.name[i], s.name[j], unclipped
    now["steps"], now["newtons_in_a_row"] = now["steps"] + 1, 0
    now["work"] += 0.4 * now["active"] + 60.0
