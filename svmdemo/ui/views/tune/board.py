"""The picture as a control: point at a cell, or walk to it with the arrows, and choose it."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from svmdemo.language import _
from svmdemo.model.tuning import Cell, Tuning
from svmdemo.study.settings import Settings
from svmdemo.ui.lettering import write_excuse
from svmdemo.ui.painting import draw_tag
from svmdemo.ui.sheet import Sheet
from svmdemo.ui.store import Store
from svmdemo.ui.theme import faded
from svmdemo.ui.views.tune import drawing
from svmdemo.ui.views.tune.chart import Chart

Key = Qt.Key
MOVES = {Key.Key_Left: (0, -1), Key.Key_Right: (0, 1), Key.Key_Up: (1, 0), Key.Key_Down: (-1, 0)}
CHOOSING = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)


class Board(Sheet):
    chosen = Signal(object)  # a Cell

    def __init__(self, store: Store) -> None:
        super().__init__(store, self._draw_scores, self._draw_marks)
        self.tuning: Tuning | None = None
        self.excuse = ""  # shown in place of the scores
        self.outdated = False
        self.settings = Settings()  # those in use
        self.score: float | None = None  # theirs
        self.pointed: Cell | None = None
        self._chart: Chart | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(_("Cross-validation scores: the arrows move, and Enter chooses"))

    def show_tuning(self, tuning: Tuning | None, excuse: str = "") -> None:
        if (tuning, excuse) != (self.tuning, self.excuse):
            if not (tuning and self.tuning and tuning.plan.shape == self.tuning.plan.shape):
                self.pointed = None
            self.tuning, self.excuse = tuning, excuse
            self.setEnabled(tuning is not None)
            self.redraw()

    @property
    def chart(self) -> Chart | None:
        return self._chart_in(QRectF(self.rect()))

    def _chart_in(self, rect: QRectF) -> Chart | None:
        if self.tuning is None:
            return None
        theme, old = self._store.theme, self._chart
        rect = rect.adjusted(theme.px(4), 0, -theme.px(2), -theme.px(2))
        if old is None or (old.tuning, old.rect, old.theme) != (self.tuning, rect, theme):
            self._chart = Chart(self.tuning, rect, theme)
        return self._chart

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        self._draw_scores(painter, rect)
        if chart := self._chart_in(rect):
            drawing.draw_current(painter, chart, self.settings, self.score)

    def _draw_scores(self, painter: QPainter, rect: QRectF) -> None:
        if chart := self._chart_in(rect):
            drawing.draw_scores(painter, chart)
            if self.outdated:
                painter.fillRect(rect, faded(chart.theme.paper, 0.7))
                text = _("The scores follow when you let go.")
                draw_tag(painter, chart.area.center(), text, chart.theme, size=13, within=rect)
        else:
            write_excuse(painter, rect, self.excuse, self._store.theme)

    def _draw_marks(self, painter: QPainter, rect: QRectF) -> None:
        if (chart := self._chart_in(rect)) and not self.outdated:
            drawing.draw_current(painter, chart, self.settings, self.score)
            if self.pointed:
                drawing.draw_pointed(painter, chart, self.pointed)

    def _point_at(self, cell: Cell | None) -> None:
        if cell != self.pointed:
            self.pointed, chart = cell, self.chart
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if cell else Qt.CursorShape.ArrowCursor
            )
            self.setAccessibleDescription(drawing.cell_text(chart, cell) if chart and cell else "")
            self.update()

    def _cell_in_use(self) -> Cell | None:
        if chart := self.chart:
            at, inner = chart.place_of(self.settings), chart.area.adjusted(1, 1, -1, -1)
            at.setX(min(max(at.x(), inner.left()), inner.right()))
            at.setY(min(max(at.y(), inner.top()), inner.bottom()))
            return chart.cell_at(at)
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        chart = self.chart
        self._point_at(chart.cell_at(event.position()) if chart else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self.pointed and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.pointed)

    def leaveEvent(self, _event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self._point_at(self.pointed or self._cell_in_use())

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._point_at(None)

    def event(self, event: QEvent) -> bool:
        is_override = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_override and event.key() in (*MOVES, *CHOOSING):  # type: ignore[attr-defined]
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cell, key = self.pointed or self._cell_in_use(), Key(event.key())
        if cell and self.tuning and key in MOVES:
            row, column = (
                min(max(index + step, 0), size - 1)
                for index, step, size in zip(cell, MOVES[key], self.tuning.plan.shape, strict=True)
            )
            self._point_at((row, column))
        elif cell and key in CHOOSING:
            self.chosen.emit(cell)
        else:
            super().keyPressEvent(event)
