"""The box that a cell is typed into. It belongs to a point, not to a row or a Frame."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from svmdemo.language import _
from svmdemo.model import typing_in
from svmdemo.model.point_table import Column, PointTable
from svmdemo.ui.sliders import NumberBox
from svmdemo.ui.store import Store

Key = Qt.Key
STEPS: dict[int, int] = {Key.Key_Tab: 1, Key.Key_Backtab: -1}
ENTER = (Key.Key_Return, Key.Key_Enter)


class CellEditor(NumberBox):
    """A new point's cells wait in `draft`, and are added together as one undo step."""

    moved = Signal()  # it has opened, gone to another cell, or closed

    def __init__(self, store: Store, table: QWidget) -> None:
        super().__init__("")
        self._store, self._table = store, table
        self.index: int | None = None  # None for the new point
        self.column: Column | None = None  # None while closed
        self.draft: dict[Column, float] = {}
        self._seen = store.document
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        store.document_changed.connect(self._document_changed)

    def open(self, index: int | None, column: Column) -> None:
        document = self._store.document
        table = PointTable(document)
        self.index, self.column = index, column
        value = self.draft.get(column) if index is None else table.values[column][index]
        if column is Column.CLASS:
            # A new point is offered the class of the one before it.
            usual = document.y[-1] if len(document) else 1
            self.setText("+1" if (value or usual) > 0 else "-1")
        else:
            self.setText("" if value is None else typing_in.exact_text(value))
        name = _("{column} of a new point") if index is None else _("{column} of point {number}")
        self.setAccessibleName(name.format(column=table.title(column), number=(index or 0) + 1))
        self.moved.emit()
        self.show()
        self.setFocus()
        self.selectAll()

    def put_away(self) -> None:
        self.column = None
        if self.hasFocus():
            self._table.setFocus()
        self.hide()
        self.moved.emit()

    def commit(self, confirmed: bool = False) -> bool:
        """False, with a message, if the text will not do. The text stays, to be put right."""
        store, index, column = self._store, self.index, self.column
        if column is None or not (self.isModified() or (confirmed and index is None)):
            return True
        if index is None and not self.text().strip():
            self.draft.pop(column, None)
            return True
        try:
            value = typing_in.parse_cell(store.document, column, self.text())
        except ValueError as error:
            store.report(error)
            return False
        self.setModified(False)
        if index is not None:
            return store.edit(partial(typing_in.set_cell, index=index, column=column, value=value))
        self.draft[column] = value
        store.tell(None)
        if not self._missing():
            if not store.edit(partial(typing_in.add_row, cells=self.draft)):
                return False
            self.draft = {}
        return True

    def _missing(self) -> list[Column]:
        return [c for c in PointTable(self._store.document).typed_columns if c not in self.draft]

    def first_gap(self) -> Column:
        return next(iter(self._missing()), Column.X1)

    def _go_on(self, step: int) -> None:
        """To the next cell or the one before. With no step, Enter was pressed."""
        index, column = self.index, self.column
        blank = index is None and not self.text().strip()
        if column is None or not self.commit(confirmed=step >= 0):
            self.selectAll()
            return
        columns = PointTable(self._store.document).typed_columns
        place = columns.index(column) + (step or 1)
        if (blank and not self.draft) or (index is not None and not step) or place < 0:
            self.put_away()
        elif index is None and step >= 0 and (place == len(columns) or not self.draft):
            self.open(None, self.first_gap())
        elif place < len(columns):
            self.open(index, columns[place])
        else:
            self.put_away()

    def _document_changed(self) -> None:
        """Give up a cell whose point has been changed or renumbered from elsewhere."""
        old, new, index = self._seen, self._store.document, self.index
        self._seen = new
        if (old.features, old.regression) != (new.features, new.regression):
            self.draft, lost = {}, True
        elif index is None or self.column is None:
            lost = False
        else:
            lost = len(new) < len(old) or not (
                np.array_equal(old.x[index], new.x[index]) and old.y[index] == new.y[index]
            )
        if lost and self.column:
            self.put_away()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (*STEPS, *ENTER, Key.Key_Escape):
            if event.type() == QEvent.Type.KeyPress and event.key() == Key.Key_Escape:
                self.put_away()
            elif event.type() == QEvent.Type.KeyPress:
                self._go_on(STEPS.get(event.key(), 0))
            event.accept()
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # A look at the homework in another window must not end the typing.
        passing = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
        if self.column and event.reason() not in passing and self.commit():
            self.put_away()
