"""Painted text, for views whose words must also appear in their figures."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmdemo.ui.theme import Theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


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
