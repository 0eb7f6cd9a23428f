"""The controls and the result, put together: as a column at the left, or as a bar on top."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.presets import note_for
from svmdemo.ui.actions import Actions
from svmdemo.ui.experiment_controls import ExperimentControls
from svmdemo.ui.focus import order_tab_stops
from svmdemo.ui.kernel_controls import KernelControls, MoreControls
from svmdemo.ui.result import ResultCard, ResultLine
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import STRETCH, button, column, holding, row, text_label

COLUMN_WIDTH = 262


class Fold(QWidget):
    """A heading that opens to show more."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self._title, self.content = title, content
        self.toggle = button(title, role="fold")
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(self._show)
        self.setLayout(column(row(self.toggle, STRETCH), content, spacing=2))
        self._show(False)

    def _show(self, is_open: bool) -> None:
        self.toggle.setText(("▾ " if is_open else "▸ ") + self._title)
        self.content.setVisible(is_open)


class Note(QWidget):
    """What to notice in a preset. It takes the room that is left, and shows only if it fits."""

    fit_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fits = True
        self._heading = text_label(_("WHAT TO NOTICE"), "heading")
        self.text, self._source = text_label(wrap=True), text_label(role="quiet", wrap=True)
        self._content = holding(column(self._heading, self.text, self._source, STRETCH, spacing=5))
        self._content.setParent(self)
        self._heading.hide()

    def show_for(self, document: Document) -> None:
        note, source = note_for(document)
        if (note, source) != (self.text.text(), self._source.text()):
            self.text.setText(note)
            self._source.setText(source)
            for label, wanted in ((self._heading, note), (self.text, note), (self._source, source)):
                label.setVisible(bool(wanted))
            self._fit()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.fits = self._content.heightForWidth(self.width()) <= self.height()
        self._content.setGeometry(self.rect())
        self._content.setVisible(self.fits)
        self.fit_changed.emit()


class ControlColumn(QScrollArea):
    def __init__(self, store: Store, actions: Actions) -> None:
        super().__init__()
        self._store = store
        self.kernel, self.result = KernelControls(store), ResultCard(store)
        self.more = Fold(_("More"), MoreControls(store))
        self.experiments = Fold(_("Experiments"), ExperimentControls(store, actions))
        self.note = Note()
        layout = column(
            *(self.kernel, self.more, text_label(_("RESULT"), "heading"), self.result),
            *(self.experiments, self.note),
            spacing=5,
        )
        layout.setStretchFactor(self.note, 1)
        layout.setContentsMargins(0, 0, 4, 0)
        self.setWidget(holding(layout))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedWidth(COLUMN_WIDTH)
        self._had_more = False
        self.experiments.toggle.clicked.connect(self._show_experiments)
        store.document_changed.connect(self.refresh)
        self.refresh()

    def _show_experiments(self) -> None:
        # Later, when the column has grown to hold them.
        QTimer.singleShot(0, self, partial(self.ensureWidgetVisible, self.experiments, 0, 0))

    def refresh(self) -> None:
        document = self._store.document
        self.note.show_for(document)
        # A setting that is in force should not be out of sight.
        has_more = document.settings.C_negative is not None or document.settings.standardize
        if has_more and not self._had_more:
            self.more.toggle.setChecked(True)
        self._had_more = has_more


class ControlBar(QWidget):
    def __init__(self, store: Store, actions: Actions) -> None:
        super().__init__()
        self.more = button(
            _("More") + " ▾", self._open_more, tip=_("The whole result, and more settings")
        )
        self.result = ResultLine(store)
        self.kernel = KernelControls(store, beside=self.more, under=self.result)
        self.setLayout(column(self.kernel))
        self.popup = QFrame(self, Qt.WindowType.Popup)
        self.popup.setProperty("role", "popup")
        self._store = store
        self._card = ResultCard(store)
        left = column(text_label(_("RESULT"), "heading"), self._card, MoreControls(store), STRETCH)
        right = column(ExperimentControls(store, actions), STRETCH)
        layout = row(left, right, spacing=14, margin=10)
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        self.popup.setLayout(layout)
        order_tab_stops(self.popup)

    def _open_more(self) -> None:
        self._card.setFixedWidth(self._store.theme.px(COLUMN_WIDTH))
        self.popup.adjustSize()
        corner = self.more.mapToGlobal(self.more.rect().bottomRight())
        self.popup.move(corner - QPoint(self.popup.width(), -2))
        self.popup.show()
