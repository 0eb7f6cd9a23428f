"""Choosing what to export as a figure, and how large."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLabel, QWidget

from svmdemo.language import _
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.ui import export, file_dialogs
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import column, text_label

SIZES = ("1600 × 1440", "1920 × 1080", "1600 × 1200", "3840 × 2160")
PREVIEW = QSize(440, 330)


class ExportDialog(QDialog):
    def __init__(
        self, store: Store, side_view: SideView | None, stem: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._store, self._stem = store, stem
        self._figures = [export.canvas_figure(store)]
        self.setWindowTitle(_("Export figure"))
        self.subject, self.size_box = QComboBox(), QComboBox(editable=True)
        self.subject.addItem(_("Canvas"))
        if side_view and store.side_view:
            self._figures.append(export.view_figure(side_view))
            self.subject.addItem(_(SIDE_VIEWS[store.side_view][0]))
        self.size_box.addItems(SIZES)
        self._preview, self._problem = QLabel(), text_label(role="quiet", wrap=True)
        self._preview.setMinimumSize(PREVIEW)
        self._preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        form = QFormLayout()
        for title, box in ((_("Picture"), self.subject), (_("Size in pixels"), self.size_box)):
            form.addRow(title, box)
            box.setAccessibleName(title)
            box.currentTextChanged.connect(self._show_preview)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.copy_button = buttons.addButton(_("Copy"), role)
        self.save_button = buttons.addButton(_("Save as PNG, SVG or PDF…"), role)
        self.copy_button.clicked.connect(self._copy)
        self.save_button.clicked.connect(self._save)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        self.setLayout(column(form, self._preview, self._problem, buttons, margin=12))
        self.save_button.setDefault(True)  # which holds only once it is in the dialog
        self._show_preview()

    @property
    def _figure(self) -> export.Figure:
        return self._figures[self.subject.currentIndex()]

    def _show_preview(self) -> None:
        try:
            self._size = export.parse_size(self.size_box.currentText())
        except ValueError as error:
            self._problem.setText(str(error))
        else:
            self._problem.clear()
            shrink = min(
                PREVIEW.width() / self._size.width(), PREVIEW.height() / self._size.height()
            )
            self._preview.setPixmap(QPixmap(export.to_image(self._figure, self._size * shrink)))
        for each in (self.copy_button, self.save_button):
            each.setEnabled(not self._problem.text())

    def _copy(self) -> None:
        export.copy_figure(self._figure, self._store, self._size)
        self.accept()

    def _save(self) -> None:
        if path := file_dialogs.ask_to_save(self, self._stem, export.FIGURE_FORMATS):
            try:
                export.write_figure(self._figure, path, self._size)
            except ValueError as error:
                self._problem.setText(str(error))
                return
            self._store.tell_saved(path)
            self.accept()
