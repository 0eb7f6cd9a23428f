"""The linear algebra of a Newton step, on an upper triangle R with H = RᵀR.

R has `size` rows and columns. One more column holds z, so that the step d solves R·d = z.
Loops start and end on multiples of 8, as the processor likes: what they leave outside the
triangle is never used.
"""

import math

from svmdemo.svm.arrays import Matrix, Vector
from svmdemo.svm.lanes import dot, each, whole


def eliminate_above(r: Matrix, a: int, size: int) -> None:
    """Subtract rows 0 to a − 1 from the four rows from a on: in blocks, to spare memory traffic."""
    for p in range(0, a, 4):
        for b in range(a, min(a + 4, size), 2):
            f0, f1, f2, f3 = r[p, b], r[p + 1, b], r[p + 2, b], r[p + 3, b]
            g0, g1, g2, g3 = r[p, b + 1], r[p + 1, b + 1], r[p + 2, b + 1], r[p + 3, b + 1]
            for c in each(a & ~7, whole(size + 1)):
                r0, r1, r2, r3 = r[p, c], r[p + 1, c], r[p + 2, c], r[p + 3, c]
                r[b, c] -= (f0 * r0 + f1 * r1) + (f2 * r2 + f3 * r3)
                r[b + 1, c] -= (g0 * r0 + g1 * r1) + (g2 * r2 + g3 * r3)


def finish_row(r: Matrix, a: int, size: int, ridge: float) -> float:
    """Subtract the rows above in the same four, and divide by the pivot. Return its square."""
    out = r[a]
    for p in range(a & ~3, a):
        above, factor = r[p], r[p, a]
        for c in each(a & ~7, whole(size + 1)):
            out[c] -= factor * above[c]
    # Rounding, or the sigmoid kernel, can make a pivot negative. Raising it shortens the step,
    # which still goes downhill.
    square = abs(out[a])
    pivot = math.sqrt(square + ridge)
    inverse = 1.0 / pivot
    for c in each(a & ~7, whole(size + 1)):
        out[c] *= inverse
    for c in each(a & ~7, a):
        out[c] = 0.0
    out[a] = pivot
    return float(square)


def back_substitute(r: Matrix, d: Vector, size: int) -> None:
    for a in each(0, whole(size)):
        d[a] = 0.0
    for a in range(size - 1, -1, -1):
        if r[a, a] != 0.0:
            d[a] = (r[a, size] - dot(r[a], d, a & ~7, whole(size))) * (1.0 / r[a, a])


def forward_substitute(r: Matrix, gradient: Vector, size: int) -> None:
    """Fill in z, from Rᵀz = gradient."""
    for a in range(size):
        z = r[a, size] = gradient[a] / r[a, a]
        for c in each(a + 1, size):
            gradient[c] -= z * r[a, c]


def drop(r: Matrix, gone: int, size: int) -> None:
    """Hold one unknown at 0, which a zero pivot marks."""
    r[gone, gone] = 0.0
    fold_in(r, r[gone], gone + 1, size)


def fold_in(r: Matrix, extra: Vector, first: int, size: int) -> None:
    """Add extra·extraᵀ to H by Givens rotations, where `extra` is 0 before `first`."""
    for a in range(first, size):
        row = r[a]
        if row[a] != 0.0:
            inverse = 1.0 / math.sqrt(row[a] * row[a] + extra[a] * extra[a])
            cosine, sine = row[a] * inverse, extra[a] * inverse
            for c in each(a & ~7, whole(size + 1)):
                row[c], extra[c] = (
                    cosine * row[c] + sine * extra[c],
                    cosine * extra[c] - sine * row[c],
                )
        extra[a] = 0.0
