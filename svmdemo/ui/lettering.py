"""Painted text, for views whose words must also appear in their figures."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmdemo.ui.sheet import write
from svmdemo.ui.theme import Theme

TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


def text_height(text: str, width: float, theme: Theme, size: float = 12) -> float:
    metrics = QFontMetricsF(theme.font(size))
    return metrics.boundingRect(QRectF(0, 0, width, 1e4), Qt.TextFlag.TextWordWrap, text).height()


def write_at(
    painter: QPainter,
    at: QPointF,
    text: str,
    theme: Theme,
    colour: str = "",
    size: float = 11,
    side: tuple[float, float] = (0, 0),
) -> QRectF:
    """One line on that `side` of a point: (1, 0) is to its right, and (0, 1) under it."""
    font = theme.font(size)
    metrics = QFontMetricsF(font)
    width, height = metrics.horizontalAdvance(text), metrics.height()
    left, top = at.x() + (side[0] - 1) * width / 2, at.y() + (side[1] - 1) * height / 2
    painter.setFont(font)
    painter.setPen(QColor(colour or theme.muted))
    painter.drawText(QPointF(left, top + metrics.ascent()), text)
    return QRectF(left, top, width, height)


def write_notice(painter: QPainter, rect: QRectF, text: str, theme: Theme) -> None:
    """In place of a picture."""
    margin = theme.px(28)
    room = rect.adjusted(margin, 0, -margin, 0)
    write(painter, room, text, theme, 14, colour=theme.muted)
