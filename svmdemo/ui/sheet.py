"""A picture that takes long to paint and seldom changes, and the text that goes in one."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmdemo.ui.store import Store
from svmdemo.ui.theme import Theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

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


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    theme: Theme,
    size: float = 12,
    align: Qt.AlignmentFlag = CENTRE,
    colour: str | None = None,
    bold: bool = False,
) -> None:
    """Plain text that wraps, and shrinks by up to a quarter rather than leave its place."""
    flags = align | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
    for factor in (1.0, 0.92, 0.84, 0.75):
        font = theme.font(size * factor, bold)
        needed = QFontMetricsF(font).boundingRect(rect, flags, text)
        if needed.width() <= rect.width() + 1 and needed.height() <= rect.height() + theme.px(3):
            break
    painter.setFont(font)
    painter.setPen(QColor(colour or theme.ink))
    painter.drawText(rect, flags, text)


def text_height(text: str, width: float, theme: Theme, size: float = 12) -> float:
    metrics, room = QFontMetricsF(theme.font(size)), QRectF(0, 0, width, 1e4)
    return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height() if text else 0.0


def text_width(text: str, theme: Theme, size: float = 12, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(text)


def write_excuse(painter: QPainter, rect: QRectF, text: str, theme: Theme) -> None:
    """Why there is no picture."""
    inset = theme.px(24)
    write(painter, rect.adjusted(inset, 0, -inset, 0), text, theme, 14, colour=theme.muted)
