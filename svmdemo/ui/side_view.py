"""What every side view is. A hidden view is told nothing, and so does no work."""

from importlib import import_module

from PySide6.QtCore import QRectF
from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QWidget

from svmdemo.ui.store import Store
from svmdemo.ui.worker import Worker


class SideView(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._connections = (
            (store.frame_changed, self.refresh),
            (store.theme_changed, self.refresh),
            (store.focus_changed, self.focus_changed),
            (store.pointer_moved, self.pointer_moved),
        )
        self._awake = False

    def refresh(self) -> None:
        """Show `store.frame`. Runs when the view appears, and for each new Frame or theme."""
        raise NotImplementedError

    def focus_changed(self) -> None:
        """The selection, or the point under the pointer, is another."""

    def pointer_moved(self) -> None:
        """The pointer has moved over the canvas."""

    def put_away(self) -> None:
        """The view has gone out of sight. Its workers are cancelled already."""

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        """Paint the view without its controls, for a slide. The background is there already."""
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        """Whether the figure is still to change."""
        return any(worker.busy for worker in self.findChildren(Worker))

    def showEvent(self, _event: QShowEvent) -> None:
        if not self._awake:
            self._awake = True
            for signal, slot in self._connections:
                signal.connect(slot)
            self.refresh()
            self.focus_changed()

    def hideEvent(self, _event: QHideEvent) -> None:
        if self._awake:
            self._awake = False
            for signal, slot in self._connections:
                signal.disconnect(slot)
            for worker in self.findChildren(Worker):
                worker.cancel()
            self.put_away()


def make_view(name: str, store: Store) -> SideView:
    view: SideView = import_module(f"svmdemo.ui.views.{name}").View(store)
    return view
