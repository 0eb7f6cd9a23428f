"""A picture that takes long to paint and seldom changes."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmdemo.ui.store import Store

Drawing = Callable[[QPainter, QRectF], None]


class Sheet(QWidget):
    """Keeps what `draw_still` paints until `redraw`. `draw_live` goes over it at each update."""

    def __init__(self, store: Store, draw_still: Drawing, draw_live: Drawing) -> None:
        super().__init__()
        self._store, self._draw_still, self._draw_live = store, draw_still, draw_live
        self._still, self._made_for = QPixmap(), tuple[object, ...]()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def redraw(self) -> None:
        self._made_for = ()
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, rect, density = self._store.theme, QRectF(self.rect()), self.devicePixelRatioF()
        if self._made_for != (theme, rect, density):
            self._made_for = (theme, rect, density)
            self._still = QPixmap(self.size() * density)
            self._still.setDevicePixelRatio(density)
            self._still.fill(theme.paper)
            with QPainter(self._still) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_still(painter, rect)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_live(painter, rect)
