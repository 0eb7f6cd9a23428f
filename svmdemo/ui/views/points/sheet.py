"""How the table looks. Painted by hand: through a delegate it would be too slow for a drag."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmdemo.model.outcome import Place
from svmdemo.model.point_table import TYPED, Column, PointTable
from svmdemo.ui.theme import Theme, faded

WIDE = 600  # from here on, a point's place and its condition fit on one line
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
GAP = 4


class Sheet:
    """The columns share out the width, and a number drops digits before it would be cut."""

    def __init__(self, table: PointTable, width: int, theme: Theme) -> None:
        self.table, self.theme = table, theme
        self._wide = width >= theme.px(WIDE)
        cramped = width < theme.px(385)
        self._digits = 6 if width >= theme.px(WIDE + 50) else 4
        self.row_height = theme.px(26 if self._wide else 28)
        self.heading_height = theme.px(24)
        sizes = (13 if self._wide else 11 if cramped else 12, 12 if self._wide else 11, 10)
        self._font, self._place_font, self._small = (theme.font(size) for size in sizes)
        self._metrics = QFontMetricsF(self._font)
        self._digit = self._metrics.horizontalAdvance("0")
        fixed = {
            Column.NUMBER: max(len(str(len(table.document))), 2) * self._digit + theme.px(10),
            Column.CLASS: theme.px(28),
            Column.PLACE: theme.px(
                (222 if self._wide else 98) + (14 if table.document.regression else 0)
            ),
        }
        left_over = width - sum(fixed.get(column, 0) for column in table.columns)
        each = max(left_over / sum(column not in fixed for column in table.columns), 1)
        widths = (fixed.get(column, each) for column in table.columns)
        self.edges = [round(edge) for edge in accumulate(widths, initial=0)]

    def cell(self, position: int, top: float, height: float | None = None) -> QRectF:
        left, right = self.edges[position : position + 2]
        return QRectF(left, top, right - left, height or self.row_height)

    def draw_headings(self, painter: QPainter, sorted_by: Column, descending: bool) -> None:
        theme, height = self.theme, self.heading_height
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(QRectF(0, height - 1, self.edges[-1], 1), QColor(theme.rule))
        painter.setFont(self._font)
        for position, column in enumerate(self.table.columns):
            area, title = self.cell(position, 0, height), self.table.title(column)
            painter.setPen(QColor(theme.ink if column is sorted_by else theme.muted))
            if column is Column.PLACE:
                area = area.adjusted(theme.px(GAP), 0, 0, 0)
                area.setWidth(self._metrics.horizontalAdvance(title) + 2)
            painter.drawText(area, CENTRED, title)
            if column is sorted_by and (descending or column is not Column.NUMBER):
                size, way = theme.px(3), 1 if descending else -1
                at = QPointF(area.center().x(), height - size if descending else size)
                corners = ((-1.3, -0.6 * way), (1.3, -0.6 * way), (0, 0.7 * way))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.focus))
                painter.drawPolygon([at + QPointF(*corner) * size for corner in corners])

    def draw_row(self, painter: QPainter, top: float, index: int, lit: bool | None = None) -> None:
        """`lit` is True for a selected point, and False for one that is pointed at."""
        theme, table, outcome = self.theme, self.table, self.table.outcome
        band = QRectF(0, top, self.edges[-1], self.row_height)
        if lit is not None:
            painter.fillRect(band, faded(theme.highlight, 0.4 if lit else 0.18))
        painter.fillRect(band.adjusted(0, self.row_height - 1, 0, 0), QColor(theme.hover))
        idle = outcome is not None and not outcome.coef[index]
        ink = QColor(theme.muted if idle else theme.ink)
        painter.setFont(self._font)
        painter.setPen(ink)
        for position, column in enumerate(table.columns):
            area = self.cell(position, top)
            if column is Column.PLACE:
                self._draw_place(painter, area, index)
            elif column is Column.CLASS:
                painter.setPen(QColor(theme.of_class(table.document.y[index])))
                painter.drawText(area, CENTRED, table.text(column, index))
                painter.setPen(ink)
            else:
                self._draw_number(painter, area, column, index)

    def _draw_number(self, painter: QPainter, area: QRectF, column: Column, index: int) -> None:
        most, room = 7 if column in TYPED else self._digits, area.width() - GAP
        for digits in range(most, 2, -1):
            text = self.table.text(column, index, digits)
            if (len(text) + 0.5) * self._digit < room or self._metrics.horizontalAdvance(
                text
            ) <= room:
                painter.drawText(area, CENTRED, text)
                return
        # A long exponent leaves no digits to drop, so the text is narrowed.
        text = self.table.text(column, index, 2)
        painter.save()
        painter.translate(area.center())
        painter.scale(min(room / self._metrics.horizontalAdvance(text), 1.0), 1.0)
        painter.drawText(QRectF(-100, -20, 200, 40), CENTRED, text)
        painter.restore()

    def _draw_place(self, painter: QPainter, area: QRectF, index: int) -> None:
        theme, outcome = self.theme, self.table.outcome
        first = area.adjusted(theme.px(GAP), 0, 0, 0)
        if self._wide:
            second = first.adjusted(theme.px(100), 0, 0, 0)
        else:
            first.setHeight(0.56 * area.height())
            second = first.translated(0, 0.43 * area.height())
        if outcome and outcome.places[index] == Place.WRONG:
            painter.setPen(QColor(theme.wrong))
        painter.setFont(self._place_font)
        painter.drawText(first, LEFT, self.table.text(Column.PLACE, index))
        painter.setFont(self._place_font if self._wide else self._small)
        painter.setPen(QColor(theme.muted))
        painter.drawText(second, LEFT, self.table.condition(index).replace(" ", "\u2009"))

    def draw_new_row(
        self, painter: QPainter, top: float, texts: dict[Column, str], hint: str
    ) -> None:
        """The last row, where a point is typed in."""
        theme, columns = self.theme, self.table.columns
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        painter.setPen(QColor(theme.muted))
        painter.drawText(self.cell(0, top), CENTRED, "+")
        for column in self.table.typed_columns:
            area = self.cell(columns.index(column), top).adjusted(1.5, 3.5, -1.5, -3.5)
            painter.setPen(QColor(theme.rule))
            painter.drawRoundedRect(area, theme.px(4), theme.px(4))
            painter.setPen(QColor(theme.ink))
            elide = Qt.TextElideMode.ElideRight
            text = self._metrics.elidedText(texts.get(column, ""), elide, area.width())
            painter.drawText(area, CENTRED, text)
        painter.setPen(QColor(theme.muted))
        rest = self.cell(columns.index(Column.FIT), top)  # past where the editor may grow
        painter.drawText(rest.adjusted(0, 0, self.edges[-1], 0), LEFT, hint)
