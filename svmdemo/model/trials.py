"""Trying settings out on a small scale, so that a hint names a cause only if it is the cause."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from svmdemo.study.machine import train
from svmdemo.study.settings import Settings
from svmdemo.svm.arrays import Points, Vector
from svmdemo.svm.solution import Solution
from svmdemo.svm.solver import Solver

MOST_POINTS = 200
MOST_STEPS = 5000


class Trials:
    """Solves a sample of the points. It does not depend on their order, and has both classes."""

    def __init__(self, x: Points, y: Vector, regression: bool) -> None:
        ranks = np.linspace(0, len(y) - 1, min(len(y), MOST_POINTS)).round().astype(np.intp)
        rows = np.lexsort((*x.T, y))[ranks]
        self._sample = x[rows].tobytes(), y[rows].tobytes(), regression
        self._weight = len(y) / len(rows)

    def solve(self, settings: Settings) -> Solution | None:
        """None unless it converges quickly."""
        return _solved(*self._sample, settings, self._weight)


def with_costs_times(settings: Settings, factor: float) -> Settings:
    def times(cost: float) -> float:
        return float(f"{min(max(cost * factor, 1e-90), 1e90):.6g}")

    negative = settings.C_negative
    return replace(settings, C=times(settings.C), C_negative=negative and times(negative))


@lru_cache(maxsize=32)  # each pan and zoom asks again
def _solved(
    x: bytes, y: bytes, regression: bool, settings: Settings, weight: float
) -> Solution | None:
    def watch(solver: Solver) -> None:
        if solver.steps > MOST_STEPS:
            raise TimeoutError

    targets = np.frombuffer(y)
    points = np.frombuffer(x).reshape(len(targets), -1)
    # Each point of the sample stands for several, so its error costs that much more.
    settings = with_costs_times(settings, weight)
    try:
        solution = train(points, targets, settings, regression, watch=watch).solution
    except (TimeoutError, ValueError):
        return None
    return solution if solution.converged else None
