"""A run of the real solver, recorded so that it can be watched.

Memory stays bounded: the first steps are all kept, and later ones ever more sparsely. The loop is
deterministic, so any other step is found by running it again.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from svmdemo.svm.arrays import Indices, Vector
from svmdemo.svm.fit import conclude
from svmdemo.svm.problem import Problem
from svmdemo.svm.solution import Solution
from svmdemo.svm.solver import Solver, Step

DENSE = 60  # steps kept one by one; after them, so many for each factor of e
DENSE_BUDGET = 150_000  # the most for that number times the points
ROUNDING = 1e-12  # a slack this small is none, which matters when C is infinite
NEIGHBOURS = 10  # steps kept on each side of one that had to be found again

Check = Callable[[], None]  # runs every few milliseconds, and may raise


class Kind(Enum):
    START = auto()
    PAIR = auto()
    NEWTON = auto()
    SHARE = auto()  # α is not unique, and is shared out evenly
    END = auto()


@dataclass(frozen=True, eq=False)
class PairMove:
    """One step of SMO. Each Vector has the value for i, then that for j."""

    points: tuple[int, int]
    signs: Vector  # β = sign·α: the class or, in function fitting, −1 for α*
    limits: Vector  # C
    before: Vector
    after: Vector
    peak: float  # how far to go if there were no box; infinite if W does not curve down
    slope: float
    curvature: float

    @property
    def direction(self) -> Vector:
        return self.signs * (1, -1)

    def at(self, distance: float) -> Vector:
        return self.before + distance * self.direction

    @property
    def allowed(self) -> tuple[float, float]:
        """The distances at which the constraint line leaves the box."""
        walls = np.array((-self.before, self.limits - self.before)) * self.direction
        return float(walls.min(axis=0).max()), float(walls.max(axis=0).min())

    @property
    def distance(self) -> float:
        return min(self.peak, self.allowed[1])

    @property
    def clipped(self) -> bool:
        return self.peak > self.distance * (1 + 1e-9)

    def gain(self, distance: Vector) -> Vector:
        """How much W rises."""
        return distance * (self.slope - self.curvature * distance / 2)


@dataclass(frozen=True, eq=False)
class Moment:
    """The machine just after a step."""

    step: int
    kind: Kind
    solution: Solution
    dual: float
    primal: float  # infinite where it is not defined
    moved: Indices
    earlier: Vector  # the β that the moved points had
    pair: PairMove | None = None


@dataclass(frozen=True, eq=False)
class Run:
    problem: Problem
    newton: bool
    moments: dict[int, Moment]  # by step, in order
    _found: dict[int, Moment] = field(default_factory=dict)

    @cached_property
    def stops(self) -> Indices:
        return np.array(list(self.moments))

    @property
    def last(self) -> Moment:
        return self.moments[int(self.stops[-1])]

    @property
    def finished(self) -> bool:
        return self.last.kind is Kind.END

    @property
    def steps(self) -> int:
        """So far. The END comes after the last step, and is not one itself."""
        return self.last.step - self.finished

    def moment(self, step: int, check: Check = lambda: None) -> Moment:
        if known := self.moments.get(step) or self._found.get(step):
            return known
        self._found.clear()
        with Solver(self.problem, newton=self.newton) as solver:
            for near in range(max(step - NEIGHBOURS, 1), step + NEIGHBOURS + 1):
                if moment := _take(solver, near, check):
                    self._found[near] = moment
        return self._found[step]

    def telling_moment(self) -> Moment:
        """For a still picture: a long step of a pair, from inside the box and clipped if any is."""

        def merit(moment: Moment) -> tuple[bool, bool, bool, float]:
            if not (pair := moment.pair):
                return False, False, False, -1.0
            side = pair.limits.max()
            clipped = pair.clipped and side / 20 < pair.distance and pair.peak < 3 * pair.distance
            in_sight = clipped and pair.peak - pair.distance < side / 7
            return clipped, in_sight, bool(pair.before.any()), pair.distance

        return max(self.moments.values(), key=merit)


def primal_objective(solution: Solution) -> float:
    """½‖w‖² + CΣξ. It is infinite while a hard margin is broken, and if there is no w."""
    problem, slack = solution.problem, solution.slack
    if not problem.kernel.is_inner_product:
        return math.inf
    costs = np.where(problem.y > (solution.fitted if problem.regression else 0), problem.high, 0.0)
    costs = np.where(costs > 0, costs, -problem.low)
    paid = slack > ROUNDING * np.abs(problem.y).max()
    return solution.norm_squared / 2 + float(costs[paid] @ slack[paid])


def record(
    problem: Problem, newton: bool = True, dense: int = DENSE, check: Check = lambda: None
) -> Iterator[Moment]:
    """The moments worth keeping, from α = 0 to the solution."""
    dense = min(dense, DENSE_BUDGET // len(problem.y))
    with Solver(problem, newton=newton) as solver:
        solver.advance(0)
        start = solver.solution()
        yield _moment(0, Kind.START, start, start)
        step = 1
        while moment := _take(solver, step, check):
            yield moment
            step += math.ceil(step / dense)
        reached, answer, step = solver.solution(), conclude(solver), solver.steps + 1
    if np.abs(answer.coef - reached.coef).max() > 1e-6 * answer.alpha.max():
        yield _moment(step, Kind.SHARE, reached, answer)
        step += 1
    yield _moment(step, Kind.END, answer, answer)


def _reach(solver: Solver, step: int, check: Check) -> bool:
    while solver.steps < step and solver.advance(step - solver.steps):
        check()
    return solver.steps == step


def _take(solver: Solver, step: int, check: Check) -> Moment | None:
    """None if the solver stops before that step."""
    if not _reach(solver, step - 1, check):
        return None
    before = solver.solution()
    if not _reach(solver, step, check):
        return None
    after, last = solver.solution(), solver.last_step
    if last is None:
        return _moment(step, Kind.NEWTON, before, after)
    return _moment(step, Kind.PAIR, before, after, _pair_move(last, before, after))


def _moment(
    step: int, kind: Kind, before: Solution, after: Solution, pair: PairMove | None = None
) -> Moment:
    moved = np.array(pair.points) if pair else np.flatnonzero(before.coef != after.coef)
    dual, primal = after.objective, primal_objective(after)
    # A copy of the solution leaves behind the arrays that it has cached.
    return Moment(step, kind, replace(after), dual, primal, moved, before.coef[moved], pair)


def _pair_move(step: Step, before: Solution, after: Solution) -> PairMove:
    problem, both = before.problem, [step.i, step.j]
    beta = before.coef[both]
    signs = np.where(beta == 0, (1.0, -1.0), np.sign(beta))
    limits = np.where(signs > 0, problem.high[both], -problem.low[both])
    pull = problem.y[both] - before.fitted[both] - problem.epsilon * signs
    slope = float(pull[0] - pull[1])
    if math.isfinite(step.unclipped) and step.unclipped > 0:
        curvature = slope / step.unclipped
    else:
        kernel = problem.kernel(problem.x[both], problem.x[both])
        curvature = min(float(kernel.trace() - 2 * kernel[0, 1]), 0.0)
    alphas = np.abs(beta), np.abs(after.coef[both])
    return PairMove((step.i, step.j), signs, limits, *alphas, step.unclipped, slope, curvature)


def along_timeline(steps: Indices | int) -> Vector:
    """Where steps fall on the slider and the chart: evenly at first, then by their logarithm."""
    place: Vector = np.minimum(steps, DENSE) + DENSE * np.log(np.maximum(steps, DENSE) / DENSE)
    return place
