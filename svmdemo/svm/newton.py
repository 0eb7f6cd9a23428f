"""One Newton step on all the free β together.

SMO finds which β belong on a wall, but it crawls towards the values of the rest. Those solve a
linear system. To keep Σβ = 0, the last free point is an anchor that absorbs the others' changes,
which leaves the Hessian H of the differences φ(xₖ) − φ(anchor).

The step factorises H, and then walks: it heads for the optimum, and at each wall it leaves that
β there and aims again with the rest.
"""

import math
from typing import Any

from svmdemo.svm.arrays import Matrix
from svmdemo.svm.box import bound_b, is_free, moved, set_beta, violation, wall
from svmdemo.svm.cholesky import (
    back_substitute,
    drop,
    eliminate_above,
    finish_row,
    fold_in,
    forward_substitute,
)
from svmdemo.svm.lanes import add_up, each, whole
from svmdemo.svm.rows import GAUSSIAN, LINEAR, find_row
from svmdemo.svm.state import EPS, FACTORISING, STEPPING, TINY, WALKING, State, padded

MOST_FREE = 2000
DELICATE = 1e5  # from this ratio of Kβ's terms to f on, a small violation can hide a large error


def newton_is_due(s: State) -> bool:
    """Share the time between the two kinds of step."""
    now = s.now
    count, steps = min(now["free_count"], most_free(s)), now["steps"] - now["steps_at_newton"]
    if not now["use_newton"] or count < 2 or steps < 10:
        return False
    cost = count * (0.15 * now["active"] + count * (count / 80.0 + 1.5) + 60.0)
    if now["work"] - now["work_at_newton"] < 0.4 * cost:
        return False
    gained = now["free_count"] - now["free_at_newton"]
    filling = now["kernel"] == GAUSSIAN and gained >= 0.7 * steps
    closing = count > 100 and violation(now) < 0.1 * now["violation_at_newton"]
    if filling or closing:
        restart_clock(now)  # pair steps are doing well enough by themselves
    return not (filling or closing)


def most_free(s: State) -> int:
    """With few features, a few free points already give every direction that there is."""
    return min(MOST_FREE, 3 * len(s.x) + 24) if s.now["kernel"] == LINEAR else MOST_FREE


def restart_clock(now: Any) -> None:
    now["steps_at_newton"], now["work_at_newton"] = now["steps"], now["work"]
    now["violation_at_newton"], now["free_at_newton"] = violation(now), now["free_count"]


def begin_newton(s: State) -> None:
    now, count, wanted = s.now, 0, min(s.now["free_count"], most_free(s))
    first = 0 if wanted == now["free_count"] else now["riser"]
    for turn in range(first, first + now["active"]):
        # If too many are free, each Newton step takes other ones.
        k = turn if turn < now["active"] else turn - now["active"]
        s.chosen[count] = k
        count += is_free(s, k)
        if count == wanted:
            break
    for k in s.chosen[:count]:
        s.spare_1[k] = s.beta[k]
    now["work"] += now["active"]
    now["newton_count"], now["cursor"], now["phase"] = count, 0, FACTORISING


def factorise_next(s: State) -> None:
    now, count = s.now, s.now["newton_count"]
    polishing_near_edge = now["polishes"] > 0 and now["load"] > DELICATE * now["scale"]
    if now["kernel"] == LINEAR and polishing_near_edge and count * len(s.x) < 20_000:
        factorise_from_features(s, count)
        now["cursor"] = count
    else:
        factorise_four(s, now["cursor"], count)
        now["cursor"] += 4
    if now["cursor"] >= count - 1:
        now["cursor"], now["phase"] = 0, WALKING


def factorise_four(s: State, first: int, count: int) -> float:
    """Fill four rows of R and z. Return their smallest pivot, relative to its scale."""
    r, size = s.triangle[: count * padded(count)].reshape(count, padded(count)), count - 1
    anchor = s.chosen[size]
    to_anchor = s.rows[find_row(s, anchor, anchor) :]
    for a in range(first, min(first + 4, size)):
        i = s.chosen[a]
        row, out = s.rows[find_row(s, i, anchor) :], r[a]
        own = to_anchor[anchor] - to_anchor[i]
        for c in each(a & ~7, size):
            out[c] = (row[s.chosen[c]] - to_anchor[s.chosen[c]]) + own
        for c in each(size, whole(count)):
            out[c] = 0.0
        out[size] = pull(s, i) - pull(s, anchor)
    for c in each(0, whole(count)):
        r[size, c] = 0.0  # rows are taken in twos
    eliminate_above(r, first, size)
    smallest = 1.0
    for a in range(first, min(first + 4, size)):
        i = s.chosen[a]
        scale = abs(s.diagonal[i]) + 2.0 * abs(to_anchor[i]) + abs(s.diagonal[anchor]) + TINY
        smallest = min(smallest, finish_row(r, a, size, EPS * (4.0 + size) * scale) / scale)
    s.now["work"] += (count - first) * (0.3 * first + 6.0) + 200.0
    return smallest


def factorise_from_features(s: State, count: int) -> None:
    """R by a QR factorisation: slower, but forming H would lose half the digits."""
    r, size = s.triangle[: count * padded(count)].reshape(count, padded(count)), count - 1
    anchor, extra, gradient = s.chosen[size], r[size], s.spare_2
    for a in range(count):
        for c in each(0, whole(count)):
            r[a, c] = 0.0
    for a in range(size):
        i = s.chosen[a]
        r[a, a] = 1e-12 * math.sqrt(s.diagonal[i] + s.diagonal[anchor] + TINY)
        gradient[a] = pull(s, i) - pull(s, anchor)
    for feature in range(len(s.x)):
        values = s.x[feature]
        for c in each(0, size):
            extra[c] = values[s.chosen[c]] - values[anchor]
        fold_in(r, extra, 0, size)
    forward_substitute(r, gradient, size)
    s.now["work"] += len(s.x) * size * (0.1 * size + 30.0)


def pull(s: State, i: int) -> float:
    """The b that a free point asks for."""
    return float(s.at_least[i] - s.output[i])


def walk_next(s: State) -> None:
    """Go as far as the optimum or the first wall. β itself moves only when the walk is over."""
    now, count = s.now, s.now["newton_count"]
    size, left = count - 1, count - 1 - now["cursor"]
    r = s.triangle[: count * padded(count)].reshape(count, padded(count))
    reached, d = s.spare_1, s.spare_2
    back_substitute(r, d, size)
    total = 0.0
    for a in each(0, size):
        total = add_up(total, d[a])
    d[size] = -total
    now["work"] += left * (0.06 * size + 25.0)
    fraction, blocked = 1.0, -1
    if math.isfinite(total):
        for a in range(size + 1):
            space = abs(wall(s, s.chosen[a], d[a]) - reached[s.chosen[a]])
            if space < fraction * abs(d[a]):
                fraction, blocked = space / abs(d[a]), a
        for a in range(size + 1):
            k = s.chosen[a]
            if d[a] != 0.0:
                reached[k] = moved(reached[k], fraction * d[a], wall(s, k, d[a]))
    if blocked < 0 or left == 1:
        finish_newton(s)
    else:
        for a in each(0, size):
            r[a, size] *= 1.0 - fraction
        leave_at_wall(s, r, blocked, size)
        now["cursor"] += 1


def leave_at_wall(s: State, r: Matrix, gone: int, size: int) -> None:
    if gone == size:
        # The first point left becomes the anchor. Its column has one entry, so one row changes.
        gone = 0
        while r[gone, gone] == 0.0:
            gone += 1
        pivot = r[gone, gone]
        for c in each(gone + 1, size):
            r[gone, c] -= pivot
        s.chosen[gone], s.chosen[size] = s.chosen[size], s.chosen[gone]
    drop(r, gone, size)


def finish_newton(s: State) -> None:
    now = s.now
    for a in range(now["newton_count"]):
        i = s.chosen[a]
        change, row = s.spare_1[i] - s.beta[i], s.rows[find_row(s, i, i) :]
        set_beta(s, i, s.spare_1[i])
        for k in each(0, now["active"]):
            s.output[k] += change * row[k]
    bound_b(s, now["active"])
    now["i"] = now["j"] = -1
    now["steps"] += 1
    now["newtons_in_a_row"] += 1
    now["work"] += now["newton_count"] * (0.15 * now["active"] + 20.0)
    restart_clock(now)
    now["phase"] = STEPPING
