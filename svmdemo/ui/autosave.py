"""Saves work in the background as it changes, and offers it back at the next start."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu

from svmdemo.files.recovery import Leftover, Recovery
from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.history import Origin
from svmdemo.ui import preferences
from svmdemo.ui.store import Message, Store
from svmdemo.ui.worker import Job, Worker

SAVE_AFTER = 400  # milliseconds


class Autosave(QObject):
    """Each document has a copy of its own, so loading a preset does not overwrite real work."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._folder = store, preferences.user_folder() / "recovery"
        self._copies: dict[Origin, Recovery] = {}
        self._due: dict[Origin, Document | None] = {}  # None: there is nothing to keep any more
        self._restored: dict[Origin, Leftover] = {}
        self._leftovers: list[Leftover] = []
        self._warned, self._held_back, self._offered = False, False, ""
        self._timer = QTimer(self, singleShot=True, interval=SAVE_AFTER)
        self._timer.timeout.connect(self._save_soon)
        self._writer, self._finder = Worker(self, patience=float("inf")), Worker(self)
        self._writer.failed.connect(self._warn)
        self._finder.result.connect(self._offer)
        store.document_changed.connect(self.note_change)

    def note_change(self) -> None:
        work = self._store.own_work
        # An empty canvas is not worth keeping, but what was cleared from it may be.
        if len(work.document) and (work.has_unsaved_work or work.origin in self._copies):
            self._copies.setdefault(work.origin, Recovery(self._folder))
            self._due[work.origin] = work.document if work.has_unsaved_work else None
            if not self._timer.isActive():
                self._timer.start()

    def _save_soon(self) -> None:
        if self._store.in_gesture and len(self._store.document) > 500:
            self._timer.start()  # writing so many points would make the drag stutter
        else:
            self._writer.submit(self._save)

    def _save(self, _job: Job | None = None) -> None:
        for origin in list(self._due):
            document = self._due.pop(origin)
            try:
                copy = self._copies[origin]
                copy.discard() if document is None else copy.keep(document)
            except ValueError:
                self._due.setdefault(origin, document)  # the disk may be back by the next try
                raise
            if leftover := self._restored.pop(origin, None):
                leftover.remove()

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            text = _("Your work is not being saved in the background. {reason}")
            self._store.tell(Message(text.format(reason=error), is_error=True))

    def finish(self) -> bool:
        """Whether the window may close. If work would be lost, it takes a second attempt."""
        self._timer.stop()
        if self._offered:
            preferences.remember("offered", self._offered)
        self._writer.close()
        try:
            self._save()
        except ValueError as error:
            if not self._held_back:
                self._held_back = True
                text = _("Save your work now, or close again to lose it. {reason}")
                self._store.tell(Message(text.format(reason=error), is_error=True))
                return False
        for copy in self._copies.values():
            copy.close()
        return True

    def offer_earlier_work(self) -> None:
        self._finder.submit(lambda _job: Recovery(self._folder).left_behind())

    def _offer(self, leftovers: list[Leftover]) -> None:
        self._leftovers = list(leftovers)
        # Work that was passed over once stays in the File menu, and does not nag.
        is_new = leftovers and leftovers[0].path.name != preferences.recall("offered")
        if is_new and not (self._store.message or self._store.in_lesson):
            self._offered = leftovers[0].path.name
            text = _("Your unsaved work is still here: {work}.").format(
                work=_describe(leftovers[0])
            )
            self._store.tell(
                Message(text, False, _("Restore it"), partial(self.restore, leftovers[0]))
            )

    def restore(self, leftover: Leftover) -> None:
        origin = Origin(None)
        self._leftovers.remove(leftover)
        self._restored[origin] = leftover
        self._store.load(leftover.open(), origin)

    def fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        for leftover in self._leftovers:
            menu.addAction(_describe(leftover), partial(self.restore, leftover))
        if menu.isEmpty():
            menu.addAction(_("None")).setEnabled(False)


def _describe(leftover: Leftover) -> str:
    time = leftover.saved_at.strftime("%Y-%m-%d %H:%M")
    return _("{count} points, from {time}").format(count=len(leftover.open()), time=time)
