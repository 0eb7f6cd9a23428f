"""The window, and the parts that last as long as it does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from svmdemo.model.document import Document
from svmdemo.resources import ASSETS
from svmdemo.ui.appearance import Appearance
from svmdemo.ui.file_commands import FileCommands
from svmdemo.ui.lesson_player import LessonPlayer
from svmdemo.ui.store import Store
from svmdemo.ui.worker import Worker
from svmdemo.ui.workspace import Workspace

WAIT_AT_CLOSE = 0.3  # seconds for each worker to notice that it is cancelled


class Window(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.store = Store(document)
        self.store.setParent(self)
        self.appearance = Appearance(self.store, self)
        self.files = FileCommands(self.store, self)
        self.lessons = LessonPlayer(self.store, self)
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "svmdemo.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(880, 560)
        room = self.screen().availableSize()
        self.resize(min(room.width(), 1320), min(room.height() - 30, 900))
        self._build()
        # Later, since the action that asks for it is among the things replaced.
        self.appearance.language_changed.connect(self._build, Qt.ConnectionType.QueuedConnection)
        self.store.document_changed.connect(self._show_title)
        self.files.saved.connect(self._show_title)

    def _build(self) -> None:
        if old := self.takeCentralWidget():
            old.hide()
            for worker in old.findChildren(Worker):
                worker.close(WAIT_AT_CLOSE)
            old.deleteLater()
        self.workspace = Workspace(self.store, self.appearance, self.files, self.lessons)
        self.setMenuBar(self.workspace.menu_bar)
        self.setCentralWidget(self.workspace)
        self.workspace.canvas.setFocus()
        self.store.tell(None)
        self.store.request_frame()
        self._show_title()

    def _show_title(self) -> None:
        history = self.store.history
        name = history.origin.name
        changed = "• " if name and history.has_unsaved_work else ""
        self.setWindowTitle(f"{changed}{name} – svmdemo" if name else "svmdemo")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.store.theme.projector:
            self.workspace.commands["projector"].trigger()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.store.end_gesture()
        if not self.files.autosave.finish():
            event.ignore()
            return
        for worker in self.findChildren(Worker):
            worker.close(WAIT_AT_CLOSE)
        event.accept()
