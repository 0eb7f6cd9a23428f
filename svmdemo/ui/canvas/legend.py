"""The key under the picture, where it can cover no point."""

from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.summary import class_name, describe_settings
from svmdemo.ui.canvas.scene import ghost_pen, level_pen, own_line_colour
from svmdemo.ui.painting import Mark, draw_marker
from svmdemo.ui.store import Curves
from svmdemo.ui.theme import Theme

TEXT_SIZE = 12


class Purpose(Enum):
    WINDOW = auto()
    FIGURE = auto()  # nothing can be clicked
    PREVIEW = auto()  # only the points are drawn


class Entry(NamedTuple):
    text: str
    symbol: Mark | QPen | None = None
    swaps: bool = False  # a link that swaps the classes


def entries_for(
    document: Document, curves: tuple[Curves, ...], theme: Theme, purpose: Purpose
) -> list[Entry]:
    """These depend on the kind of problem, not on its solution, so a drag never moves them."""
    if document.regression:
        names = ("f(x)", "f + ε", "f − ε")
        entries = []
    else:
        names = ("f = 0", "f = +1", "f = −1")
        entries = [Entry(class_name(document, 1), Mark.SQUARE)]
        entries.append(Entry(class_name(document, -1), Mark.CROSS))
        if purpose is Purpose.WINDOW and document.names.positive:
            entries.append(Entry(_("⇄ swap"), swaps=True))
    if purpose is Purpose.PREVIEW:
        return entries
    if document.held_out.any():
        shape = Mark.DOT if document.regression else Mark.SQUARE
        entries.append(Entry(_("test point"), shape | Mark.HOLLOW))
    if document.on_number_line:
        entries.append(Entry("f(x)", theme.pen(theme.series[0], 2.5)))
    entries += [
        Entry(n, level_pen(level, theme)) for n, level in zip(names, (0, 1, -1), strict=True)
    ]
    entries.append(Entry(_("support vector"), Mark.CIRCLED))
    entries.append(Entry(_("with α = C"), Mark.CIRCLED | Mark.FILLED))
    if not document.regression:
        entries.append(Entry(_("misclassified"), Mark.FLAGGED))
    if document.own_line:
        entries.append(Entry(_("your line"), theme.pen(own_line_colour(theme), 2.5)))
    entries += [
        Entry(describe_settings(p), ghost_pen(i, theme)) for i, p in enumerate(document.pins)
    ]
    entries += [Entry(each.label, theme.pen(theme.series[each.colour], 1.5)) for each in curves]
    if document.features == 2 and not document.has_equal_axes:
        entries.append(Entry(_("(axes not to the same scale)")))
    return entries


class Legend:
    """Entries flowed into centred lines of a given width."""

    def __init__(self, entries: list[Entry], width: float, theme: Theme) -> None:
        self._theme = theme
        metrics, gap = QFontMetricsF(theme.font(TEXT_SIZE)), theme.px(11)
        pitch = theme.px(21)
        lines: list[list[tuple[Entry, QRectF]]] = [[]]
        x = 0.0
        for entry in entries:
            most = max(width * (0.4 if isinstance(entry.symbol, Mark) else 0.9), theme.px(130))
            text = metrics.elidedText(entry.text, Qt.TextElideMode.ElideMiddle, most)
            size = self._indent(entry) + metrics.horizontalAdvance(text)
            if x + size > width - gap and lines[-1]:
                lines.append([])
                x = 0.0
            area = QRectF(x, pitch * (len(lines) - 1), size, pitch)
            lines[-1].append((entry._replace(text=text), area))
            x += size + gap
        self.height = pitch * len(lines) + theme.px(4)
        self.places = [
            (entry, area.translated((width - line[-1][1].right()) / 2, 0))
            for line in lines
            for entry, area in line
        ]

    def _indent(self, entry: Entry) -> int:
        if entry.symbol is None:
            return 0
        return self._theme.px(28 if isinstance(entry.symbol, QPen) else 20)

    def swaps_at(self, at: QPointF) -> bool:
        return any(entry.swaps and area.contains(at) for entry, area in self.places)

    def draw(self, painter: QPainter) -> None:
        theme = self._theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(TEXT_SIZE))
        for entry, area in self.places:
            start = QPointF(area.left(), area.center().y())
            if isinstance(entry.symbol, QPen):
                painter.setPen(entry.symbol)
                painter.drawLine(start, start + QPointF(theme.px(23), 0))
            elif entry.symbol:
                radius = theme.scale * (3.1 if entry.symbol & Mark.CIRCLED else 5)
                draw_marker(painter, start + QPointF(theme.px(8), 0), entry.symbol, radius, theme)
            painter.setPen(QColor(theme.focus if entry.swaps else theme.ink))
            flags = (
                Qt.AlignmentFlag.AlignVCenter
                | Qt.TextFlag.TextDontClip
                | Qt.TextFlag.TextSingleLine
            )
            painter.drawText(area.adjusted(self._indent(entry), 0, 0, 0), flags, entry.text)
