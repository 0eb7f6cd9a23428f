"""The table of points: scrolling, sorting, selecting, and the way into a cell."""

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QTableView

from svmdemo.language import _
from svmdemo.model.point_table import TYPED, Column, PointTable
from svmdemo.study.words import number
from svmdemo.ui.store import Message, Store
from svmdemo.ui.views.points.editor import ENTER, CellEditor
from svmdemo.ui.views.points.rows import Rows
from svmdemo.ui.views.points.sheet import Sheet

Modifier = Qt.KeyboardModifier
COPY = QKeySequence.StandardKey.Copy


class Headings(QHeaderView):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self._grid = grid
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def paintEvent(self, _event: QPaintEvent) -> None:
        sheet, rows = self._grid.sheet, self._grid.rows
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), sheet.theme.paper)
            sheet.draw_headings(painter, rows.sorted_by, rows.descending)


class Grid(QTableView):
    """The selection is the store's own: Qt's is slow with thousands of scattered rows."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._anchor = 0  # the row that Shift extends from
        self._selection: tuple[int, ...] = ()
        self._selected: frozenset[int] = frozenset()
        self._shape: object = None
        self.rows = Rows(PointTable(store.document), self)
        self.sheet = Sheet(self.rows.table, self.width(), store.theme)
        self.editor = CellEditor(store, self)
        self.editor.setParent(self.viewport())
        self.editor.hide()
        self.setHorizontalHeader(Headings(self))
        self.setModel(self.rows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setAccessibleName(_("Table of points"))
        self.setAccessibleDescription(_("Type to change a cell. Space sorts by its column."))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        self.editor.moved.connect(self._editor_moved)
        self.editor.textChanged.connect(self._place_editor)

    def refresh(self) -> None:
        store = self._store
        frame, document = store.frame, store.document
        if store.in_gesture and frame.live:
            document = frame.document  # a step behind the pointer, but with its own numbers
        fits = not document.hidden and frame.document.same_problem(document)
        table = PointTable(document, frame.outcome if fits else None)
        self.rows.show(table, hold_order=store.in_gesture or self.editor.column is not None)
        self._lay_out()

    def _lay_out(self) -> None:
        self.sheet = sheet = Sheet(self.rows.table, self.viewport().width(), self._store.theme)
        shape = (sheet.edges, sheet.theme, sheet.table.columns)
        if shape != self._shape:
            self._shape = shape
            self.horizontalHeader().setFixedHeight(sheet.heading_height)
            self.verticalHeader().setDefaultSectionSize(sheet.row_height)
            for position, width in enumerate(np.diff(sheet.edges).tolist()):
                self.setColumnWidth(position, width)
            self.horizontalHeader().viewport().update()
            self.updateGeometries()
        self._place_editor()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()
        resized = event.size().height() != event.oldSize().height()
        if resized and self.rows.point_in(self.currentIndex().row()) in self._selected:
            self.scrollTo(self.currentIndex())

    def paintEvent(self, _event: QPaintEvent) -> None:
        sheet, theme, hovered = self.sheet, self.sheet.theme, self._store.hovered
        with QPainter(self.viewport()) as painter:
            for row in range(max(self.rowAt(0), 0), self.rows.rowCount()):
                top, index = self.rowViewportPosition(row), self.rows.point_in(row)
                if top > self.viewport().height():
                    break
                if index is None:
                    texts = {column: number(v, 7) for column, v in self.editor.draft.items()}
                    sheet.draw_new_row(painter, top, texts, self._new_row_hint())
                else:
                    lit = True if index in self._selected else False if index == hovered else None
                    sheet.draw_row(painter, top, index, lit)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(theme.pen(theme.focus, 2))
                painter.drawRect(
                    QRectF(self.visualRect(self.currentIndex())).adjusted(1, 1, -1, -1)
                )

    def _new_row_hint(self) -> str:
        if self.editor.column and self.editor.index is None:
            choosing = self.editor.column is Column.CLASS
            return _("Type + or −, then Tab") if choosing else _("Tab goes on, Esc stops")
        return _("Not added yet") if self.editor.draft else _("Type a new point here")

    # Sorting and selecting

    def _sort(self, position: int) -> None:
        point = self.rows.point_in(self.currentIndex().row())
        self.rows.sort_by(self.rows.table.columns[position])
        self.setAutoScroll(False)
        self._go_to(self.rows.row_of(point) if point in self._selected else 0, position)
        self.setAutoScroll(True)
        self.scrollToTop()
        self.horizontalHeader().viewport().update()
        self._lay_out()

    def _go_to(self, row: int, position: int) -> None:
        self._anchor = row
        self.setCurrentIndex(self.rows.index(row, position))

    def follow_focus(self) -> None:
        """Light up the store's points, and scroll to one that was selected elsewhere."""
        selection = self._store.selection
        if selection is not self._selection:
            self._selection, self._selected = selection, frozenset(selection)
            current = self.currentIndex()
            if selection and self.rows.point_in(current.row()) not in self._selected:
                self._go_to(self.rows.row_of(selection[-1]), max(current.column(), 1))
                self.scrollTo(self.currentIndex())
        self.viewport().update()

    def _select_current(self, keys: Qt.KeyboardModifier) -> None:
        row = self.currentIndex().row()
        start = self._anchor if keys & Modifier.ShiftModifier else row
        points = self.rows.order[min(start, row) : max(start, row) + 1].tolist()
        if keys & Modifier.ControlModifier:
            kept = [index for index in self._selection if index not in points]
            points = kept + [index for index in points if index not in self._selected]
        self._store.select(points)
        self._anchor = start

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self.indexAt(event.position().toPoint())
        if self.editor.column:  # what was typed has been refused
            self.editor.setFocus()
        elif not cell.isValid():
            self._store.select(())
        else:
            self.setCurrentIndex(cell)
            self._select_current(event.modifiers())
            if self.rows.point_in(cell.row()) is None:
                self._open(cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.editor.column and self.indexAt(event.position().toPoint()).isValid():
            self._open(self.currentIndex())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._store.hover(self.rows.point_in(self.rowAt(round(event.position().y()))))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._store.hover(None)
        return super().viewportEvent(event)

    # Typing

    def add_point(self) -> None:
        if self.editor.commit():
            self._store.select(())
            self.editor.open(None, self.editor.first_gap())

    def _open(self, cell: QModelIndex) -> bool:
        index, column = self.rows.point_in(cell.row()), self.rows.table.columns[cell.column()]
        if index is None and column not in TYPED:
            column = self.editor.first_gap()
        now = PointTable(self._store.document)  # the rows on show may be a moment older
        if opens := column in now.typed_columns and (index is None or index < len(now.document)):
            self.editor.open(index, column)
        return opens

    def _editor_moved(self) -> None:
        point = self.rows.point_in(self.currentIndex().row())
        self.refresh()
        if cell := self._edited_cell():
            self.updateGeometries()
            self._go_to(cell.row(), cell.column())
            self.scrollTo(cell)
            self._place_editor()
        elif point is not None:
            self._go_to(self.rows.row_of(point), self.currentIndex().column())

    def _edited_cell(self) -> QModelIndex | None:
        columns = self.rows.table.columns
        if self.editor.column not in columns:
            return None
        return self.rows.index(
            self.rows.row_of(self.editor.index), columns.index(self.editor.column)
        )

    def _place_editor(self) -> None:
        """Over its cell, and as much wider as its text needs."""
        if cell := self._edited_cell():
            area = self.visualRect(cell)
            needed = self.editor.fontMetrics().horizontalAdvance(self.editor.text())
            needed += self.sheet.theme.px(18)
            area.setWidth(min(max(area.width(), needed), self.viewport().width() - area.left()))
            self.editor.setGeometry(area)

    def _starts_typing(self, event: QKeyEvent) -> bool:
        text, cell = event.text(), self.currentIndex()
        if not (text and cell.isValid()) or event.modifiers() & Modifier.ControlModifier:
            return False
        return text.isdigit() or text in "+-−.,"

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(event, QKeyEvent)
            if self._starts_typing(event) or event.matches(COPY):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cell = self.currentIndex()
        if self.editor.hasFocus():
            event.ignore()
        elif event.matches(COPY):
            self._copy()
        elif self._starts_typing(event):
            if self._open(cell):
                self.editor.insert(event.text())
        elif event.key() in (*ENTER, Qt.Key.Key_F2) and cell.isValid():
            self._open(cell)
        elif event.key() == Qt.Key.Key_Space and cell.isValid():
            self._sort(cell.column())
        elif event.key() == Qt.Key.Key_Escape and self._selection:
            self._store.select(())
        elif event.text().strip():
            event.ignore()  # Qt would search every row for it
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != cell:
                self._select_current(event.modifiers() & Modifier.ShiftModifier)

    def _copy(self) -> None:
        """The selected rows, or all of them."""
        order = self.rows.order
        points = order[np.isin(order, self._selection)] if self._selection else order
        QApplication.clipboard().setText(self.rows.as_text(points))
        self._store.tell(Message(_("The rows are on the clipboard.")))
