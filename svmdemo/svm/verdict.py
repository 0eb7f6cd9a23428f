"""Deciding that a run is over. The running residuals drift, so a verdict recomputes them."""

import math
from typing import Any

from svmdemo.svm.box import is_free, room, shift
from svmdemo.svm.lanes import INDEX_MASK, NO_BEST, each, keep_best
from svmdemo.svm.newton import factorise
from svmdemo.svm.rows import slot_for
from svmdemo.svm.state import CONVERGED, EPS, STUCK, UNBOUNDED, State

MOST_TIED = 200
DUST = 1e-10


def judge(s: State, settled: bool) -> None:
    now = s.now
    if now["steps"] != now["steps_at_refresh"]:
        refresh(s)
        if not now["noise"] < 10.0 * now["acceptable"] and has_open_box(s):
            now["status"] = UNBOUNDED
        elif not math.isfinite(now["noise"]) or now["steps"] > 50_000 + 200 * s.n:
            now["status"] = STUCK
    elif settled:
        error = max(now["b_low"] - now["b_high"], 0.0) / 2.0 + now["noise"]
        if error <= now["acceptable"]:
            now["status"] = CONVERGED
            sweep_dust(s)
            now["maybe_tied"] = may_be_tied(s)
        else:
            now["status"] = UNBOUNDED if has_open_box(s) else STUCK


def has_open_box(s: State) -> bool:
    """Whether both classes have a hard margin: only then can β grow without end."""
    above = below = False
    for k in range(s.n):
        above, below = above or s.high[k] == math.inf, below or s.low[k] == -math.inf
    return above and below


def refresh(s: State) -> None:
    """Recompute y − Kβ with Kahan's summation, and estimate the rounding that remains."""
    now = s.now
    lost, squares = s.spare_1, s.spare_2
    for k in each(0, s.n):
        s.residual[k], lost[k], squares[k] = s.y[k], 0.0, s.y[k] * s.y[k]
    cost = 20.0 * s.n + 4000.0
    for i in range(s.n):
        beta = s.beta[i]
        if beta != 0.0:
            row = s.rows[slot_for(s, i, i)]
            for k in each(0, s.n):
                term = beta * row[k]
                corrected = lost[k] - term
                total = s.residual[k] + corrected
                lost[k] = corrected - (total - s.residual[k])
                s.residual[k] = total
                squares[k] += term * term
            cost += 3.0 * s.n
    worst = NO_BEST
    for k in each(0, s.n):
        worst = keep_best(worst, abs(squares[k]), k)
    now["noise"] = (2.0 + now["degree"]) * EPS * math.sqrt(squares[worst & INDEX_MASK])
    now["work"] += cost
    now["refresh_cost"], now["work_at_refresh"] = cost, now["work"]
    now["steps_at_refresh"] = now["steps"]
    find_riser(s)


def find_riser(s: State) -> None:
    best, level = NO_BEST, s.now["b_low"]
    for k in each(0, s.n):
        best = keep_best(best, (s.residual[k] + s.rise[k]) - level, k)
    s.now["riser"] = best & INDEX_MASK


def sweep_dust(s: State) -> None:
    """Put on its wall each β that only rounding holds off it, and bound b again."""
    biggest = 0.0
    for k in range(s.n):
        biggest = max(biggest, abs(s.beta[k]))
    for i in range(s.n):
        if is_free(s, i):
            up, down = room(s, i, 1.0), room(s, i, -1.0)
            change = up if up < down else -down
            if abs(change) < DUST * biggest:
                row, reach = s.rows[slot_for(s, i, i)], 0.0
                for k in range(s.n):
                    reach = max(reach, abs(row[k]))
                if abs(change) * reach < max(1e-3 * s.now["tolerance"], s.now["noise"]):
                    shift(s, i, change)
    low, high = -math.inf, math.inf
    for k in range(s.n):
        low, high = max(low, s.residual[k] + s.rise[k]), min(high, s.residual[k] + s.fall[k])
    s.now["b_low"], s.now["b_high"] = low, high


def may_be_tied(s: State) -> bool:
    """Whether the points on the margin are nearly dependent in feature space."""
    now = s.now
    b, near = (now["b_low"] + now["b_high"]) / 2.0, margin_slack(now)
    count = 0
    for k in range(s.n):
        if s.residual[k] + s.rise[k] >= b - near or s.residual[k] + s.fall[k] <= b + near:
            s.free[count] = k
            count += 1
    return 2 <= count <= MOST_TIED and factorise(s, s.triangle, count) < 1e-10


def margin_slack(now: Any) -> float:
    """How near to the margin counts as on it."""
    return float(max(now["b_low"] - now["b_high"], 1e-3 * now["tolerance"], 4.0 * now["noise"]))
