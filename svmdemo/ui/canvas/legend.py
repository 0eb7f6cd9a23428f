"""The key under or beside the picture, where it can cover no point."""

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
    """Entries in centred lines of a given width, or stacked in a column no wider than that."""

    def __init__(
        self, entries: list[Entry], width: float, theme: Theme, stacked: bool = False
    ) -> None:
        self._theme = theme
        metrics, gap, pitch = QFontMetricsF(theme.font(TEXT_SIZE)), theme.px(11), theme.px(21)
        sized = []
        for entry in entries:
            most = max(width * (0.4 if isinstance(entry.symbol, Mark) else 0.9), theme.px(130))
            text = metrics.elidedText(entry.text, Qt.TextElideMode.ElideMiddle, most)
            size = self._indent(entry) + metrics.horizontalAdvance(text) + gap
            sized.append((entry._replace(text=text), size))
        lines = _flow(sized, 0 if stacked else width)
        # As narrow as takes no more lines, so that no entry is left alone on the last.
        for narrower in range(int(width), 0, -gap) if 1 < len(lines) < len(sized) else ():
            if len(evener := _flow(sized, narrower)) > len(lines):
                break
            lines = evener
        widths = [sum(size for _entry, size in line) for line in lines]
        self.width, self.height = int(max(widths)), pitch * len(lines) + theme.px(4)
        self.places: list[tuple[Entry, QRectF]] = []
        for number, line in enumerate(lines):
            x = 0.0 if stacked else (width - widths[number] + gap) / 2
            for entry, size in line:
                self.places.append((entry, QRectF(x, pitch * number, size - gap, pitch)))
                x += size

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


def _flow(sized: list[tuple[Entry, float]], width: float) -> list[list[tuple[Entry, float]]]:
    lines: list[list[tuple[Entry, float]]] = [[]]
    for item in sized:
        if lines[-1] and sum(size for _entry, size in (*lines[-1], item)) > width:
            lines.append([])
        lines[-1].append(item)
    return lines
