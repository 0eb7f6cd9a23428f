"""Rows of the kernel matrix, computed on demand and kept in a bounded buffer."""

from svmdemo.svm.arrays import Matrix, Vector
from svmdemo.svm.lanes import each, expm1, where
from svmdemo.svm.state import State

LINEAR, POLYNOMIAL, GAUSSIAN, SIGMOID = range(4)


def shape_row(kernel: int, degree: int, factor: float, offset: float, out: Vector, n: int) -> None:
    """Turn inner products (for the Gaussian, squared distances) into kernel values."""
    if kernel == GAUSSIAN:
        # K − 1 serves as well as K because Σβ = 0, and it keeps the digits of a wide kernel.
        for k in each(0, n):
            out[k] = expm1(factor * out[k])
    elif kernel == SIGMOID:
        for k in each(0, n):
            t = factor * out[k] + offset
            e = expm1(-2.0 * abs(t))
            out[k] = where(t < 0.0, e, -e) / (2.0 + e)
    elif kernel == POLYNOMIAL:
        for k in each(0, n):
            base = out[k] + offset
            square = base * base
            fourth = square * square
            power = where(degree & 1 != 0, base, 1.0) * where(degree & 2 != 0, square, 1.0)
            power = power * where(degree & 4 != 0, fourth, 1.0)
            out[k] = power * where(degree & 8 != 0, fourth * fourth, 1.0)


def pair_up(kernel: int, x: Matrix, i: int, out: Vector, n: int) -> None:
    for k in each(0, n):
        out[k] = 0.0
    for feature in range(len(x)):
        values, own = x[feature], x[feature, i]
        if kernel == GAUSSIAN:
            for k in each(0, n):
                difference = values[k] - own
                out[k] += difference * difference
        else:
            for k in each(0, n):
                out[k] += values[k] * own


def fill_diagonal(s: State) -> None:
    now = s.now
    if now["kernel"] != GAUSSIAN:
        for feature in range(len(s.x)):
            values = s.x[feature]
            for k in each(0, s.n):
                s.diagonal[k] += values[k] * values[k]
    shape_row(now["kernel"], now["degree"], now["factor"], now["offset"], s.diagonal, s.n)


def slot_for(s: State, i: int, keep: int) -> int:
    """Where in `s.rows` K(xᵢ, ·) is. The row of point `keep` stays in the buffer."""
    now = s.now
    slot = s.slot_of[i] - 1
    if slot < 0 or s.owner[slot] != i:
        slot = now["next_slot"]
        if slot == s.slot_of[keep] - 1:
            slot = (slot + 1) % len(s.rows)
        now["next_slot"] = (slot + 1) % len(s.rows)
        s.slot_of[i], s.owner[slot] = slot + 1, i
        pair_up(now["kernel"], s.x, i, s.rows[slot], s.n)
        shape_row(now["kernel"], now["degree"], now["factor"], now["offset"], s.rows[slot], s.n)
    return int(slot)
