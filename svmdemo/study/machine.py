"""A solution that takes points in the user's units, whether or not it was standardised."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmdemo.study.settings import Settings
from svmdemo.svm.arrays import Points, Vector
from svmdemo.svm.checks import MAX_MAGNITUDE
from svmdemo.svm.fit import solve
from svmdemo.svm.problem import Problem, classification, regression
from svmdemo.svm.solution import Solution
from svmdemo.svm.solver import Solver


@dataclass(frozen=True, eq=False)
class Scaler:
    """Takes the user's units to the solver's."""

    mean: Vector
    deviation: Vector

    def __call__(self, x: Points) -> Points:
        return (x - self.mean) / self.deviation


def scaler_for(x: Points, standardize: bool) -> Scaler:
    if not standardize or not len(x):
        return Scaler(np.zeros(x.shape[1]), np.ones(x.shape[1]))
    ranked = np.sort(x, axis=0)  # so that the rounding does not depend on the points' order
    deviation = ranked.std(axis=0)
    constant = (ranked[0] == ranked[-1]) | (deviation == 0)
    mean = np.where(constant, ranked[0], ranked.mean(axis=0))
    return Scaler(mean, np.where(constant, 1.0, deviation))


@dataclass(frozen=True, eq=False)
class Machine:
    solution: Solution
    scaler: Scaler

    def f(self, x: Points) -> Vector:
        """Infinite or NaN where float64 cannot hold it."""
        with np.errstate(all="ignore"):
            return decision(self.solution, self.scaler(x))

    @property
    def w(self) -> Vector | None:
        """With `b`, the linear kernel's f(x) = w·x + b in the user's units."""
        w = self.solution.w
        return None if w is None else w / self.scaler.deviation

    @property
    def b(self) -> float:
        return self.solution.b - (0.0 if self.w is None else float(self.w @ self.scaler.mean))


def decision(solution: Solution, x: Points) -> Vector:
    """The view reaches a little past the largest size that a point may have."""
    return solution.decision(x.clip(-MAX_MAGNITUDE, MAX_MAGNITUDE))


def pose(x: Points, y: Vector, settings: Settings, regress: bool) -> tuple[Problem, Scaler]:
    scaler = scaler_for(x, settings.standardize)
    if regress:
        cost = settings.costs[0]
        return regression(scaler(x), y, settings.kernel, cost, settings.epsilon), scaler
    return classification(scaler(x), y, settings.kernel, settings.costs), scaler


def train(
    x: Points,
    y: Vector,
    settings: Settings,
    regress: bool = False,
    watch: Callable[[Solver], None] | None = None,
) -> Machine:
    problem, scaler = pose(x, y, settings, regress)
    return Machine(solve(problem, watch=watch), scaler)


def carried_over(solution: Solution, old: Settings, new: Settings) -> Vector | None:
    """A β to start from under new settings: if most α are at C, it scales with C."""
    if not solution.converged or not new.kernel.is_inner_product:
        # With the sigmoid, a warm start could stay in another local optimum than a fresh one finds.
        return None
    coef = solution.coef
    mostly_free = 2 * np.count_nonzero(solution.at_limit) < np.count_nonzero(coef)
    if old.hard_margin or new.hard_margin or mostly_free:
        return coef
    # Dividing first leaves an α that was at C exactly at the new C.
    if solution.problem.regression or old.C_negative is new.C_negative is None:
        return coef / old.C * new.C
    return coef / np.where(coef > 0, *old.costs) * np.where(coef > 0, *new.costs)


def without_dust(f: Vector, solution: Solution) -> Vector:
    """Values of f that differ from 0 only by rounding become 0."""
    size = float(np.abs(solution.fitted).max())
    return np.where(np.abs(f) <= min(solution.precision, max(1e-6 * size, 1e-14)), 0.0, f)


def predicted_class(f: Vector | float) -> Vector:
    """The sign of f. A point exactly on the boundary counts as +1."""
    return np.where(f >= 0, 1.0, -1.0)
