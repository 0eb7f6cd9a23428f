"""Cross-validation: each point is predicted by a machine that was trained without it."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmdemo.study.machine import carried_over, pose, predicted_class, without_dust
from svmdemo.study.settings import Settings
from svmdemo.svm.arrays import Indices, Mask, Matrix, Points, Vector
from svmdemo.svm.fit import solve
from svmdemo.svm.kernels import Linear, Polynomial
from svmdemo.svm.layout import Start
from svmdemo.svm.problem import Problem
from svmdemo.svm.solution import Solution
from svmdemo.svm.solver import NotSeparable

SEED = 1
TOLERANCE = 1e-4  # a score needs fewer of f's digits than a textbook does
BLOCK = 30_000  # kernel values at a time, which stay in the cache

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
        solved = _solve_along(problem, path, failed, tick)
        totals, y = np.full(len(path), math.nan), self.y[left_out]
        if solved:
            f = _decisions(list(solved.values()), scaler(self.x[left_out]), tick)
            each = np.square(f - y) if self.regression else predicted_class(f) == y
            totals[list(solved)] = each.sum(axis=1)
        return totals


def _solve_along(
    problem: Problem, path: Sequence[Settings], skip: Mask, tick: Tick
) -> dict[int, Solution]:
    """The solutions that converge, by their place on the path. Each starts from the one before."""
    solved: dict[int, Solution] = {}
    for step, settings in enumerate(path):
        last = solved.get(step - 1)
        if last and settings.kernel.is_inner_product and not np.count_nonzero(last.at_limit):
            solved[step] = last  # no α has reached C, so a larger C changes nothing
        elif not skip[step]:
            with suppress(NotSeparable):
                start = _start_from(last, path[step - 1], settings) if last else None
                solution = solve(_at_cost(problem, settings), start, lambda _solver: tick(0))
                if solution.converged:
                    solved[step] = solution
        tick(1)
    return solved


def _start_from(last: Solution, old: Settings, new: Settings) -> Start | None:
    """C rises by one factor for both classes, so β stays feasible, and Kβ grows as β does."""
    beta = carried_over(last, old, new)
    if beta is None:
        return None
    growth = 1.0 if beta is last.coef else new.C / old.C
    return Start(beta, growth * (last.fitted - last.b_at_origin))


def _at_cost(problem: Problem, settings: Settings) -> Problem:
    """The same problem with another C, which is quicker than posing it anew."""
    above, below = settings.costs
    low = np.where(problem.low < 0, -(above if problem.regression else below), 0.0)
    high = np.where(problem.high > 0, above, 0.0)
    return replace(problem, low=low, high=high, tolerance=TOLERANCE)


def _decisions(solutions: list[Solution], points: Points, tick: Tick) -> Matrix:
    """f with a row for each solution of one problem."""
    if isinstance(solutions[0].problem.kernel, Linear | Polynomial):
        rows = [solution.decision(points) for solution in solutions]  # a short φ makes this quick
    else:
        sums = _shared_sums(solutions, points, tick)
        rows = [each + solution.b_at_origin for each, solution in zip(sums, solutions, strict=True)]
    return np.array([without_dust(*pair) for pair in zip(rows, solutions, strict=True)])


def _shared_sums(solutions: list[Solution], points: Points, tick: Tick) -> Matrix:
    """Σ βᵢK(xᵢ, x) for all the solutions, from one set of the kernel's values."""
    problem, origin = solutions[0].problem, solutions[0].origin
    coefs = np.array([solution.coef for solution in solutions])
    used = coefs.any(axis=0)
    centres, weights, sums = problem.x[used] - origin, coefs[:, used].T, []
    for block in np.array_split(points - origin, 1 + len(points) * len(centres) // BLOCK):
        tick(0)
        sums.append(problem.kernel.weighted_sum(centres, weights, block))
    return np.vstack(sums).T
