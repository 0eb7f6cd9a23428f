"""Training from start to finish."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from svmdemo.svm.arrays import Vector
from svmdemo.svm.kernels import Kernel, Linear
from svmdemo.svm.layout import Start
from svmdemo.svm.problem import Costs, Problem, classification, regression
from svmdemo.svm.solution import Solution
from svmdemo.svm.solver import Solver
from svmdemo.svm.ties import share_evenly

_LINEAR = Linear()


def fit_classifier(x: ArrayLike, y: ArrayLike, kernel: Kernel = _LINEAR, C: Costs = 10) -> Solution:
    """Separate the points labelled +1 from those labelled −1.

    x has the shape (n,) or (n, d). C is a number, `math.inf` for a hard margin, or (C₊, C₋).
    """
    return solve(classification(x, y, kernel, C))


def fit_regressor(
    x: ArrayLike, t: ArrayLike, kernel: Kernel = _LINEAR, C: Costs = 10, epsilon: float = 0.5
) -> Solution:
    """Fit a function to the targets t, where errors up to epsilon cost nothing."""
    return solve(regression(x, t, kernel, C, epsilon))


def solve(
    problem: Problem,
    guess: Vector | Start | None = None,
    watch: Callable[[Solver], None] | None = None,
) -> Solution:
    """`guess` is any β to start near. `watch` runs every few milliseconds, and may raise."""
    start = Start(_feasible(guess, problem)) if isinstance(guess, np.ndarray) else guess
    with Solver(problem, start) as solver:
        while solver.advance():
            if watch:
                watch(solver)
        return conclude(solver)


def conclude(solver: Solver) -> Solution:
    """The answer of a solver that has stopped."""
    solution = solver.solution()
    margin = solver.possible_ties() if solution.converged else None
    return solution if margin is None else share_evenly(solution, margin)


def _feasible(guess: Vector, problem: Problem) -> Vector:
    """Clip to the box, then restore Σβ = 0 by shrinking as few β as possible, smallest first."""
    beta = np.minimum(np.maximum(guess, problem.low), problem.high)
    excess = float(beta.sum())
    if abs(excess) > 1e-15 * np.abs(beta).sum():
        sign = math.copysign(1.0, excess)
        heavy = (sign * beta > 0).nonzero()[0]
        sizes = sign * beta[heavy]
        order = sizes.argsort()
        heavy, sizes = heavy[order], sizes[order]
        beta[heavy] = sign * np.minimum(np.maximum(sizes.cumsum() - abs(excess), 0), sizes)
    return beta
