"""Laying a Problem out in the arrays that the loop works on."""

import ctypes
from typing import Any, NamedTuple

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


class Start(NamedTuple):
    """A feasible β. Its Kβ, if that is known, spares the first sum over the support vectors."""

    beta: Vector
    output: Vector | None = None


class Layout:
    """Where φ is short, the loop gets φ(x) − centre and the linear kernel.

    That is quicker, and it keeps the digits of points that lie far from the origin.
    """

    def __init__(self, problem: Problem, start: Start | None = None, newton: bool = True) -> None:
        self.problem, n = problem, len(problem.y)
        features = _short_features(problem)
        self.has_plane = features is not None
        x, self.kernel = (problem.x, problem.kernel) if features is None else (features, _LINEAR)

        self._whole = whole = _new_table(n, x.shape[1])
        self.table = table = whole[:, :n]
        self.x = table[FEATURES : FEATURES + x.shape[1]]
        self.x[...] = x.T
        table[state.Y], table[state.LOW], table[state.HIGH] = problem.y, problem.low, problem.high

        scalars = np.frombuffer(bytearray(state.SCALARS.itemsize), state.SCALARS)  # quick zeros
        self.now = now = scalars[0]
        now["kernel"], now["degree"], now["factor"], now["offset"] = self.kernel.for_loop()
        now["epsilon"], now["tolerance"] = problem.epsilon, problem.tolerance
        now["use_newton"] = newton
        if start is not None:
            table[state.BETA] = start.beta
            if start.output is not None and not self.has_plane:
                table[state.OUTPUT], now["knows_output"] = start.output, True
        indices = np.zeros((state.INDEX_ROWS, n), np.intp)
        self.names = indices[state.NAME]
        self.names[...], now["maybe_twins"] = _canonical_order(problem.x, problem.y)

        side = min(n, MOST_FREE)
        triangle, rows = side * padded(side), min(n * padded(n), MOST_ROW_ENTRIES)
        self._buffer = buffer = _borrow_buffer(rows, triangle)
        work_space = buffer[triangle : triangle + rows], buffer[:triangle]
        self.arrays: tuple[Any, ...] = (scalars, whole, indices, *work_space)

    def w_and_centre(self) -> Matrix:
        """Where there is a plane, the loop leaves these after the last point."""
        features, n = self.x.shape
        return self._whole[FEATURES : FEATURES + features, n : n + 2].T.copy()

    def release(self) -> None:
        """The loop must not run on these arrays again."""
        if self.arrays:
            _spare_buffer[:], self.arrays = [self._buffer], ()


def _canonical_order(x: Points, y: Vector) -> tuple[Indices, bool]:
    """An order that shuffling the points does not change, and whether two may share a spot."""
    # Sorting by one number is much quicker than by several, and this one seldom repeats.
    key = x[:, 0] + 0.7548776662466927 * x[:, 1] if x.shape[1] > 1 else x[:, 0]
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


def _short_features(problem: Problem) -> Matrix | None:
    x = problem.x
    if not isinstance(problem.kernel, Polynomial):
        return problem.kernel.features(x)
    with np.errstate(all="ignore"):
        features = problem.kernel.features(x) if x.shape[1] <= 2 else None
    return features if features is not None and np.abs(features).max() < 1e140 else None


def _new_table(n: int, features: int) -> Matrix:
    """Zeros, with as many rows for the features as `rows.fill_row` takes."""
    height, width = FEATURES + (features + 1) // 4 * 4 + 2, padded(n + 2)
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
    return numbers[-ctypes.addressof(ctypes.c_char.from_buffer(numbers.data)) % 64 // 8 :]
