"""Bringing Kβ up to date for all the points.

Steps update only the active points' outputs, and each adds a little rounding. Catching up adds
what the resting points have missed. A refresh sums everything again from nothing.
"""

import math

from svmdemo.svm.arrays import Vector
from svmdemo.svm.box import is_free, room, shift
from svmdemo.svm.lanes import add_up, each
from svmdemo.svm.rows import LINEAR, fill_row, find_row
from svmdemo.svm.state import EPS, SUMMING, State

TILE = 512  # so many points' outputs are summed at a time


def drift(s: State) -> float:
    """How much rounding the steps may have added since the last refresh."""
    now = s.now
    return float(EPS * now["peak_load"] * math.sqrt(now["steps"] - now["steps_at_refresh"]))


def begin_catching_up(s: State) -> None:
    s.now["cursor"], s.now["phase"] = s.now["active"], SUMMING


def begin_refresh(s: State) -> None:
    now = s.now
    list_support(s)
    restore_balance(s)
    now["steps_at_refresh"], now["peak_load"] = now["steps"], now["load"]
    now["cursor"], now["phase"] = 0, SUMMING
    now["refreshing"] = 1


def list_support(s: State) -> None:
    count = 0
    for k in range(s.n):
        s.chosen[count] = k
        count += s.beta[k] != 0.0
    s.now["support_count"] = count


def sum_next(s: State) -> None:
    """Sum the outputs of one tile of points, or with the linear kernel, of all."""
    now, start = s.now, s.now["cursor"]
    if now["kernel"] == LINEAR and now["refreshing"]:
        sum_through_w(s)
        now["cursor"] = s.n
        return
    size = min(TILE, s.n - start)
    output, lost = s.output[start:], s.spare_1
    kept = 0.0 if now["refreshing"] else 1.0
    for k in each(0, size):
        output[k], lost[k] = kept * output[k], 0.0
    for i in range(s.n if now["refreshing"] else now["active"]):
        change = s.beta[i] - kept * s.counted[i]
        if change != 0.0:
            if s.n <= TILE:
                row = s.rows[find_row(s, i, i) :]
            else:
                row = s.spare_2
                fill_row(now, s.x, i, start, row, size)
            for k in each(0, size):
                # Kahan's summation.
                term = change * row[k] + lost[k]
                total = output[k] + term
                lost[k] = term - (total - output[k])
                output[k] = total
            now["work"] += 0.15 * size
    now["cursor"] = start + size


def sum_through_w(s: State) -> None:
    """Kβ = x·w, with w = Σ βᵢxᵢ."""
    count, terms = s.now["support_count"], s.spare_1
    for k in each(0, s.n):
        s.output[k] = 0.0
    for feature in range(len(s.x)):
        values = s.x[feature]
        for a in each(0, count):
            terms[a] = s.beta[s.chosen[a]] * values[s.chosen[a]]
        w = values[s.n] = exact_sum(terms, count)
        for k in each(0, s.n):
            s.output[k] += w * values[k]
    s.now["work"] += s.n + len(s.x) * (2.0 * count + 0.1 * s.n)


def exact_sum(terms: Vector, count: int) -> float:
    """A sum that survives cancellation: the terms' leading digits add up without rounding."""
    size = leading = rest = 0.0
    for k in each(0, count):
        size = add_up(size, 4.0 * abs(terms[k]))
    for k in each(0, count):
        head = (terms[k] + size) - size
        leading, rest = add_up(leading, head), add_up(rest, terms[k] - head)
    return leading + rest


def restore_balance(s: State) -> None:
    """Rounding moves Σβ off 0. The first free β with ample room takes up the difference."""
    count = s.now["support_count"]
    for a in each(0, count):
        s.spare_1[a] = s.beta[s.chosen[a]]
    excess = exact_sum(s.spare_1, count)
    for k in s.chosen[: count if excess != 0.0 else 0]:
        if is_free(s, k) and min(room(s, k, 1.0), room(s, k, -1.0)) > 1e3 * abs(excess):
            shift(s, k, -excess)
            break
