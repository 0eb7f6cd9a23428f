"""A few primitives that let one loop body run as NumPy or as machine code.

In `for k in each(0, n)`, plain Python makes one turn with k a slice, so the body works on whole
arrays. Compiled, k counts from 0 to n, and the body becomes one fused, vectorised pass.
`compiled.py` holds the scalar twins. Both do the same arithmetic in the same order, so they
agree to the last bit.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from svmdemo.svm.arrays import Vector

Lanes = Any  # an array in plain Python, a single number when compiled

INDEX_MASK = 0xFFFF
NO_BEST = -(2**63)


def each(start: int, stop: int) -> Any:
    return (slice(start, stop),) if start < stop else ()


def position(k: Lanes) -> Lanes:
    return np.arange(k.start, k.stop)


def where(condition: Lanes, yes: Lanes, no: Lanes) -> Lanes:
    return np.where(condition, yes, no)


def bits(value: Lanes) -> Lanes:
    return value.view(np.int64)


def from_bits(value: Lanes) -> Lanes:
    return value.view(np.float64)


def largest(value: Lanes) -> Lanes:
    return value.max()


def add_up(total: float, terms: Lanes) -> Lanes:
    # Strictly left to right, unlike np.sum.
    return np.concatenate(((total,), terms)).cumsum()[-1]


def add_count(count: int, condition: Lanes) -> int:
    return count + int(np.count_nonzero(condition))


def dot(a: Vector, b: Vector, start: int, stop: int) -> float:
    """Σ aₖ·bₖ, as eight running sums from the far end. The length must be a multiple of 8."""
    sums = (a[start:stop] * b[start:stop]).reshape(-1, 8)[::-1].cumsum(axis=0)[-1]
    return float(add_in_pairs(sums.tolist(), operator.add))


def add_in_pairs(parts: list[Any], add: Callable[[Any, Any], Any]) -> Any:
    while len(parts) > 1:
        parts = list(map(add, parts[: len(parts) // 2], parts[len(parts) // 2 :]))
    return parts[0]


def in_order(raw: Lanes) -> Lanes:
    """Turns a float's bits into an integer that sorts as the float does, and back."""
    return raw ^ ((raw >> 63) & 0x7FFF_FFFF_FFFF_FFFF)


def keep_largest(best: int, value: Lanes) -> Lanes:
    """A running maximum, kept as an integer because that vectorises. `value_of` reads it."""
    return max(best, largest(in_order(bits(value))))


def value_of(best: int) -> float:
    return float(from_bits(in_order(np.int64(best))))


def keep_best(best: int, value: Lanes, k: Lanes) -> Lanes:
    """A running argmax. The index replaces the last 16 bits, so `best & INDEX_MASK` wins."""
    return max(best, largest((in_order(bits(value)) & ~INDEX_MASK) | position(k)))


def expm1(t: Lanes) -> Lanes:
    """exp(t) − 1 for t ≤ 0. The C library's version does not vectorise."""
    t = where(t < -40.0, -40.0, t)
    # t = n·ln 2 + r. Adding 1.5·2⁵² rounds to the integer n, and leaves it in the low bits.
    rounded = t * 1.4426950408889634 + 6755399441055744.0
    n = rounded - 6755399441055744.0
    r = (t - n * 0.6931471803691238) - n * 1.9082149292705877e-10
    r2 = r * r
    r4 = r2 * r2
    # Taylor's series to r¹³, grouped so that the products do not wait for each other.
    low = (1 / 2 + r * (1 / 6)) + r2 * (1 / 24 + r * (1 / 120))
    middle = (1 / 720 + r * (1 / 5040)) + r2 * (1 / 40320 + r * (1 / 362880))
    high = (1 / 3628800 + r * (1 / 39916800)) + r2 * (1 / 479001600 + r * (1 / 6227020800))
    series = r + r2 * (low + r4 * (middle + r4 * high))
    power = from_bits((bits(rounded) + 1023) << 52)
    return power * series + (power - 1.0)
