"""A Frame is all that gets drawn for one Document. Every interface gets it from `make_frame`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from svmdemo.model.document import Document
from svmdemo.model.hints import Hint, hints_for, no_hard_margin, what_is_missing
from svmdemo.model.outcome import Outcome
from svmdemo.study.field import Field, Viewport, field_of
from svmdemo.study.machine import Machine, carried_over, pose, train
from svmdemo.svm.arrays import Vector
from svmdemo.svm.fit import solve
from svmdemo.svm.solver import NotSeparable, Solver


@dataclass(frozen=True, eq=False)
class Frame:
    document: Document
    outcome: Outcome | None = None  # None if there is nothing to solve; the first hint says why
    field: Field | None = None
    hints: tuple[Hint, ...] = ()
    ghosts: tuple[Field | None, ...] = ()  # one for each of the Document's pins
    live: bool = False  # made during a drag, from a warm start
    progress: float | None = None  # from 0 to 1, while the solver is still at work

    @property
    def visible(self) -> Outcome | None:
        """The outcome, unless it is being kept secret."""
        return None if self.document.hidden else self.outcome

    @property
    def first_hint(self) -> str:
        """With no outcome, this says why."""
        return self.hints[0].text if self.hints else ""

    @property
    def failure(self) -> str:
        """Why there is no answer to trust, if there are points enough to ask for one."""
        solved = self.outcome is not None and self.outcome.solution.converged
        return "" if solved or what_is_missing(self.document) else self.first_hint


# Runs every few milliseconds of a solve, and may raise to end it. It can ask for the Frame so far.
Watcher = Callable[[Callable[[], Frame]], None]


def viewport_for(document: Document, width: int, height: int) -> Viewport:
    box = document.view.with_aspect(width / height) if document.has_equal_axes else document.view
    return Viewport(box, width, height)


def make_frame(
    document: Document,
    viewport: Viewport | None = None,
    previous: Frame | None = None,
    live: bool = False,
    watch: Watcher | None = None,
) -> Frame:
    """Solve, and draw if there is a viewport. Only a live Frame may start from `previous`."""
    earlier = previous.outcome if previous and previous.progress is None else None
    was_warm = previous is not None and previous.live
    if viewport:
        _solve_pins(document, None if was_warm else earlier, watch)
    ghosts = tuple(_ghost(pin, viewport) for pin in document.pins) if viewport else ()
    if missing := what_is_missing(document):
        return Frame(document, hints=(missing,), ghosts=ghosts)
    rows = document.training
    problem, scaler = pose(
        document.x[rows], document.y[rows], document.settings, document.regression
    )

    def drawn(machine: Machine, warm: bool, progress: float | None = None) -> Frame:
        outcome, running = Outcome(document, machine), progress is not None
        field = field_of(machine, viewport, live or running) if viewport else None
        # Hints that came and went during a drag would only flicker.
        hints = () if running or warm else hints_for(outcome)
        return Frame(document, outcome, field, hints, ghosts, warm, progress)

    def report(solver: Solver) -> None:
        if watch:
            watch(lambda: drawn(Machine(solver.solution(), scaler), live, _progress(solver)))

    if earlier and earlier.document.same_problem(document) and (live or not was_warm):
        return drawn(earlier.machine, was_warm)
    guess = _guess(earlier, document) if live and earlier else None
    try:
        return drawn(Machine(solve(problem, guess, report), scaler), live)
    except NotSeparable as error:
        return Frame(document, hints=(no_hard_margin(str(error)),), ghosts=ghosts)


def redrawn(frame: Frame, viewport: Viewport) -> Frame:
    """The same Frame for a picture of another size."""
    running = frame.progress is not None
    field = field_of(frame.outcome.machine, viewport, running) if frame.outcome else None
    ghosts = tuple(_ghost(pin, viewport) for pin in frame.document.pins)
    return replace(frame, field=field, ghosts=ghosts)


def _guess(earlier: Outcome, document: Document) -> Vector | None:
    """The last β, for the same points and any that were added."""
    old = earlier.document
    carried = carried_over(earlier.solution, old.settings, document.settings)
    if carried is None or len(document) < len(old):
        return None
    coef = np.zeros(len(document))
    coef[old.training] = carried
    return coef[document.training]


def _progress(solver: Solver) -> float:
    """The KKT violation falls from about 1 to 1e-6, by about equal factors in equal times."""
    return float(np.clip(np.log10(2 / max(solver.violation, 1e-6)) / 6.3, 0.0, 1.0))


_PINNED: WeakKeyDictionary[Document, Machine | None] = WeakKeyDictionary()


def _solve_pins(document: Document, known: Outcome | None, watch: Watcher | None) -> None:
    """A pin can take as long as any other solve, so this too can be ended."""

    def report(solver: Solver) -> None:
        if watch:
            watch(lambda: Frame(document, progress=_progress(solver)))

    for pin in document.pins:
        if known and known.document.same_problem(pin):
            _PINNED[pin] = known.machine
        pinned_machine(pin, report)


def pinned_machine(pin: Document, watch: Callable[[Solver], None] | None = None) -> Machine | None:
    if pin not in _PINNED:
        x, y, machine = pin.x[pin.training], pin.y[pin.training], None
        if not what_is_missing(pin):
            with suppress(NotSeparable):
                machine = train(x, y, pin.settings, pin.regression, watch=watch)
        _PINNED[pin] = machine
    return _PINNED[pin]


@lru_cache(maxsize=8)
def _ghost(pin: Document, viewport: Viewport) -> Field | None:
    machine = pinned_machine(pin)
    return field_of(machine, viewport) if machine else None
