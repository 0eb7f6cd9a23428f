"""Recording the solver for the store's problem, and moving through the recording."""

import time
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from svmdemo.language import _
from svmdemo.model.frame import Frame, viewport_for
from svmdemo.model.history import Origin
from svmdemo.model.outcome import Outcome
from svmdemo.model.replay import Replay
from svmdemo.study.field import Viewport
from svmdemo.study.replay import DENSE, Kind, Moment, Run, along_timeline, record
from svmdemo.ui.paced import PacedWorker
from svmdemo.ui.store import PATIENCE, Exhibit, Store
from svmdemo.ui.worker import Job, Worker, sentence_for

DRAFT_DENSE = 5  # fewer steps are kept during a drag
PUBLISH_EVERY = 0.4  # seconds, while a long run is being recorded


def pause_after(place: int) -> int:
    """Milliseconds. The first steps are slow enough to follow, and later ones gather speed."""
    return round(max(50, 1000 * min(1.0, 6 / max(place, 1)) ** 1.2))


def exhibit_of(
    replay: Replay, moment: Moment, base: Frame, viewport: Viewport | None = None
) -> Exhibit:
    frame = replay.frame(moment, base, viewport)
    return Exhibit(frame, replay.points(moment), replay.caption(moment))


class Player(QObject):
    changed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.newton, self.playing = True, False
        self.step: int | None = None  # None is the end, where the canvas shows the solution
        self.replay: Replay | None = None
        self.shown: tuple[Replay, Moment] | None = None
        self.notice = ""  # why nothing is shown
        self._asked: tuple[Outcome, bool] | None = None
        self._subject: tuple[Origin, str] | None = None
        self._recorder, self._seeker = PacedWorker(self, rest=5), Worker(self, PATIENCE)
        self._recorder.result.connect(self._recorded)
        self._seeker.result.connect(self._found)
        for worker in (self._recorder, self._seeker):
            worker.failed.connect(self._failed)
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._play_on)

    # Following the store

    def follow(self) -> None:
        store, frame = self._store, self._store.frame
        # An edit keeps the step, so that a drag shows how that step changes. New points do not.
        if self._subject != (subject := (store.history.origin, frame.document.preset)):
            self._subject = subject
            self.stop()
        outcome = frame.visible
        if outcome is None:
            hidden = _("The solution is hidden, and so is the way to it. Reveal it to go on.")
            self._give_up(frame.first_hint or (hidden if frame.outcome else ""))
            return
        if self._asked:
            earlier, was_draft = self._asked
            if earlier.document.same_problem(outcome.document) and (frame.live or not was_draft):
                if self.replay and self.replay.outcome.document.same_problem(outcome.document):
                    self.replay = Replay(outcome, self.replay.run)
                    self._seek()
                return
        self._asked = outcome, frame.live
        if self.step is None and store.exhibit.caption:
            store.set_exhibit(Exhibit())
        self._recorder.follow(partial(_record, outcome, self.newton, frame.live), frame.live)

    def use_newton(self, on: bool) -> None:
        self.newton, self._asked = on, None
        self.follow()

    def stop(self) -> None:
        """Give the canvas back to the solution."""
        self._clock.stop()
        self._seeker.cancel()
        self.step, self.playing, self._asked = None, False, None
        if self._store.side_view == "solver" and self._store.exhibit.caption:
            self._store.set_exhibit(Exhibit())

    def _give_up(self, notice: str) -> None:
        self.stop()
        self._recorder.cancel()
        self.replay = self.shown = None
        self.notice = notice
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self._give_up(sentence_for(error))
        self._store.report(error)

    def _recorded(self, replay: Replay) -> None:
        newest = self._store.frame.visible
        same = newest and newest.document.same_problem(replay.outcome.document)
        self.replay = Replay(newest, replay.run) if newest and same else replay
        self._seek()

    # Moving through the steps

    @property
    def position(self) -> int:
        if self.replay is None:
            return 0
        run = self.replay.run
        return run.last.step if self.step is None else min(self.step, run.steps)

    def go_to(self, step: int | None) -> None:
        self._clock.stop()
        self.playing = False
        self._move(step)

    def go_by(self, steps: int) -> None:
        self.go_to(max(self.position + steps, 0))

    def scrub(self, place: float) -> None:
        """To the recorded step that is nearest on the timeline."""
        if self.replay:
            stops = self.replay.run.stops
            self.go_to(int(stops[np.abs(along_timeline(stops) - place).argmin()]))

    def toggle(self) -> None:
        if self.playing:
            self.go_to(self.step)
        elif self.replay:
            self.playing = True
            self._move(0) if self.step is None else self._play_on()

    def _play_on(self) -> None:
        if self.replay:
            run = self.replay.run
            later = run.stops[run.stops > self.position]
            self._move(int(later[0]) if len(later) else None if run.finished else self.step)

    def _move(self, step: int | None) -> None:
        if self.replay:
            run = self.replay.run
            ended = step is None or (run.finished and step >= run.last.step)
            if ended and self.step is not None:
                self._store.view_used.emit("replayed")
            self.step = None if ended else min(step or 0, run.last.step)
            if ended:
                self.playing = False
                caption = self.replay.caption(run.last) if run.finished else ""
                self._store.set_exhibit(Exhibit(caption=caption))
            self._seek()
            self.changed.emit()

    def _seek(self) -> None:
        store, replay = self._store, self.replay
        if replay is None:
            return
        if self.step is None:
            self._seeker.cancel()
            self.shown = replay, replay.run.last
            self.changed.emit()
            return
        size = store.canvas_size
        viewport = viewport_for(store.frame.document, *size) if size else None
        self._seeker.submit(partial(_find, replay, self.position, store.frame, viewport))

    def _found(self, result: tuple[Replay, Moment, Exhibit]) -> None:
        replay, moment, exhibit = result
        self.shown = replay, moment
        self._store.set_exhibit(exhibit)
        if self.playing and not self._clock.isActive():
            self._clock.start(pause_after(int(replay.run.stops.searchsorted(moment.step))))
        self.changed.emit()


def _record(outcome: Outcome, newton: bool, draft: bool, job: Job) -> Replay:
    problem, due = outcome.solution.problem, job.began + PUBLISH_EVERY
    moments: dict[int, Moment] = {}
    for moment in record(problem, newton, DRAFT_DENSE if draft else DENSE, job.check):
        moments[moment.step] = moment
        if time.perf_counter() > due and moment.kind is not Kind.END:
            job.publish(Replay(outcome, Run(problem, newton, moments.copy())))
            due = time.perf_counter() + PUBLISH_EVERY
    return Replay(outcome, Run(problem, newton, moments))


def _find(
    replay: Replay, step: int, base: Frame, viewport: Viewport | None, job: Job
) -> tuple[Replay, Moment, Exhibit]:
    moment = replay.run.moment(step, job.check)
    return replay, moment, exhibit_of(replay, moment, base, viewport)
