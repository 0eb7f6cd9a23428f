"""What the solution says about each of a Document's points."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from svmdemo.model.document import Document
from svmdemo.study.machine import Machine, predicted_class, without_dust
from svmdemo.svm.arrays import Indices, Mask, Vector
from svmdemo.svm.solution import Solution


class Place(IntEnum):
    BEYOND = 0  # beyond the margin, or within the tube
    ON = 1
    INSIDE = 2  # inside the margin but on the right side, or outside the tube
    WRONG = 3


@dataclass(frozen=True, eq=False)
class Outcome:
    """Arrays and indices here cover all the Document's points. Test points have α = 0."""

    document: Document
    machine: Machine

    @property
    def solution(self) -> Solution:
        return self.machine.solution

    @cached_property
    def coef(self) -> Vector:
        coef = np.zeros(len(self.document))
        coef[self.document.training] = self.solution.coef
        return coef

    @property
    def alpha(self) -> Vector:
        return np.abs(self.coef)

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.coef)

    @cached_property
    def at_limit(self) -> Mask:
        """Which points have α = C."""
        at_limit = np.zeros(len(self.document), bool)
        at_limit[self.document.training] = self.solution.at_limit
        return at_limit

    @cached_property
    def f(self) -> Vector:
        document = self.document
        f = np.empty(len(document))
        f[document.training] = self.solution.fitted
        if document.held_out.any():
            f[document.held_out] = self.machine.f(document.x[document.held_out])
        return self.without_dust(f)

    def without_dust(self, f: Vector) -> Vector:
        return without_dust(f, self.solution)

    def f_at(self, x: tuple[float, ...]) -> float:
        return float(self.without_dust(self.machine.f(np.array([x], float)))[0])

    @cached_property
    def b(self) -> float:
        """In the user's units."""
        return float(self.without_dust(np.array(self.machine.b)))

    @cached_property
    def w(self) -> Vector | None:
        """The linear kernel's normal in the user's units, with mere rounding shown as 0."""
        w = self.machine.w
        if w is None:
            return None
        swing = w * np.ptp(self.document.x, axis=0)
        return np.where(self.without_dust(swing) == 0, 0.0, w)

    @cached_property
    def _excess(self) -> Vector:
        document = self.document
        if document.regression:
            return np.abs(document.y - self.f) - document.settings.epsilon
        return 1 - document.y * self.f

    @cached_property
    def slack(self) -> Vector:
        return np.where(self.places >= Place.INSIDE, self._excess, 0.0)

    @cached_property
    def places(self) -> Indices:
        near = 1.001 * self.solution.precision
        places = (self._excess >= -near).astype(np.intp) + (self._excess > near)
        if not self.document.regression:
            places[predicted_class(self.f) != self.document.y] = Place.WRONG
        return places

    def training_points(self, place: Place) -> Indices:
        return np.flatnonzero((self.places == place) & ~self.document.held_out)

    @property
    def misclassified(self) -> Indices:
        return self.training_points(Place.WRONG)

    @property
    def score(self) -> float:
        """The training accuracy or, in function fitting, the root mean square error."""
        return self._score(~self.document.held_out)

    @property
    def test_score(self) -> float | None:
        return self._score(self.document.held_out) if self.document.held_out.any() else None

    def _score(self, among: Mask) -> float:
        if self.document.regression:
            return float(np.sqrt(np.mean(np.square(self.document.y - self.f)[among])))
        return float(np.mean(self.places[among] != Place.WRONG))
