"""The table's rows in their order, for Qt and for screen readers. The last is for a new point."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from svmdemo.language import _
from svmdemo.model.point_table import SOLVED, Column, PointTable
from svmdemo.svm.arrays import Indices
from svmdemo.ui.widgets import tooltip

Cell = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


class Rows(QAbstractTableModel):
    def __init__(self, table: PointTable, parent: QObject) -> None:
        super().__init__(parent)
        self.table = table
        self.sorted_by, self.descending = Column.NUMBER, False
        self.order: Indices = np.arange(len(table.document))

    def show(self, table: PointTable, hold_order: bool) -> None:
        """With `hold_order`, no row moves from under the user's eyes or hands."""
        old, new = len(self.order), len(table.document)
        other_kind = table.columns != self.table.columns
        if self.sorted_by not in table.columns:
            self.sorted_by, self.descending = Column.NUMBER, False
        awaited = self.sorted_by in SOLVED and table.outcome is None
        if (hold_order or awaited) and new >= old and not table.document.hidden:
            order = np.concatenate((self.order, np.arange(old, new)))
        else:
            order = table.order(self.sorted_by, self.descending)
        # Anything less than a reset keeps the scroll position and the current cell.
        if other_kind:
            self.beginResetModel()
        elif new > old:
            self.beginInsertRows(ROOT, old, new - 1)
        elif new < old:
            self.beginRemoveRows(ROOT, new, old - 1)
        self.table, self.order = table, order
        if other_kind:
            self.endResetModel()
        elif new > old:
            self.endInsertRows()
        elif new < old:
            self.endRemoveRows()

    def sort_by(self, column: Column) -> None:
        """A second time turns the order round. α and slack begin with the largest."""
        again = column is self.sorted_by
        self.descending = not self.descending if again else column in (Column.ALPHA, Column.SLACK)
        self.sorted_by = column
        self.order = self.table.order(column, self.descending)

    def point_in(self, row: int) -> int | None:
        return int(self.order[row]) if 0 <= row < len(self.order) else None

    def row_of(self, index: int | None) -> int:
        """For None, or a point that is not here yet, the row for a new point."""
        rows = np.flatnonzero(self.order == index)
        return int(rows[0]) if len(rows) else len(self.order)

    def full_text(self, column: Column, index: int) -> str:
        text = self.table.text(column, index, 6 if column in SOLVED else 15)
        parts = (text, self.table.condition(index) if column is Column.PLACE else "")
        return ": ".join(part for part in parts if part)

    def as_text(self, points: Indices) -> str:
        """With tabs between the cells, for a spreadsheet."""
        columns = self.table.columns
        lines = ["\t".join(self.table.title(column) for column in columns)]
        for index in points.tolist():
            cells = (self.full_text(column, index).removesuffix("*") for column in columns)
            lines.append("\t".join(cells).replace("−", "-"))
        return "\n".join(lines) + "\n"

    def rowCount(self, parent: Cell = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order) + 1

    def columnCount(self, parent: Cell = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, cell: Cell, role: int = Role.DisplayRole) -> Any:
        index = self.point_in(cell.row())
        if index is None or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = self.full_text(self.table.columns[cell.column()], index)
        return text if role == Role.DisplayRole else tooltip(text)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Horizontal and 0 <= section < len(self.table.columns):
            column = self.table.columns[section]
            if role == Role.DisplayRole:
                return self.table.title(column)
            if role == Role.ToolTipRole:
                how = _("To sort, click here or press Space in the column.")
                return tooltip(f"{self.table.meaning(column)}\n{how}")
        return None
