"""One run of the loop on one problem, which can be paused, watched and abandoned."""

import math
from typing import NamedTuple, Self

import numpy as np

from svmdemo.language import _
from svmdemo.svm import engine, state
from svmdemo.svm.arrays import Indices, Points, Vector
from svmdemo.svm.kernels import Linear
from svmdemo.svm.newton import MOST_FREE
from svmdemo.svm.problem import Problem
from svmdemo.svm.solution import Solution
from svmdemo.svm.verdict import margin_slack

TOLERANCE = 1e-6
ACCEPTABLE = 1e-3
ROW_BUFFER = 2**23  # numbers: 64 MB, of which a solve touches only what it needs

# Fresh memory costs a page fault for every 4 kB, so finished solves pass their buffers on.
_spare_buffers: list[Vector] = []


class NotSeparable(ValueError):
    """A hard margin has no solution."""


class Step(NamedTuple):
    """A pair step raised βᵢ and lowered βⱼ, by `unclipped` unless the box was in the way."""

    i: int
    j: int
    unclipped: float


class Solver:
    """Use it in a `with` block. `start` is a feasible β to begin from."""

    def __init__(self, problem: Problem, start: Vector | None = None, newton: bool = True) -> None:
        self.problem = problem
        n, features = problem.x.shape
        self._order = order = _canonical_order(problem.x, problem.y)
        self._table = table = np.zeros((state.FEATURES + features, n))
        table[state.FEATURES :] = problem.x.take(order, axis=0).T
        table[state.Y] = problem.y[order]
        table[state.LOW], table[state.HIGH] = problem.low[order], problem.high[order]
        if start is not None:
            table[state.BETA] = start[order]
        self._origin = np.zeros(features)
        if isinstance(problem.kernel, Linear):
            self._origin = table[state.FEATURES :].sum(axis=1) / n
            table[state.FEATURES :] -= self._origin[:, None]
        self._level, scale = 0.0, 1.0
        if problem.regression:
            lowest, highest = float(problem.y.min()), float(problem.y.max())
            self._level, scale = (lowest + highest) / 2, (highest - lowest) / 2 or 1.0
            table[state.Y] -= self._level

        scalars = np.zeros(1, state.SCALARS)
        self._now = now = scalars[0]
        now["kernel"], now["degree"], now["factor"], now["offset"] = problem.kernel.for_loop()
        now["epsilon"], now["use_newton"] = problem.epsilon, newton
        now["tolerance"], now["acceptable"] = TOLERANCE * min(scale, 1.0), ACCEPTABLE * scale

        try:
            self._buffer = _spare_buffers.pop()
        except IndexError:
            self._buffer = np.empty(ROW_BUFFER + MOST_FREE**2)
        slots, side = min(n, ROW_BUFFER // n), min(n, MOST_FREE)
        rows = self._buffer[: slots * n].reshape(slots, n)
        triangle = self._buffer[-side * side :].reshape(side, side)
        self._arrays = (scalars, table, np.zeros((3, n), np.intp), rows, triangle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        _spare_buffers.append(self._buffer)

    def advance(self, steps: int = 2**40) -> bool:
        """Work for a few milliseconds, and at most `steps` steps. Return whether more is to do."""
        status = engine.advance(self._arrays, steps)
        if status == state.UNBOUNDED:
            raise NotSeparable(self._refusal())
        return status == state.RUNNING

    def _refusal(self) -> str:
        if self.problem.regression:
            return _("No curve of this kernel keeps every point in the tube: use a finite C.")
        return _(
            "These points are not separable with this kernel (or only by a gap too thin to "
            "compute), so there is no hard margin: use a finite C."
        )

    @property
    def steps(self) -> int:
        return int(self._now["steps"])

    @property
    def violation(self) -> float:
        """How far the KKT conditions were from holding, before the last step."""
        return max(float(self._now["b_low"] - self._now["b_high"]), 0.0)

    @property
    def last_step(self) -> Step | None:
        """The pair that moved last, or None after a Newton step."""
        i, j = self._now["i"], self._now["j"]
        if i < 0:
            return None
        return Step(int(self._order[i]), int(self._order[j]), float(self._now["unclipped"]))

    @property
    def maybe_tied(self) -> bool:
        return bool(self._now["maybe_tied"])

    def solution(self) -> Solution:
        """The machine as it stands, finished or not."""
        table, now = self._table, self._now
        converged = bool(now["status"] == state.CONVERGED)
        low, high = (float(now["b_low"]), float(now["b_high"])) if converged else self._b_so_far()
        b = (low + high) / 2 + self._level
        coef, fitted = np.empty((2, len(self._order)))
        coef[self._order] = table[state.BETA]
        fitted[self._order] = table[state.Y] - table[state.RESIDUAL] + b
        precision = margin_slack(now) if converged else float(now["tolerance"])
        play = (high - low) / 2 if high - low > 2 * precision else 0.0
        return Solution(
            self.problem, coef, fitted, converged, self.steps, self._origin, b, play, precision
        )

    def _b_so_far(self) -> tuple[float, float]:
        """Midway, the free points disagree about b: take their mean, if there are any."""
        residual, rise, fall = self._table[[state.RESIDUAL, state.RISE, state.FALL]]
        wishes = (residual + rise)[(rise == fall) & (self._table[state.BETA] != 0)]
        b = (
            wishes.mean()
            if len(wishes)
            else ((residual + rise).max() + (residual + fall).min()) / 2
        )
        return (float(b), float(b)) if math.isfinite(b) else (0.0, 0.0)


def _canonical_order(x: Points, y: Vector) -> Indices:
    """An order that depends only on the points, so that shuffling them changes nothing."""
    first = x[:, 0]
    order = first.argsort()
    ranked = first[order]
    if np.count_nonzero(ranked[1:] == ranked[:-1]):
        return np.lexsort((y, *x.T[::-1]))
    return order
