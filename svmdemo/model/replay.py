"""The solver's replay for a Document: its Frames, and what each step is in words."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmdemo.language import _
from svmdemo.model.frame import Frame
from svmdemo.model.outcome import Outcome
from svmdemo.study.field import Viewport, field_of
from svmdemo.study.machine import Machine
from svmdemo.study.replay import Kind, Moment, PairMove, Run
from svmdemo.study.words import number

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False)
class Replay:
    outcome: Outcome  # the solution that the window shows
    run: Run

    def points(self, moment: Moment) -> tuple[int, ...]:
        """The pair that a step changes, as the Document numbers them."""
        rows = self.outcome.document.training
        return tuple(rows[moment.moved].tolist()) if moment.pair else ()

    def frame(self, moment: Moment, base: Frame, viewport: Viewport | None = None) -> Frame:
        """In place of `base`, whose ghosts it keeps."""
        document = self.outcome.document
        if moment.kind is Kind.END:
            return base
        if moment.kind is Kind.START:
            return Frame(document, ghosts=base.ghosts)
        machine = Machine(replace(moment.solution), self.outcome.machine.scaler)
        field = field_of(machine, viewport, base.live) if viewport else None
        return Frame(document, Outcome(document, machine), field, ghosts=base.ghosts)

    def alpha_names(self, moment: Moment, pair: PairMove) -> list[str]:
        starred = self.run.problem.regression & (pair.signs < 0)
        return [
            "α" + str(index + 1).translate(SUBSCRIPTS) + "*" * bool(star)
            for index, star in zip(self.points(moment), starred, strict=True)
        ]

    def constraint(self, moment: Moment, pair: PairMove) -> str:
        """What Σ yα = 0 asks of the pair."""
        (first, second), same = self.alpha_names(moment, pair), pair.signs.prod()
        value = pair.before[0] + same * pair.before[1]
        value = 0.0 if abs(value) < 1e-12 * pair.before.max() else value
        return f"{first} {'+' if same > 0 else '−'} {second} = {number(value)}"

    def _count(self, moment: Moment) -> str:
        text = _("Step {step} of {steps}") if self.run.finished else _("Step {step}")
        return text.format(step=moment.step, steps=self.run.steps)

    def caption(self, moment: Moment) -> str:
        """For the canvas, so that nobody takes a step for the solution."""
        if moment.kind is Kind.END:
            return _("End of the replay: this is the solution.") if self._solved else ""
        if moment.kind is Kind.START:
            return _("Replay, at the start: every α is 0.")
        if moment.step == self.run.steps and self.run.finished:
            return _("Replay, step {step}: the last one.").format(step=moment.step)
        return _("Replay, step {step}: not the solution yet.").format(step=moment.step)

    @property
    def _solved(self) -> bool:
        return self.outcome.solution.converged

    def _is_newest(self, moment: Moment) -> bool:
        return moment is self.run.last and not self.run.finished

    def title(self, moment: Moment) -> str:
        if self._is_newest(moment):
            return _("Still recording: {steps} steps so far").format(steps=moment.step)
        match moment.kind:
            case Kind.START:
                return _("The start: every α is 0")
            case Kind.END if not moment.solution.converged:
                return _("Stopped after {steps} steps").format(steps=self.run.steps)
            case Kind.END if self.run.steps == 1:
                return _("Solved in one step")
            case Kind.END:
                return _("Solved in {steps} steps").format(steps=self.run.steps)
            case Kind.NEWTON:
                return _("{step}: a Newton step").format(step=self._count(moment))
            case Kind.SHARE:
                return _("{step}: sharing α evenly").format(step=self._count(moment))
        i, j = (index + 1 for index in self.points(moment))
        return _("{step}: points {i} and {j}").format(step=self._count(moment), i=i, j=j)

    def story(self, moment: Moment) -> str:
        if self._is_newest(moment):
            return _("This run is a long one. You can already play what has been recorded.")
        if moment.pair:
            return self._pair_story(moment, moment.pair)
        match moment.kind:
            case Kind.START:
                return _(
                    "So w = 0 and W = 0. Each step of SMO picks two points that break the KKT "
                    "conditions, and changes their two α to raise W as far as it can."
                )
            case Kind.NEWTON:
                return _(
                    "This is not textbook SMO: all the α strictly between 0 and C move at once, "
                    "straight towards their joint optimum. It saves many small steps."
                )
            case Kind.SHARE:
                return _(
                    "Several α give this very same f and W. The last step takes the smallest in "
                    "norm, so that points in equal positions get equal α."
                )
        return self._ending(moment)

    def _pair_story(self, moment: Moment, pair: PairMove) -> str:
        if math.isinf(pair.peak):
            text = _("Along the line {line}, W has no peak, so the step runs to the box's wall.")
        elif pair.clipped:
            text = _("Along the line {line}, W peaks outside the box, so the step is clipped.")
        else:
            text = _("Along the line {line}, W peaks within the box.")
        # Late steps are tiny, and need more digits to show at all.
        smallness = pair.after.max() / pair.distance if pair.distance else 1.0
        digits = int(np.clip(math.log10(max(smallness, 1)) + 2.5, 4, 9))
        changes = (
            f"{name}: {number(old, digits)} → {number(new, digits)}"
            for name, old, new in zip(
                self.alpha_names(moment, pair), pair.before, pair.after, strict=True
            )
        )
        line = self.constraint(moment, pair).replace(" ", "\u00a0")
        return text.format(line=line) + "\n" + "      ".join(changes)

    def _ending(self, end: Moment) -> str:
        if not end.solution.converged:
            if self._solved:
                return _(
                    "Pairs alone crawl here, and stopped short of the optimum. The canvas shows "
                    "the solution, which was found with Newton steps."
                )
            return _("The solver stopped short of the optimum. A smaller C makes it easier.")
        if self.run.problem.kernel.is_inner_product:
            return _(
                "No pair can raise W any more, and W has met the primal objective: that proves "
                "the optimum. Play shows the way there from α = 0."
            )
        if not math.isclose(end.dual, self.outcome.solution.objective, rel_tol=1e-4):
            return _(
                "With this kernel W has several local optima. Pairs alone end on this one; the "
                "canvas shows another, which was found with Newton steps."
            )
        return _(
            "No pair can raise W any more, but with this kernel the optimum may be only a local "
            "one. Play shows the way there from α = 0."
        )
