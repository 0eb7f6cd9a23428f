"""Where a file leaves a real choice: its first rows, a scatter plot, and the choices."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from svmdemo.files import choosing
from svmdemo.files.table import Table, excerpt
from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.frame import Frame
from svmdemo.ui.canvas.layers import draw_points
from svmdemo.ui.canvas.legend import Purpose
from svmdemo.ui.canvas.plot import Plot
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.theme import Theme
from svmdemo.ui.widgets import column, row, text_label

ROWS_SHOWN, COLUMNS_SHOWN, MOST_CLASSES = 30, 60, 200


class Preview(Plot):
    def __init__(self, theme: Theme) -> None:
        self.document: Document | None = None
        super().__init__(self._draw, Purpose.PREVIEW)
        self._theme = theme
        self.setAccessibleName(_("Preview of the points"))
        self.setEnabled(False)
        self.setMinimumSize(420, 300)
        self.setBackground(theme.paper)

    def show_document(self, document: Document | None) -> None:
        self.document = document
        if document:
            self._box = self.arrange(document, (), self._theme).box
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.document:
            self.show_document(self.document)

    def _draw(self, painter: QPainter) -> None:
        if document := self.document:
            draw_points(
                painter, Scene(document, Frame(document), self._theme, self._box, self.area)
            )


class ImportDialog(QDialog):
    chosen = Signal(object)

    def __init__(self, question: choosing.NeedsChoice, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Choose what to show"))
        self._table = table = question.table
        self._form = QFormLayout()
        self._features = [(table.title(at), at) for at in choosing.feature_columns(table)]
        self._labels = [(table.title(at), at) for at in choosing.label_columns(table)]
        self.task = self._box(_("Task"))
        self.across, self.up = self._box(_("Across")), self._box(_("Up"))
        self.label = self._box(_("Label or target"))
        self.positive, self.negative = self._box(_("Class +1")), self._box(_("Class −1"))
        first = question.suggestion
        _offer(
            self.task, [(_("Classification"), 0), (_("Function fitting"), 1)], int(first.regression)
        )
        _offer(self.across, self._features, first.columns[0])
        _offer(self.up, [*self._features, (_("(no second feature)"), -1)], (*first.columns, -1)[1])
        self._offer_labels(first.label)
        self._offer_classes(first.classes)
        self.task.activated.connect(lambda: self._offer_labels(self.label.currentData()))
        for box in (self.task, self.label):
            box.activated.connect(lambda: self._offer_classes(None))
        for box in (self.task, self.across, self.up, self.label, self.positive, self.negative):
            box.activated.connect(self._try_choice)

        self.preview, self.status = Preview(theme), text_label(wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Open | kinds.Cancel)
        self.open_button = buttons.button(kinds.Open)
        buttons.accepted.connect(self._choose)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        middle = row(self._form, self.preview, spacing=12)
        middle.setStretch(1, 1)
        bottom = row(self.status, buttons)
        bottom.setStretch(0, 1)
        reason = text_label(question.reason, wrap=True)
        self.setLayout(column(reason, _first_rows(table), middle, bottom, spacing=10, margin=12))
        self.resize(820, 620)
        self._try_choice()

    def _box(self, title: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(title)
        box.setFixedWidth(200)
        self._form.addRow(title, box)
        return box

    def _offer_labels(self, current: int) -> None:
        _offer(self.label, self._features if self.task.currentData() else self._labels, current)

    def _offer_classes(self, pair: tuple[str, str] | None) -> None:
        fitting, label = bool(self.task.currentData()), self.label.currentData()
        for box in (self.up, self.positive, self.negative):
            box.setEnabled(not fitting)
        counts = {} if fitting or label is None else choosing.class_counts(self._table, label)
        commonest = sorted(counts, key=lambda name: -counts[name])[:MOST_CLASSES]
        pair = pair or (choosing.usual_classes(self._table, label) if counts else None)
        for box, name in zip((self.positive, self.negative), pair or ("", ""), strict=True):
            _offer(box, [(f"{name} ({counts[name]})", name) for name in commonest], name)

    def _try_choice(self) -> None:
        fitting, second = bool(self.task.currentData()), self.up.currentData()
        columns = (self.across.currentData(), *(() if fitting or second < 0 else (second,)))
        pair = (self.positive.currentData(), self.negative.currentData())
        classes = pair if self.positive.count() > 1 else None
        choice = choosing.Choice(
            columns, self.label.currentData() or 0, classes, fitting, skip_missing=True
        )
        try:
            document = choosing.to_document(self._table, choice)
        except ValueError as error:
            self.preview.show_document(None)
            self.status.setText(str(error))
        else:
            self.preview.show_document(document)
            text = _("{count} of the {rows} rows will be used.")
            used = text.format(count=len(document), rows=len(self._table))
            self.status.setText(f"{used} {choosing.skipped_lines(self._table, choice)}".strip())
        self.open_button.setEnabled(self.preview.document is not None)

    def _choose(self) -> None:
        self.chosen.emit(self.preview.document)
        self.accept()


def _offer(
    box: QComboBox, choices: list[tuple[str, int]] | list[tuple[str, str]], current: object
) -> None:
    box.clear()
    for title, value in choices:
        box.addItem(excerpt(title), value)
    box.setCurrentIndex(max(box.findData(current), 0))


def _first_rows(table: Table) -> QTableWidget:
    rows, columns = min(len(table), ROWS_SHOWN), min(len(table.columns), COLUMNS_SHOWN)
    view = QTableWidget(rows, columns)
    view.setAccessibleName(_("The first rows"))
    view.setHorizontalHeaderLabels([excerpt(table.title(at)) for at in range(columns)])
    view.setVerticalHeaderLabels([str(line) for line in table.lines[:rows]])
    for at in range(columns):
        for line in range(rows):
            view.setItem(line, at, QTableWidgetItem(excerpt(table.columns[at].text(line))))
    view.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    view.setTabKeyNavigation(False)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 6)
    view.resizeColumnsToContents()
    view.setFixedHeight(7 * (view.fontMetrics().height() + 7))
    return view
