"""Cross-validation: each point is predicted by a machine that was trained without it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmdemo.study.machine import carried_over, pose, predicted_class, without_dust
from svmdemo.study.settings import Settings
from svmdemo.svm.arrays import Indices, Mask, Matrix, Points, Vector
from svmdemo.svm.fit import solve
from svmdemo.svm.problem import Problem
from svmdemo.svm.solution import Solution
from svmdemo.svm.solver import NotSeparable

SEED = 1
LARGEST_MATRIX = 4_000_000  # kernel values kept for one fold: 32 MB

# Told how many more fits are done, which may be none. It runs often, and may raise to end the work.
Tick = Callable[[int], None]


def deal_folds(y: Vector, count: int, regression: bool = False) -> Indices:
    """Each point's fold. Each class is shuffled and dealt like cards, so the folds are alike."""
    order = np.random.RandomState(SEED).permutation(len(y))
    if not regression:
        order = order[np.argsort(y[order], kind="stable")]
    folds = np.empty(len(y), np.intp)
    folds[order] = np.arange(len(y)) % count
    return folds


@dataclass(frozen=True, eq=False)
class Trial:
    """Points to cross-validate on. Each class needs two, so that every fold can train."""

    x: Points
    y: Vector
    fold_count: int
    regression: bool = False

    @cached_property
    def folds(self) -> Indices:
        return deal_folds(self.y, self.fold_count, self.regression)

    def scores(self, path: Sequence[Settings], tick: Tick = lambda _fits: None) -> Vector:
        """The accuracy, or the root mean square error, over all the points together.

        The settings differ only in C, which rises. NaN marks those where a fold has no solution.
        """
        totals = np.zeros(len(path))
        for fold in range(self.fold_count):
            totals += self._fold_totals(self.folds == fold, path, np.isnan(totals), tick)
        means = totals / len(self.y)
        return np.sqrt(means) if self.regression else means

    def _fold_totals(
        self, left_out: Mask, path: Sequence[Settings], failed: Mask, tick: Tick
    ) -> Vector:
        problem, scaler = pose(self.x[~left_out], self.y[~left_out], path[0], self.regression)
        predict, y = _Predictor(scaler(self.x[left_out])), self.y[left_out]
        totals = np.full(len(path), math.nan)
        last: Solution | None = None
        for step, settings in enumerate(path):
            tick(1)
            if last and settings.kernel.is_inner_product and not last.at_limit.any():
                # No α has reached C, so a larger C changes nothing.
                totals[step:] = totals[step - 1]
                tick(len(path) - step - 1)
                break
            guess = carried_over(last, path[step - 1], settings) if last else None
            last = None
            if failed[step]:
                continue
            try:
                solution = solve(_at_cost(problem, settings), guess, lambda _solver: tick(0))
            except NotSeparable:
                continue
            if solution.converged:
                last, f = solution, predict(solution)
                hits = np.square(f - y) if self.regression else predicted_class(f) == y
                totals[step] = hits.sum()
        return totals


def _at_cost(problem: Problem, settings: Settings) -> Problem:
    """The same problem with another C, which is quicker than posing it anew."""
    above, below = settings.costs
    low = np.where(problem.low < 0, -(above if problem.regression else below), 0.0)
    return replace(problem, low=low, high=np.where(problem.high > 0, above, 0.0))


class _Predictor:
    """f at the same points for many solutions of one problem, from one kernel matrix."""

    def __init__(self, points: Points) -> None:
        self._points = points
        self._matrix: Matrix | None = None

    def __call__(self, solution: Solution) -> Vector:
        problem, origin = solution.problem, solution.origin
        # `decision` keeps more digits, which a huge α needs.
        if len(self._points) * len(problem.x) > LARGEST_MATRIX or solution.alpha.max() > 1e6:
            return without_dust(solution.decision(self._points), solution)
        if self._matrix is None:
            self._matrix = problem.kernel(self._points - origin, problem.x - origin)
            # Subnormal numbers are a hundred times slower.
            self._matrix[np.abs(self._matrix) < 1e-250] = 0.0
        return without_dust(self._matrix @ solution.coef + solution.b_at_origin, solution)
