"""Where several α are equally good, choosing the one of smallest norm.

Then symmetric points get equal α, and rounding never decides which are circled. Only points on
the margin can trade α, and only in ways that leave w and Σβ as they are.
"""

from dataclasses import replace

import numpy as np

from svmdemo.svm.arrays import Matrix, Points, Vector
from svmdemo.svm.readout import Margin
from svmdemo.svm.solution import Solution
from svmdemo.svm.verdict import MOST_TIED

NEGLIGIBLE = 1e-9  # as a fraction of the largest β that is traded


def share_evenly(solution: Solution, margin: Margin) -> Solution:
    problem, tied = solution.problem, margin.points
    before, x = solution.coef[tied], problem.x[tied]
    if len(tied) < 2:
        return solution
    low = np.where(margin.negative, problem.low[tied], np.minimum(before, 0))
    high = np.where(margin.positive, problem.high[tied], np.maximum(before, 0))
    basis = problem.kernel.span(x) if len(tied) <= MOST_TIED else None
    if basis is not None and basis.shape[1] == len(tied):
        return solution
    if basis is not None:
        after, shared = _share_in_span(basis, before, low, high)
        # Points that are only nearly dependent must not trade: f would move.
        centres = x - solution.origin
        moved = problem.kernel.sum_in_blocks(centres, after - before, problem.x - solution.origin)
        if np.abs(moved).max() > 4 * solution.precision:
            basis = None
    if basis is None:
        after, shared = _share_on_spots(x, before, low, high)
    if not shared:
        return solution
    coef = solution.coef.copy()
    coef[tied] = after
    return replace(solution, coef=coef, shared=True)


def _share_on_spots(x: Points, beta: Vector, low: Vector, high: Vector) -> tuple[Vector, bool]:
    """With any kernel, points on one spot can trade: each gets an equal part of their sum."""
    order = np.lexsort(x.T)
    ranked = x[order]
    new = (ranked[1:] != ranked[:-1]).any(axis=1)
    if new.all():
        return beta, False
    spot = np.zeros(len(x), np.intp)
    spot[order[1:]] = new.cumsum()
    total, least, most = (np.bincount(spot, values)[spot] for values in (beta, low, high))
    can_trade = (np.bincount(spot)[spot] > 1) & (least < total) & (total < most)
    takes = np.where(total > 0, high > 0, low < 0)
    part = takes * total / np.maximum(np.bincount(spot, takes)[spot], 1)
    return np.where(can_trade, np.clip(part, low, high) + 0.0, beta), bool(can_trade.any())


def _share_in_span(basis: Matrix, beta: Vector, low: Vector, high: Vector) -> tuple[Vector, bool]:
    """The smallest β with the same basisᵀβ, and whether there is any other."""
    size = np.abs(beta).max() or min(1.0, (high - low).min())
    least, most = low / size, high / size
    smallest = _nearest(np.zeros(len(beta)), basis, beta / size, least, most)
    at_low, at_high = smallest - least < NEGLIGIBLE, most - smallest < NEGLIGIBLE
    inside = ~(at_low | at_high)
    shared = np.abs(smallest - beta / size).max() > 100 * NEGLIGIBLE
    if not shared and inside.any():
        shared = np.linalg.matrix_rank(basis[inside], tol=1e-9) < inside.sum()
    if not shared:
        # Any other β would have to leave a wall, so pull away from them all.
        pulled = _nearest(smallest + at_low - at_high, basis, smallest, least, most)
        shared = np.abs(pulled - smallest).max() > 100 * NEGLIGIBLE
    smallest[np.abs(smallest) < NEGLIGIBLE] = 0.0
    return np.where(at_low, low, np.where(at_high, high, smallest * size)), bool(shared)


def _nearest(target: Vector, basis: Matrix, beta: Vector, low: Vector, high: Vector) -> Vector:
    """Move β towards the target, within the box and keeping basisᵀβ: an active-set method."""
    beta, held = beta.copy(), np.zeros(len(beta))  # +1 or −1 where held at the high or low wall
    for _turn in range(10 * len(beta)):
        loose = held == 0
        multipliers = np.linalg.lstsq(basis[loose], (target - beta)[loose], rcond=1e-10)[0]
        wish = target - beta - basis @ multipliers
        moving = np.flatnonzero(loose & (np.abs(wish) > 1e-12))
        walls = np.where(wish > 0, high, low)
        fractions = (walls - beta)[moving] / wish[moving]
        fraction = fractions.min(initial=1.0)
        beta = np.clip(beta + fraction * wish * loose, low, high)
        if fraction < 1:
            blocked = moving[fractions.argmin()]
            beta[blocked], held[blocked] = walls[blocked], np.sign(wish[blocked])
        elif (held * wish).min() < -1e-11:
            held[(held * wish).argmin()] = 0
        else:
            break
    return beta
