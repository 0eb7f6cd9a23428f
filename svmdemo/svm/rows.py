"""Rows of the kernel matrix, computed on demand and kept in a bounded buffer."""

import math
from typing import Any

import numpy as np

from svmdemo.svm.arrays import Matrix, Vector
from svmdemo.svm.lanes import NO_BEST, Lanes, each, exp2m1, keep_largest, value_of, where
from svmdemo.svm.state import State, padded

LINEAR, POLYNOMIAL, GAUSSIAN, SIGMOID = range(4)
LOG2_E = 1.0 / math.log(2.0)


def fill_row(now: Any, x: Matrix, i: int, start: int, out: Vector, n: int) -> None:
    """out = K(xᵢ, ·) for the n points from `start` on. There must be 2, 6, 10, … features."""
    apart = now["kernel"] == GAUSSIAN
    a, b = x[0, start:], x[1, start:]
    own_a, own_b = x[0, i], x[1, i]
    for k in each(0, n):
        out[k] = pair_up(apart, a[k], own_a) + pair_up(apart, b[k], own_b)
    for f in range(2, len(x), 4):
        a, b, c, d = x[f, start:], x[f + 1, start:], x[f + 2, start:], x[f + 3, start:]
        own_a, own_b, own_c, own_d = x[f, i], x[f + 1, i], x[f + 2, i], x[f + 3, i]
        for k in each(0, n):
            first = pair_up(apart, a[k], own_a) + pair_up(apart, b[k], own_b)
            out[k] += first + (pair_up(apart, c[k], own_c) + pair_up(apart, d[k], own_d))
    shape_row(now, now["offset"], out, n)
    now["work"] += n * entry_cost(now, x) + 30.0


def pair_up(apart: bool, value: Lanes, own: Lanes) -> Lanes:
    return (value - own) * (value - own) if apart else value * own


def entry_cost(now: Any, x: Matrix) -> float:
    return 0.06 * len(x) + (0.0 if now["kernel"] == LINEAR else 0.4)


def shape_row(now: Any, offset: float, out: Vector, n: int) -> None:
    """Turn inner products (for the Gaussian, squared distances) into kernel values."""
    kernel, degree, factor = now["kernel"], now["degree"], now["factor"]
    if kernel == GAUSSIAN:
        # K − 1 serves as well as K because Σβ = 0, and it keeps the digits of a wide kernel.
        for k in each(0, n):
            out[k] = exp2m1((factor * LOG2_E) * out[k])
    elif kernel == SIGMOID:
        for k in each(0, n):
            t = factor * out[k] + offset
            e = exp2m1((-2.0 * LOG2_E) * abs(t))
            out[k] = where(t < 0.0, e, -e) / (2.0 + e)
    elif kernel == POLYNOMIAL:
        for k in each(0, n):
            base = out[k] + offset
            square = base * base
            fourth = square * square
            power = where(degree & 1 != 0, base, 1.0) * where(degree & 2 != 0, square, 1.0)
            power = power * where(degree & 4 != 0, fourth, 1.0)
            out[k] = power * where(degree & 8 != 0, fourth * fourth, 1.0)


def fill_diagonal_and_reach(s: State) -> None:
    now, apart = s.now, s.now["kernel"] == GAUSSIAN
    for feature in range(len(s.x)):
        values, first = s.x[feature], s.x[feature, 0]
        for k in each(0, s.n):
            s.diagonal[k] += pair_up(apart, values[k], values[k])
            s.reach[k] += pair_up(apart, values[k], first if apart else values[k])
    farthest = NO_BEST
    for k in each(0, s.n):
        farthest = keep_largest(farthest, abs(s.reach[k]))
    radius = math.sqrt(value_of(farthest))
    for k in each(0, s.n):
        # The triangle inequality, and Cauchy and Schwarz's.
        length = np.sqrt(s.reach[k])
        s.reach[k] = (length + radius) * (length + radius) if apart else length * radius
    shape_row(now, now["offset"], s.diagonal, s.n)
    shape_row(now, abs(now["offset"]), s.reach, s.n)
    for k in each(0, s.n):
        s.reach[k] = abs(s.reach[k])


def find_row(s: State, i: int, keep: int) -> int:
    """Where in `s.rows` K(xᵢ, ·) begins, for the active points. Point `keep`'s row stays."""
    now, width = s.now, padded(s.now["active"])
    if not s.slot_of[i]:
        if now["vacancies"]:
            now["vacancies"] -= 1
            slot = s.vacant[now["vacancies"]]
        else:
            slots = min(now["active"], len(s.rows) // width)
            slot = now["next_slot"] % slots
            if slot == s.slot_of[keep] - 1:
                slot = (slot + 1) % slots
            now["next_slot"] = slot + 1
            if s.owner[slot]:
                s.slot_of[s.owner[slot] - 1] = 0
        s.slot_of[i], s.owner[slot] = slot + 1, i + 1
        fill_row(now, s.x, i, 0, s.rows[slot * width :], now["active"])
    return int((s.slot_of[i] - 1) * width)


def release_row(s: State, i: int) -> None:
    """Let the next row take this one's place, which is still in the processor's cache."""
    s.vacant[s.now["vacancies"]] = s.slot_of[i] - 1
    s.now["vacancies"] += 1
    s.owner[s.slot_of[i] - 1] = 0
    s.slot_of[i] = 0


def forget_rows(s: State) -> None:
    s.now["next_slot"] = s.now["vacancies"] = 0
    for k in each(0, s.n):
        s.slot_of[k] = s.owner[k] = 0
