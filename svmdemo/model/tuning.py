"""The grid of settings that tuning tries, and the scores found on it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.edits import keep_points
from svmdemo.model.scales import slider_range
from svmdemo.study.settings import Settings
from svmdemo.study.validation import Tick, Trial
from svmdemo.svm.arrays import Mask, Matrix, Vector
from svmdemo.svm.kernels import Gaussian, Polynomial, Sigmoid

USUAL_FOLDS = 5
MOST_STEPS = 16
DEGREES = (1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0)
PARAMETERS = {Gaussian.name: "width", Polynomial.name: "degree", Sigmoid.name: "slope"}

Cell = tuple[int, int]  # the row is the kernel's parameter, and the column is C


@dataclass(frozen=True, eq=False)
class Plan:
    trial: Trial
    base: Settings  # all but C and the kernel's parameter count
    costs: tuple[float, ...]  # rising, and ending in ∞ if the margin is hard
    values: tuple[float, ...]  # of the kernel's parameter, rising; the linear kernel has one row

    @property
    def parameter(self) -> str | None:
        return PARAMETERS.get(self.base.kernel.name)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values), len(self.costs)

    @property
    def fits(self) -> int:
        return math.prod(self.shape) * self.trial.fold_count

    @property
    def cost_ratio(self) -> float | None:
        """C₋/C₊, which every cell keeps, if each class has its own C."""
        own = None if self.trial.regression else self.base.C_negative
        return None if own is None else float(f"{own / self.base.C:.10g}")

    def value_in(self, settings: Settings) -> float:
        return float(getattr(settings.kernel, self.parameter)) if self.parameter else self.values[0]

    def settings_at(self, cell: Cell) -> Settings:
        kernel: Any = self.base.kernel
        if self.parameter:
            kernel = replace(kernel, **{self.parameter: self.values[cell[0]]})
        cost, ratio = self.costs[cell[1]], self.cost_ratio
        if cost == math.inf:
            return replace(self.base, kernel=kernel, hard_margin=True)
        own = None if ratio is None else cost * ratio
        return replace(self.base, kernel=kernel, C=cost, C_negative=own, hard_margin=False)

    def covers(self, other: "Plan") -> bool:
        """Whether this plan's scores include all of the other's."""
        mine, theirs = self.trial, other.trial
        return (
            (self.values, self.costs[: len(other.costs)]) == (other.values, other.costs)
            and self.settings_at((0, 0)) == other.settings_at((0, 0))
            and (mine.fold_count, mine.regression) == (theirs.fold_count, theirs.regression)
            and np.array_equal(mine.x, theirs.x)
            and np.array_equal(mine.y, theirs.y)
        )


def plan_for(document: Document, folds: int | None = None) -> Plan:
    """A grid over the sliders' ranges, for the training points alone."""
    if document.held_out.any():
        document = keep_points(document, document.training)
    x, y = document.x, document.y
    _check_enough(y, document.regression)
    count = min(USUAL_FOLDS, len(y)) if folds is None else folds
    if not 2 <= count <= len(y):
        message = _("The number of folds must be from 2 to {points}, which leaves one point out.")
        raise ValueError(message.format(points=len(y)))
    settings = document.settings
    costs = _ladder(*slider_range("C", document)) + (math.inf,) * settings.hard_margin
    match parameter := PARAMETERS.get(settings.kernel.name):
        case None:
            values: tuple[float, ...] = (1.0,)
        case "degree":
            values = DEGREES
        case _:
            values = _ladder(*slider_range(parameter, document))
    return Plan(Trial(x, y, count, document.regression), settings, costs, values)


def _check_enough(y: Vector, regression: bool) -> None:
    if regression or not len(y):
        if len(y) < 2:
            raise ValueError(_("Cross-validation needs at least two training points."))
        return
    name, count = smaller_class(y)
    if count < 2:
        message = _(
            "Class {name} has too few points: cross-validation needs at least two training "
            "points in each class, one to leave out and one to learn from."
        )
        raise ValueError(message.format(name=name))


def smaller_class(y: Vector) -> tuple[str, int]:
    positive = int(np.count_nonzero(y > 0))
    return ("+1", positive) if 2 * positive <= len(y) else ("−1", len(y) - positive)


def _ladder(low: float, high: float) -> tuple[float, ...]:
    """Round numbers from one power of ten to another, as close together as the grid allows."""
    first, last = round(math.log10(low)), round(math.log10(high))
    for digits in ((1, 2, 5), (1, 3), (1,)):
        rungs = [float(f"{digit}e{power}") for power in range(first, last) for digit in digits]
        if len(rungs) < MOST_STEPS:
            break
    return (*rungs[:: math.ceil(len(rungs) / (MOST_STEPS - 1)) or 1], float(f"1e{last}"))


@dataclass(frozen=True, eq=False)
class Tuning:
    """A Plan's scores so far. A cell of a finished row is NaN if it has no solution."""

    plan: Plan
    scores: Matrix
    finished: Mask  # for each row

    @classmethod
    def blank(cls, plan: Plan) -> "Tuning":
        return cls(plan, np.full(plan.shape, math.nan), np.zeros(len(plan.values), bool))

    @property
    def is_complete(self) -> bool:
        return bool(self.finished.all())

    def score_of(self, settings: Settings) -> float | None:
        """If these settings are those of a finished cell."""
        plan = self.plan
        value, cost = plan.value_in(settings), settings.costs[0]
        if value not in plan.values or cost not in plan.costs:
            return None
        row, column = plan.values.index(value), plan.costs.index(cost)
        return float(self.scores[row, column]) if self.finished[row] else None

    @cached_property
    def best(self) -> Cell | None:
        """Of equally good cells, the smoothest machine: least C, then the gentlest kernel."""
        if np.isnan(self.scores).all():
            return None
        losses = self.scores if self.plan.trial.regression else -self.scores
        least = np.nanmin(losses)
        tied = np.argwhere(losses <= least + 1e-9 * abs(least)).tolist()
        roughness = -1 if self.plan.parameter == "width" else 1
        row, column = min(tied, key=lambda cell: (cell[1], roughness * cell[0]))
        return row, column


def fill_in(tuning: Tuning, tick: Tick = lambda _fits: None) -> Iterator[Tuning]:
    """Score the unfinished rows one by one, outwards from the parameter's present value."""
    plan = tuning.plan
    distances = np.abs(np.log(plan.values) - math.log(plan.value_in(plan.base)))
    for row in distances.argsort().tolist():
        if not tuning.finished[row]:
            path = [plan.settings_at((row, column)) for column in range(len(plan.costs))]
            tuning = Tuning(plan, tuning.scores.copy(), tuning.finished.copy())
            tuning.scores[row], tuning.finished[row] = plan.trial.scores(path, tick), True
            yield tuning


def tune(plan: Plan, tick: Tick = lambda _fits: None) -> Tuning:
    *_earlier, last = fill_in(Tuning.blank(plan), tick)
    return last
