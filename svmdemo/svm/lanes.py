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

ROUNDER = 1.5 * 2**52 + 1023
# Chebyshev's fit to (2ʳ − 1)/r for |r| ≤ ½, from the lowest power up. It is good to 2e-17.
SERIES = (
    0.6931471805599453, 0.24022650695910097, 0.0555041086648216, 0.009618129107606888,
    0.0013333558146416936, 0.0001540353044173605, 1.525273382983612e-05, 1.321544258792169e-06,
    1.0178062445845774e-07, 7.072585949269223e-09, 4.4549605981865186e-10,
)  # fmt: skip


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


def whole(length: int) -> int:
    """Rounded up to a multiple of 8."""
    return (length + 7) & ~7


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


def exp2m1(t: Lanes) -> Lanes:
    """2ᵗ − 1 for t ≤ 0. The C library's version does not vectorise."""
    t = where(t < -60.0, -60.0, t)
    # t = n + r. The addition rounds to the integer n, and leaves 2ⁿ's exponent in the low bits.
    rounded = t + ROUNDER
    r = t - (rounded - ROUNDER)
    r2, c = r * r, SERIES
    even = c[0] + r2 * (c[2] + r2 * (c[4] + r2 * (c[6] + r2 * (c[8] + r2 * c[10]))))
    odd = c[1] + r2 * (c[3] + r2 * (c[5] + r2 * (c[7] + r2 * c[9])))
    power = from_bits(bits(rounded) << 52)
    return power * (r * even + r2 * odd) + (power - 1.0)
