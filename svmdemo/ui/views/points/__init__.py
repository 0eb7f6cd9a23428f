"""Every point with its α and slack. Exact coordinates are typed in here."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from svmdemo.language import N_, _
from svmdemo.model import edits, pruning
from svmdemo.model.document import Document, Overlay
from svmdemo.model.outcome import Outcome
from svmdemo.svm.kernels import Linear
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Message, Store
from svmdemo.ui.views.points.grid import Grid
from svmdemo.ui.views.points.probe import ProbeRow
from svmdemo.ui.views.points.sheet import Sheet
from svmdemo.ui.widgets import STRETCH, button, check_box, column, row, text_label

WAIT_FOR_FRAME = 60  # milliseconds, after which new points are listed without their α
FEW_ROWS = 14  # so few fit a figure in larger type
SWITCHES = {
    Overlay.ALPHA: (N_("α values"), N_("Write α beside each point on the canvas")),
    Overlay.ALPHA_SIZE: (N_("α sizes"), N_("Draw a larger circle for a larger α")),
    Overlay.SLACK: (N_("Slack ξ"), N_("Join each point with slack to where it should be")),
    Overlay.NORMAL: (
        N_("w, margin"),
        N_("Draw the normal w and the margin's width: for classes and the linear kernel"),
    ),
}


class View(SideView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._pruned: tuple[Outcome, Document] | None = None  # until the new solution is in
        self.grid = Grid(store)
        self.note = text_label(role="quiet", wrap=True)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add = button(_("Add"), self.grid.add_point, tip=_("Type in a new point (Ctrl+I)"))
        QShortcut(QKeySequence("Ctrl+I"), self).activated.connect(self.grid.add_point)
        self.delete = button(_("Delete"), self._delete, tip=_("Delete the selected points"))
        tip = _("Delete the training points with α = 0, and see whether the solution changes")
        self.prune = button(_("Keep only the support vectors"), self._prune, tip=tip)
        self.probe = ProbeRow(store)
        self.switches = {overlay: self._switch(overlay) for overlay in SWITCHES}
        buttons = row(self.add, self.delete, STRETCH, self.prune, spacing=4)
        switches = row(*self.switches.values(), spacing=2)
        self.setLayout(
            column(self.grid, self.note, buttons, self.probe, switches, spacing=4, margin=6)
        )
        self._late = QTimer(self, singleShot=True, interval=WAIT_FOR_FRAME)
        self._late.timeout.connect(self.refresh)
        store.document_changed.connect(self._document_changed)
        store.frame_changed.connect(self._report_pruning)

    def _switch(self, overlay: Overlay) -> QCheckBox:
        text, tip = SWITCHES[overlay]
        switch = check_box(_(text), _(tip))
        switch.clicked.connect(
            lambda on: self.store.edit(partial(edits.show_overlay, overlay=overlay, on=on))
        )
        return switch

    def _document_changed(self) -> None:
        if self.isVisible() and not self._late.isActive():
            self._late.start()

    def put_away(self) -> None:
        self._late.stop()

    def refresh(self) -> None:
        self._late.stop()
        self.grid.refresh()
        document, outcome = self.store.document, self.grid.rows.table.outcome
        self.probe.refresh(outcome)
        for overlay, switch in self.switches.items():
            switch.setChecked(overlay in document.overlays)
        linear = isinstance(document.settings.kernel, Linear) and not document.regression
        self.switches[Overlay.NORMAL].setEnabled(linear)
        self.prune.setEnabled(outcome is not None and self.store.frame.progress is None)
        self.note.setFixedHeight(self.store.theme.px(36))
        self._show_note()

    def focus_changed(self) -> None:
        self.grid.follow_focus()
        self.delete.setEnabled(bool(self.store.selection))
        self._show_note()

    def _show_note(self) -> None:
        self.note.setText(self._note())

    def _note(self) -> str:
        store, table = self.store, self.grid.rows.table
        if table.document.hidden:
            return _("The solution is hidden. Which points will have α > 0?")
        if not len(table.document):
            return _(
                "Click Add or press Ctrl+I, then type the cells with Tab after each. 1/3 works too."
            )
        if table.outcome is None:
            current = store.frame.document.same_problem(table.document)
            return (current and store.frame.first_hint) or _("Solving…")
        for index in (store.hovered, *store.selection[-1:]):
            if index is not None and index < len(table.document):
                return table.explanation(index)
        if not table.outcome.solution.converged:
            return _("Unfinished: some points do not meet their KKT condition.")
        if table.document.settings.standardize:
            return _("Positions are in your units, and α is for the standardised points.")
        return _("Double-click a position to change it. Click a heading to sort.")

    def _delete(self) -> None:
        self.store.edit(partial(edits.delete_points, which=self.store.selection))

    def _prune(self) -> None:
        store, outcome = self.store, self.store.frame.visible
        if outcome is None or not outcome.document.same_problem(store.document):
            return
        if len(outcome.support) == len(store.document.training):
            store.tell(Message(_("Every training point is a support vector already.")))
        elif store.edit(partial(pruning.keep_support, outcome=outcome)):
            self._pruned = (outcome, store.document)

    def _report_pruning(self) -> None:
        if self._pruned is None:
            return
        store, frame, (before, kept) = self.store, self.store.frame, self._pruned
        if store.document.hidden or not store.document.same_problem(kept):
            self._pruned = None
        elif frame.document.same_problem(kept) and frame.progress is None:
            self._pruned = None
            if frame.outcome:
                text = pruning.what_pruning_did(before, frame.outcome)
                store.tell(Message(text, button=_("Undo"), action=store.undo))

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        """As many rows as fit, in the order on screen."""
        theme, rows, margin = self.store.theme, self.grid.rows, self.store.theme.px(12)
        area = rect.adjusted(margin, margin, -margin, -margin)
        if len(rows.order) <= FEW_ROWS:
            theme = replace(theme, scale=1.3 * theme.scale)
        sheet = Sheet(rows.table, int(area.width()), theme)
        room = int((area.height() - sheet.heading_height) / sheet.row_height)
        shown = rows.order[: max(room - 1, 0)] if len(rows.order) > room else rows.order
        painter.save()
        painter.translate(area.topLeft())
        sheet.draw_headings(painter, rows.sorted_by, rows.descending)
        painter.translate(0, sheet.heading_height)
        for place, index in enumerate(shown.tolist()):
            sheet.draw_row(painter, place * sheet.row_height, index)
        if more := len(rows.order) - len(shown):
            painter.setFont(theme.font(12))
            painter.setPen(QColor(theme.muted))
            last = QRectF(0, len(shown) * sheet.row_height, area.width(), sheet.row_height)
            text = _("and {count} more").format(count=more)
            painter.drawText(last, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()
