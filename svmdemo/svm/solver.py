"""One run of the loop on one problem, which can be paused, watched and abandoned."""

from typing import NamedTuple, Self

from svmdemo.svm import engine, hard_margin, state
from svmdemo.svm.box import violation
from svmdemo.svm.layout import Layout, Start
from svmdemo.svm.problem import Problem
from svmdemo.svm.readout import Margin, margin_of, solution_of
from svmdemo.svm.solution import Solution


class NotSeparable(ValueError):
    """A hard margin has no solution."""


class Step(NamedTuple):
    """A pair step raised βᵢ and lowered βⱼ, by `unclipped` unless the box was in the way."""

    i: int
    j: int
    unclipped: float


class Solver:
    """Use it in a `with` block."""

    def __init__(self, problem: Problem, start: Start | None = None, newton: bool = True) -> None:
        self.problem = problem
        self._layout = Layout(problem, start, newton)
        self._now = self._layout.now

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._layout.release()

    def advance(self, steps: int | None = None) -> bool:
        """Work for a few milliseconds, or for 1 to `steps` steps. Return whether more is to do."""
        if steps is None:
            status = engine.advance(self._layout.arrays)
        else:
            before, status = self.steps, engine.advance(self._layout.arrays, steps)
            while status == state.RUNNING and steps > 0 and self.steps == before:
                status = engine.advance(self._layout.arrays, steps)
        if status == state.UNBOUNDED:
            if not hard_margin.is_known_separable(self.problem):
                raise NotSeparable(hard_margin.refusal(self.problem))
            self._now["status"] = state.STUCK
        return status == state.RUNNING

    @property
    def steps(self) -> int:
        return int(self._now["steps"])

    @property
    def violation(self) -> float:
        """How far the KKT conditions were from holding, before the last step."""
        gap = violation(self._now)
        return gap if gap > 0 else 0.0

    @property
    def last_step(self) -> Step | None:
        """The pair that moved last, or None after a Newton step."""
        i, j = int(self._now["i"]), int(self._now["j"])
        return Step(i, j, float(self._now["unclipped"])) if i >= 0 else None

    def possible_ties(self) -> Margin | None:
        """Once it has converged: the points on the margin, if another α might be as good."""
        return margin_of(self._layout) if self._now["maybe_tied"] else None

    def solution(self) -> Solution:
        """The machine as it stands, finished or not."""
        if int(self._now["phase"]) == state.STARTING:
            engine.advance(self._layout.arrays, 0)
        return solution_of(self._layout)
