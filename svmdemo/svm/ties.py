"""Where several α are equally good, choosing the one of smallest norm.

Then symmetric points get equal α, and rounding never decides which are circled.
"""

from dataclasses import replace

import numpy as np

from svmdemo.svm.arrays import Matrix, Points, Vector
from svmdemo.svm.kernels import Kernel, Linear
from svmdemo.svm.problem import Problem
from svmdemo.svm.solution import Solution
from svmdemo.svm.solver import Solver

STIFFNESS = 1e8  # of the penalty that holds w in place while the norm shrinks
NEAR_WALL = 1e-6


def share_evenly(solution: Solution) -> Solution:
    problem, error = solution.problem, solution.problem.y - solution.fitted
    near = 1.001 * solution.precision
    above = (np.abs(error - problem.epsilon) <= near) & (problem.high > 0)
    below = (np.abs(error + problem.epsilon) <= near) & (problem.low < 0)
    tied = np.flatnonzero(above | below)
    tied = tied[np.lexsort((problem.y[tied], *problem.x[tied].T))]
    if len(tied) < 2:
        return solution
    basis = _what_fixes_f(problem.kernel, problem.x[tied] - solution.origin)
    if basis is None:
        return solution
    low, high = np.where(below, problem.low, 0)[tied], np.where(above, problem.high, 0)[tied]
    before = solution.coef[tied]
    scale = np.abs(before).max()
    if scale == 0:
        return solution
    after = scale * _smallest(basis, before / scale, low / scale, high / scale)
    for wall in (low, high):
        after = np.where(np.abs(after - wall) <= 1e-12 * scale, wall, after)
    moved = problem.kernel.weighted_sum(
        problem.x[tied] - solution.origin, after - before, problem.x - solution.origin
    )
    if np.abs(moved).max() > near or np.any((after < low) | (after > high)):
        return solution
    coef = solution.coef.copy()
    coef[tied] = after
    inside = (low < after) & (after < high)
    movable = np.linalg.matrix_rank(basis[inside], tol=1e-9) < inside.sum() if inside.any() else 0
    shared = bool(movable or np.abs(after - before).max() > NEAR_WALL * scale)
    return replace(solution, coef=coef, shared=shared)


def _what_fixes_f(kernel: Kernel, x: Points) -> Matrix | None:
    """Orthonormal Q, such that f and Σβ depend on Qᵀβ alone. None if that pins β down."""
    features = kernel.features(x)
    if features is None:
        # With no finite φ, only points on the same spot can trade α. They are neighbours here.
        spot = np.concatenate(([0], np.any(x[1:] != x[:-1], axis=1).cumsum()))
        if spot[-1] == len(x) - 1:
            return None
        features = np.eye(spot[-1] + 1)[spot]
    sizes = np.abs(features).max(axis=0)
    columns = np.column_stack((np.ones(len(x)), features[:, sizes > 0] / sizes[sizes > 0]))
    vectors, strengths, _rest = np.linalg.svd(columns, full_matrices=False)
    rank = np.count_nonzero(strengths > 1e-11 * strengths[0])
    return vectors[:, :rank] if rank < len(x) else None


def _smallest(basis: Matrix, beta: Vector, low: Vector, high: Vector) -> Vector:
    """Minimise ‖β‖ within the box, keeping Qᵀβ."""
    # With a stiff penalty for the constraint this is an SVM dual again, so the same loop finds
    # which β end on a wall. Least squares then gives the rest exactly.
    x = np.column_stack((np.sqrt(STIFFNESS) * basis, np.eye(len(beta))))
    change = Problem(x, -beta, Linear(), low - beta, high - beta)
    with Solver(change) as solver:
        while solver.advance():
            pass
        rough = beta + solver.solution().coef
    at_low, at_high = rough - low < NEAR_WALL, high - rough < NEAR_WALL
    result = np.where(at_low, low, np.where(at_high, high, 0.0))
    inside = ~(at_low | at_high)
    result[inside] = np.linalg.lstsq(basis[inside].T, basis.T @ (beta - result), rcond=1e-9)[0]
    return result
