"""Laying a Problem out in the arrays that the loop works on."""

import numpy as np

from svmdemo.svm import state
from svmdemo.svm.arrays import Indices, Matrix, Points, Vector
from svmdemo.svm.kernels import Linear, Polynomial
from svmdemo.svm.newton import MOST_FREE
from svmdemo.svm.problem import Problem
from svmdemo.svm.state import FEATURES, padded

MOST_ROW_ENTRIES = 26_000_000  # 208 MB, of which a solve touches only what it needs

_LINEAR = Linear()

# Fresh memory costs a page fault for every 4 kB, so a finished solve passes its buffer on.
_spare_buffer: list[Vector] = []


class Layout:
    """Where φ is short, the loop gets φ(x) − centre and the linear kernel.

    That is quicker, and it keeps the digits of points that lie far from the origin.
    """

    def __init__(self, problem: Problem, start: Vector | None = None, newton: bool = True) -> None:
        self.problem, n = problem, len(problem.y)
        order, self.maybe_twins = _canonical_order(problem.x, problem.y)
        x = problem.x.take(order, axis=0)
        features = _short_features(problem, x)
        x, self.kernel = (x, problem.kernel) if features is None else (features, _LINEAR)

        table = _new_table(n, x.shape[1])
        self.table = table[:, :n]
        self.x, self.w = table[FEATURES:, :n][: x.shape[1]], table[FEATURES:, n][: x.shape[1]]
        self.x[...], self.centre = x.T, None
        if features is not None:
            self.centre = np.add.reduce(self.x, axis=1) / n
            self.x -= self.centre[:, None]
        self.level, scale = _level_and_scale(problem)
        np.subtract(problem.y[order], self.level, out=self.table[state.Y])
        self.table[state.LOW], self.table[state.HIGH] = problem.low[order], problem.high[order]
        if start is not None:
            self.table[state.BETA] = start[order]

        indices = np.zeros((state.INDEX_ROWS, n), np.intp)
        self.names = indices[state.NAME]
        self.names[...] = order

        scalars = np.zeros(1, state.SCALARS)
        self.now = now = scalars[0]
        now["kernel"], now["degree"], now["factor"], now["offset"] = self.kernel.for_loop()
        now["epsilon"], now["scale"], now["use_newton"] = problem.epsilon, scale, newton

        side = min(n, MOST_FREE)
        triangle, rows = side * padded(side), min(n * padded(n), MOST_ROW_ENTRIES)
        self._buffer = buffer = _borrow_buffer(rows, triangle)
        self.arrays = (scalars, table, indices, buffer[triangle:][:rows], buffer[:triangle])

    def release(self) -> None:
        """The loop must not run on these arrays again."""
        if len(self._buffer):
            _spare_buffer[:] = [self._buffer]
            self._buffer = self._buffer[:0]


def _canonical_order(x: Points, y: Vector) -> tuple[Indices, bool]:
    """An order that shuffling the points does not change, and whether two may share a spot."""
    # Sorting by one number is much quicker than by several, and this one seldom repeats.
    key = x[:, 0] + 0.7548776662466927 * x[:, -1]
    order = key.argsort()
    key = key[order]
    repeats = key[1:] == key[:-1]
    if not np.count_nonzero(repeats):
        return order, False
    repeated = np.zeros(len(key), bool)
    repeated[1:] = repeats
    repeated[:-1] |= repeats
    alike = order[repeated]
    order[repeated] = alike[np.lexsort((y[alike], *x[alike].T, key[repeated]))]
    return order, True


def _short_features(problem: Problem, x: Points) -> Matrix | None:
    if not isinstance(problem.kernel, Polynomial):
        return problem.kernel.features(x)
    with np.errstate(all="ignore"):
        features = problem.kernel.features(x) if x.shape[1] <= 2 else None
    return features if features is not None and np.abs(features).max() < 1e140 else None


def _level_and_scale(problem: Problem) -> tuple[float, float]:
    """Targets are measured from near b, so that small differences in f keep their digits."""
    y = problem.y
    if problem.regression:
        lowest, highest = float(y[y.argmin()]), float(y[y.argmax()])
        return (lowest + highest) / 2, (highest - lowest) / 2 or 1.0
    # As C falls, b tends to the label of the class that weighs more.
    positives = int(np.count_nonzero(problem.high))
    positive_cost, negative_cost = problem.high.item(y.argmax()), -problem.low.item(y.argmin())
    return (1.0 if positives * positive_cost > (len(y) - positives) * negative_cost else -1.0), 1.0


def _new_table(n: int, features: int) -> Matrix:
    """Zeros, with as many rows for the features as `rows.fill_row` takes."""
    height, width = FEATURES + (features + 1) // 4 * 4 + 2, padded(n + 1)
    if n < 100:
        return np.zeros((height, width))
    return _aligned(np.zeros(height * width + 8))[: height * width].reshape(height, width)


def _borrow_buffer(rows: int, triangle: int) -> Vector:
    try:
        buffer = _spare_buffer.pop()
        if len(buffer) >= rows + triangle:
            return buffer
    except IndexError:
        pass
    # With room to spare, or a drawing that grows point by point would never reuse it.
    return _aligned(np.empty(min(2 * rows, MOST_ROW_ENTRIES) + 2 * triangle + 8))


def _aligned(numbers: Vector) -> Vector:
    """From the first whole cache line on."""
    return numbers[-numbers.ctypes.data % 64 // 8 :]
