"""Sequential minimal optimisation. Classification and function fitting are one problem:

    minimise  ½ βᵀKβ − yᵀβ + ε‖β‖₁   with   Σβ = 0   and   low ≤ β ≤ high.

Classification has β = yα, ε = 0 and the box [0, C] or [−C, 0]. Function fitting has β = α − α*
and the box [−C, C]. Each step raises one β and lowers another by the same amount.
"""

import math
from typing import Any

from svmdemo.svm.arrays import Indices, Matrix
from svmdemo.svm.box import is_free, mark_directions, room, shift
from svmdemo.svm.lanes import INDEX_MASK, NO_BEST, each, keep_best, where
from svmdemo.svm.newton import MOST_FREE, TINY, newton_step
from svmdemo.svm.rows import fill_diagonal, slot_for
from svmdemo.svm.state import EPS, RUNNING, UNBOUNDED, State, unpack
from svmdemo.svm.verdict import find_riser, judge, refresh


def advance(
    scalars: Any,
    table: Matrix,
    indices: Indices,
    rows: Matrix,
    triangle: Matrix,
    steps: int,
    work: float,
) -> int:
    """Go on for so many steps or so much work. Pausing never changes the path."""
    s = unpack(scalars, table, indices, rows, triangle)
    now = s.now
    if not now["started"]:
        start(s)
    last_step, last_work = now["steps"] + steps, now["work"] + work
    while now["status"] == RUNNING and now["steps"] < last_step and now["work"] < last_work:
        i = now["riser"]
        j = choose_partner(s, i)
        settled = not now["b_low"] - now["b_high"] > max(now["tolerance"], 2.0 * now["noise"])
        if newton_is_due(s, settled):
            take_newton_step(s)
        elif settled or now["work"] - now["work_at_refresh"] > 30.0 * now["refresh_cost"]:
            judge(s, settled)
        else:
            take_pair_step(s, i, j)
    return int(now["status"])


def start(s: State) -> None:
    s.now["started"] = 1
    fill_diagonal(s)
    for k in range(s.n):
        mark_directions(s, k)
        s.now["free_count"] += is_free(s, k)
    refresh(s)


def choose_partner(s: State, i: int) -> int:
    """The j whose step with i gains most (Fan, Chen and Lin, 2005). Also updates b's bounds."""
    row, own = s.rows[slot_for(s, i, i)], s.diagonal[i]
    top = s.residual[i] + s.rise[i]
    flat = EPS * abs(own) + TINY
    best = widest = NO_BEST
    for k in each(0, s.n):
        gap = top - (s.residual[k] + s.fall[k])
        curvature = (own + s.diagonal[k]) - 2.0 * row[k]
        gain = gap * abs(gap) / where(curvature > flat, curvature, flat)
        best, widest = keep_best(best, gain, k), keep_best(widest, gap, k)
    lowest = widest & INDEX_MASK
    s.now["b_low"], s.now["b_high"] = top, s.residual[lowest] + s.fall[lowest]
    return best & INDEX_MASK


def take_pair_step(s: State, i: int, j: int) -> None:
    now = s.now
    row_i, row_j = s.rows[slot_for(s, i, i)], s.rows[slot_for(s, j, i)]
    gap = now["b_low"] - (s.residual[j] + s.fall[j])
    curvature = (s.diagonal[i] + s.diagonal[j]) - 2.0 * row_i[j]
    unclipped = gap / curvature if curvature > 0.0 else math.inf
    step = min(unclipped, room(s, i, 1.0), room(s, j, -1.0))
    if step == math.inf:
        now["status"] = UNBOUNDED
        return
    shift(s, i, step)
    shift(s, j, -step)
    best, level = NO_BEST, now["b_low"]
    for k in each(0, s.n):
        s.residual[k] -= step * (row_i[k] - row_j[k])
        best = keep_best(best, (s.residual[k] + s.rise[k]) - level, k)
    now["riser"] = best & INDEX_MASK
    now["i"], now["j"], now["unclipped"] = i, j, unclipped
    now["steps"] += 1
    now["work"] += 6.0 * s.n + 400.0


def newton_is_due(s: State, settled: bool) -> bool:
    """Share the time between the two kinds of step, and end on Newton's exact digits."""
    now = s.now
    count, pair_steps = min(now["free_count"], MOST_FREE), now["steps"] - now["steps_at_newton"]
    if not now["use_newton"] or count < 2 or pair_steps == 0:
        return False
    if settled:
        return bool(count <= 100 and now["b_low"] - now["b_high"] > 1e-6 * now["tolerance"])
    cost = count * (s.n + count * (count / 12.0 + 20.0))
    return bool(pair_steps >= 10 and now["work"] - now["work_at_newton"] >= cost)


def take_newton_step(s: State) -> None:
    now = s.now
    newton_step(s)
    find_riser(s)
    now["i"] = now["j"] = -1
    now["steps"] += 1
    now["steps_at_newton"], now["work_at_newton"] = now["steps"], now["work"]
