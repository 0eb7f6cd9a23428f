"""Letting the points rest that lie far from the margin, so that steps cost less.

The active points are moved to the front of the table. Every review looks at all the points
again, so a wrong choice costs only time.
"""

import numpy as np

from svmdemo.svm.box import violation
from svmdemo.svm.lanes import add_count, each, where
from svmdemo.svm.rows import LINEAR, forget_rows
from svmdemo.svm.state import State

WORTHWHILE = 0.7  # a change forgets every kernel row, so it must leave at most this share


def choose_active(s: State) -> None:
    """Keep the free points, those that could soon be in a violating pair, and a few more."""
    now, distance = s.now, s.spare_1
    b, half = (now["b_low"] + now["b_high"]) / 2.0, abs(violation(now)) / 2.0
    for k in each(0, s.n):
        f = s.output[k] + b
        distance[k] = np.minimum(f - s.at_least[k], s.at_most[k] - f)
    limit = half * (0.5 if 0 < violation(now) < 0.3 * now["scale"] else 1.0) + now["near"]
    if now["kernel"] == LINEAR and now["steps"] > 0.7 * s.n:
        limit = narrowed(s, limit, -half)
    needed = count_within(s, limit, s.n)
    all_are_active = count_within(s, limit, now["active"]) == needed
    count = needed
    for _attempt in range(60):
        if count >= min(needed * 1.2 + 48.0, s.n):
            break
        limit += max(0.5 * limit, 0.05 * half, 1e-5 * min(now["scale"], now["load"]))
        count = count_within(s, limit, s.n)
    if all_are_active and count > WORTHWHILE * now["active"]:
        return
    if count > WORTHWHILE * s.n:
        now["active"] = s.n
    else:
        move_to_front(s, limit, count)
        now["active"] = count
    forget_rows(s)


def narrowed(s: State, limit: float, worst: float) -> float:
    """In a long run, keep only the worst few hundred violators: reviews through w are cheap."""
    for k in each(0, s.n):
        s.spare_1[k] = where(s.at_least[k] == s.at_most[k], worst, s.spare_1[k])
    for _attempt in range(30):
        if count_within(s, limit, s.n) <= 250 + 2 * s.now["free_count"] + 4 * len(s.x):
            break
        if limit - worst < 1e3 * s.now["near"]:
            break
        limit -= 0.25 * (limit - worst)
    return limit


def count_within(s: State, limit: float, among: int) -> int:
    count = 0
    for k in each(0, among):
        count = add_count(count, s.spare_1[k] <= limit)
    s.now["work"] += 0.05 * among
    return count


def move_to_front(s: State, limit: float, count: int) -> None:
    other = count
    for k in range(count):
        if not s.spare_1[k] <= limit:
            while not s.spare_1[other] <= limit:
                other += 1
            s.name[k], s.name[other] = s.name[other], s.name[k]
            for row in range(len(s.table)):
                s.table[row, k], s.table[row, other] = s.table[row, other], s.table[row, k]
            s.now["work"] += 2.0 * len(s.table)
            other += 1
