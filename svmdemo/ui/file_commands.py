"""Open, paste, save and export. Files are read off the window's thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from svmdemo.files import saved
from svmdemo.language import N_, _
from svmdemo.model.document import Document
from svmdemo.model.frame import Frame
from svmdemo.model.history import Origin
from svmdemo.ui import file_dialogs, preferences
from svmdemo.ui.actions import Actions
from svmdemo.ui.autosave import Autosave
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Edit, Message, Store
from svmdemo.ui.worker import Job, Worker

if TYPE_CHECKING:
    from svmdemo.files.choosing import NeedsChoice
    from svmdemo.files.table import Table


class FileCommands(QObject):
    saved = Signal()

    def __init__(self, store: Store, window: QWidget) -> None:
        super().__init__(window)
        self._store, self._window = store, window
        self.autosave = Autosave(store, self)
        # A job's result is what to do next, back on the window's thread.
        self.reader = Worker(self)
        self.reader.result.connect(self._carry_on)
        self.reader.failed.connect(store.report)

    def add_actions(
        self, actions: Actions, owner: QWidget, side_view: Callable[[], SideView | None]
    ) -> dict[str, QMenu]:
        keys, add = QKeySequence.StandardKey, actions.add
        add("open", _("Open…"), self.choose_and_open, keys.Open)
        add("save", _("Save"), self.save, keys.Save)
        add("save-as", _("Save as…"), self.save_as, "Ctrl+Shift+S")
        add(
            "paste",
            _("Paste data"),
            lambda: self.take(QApplication.clipboard().mimeData()),
            keys.Paste,
        )
        add("export-data", _("Export data…"), self.export_data)
        add("export-figure", _("Export figure…"), lambda: self.export_figure(side_view()), "Ctrl+E")
        add("copy-figure", _("Copy figure"), self.copy_figure, keys.Copy)
        recent, earlier = QMenu(_("Open recent"), owner), QMenu(_("Earlier unsaved work"), owner)
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        earlier.aboutToShow.connect(partial(self.autosave.fill_menu, earlier))
        return {"recent": recent, "earlier": earlier}

    def _carry_on(self, step: Callable[[], None]) -> None:
        step()

    # In

    def choose_and_open(self) -> None:
        from svmdemo.files.opening import FILE_SUFFIXES

        if path := file_dialogs.ask_to_open(self._window, _("Data"), FILE_SUFFIXES):
            self.open(path)

    def open(self, path: Path) -> None:
        self._store.tell(Message(_("Reading {name}…").format(name=path.name)))
        self.reader.submit(partial(self._read, path))

    def take(self, data: QMimeData | None) -> None:
        """What was dropped or pasted: a file, or text."""
        files = [url for url in (data.urls() if data else ()) if url.isLocalFile()]
        if files:
            self.open(Path(files[0].toLocalFile()))
        else:
            self.reader.submit(partial(self._read, data.text() if data else ""))

    def _read(self, source: Path | str, _job: Job) -> Callable[[], None]:
        from svmdemo.files.choosing import NeedsChoice, open_table
        from svmdemo.files.opening import read_pasted, read_source

        path = source if isinstance(source, Path) else None
        content: Document | Table = read_source(path) if path else read_pasted(str(source))
        if isinstance(content, Document):
            return partial(self._load, content, path)
        try:
            return partial(self._load, open_table(content), path, content.note)
        except NeedsChoice as question:
            return partial(self.ask, question, path)

    def ask(self, question: "NeedsChoice", path: Path | None, adjust: Edit | None = None) -> None:
        from svmdemo.ui.import_dialog import ImportDialog

        self._store.tell(None)
        dialog = ImportDialog(question, self._store.theme, self._window)
        dialog.chosen.connect(lambda document: self._load(document, path, question.table.note))
        if adjust:
            dialog.chosen.connect(lambda _document: self._store.edit(adjust))
        dialog.open()

    def _load(self, document: Document, path: Path | None, note: str = "") -> None:
        self._store.load(document, Origin(document if path else None))
        if path:
            self.opened(path)
        if note:
            self._store.tell(Message(note))

    def opened(self, path: Path) -> None:
        """Save may write back to one of our own files, but never over a user's data."""
        preferences.add_recent_file(path)
        # A lesson's next step is another document, so there Save always asks.
        if not self._store.in_lesson:
            origin = self._store.history.origin
            origin.name = path.name
            origin.path = path.absolute() if path.suffix.lower() == saved.SUFFIX else None
            self.saved.emit()

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in preferences.recent_files():
            menu.addAction(str(path).replace("&", "&&"), partial(self.open, path))
        if menu.isEmpty():
            menu.addAction(_("None")).setEnabled(False)

    # Out

    def save(self) -> None:
        path = self._store.history.origin.path
        self._save_to(path) if path else self.save_as()

    def save_as(self) -> None:
        formats = {saved.SUFFIX: N_("svmdemo file")}
        if path := file_dialogs.ask_to_save(self._window, self._stem(), formats):
            self._save_to(path)

    def _save_to(self, path: Path) -> None:
        history = self._store.history
        try:
            saved.save(history.document, path)
        except ValueError as error:
            self._store.report(error)
            return
        history.origin.stored = history.document
        self.opened(path)
        self.autosave.note_change()
        self._store.tell_saved(path)

    def _stem(self) -> str:
        """Never a data file's own, which an export could then overwrite."""
        path = self._store.history.origin.path
        return path.stem if path else self._store.document.preset or "svm"

    def export_data(self) -> None:
        from svmdemo.files.writing import DATA_FORMATS

        formats = {
            suffix: title for suffix, title in DATA_FORMATS.items() if suffix != saved.SUFFIX
        }
        if path := file_dialogs.ask_to_save(self._window, self._stem(), formats):
            self._export_to(path)

    def _export_to(self, path: Path) -> None:
        """At once or not at all, so that quitting cannot cut an export short."""
        from svmdemo.files.writing import needs_solution, write_data

        store = self._store
        frame = store.frame if needs_solution(path) else Frame(store.document)
        if frame.document is not store.document or frame.live or frame.progress is not None:
            text = _("Nothing was written: export again when the solver has finished.")
            store.tell(Message(text, is_error=True))
            return
        try:
            write_data(frame, path)
        except ValueError as error:
            store.report(error)
        else:
            self._store.tell_saved(path, frame.failure)

    def export_figure(self, side_view: SideView | None) -> None:
        from svmdemo.ui.export_dialog import ExportDialog

        ExportDialog(self._store, side_view, self._stem(), self._window).open()

    def copy_figure(self) -> None:
        from svmdemo.ui import export

        export.copy_figure(export.canvas_figure(self._store), self._store)
