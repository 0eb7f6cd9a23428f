"""Posing classification and function fitting as the one problem that `smo.py` states."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmdemo.language import _
from svmdemo.svm import checks
from svmdemo.svm.arrays import Points, Vector
from svmdemo.svm.kernels import Kernel
from svmdemo.svm.verdict import TOLERANCE

Costs = float | tuple[float, float]


@dataclass(frozen=True, eq=False, slots=True)
class Problem:
    x: Points
    y: Vector
    kernel: Kernel
    low: Vector
    high: Vector
    epsilon: float = 0.0
    regression: bool = False
    tolerance: float = TOLERANCE


def classification(x: ArrayLike, y: ArrayLike, kernel: Kernel, C: Costs) -> Problem:
    points, labels = _checked(x, y, kernel)
    checks.check_labels(labels)
    positive_cost, negative_cost = checks.as_costs(C)
    positive = labels > 0
    if np.count_nonzero(positive) in (0, len(labels)):
        raise ValueError(_("All the points are in one class: add a point of the other class."))
    box = np.array(((-negative_cost, 0.0), (0.0, positive_cost))).take(positive, axis=1)
    return Problem(points, labels, kernel, box[0], box[1])


def regression(x: ArrayLike, t: ArrayLike, kernel: Kernel, C: Costs, epsilon: float) -> Problem:
    points, targets = _checked(x, t, kernel)
    above, below = checks.as_costs(C)
    low, high = np.full(len(targets), -below), np.full(len(targets), above)
    return Problem(points, targets, kernel, low, high, checks.as_epsilon(epsilon), regression=True)


def _checked(x: ArrayLike, y: ArrayLike, kernel: object) -> tuple[Points, Vector]:
    if not isinstance(kernel, Kernel):
        message = _("The kernel must be Linear(), Polynomial(), Gaussian() or Sigmoid(), not {!r}.")
        raise ValueError(message.format(kernel))
    points = checks.as_points(x)
    checks.check_count(len(points))
    targets = checks.as_targets(y, len(points))
    if not len(points):
        raise ValueError(_("There are no points."))
    # Copies, so that a solution outlives changes to the caller's arrays.
    return points.copy(), targets.copy()
