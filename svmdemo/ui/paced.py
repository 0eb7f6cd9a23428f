"""A worker for side views that follow a drag without slowing it."""

import time

from PySide6.QtCore import QObject, QTimer

from svmdemo.ui.worker import Work, Worker

LONGEST_REST = 0.5  # seconds


class PacedWorker(Worker):
    """During a drag, each job is followed by a rest of `rest` times its own length."""

    def __init__(self, parent: QObject, rest: float) -> None:
        super().__init__(parent)
        self._rest, self._began = rest, 0.0
        self._live = False
        self._newest: Work | None = None
        self._resting = QTimer(self, singleShot=True)
        self._resting.timeout.connect(self._start)
        self.result.connect(self._take_rest)
        self.failed.connect(self._take_rest)

    @property
    def busy(self) -> bool:
        return super().busy or self._newest is not None

    def follow(self, work: Work, live: bool) -> None:
        """Live work waits its turn, unless newer work replaces it. Other work starts at once."""
        if not (live and self._live):
            self.cancel()
        self._live, self._newest = live, work
        if not (super().busy or self._resting.isActive()):
            self._start()

    def cancel(self) -> None:
        super().cancel()
        self._newest = None
        self._resting.stop()

    def _start(self) -> None:
        if work := self._newest:
            self._began = time.perf_counter()
            self.submit(work)

    def _take_rest(self) -> None:
        if self._live and not super().busy:
            seconds = min(self._rest * (time.perf_counter() - self._began), LONGEST_REST)
            self._resting.start(round(1000 * seconds))
