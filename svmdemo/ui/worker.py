"""Work that runs off the window's thread: one job running, and the newest one waiting."""

import threading
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from svmdemo.language import _


class Cancelled(Exception):
    """Ends a job that is no longer wanted."""


class Job:
    """What the work holds of its worker."""

    def __init__(self, worker: "Worker", work: "Work") -> None:
        self._worker, self.work = worker, work
        self.began = 0.0
        self.deadline = float("inf")
        self.silenced = False

    def check(self) -> None:
        """Call this often: it raises once the job is outdated."""
        if time.perf_counter() >= self.deadline:
            raise Cancelled

    def publish(self, result: object) -> None:
        """Send a result so far."""
        self._worker.arrived.emit(self, result, False)


Work = Callable[[Job], object]


class Worker(QObject):
    """`result` carries what a job publishes or returns, unless that is None.

    With no patience, a new job silences the running one. With some, the running one may still
    finish within so many seconds of its start: on a slow drag, late pictures beat none.
    """

    result = Signal(object)
    failed = Signal(object)  # the exception
    idle = Signal()
    arrived = Signal(object, object, bool)

    def __init__(self, parent: QObject, patience: float = 0.0) -> None:
        super().__init__(parent)
        self._patience = patience
        self._lock = threading.Lock()
        self._running: Job | None = None
        self._waiting: Job | None = None
        self._undelivered: set[Job] = set()
        self._thread: threading.Thread | None = None
        self.arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._undelivered)

    def submit(self, work: Work) -> None:
        if not self._patience:
            self.cancel()
        job = Job(self, work)
        with self._lock:
            if self._waiting:
                self._undelivered.discard(self._waiting)
            self._undelivered.add(job)
            self._waiting = job
            if self._running:
                self._running.deadline = self._running.began + self._patience
            elif self._thread is None:
                self._thread = threading.Thread(target=self._run, name="svmdemo", daemon=True)
                self._thread.start()

    def cancel(self) -> None:
        with self._lock:
            for job in self._undelivered:
                job.silenced, job.deadline = True, 0.0
            self._undelivered.clear()
            self._waiting = None

    def close(self, seconds: float | None = None) -> None:
        """Cancel, and wait for the thread to end."""
        self.cancel()
        if thread := self._thread:
            thread.join(seconds)

    def _run(self) -> None:
        while job := self._next():
            outcome: object = None
            try:
                outcome = job.work(job)
            except Cancelled:
                pass
            except Exception as error:
                outcome = error
            if not job.silenced:
                self.arrived.emit(job, outcome, True)

    def _next(self) -> Job | None:
        with self._lock:
            self._running, self._waiting = self._waiting, None
            if self._running:
                self._running.began = time.perf_counter()
            else:
                self._thread = None
            return self._running

    def _deliver(self, job: Job, outcome: object, last: bool) -> None:
        if job.silenced:
            return
        if last:
            self._undelivered.discard(job)
        if isinstance(outcome, Exception):
            self.failed.emit(outcome)
        elif outcome is not None:
            self.result.emit(outcome)
        if not self.busy:
            self.idle.emit()


def sentence_for(error: BaseException) -> str:
    if isinstance(error, ValueError):
        return str(error)
    text = _("Something went wrong ({error}). Your points are safe.")
    return text.format(error=f"{type(error).__name__}: {error}")
