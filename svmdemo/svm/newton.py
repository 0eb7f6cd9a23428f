"""One Newton step on all the free β together.

SMO finds which β belong on a wall, but it crawls towards the values of the rest. Those solve a
linear system. To keep Σβ = 0, the last free point is an anchor that absorbs the others' changes,
which leaves the Hessian H = RᵀR of the differences φ(xₖ) − φ(anchor), and the system R·d = z.
"""

import math

from svmdemo.svm.arrays import Matrix, Vector
from svmdemo.svm.box import is_free, room, shift
from svmdemo.svm.lanes import add_up, each
from svmdemo.svm.rows import slot_for
from svmdemo.svm.state import EPS, State

MOST_FREE = 1500
TINY = 1e-250


def newton_step(s: State) -> None:
    count = 0
    for k in range(s.n):
        if is_free(s, k) and count < MOST_FREE:
            s.free[count] = k
            count += 1
    if count < 2:
        return
    r = s.triangle
    factorise(s, r, count)
    before = s.spare_1
    for k in each(0, s.n):
        before[k] = s.beta[k]
    walk(s, r, count)
    for a in range(count):
        i = s.free[a]
        change, row = s.beta[i] - before[i], s.rows[slot_for(s, i, i)]
        for k in each(0, s.n):
            s.residual[k] -= change * row[k]
    s.now["work"] += (count + 4.0) * s.n


def factorise(s: State, r: Matrix, count: int) -> float:
    """Fill r with R, and z as one more column. Return the smallest pivot, relative to its scale."""
    size = count - 1
    anchor = s.free[size]
    to_anchor = s.rows[slot_for(s, anchor, anchor)]
    ridge = EPS * (4.0 + size)
    smallest = 1.0
    for a in range(size):
        i = s.free[a]
        row, out = s.rows[slot_for(s, i, anchor)], r[a]
        own = to_anchor[anchor] - to_anchor[i]
        for c in each(a, size):
            out[c] = (row[s.free[c]] - to_anchor[s.free[c]]) + own
        out[size] = (s.residual[i] + s.rise[i]) - (s.residual[anchor] + s.rise[anchor])
        eliminate(r, a, count)
        # Rounding, or the sigmoid kernel, can make a pivot negative. Raising it shortens the
        # step, which still goes downhill.
        scale = abs(row[i]) + 2.0 * abs(row[anchor]) + abs(to_anchor[anchor]) + TINY
        smallest = min(smallest, abs(out[a]) / scale)
        pivot = math.sqrt(abs(out[a]) + ridge * scale)
        inverse = 1.0 / pivot
        for c in each(a, count):
            out[c] *= inverse
        out[a] = pivot
    s.now["work"] += count * count * (count / 12.0 + 10.0)
    return smallest


def eliminate(r: Matrix, a: int, count: int) -> None:
    """Subtract the rows above from row a: four at a time, to spare memory traffic."""
    out = r[a]
    for p in range(0, a - 3, 4):
        r0, r1, r2, r3 = r[p], r[p + 1], r[p + 2], r[p + 3]
        f0, f1, f2, f3 = r0[a], r1[a], r2[a], r3[a]
        for c in each(a, count):
            out[c] -= (f0 * r0[c] + f1 * r1[c]) + (f2 * r2[c] + f3 * r3[c])
    for p in range(a - a % 4, a):
        r0, f0 = r[p], r[p, a]
        for c in each(a, count):
            out[c] -= f0 * r0[c]


def walk(s: State, r: Matrix, count: int) -> None:
    """Head for the optimum. At each wall, leave that β there and aim again with the rest."""
    d = s.spare_2
    for size in range(count - 1, 0, -1):
        back_substitute(r, d, size)
        s.now["work"] += size * (3.0 * size + 60.0)
        fraction, blocked = 1.0, -1
        for a in range(size + 1):
            if not math.isfinite(d[a]):
                return
            space = room(s, s.free[a], d[a]) if is_free(s, s.free[a]) else 0.0
            if space < fraction * abs(d[a]):
                fraction, blocked = space / abs(d[a]), a
        for a in range(size + 1):
            if fraction * d[a] != 0.0:
                shift(s, s.free[a], fraction * d[a])
        if blocked < 0:
            return
        for a in each(0, size):
            r[a, size] *= 1.0 - fraction
        drop(s, r, blocked, size)


def back_substitute(r: Matrix, d: Vector, size: int) -> None:
    for a in each(0, size):
        d[a] = r[a, size]
    for c in range(size - 1, -1, -1):
        d[c] /= r[c, c]
        known = d[c]
        for a in each(0, c):
            d[a] -= known * r[a, c]
    total = 0.0
    for a in each(0, size):
        total = add_up(total, d[a])
    d[size] = -total


def drop(s: State, r: Matrix, gone: int, size: int) -> None:
    """Remove one column of R, and make it triangular again with Givens rotations."""
    if gone == size:
        # The first point becomes the anchor. Its column has one entry, so only row 0 changes.
        first = r[0, 0]
        for c in each(1, size):
            r[0, c] -= first
        s.free[0], s.free[size] = s.free[size], s.free[0]
        gone = 0
    for a in range(gone, size):
        s.free[a], s.free[a + 1] = s.free[a + 1], s.free[a]
    for a in range(size):
        row, following = r[a], r[a, 1:]
        for c in each(max(gone, a - 1), size):
            row[c] = following[c]
    for a in range(gone, size - 1):
        upper, lower = r[a], r[a + 1]
        length = math.sqrt(upper[a] * upper[a] + lower[a] * lower[a])
        cosine, sine = upper[a] / length, lower[a] / length
        for c in each(a, size):
            upper[c], lower[c] = (
                cosine * upper[c] + sine * lower[c],
                cosine * lower[c] - sine * upper[c],
            )
