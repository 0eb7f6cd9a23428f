"""A trained machine: f(x) = Σ coefᵢ·K(xᵢ, x) + b."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmdemo.language import _
from svmdemo.svm.arrays import Indices, Mask, Points, Vector
from svmdemo.svm.checks import as_points
from svmdemo.svm.kernels import Linear
from svmdemo.svm.problem import Problem


class Plane(NamedTuple):
    """f(x) = w·(φ(x) − centre) + b, which keeps more digits than the sum over support vectors."""

    centre: Vector
    w: Vector
    b: float


@dataclass(frozen=True, eq=False)
class Solution:
    problem: Problem = field(repr=False)
    coef: Vector  # yα, or α − α*
    fitted: Vector = field(repr=False)  # f at each training point
    converged: bool
    steps: int
    # The linear kernel is solved about the points' centre, which keeps its digits far from 0.
    origin: Vector = field(repr=False)
    b_at_origin: float = field(repr=False)
    b_play: float = field(repr=False)  # b could be this much higher or lower, and be as good
    precision: float = field(repr=False)  # differences in f below this mean nothing
    norm_squared: float = field(repr=False)  # ‖w‖² = βᵀKβ
    plane: Plane | None = field(default=None, repr=False)  # where φ is short
    shared: bool = field(default=False, repr=False)  # α is not unique, and is the smallest

    @cached_property
    def alpha(self) -> Vector:
        return np.abs(self.coef)

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.coef)

    @cached_property
    def at_limit(self) -> Mask:
        """Which points have α = C."""
        walls: Mask = (self.coef == self.problem.low) | (self.coef == self.problem.high)
        walls &= self.coef != 0
        return walls

    @cached_property
    def centres(self) -> Points:
        """The support vectors, measured from `origin`."""
        return self.problem.x[self.support] - self.origin

    @property
    def w(self) -> Vector | None:
        """The normal, for the linear kernel."""
        return self.plane.w if self.plane and isinstance(self.problem.kernel, Linear) else None

    @property
    def b(self) -> float:
        return self.b_at_origin - (0.0 if self.w is None else float(self.w @ self.origin))

    @property
    def margin(self) -> float | None:
        """2/‖w‖, or None if the kernel is not an inner product."""
        if not self.problem.kernel.is_inner_product:
            return None
        return math.inf if self.is_flat or self.norm_squared <= 0 else 2 / self.norm_squared**0.5

    @property
    def is_flat(self) -> bool:
        return bool(np.ptp(self.fitted) <= self.precision)

    @property
    def objective(self) -> float:
        """W, the dual objective, which the solver maximises."""
        y = self.problem.y
        gain = (y - y.mean()) @ self.coef - self.problem.epsilon * self.alpha.sum()
        return float(gain - self.norm_squared / 2)

    @cached_property
    def slack(self) -> Vector:
        """ξ: how far each point lies inside its margin, or outside the tube."""
        y = self.problem.y
        if self.problem.regression:
            excess = np.abs(y - self.fitted) - self.problem.epsilon
        else:
            excess = 1 - y * self.fitted
        return np.where(excess > self.precision, excess, 0.0)

    def decision(self, points: ArrayLike) -> Vector:
        """f at each point. With several features, a flat list is one point."""
        x, features = as_points(points), len(self.origin)
        if np.ndim(points) == 1 and features > 1:
            x = x.T
        if x.shape[1] != features:
            message = _("The model has {features} features, but the points have {given}.")
            raise ValueError(message.format(features=features, given=x.shape[1]))
        kernel, coef = self.problem.kernel, self.coef[self.support]
        if self.plane and (lifted := kernel.features(x)) is not None:
            return (lifted - self.plane.centre) @ self.plane.w + self.plane.b
        return kernel.sum_in_blocks(self.centres, coef, x - self.origin) + self.b_at_origin
