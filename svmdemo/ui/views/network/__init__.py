"""The machine as a network, working on the x under the pointer."""

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from svmdemo.language import _
from svmdemo.model.document import Position
from svmdemo.model.summary import describe_position
from svmdemo.ui.lettering import write_excuse
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Store
from svmdemo.ui.views.network.diagram import Diagram

MARGIN = 10
MOST_LIT = 16


class View(SideView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._last_pointer: Position | None = None
        self._diagram: Diagram | None = None
        self.setAccessibleName(_("The support vector network"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)

    def refresh(self) -> None:
        self._last_pointer = self.store.pointer or self._last_pointer
        self._diagram = None
        self.update()

    def focus_changed(self) -> None:
        self.refresh()

    def pointer_moved(self) -> None:
        self.refresh()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.refresh()

    def _input(self) -> tuple[tuple[float, ...], str]:
        """The x to work on, and a sentence on where it comes from."""
        store, document = self.store, self.store.frame.document
        if store.pointer:
            return store.pointer[: document.features], _("x follows the pointer.")
        if document.probe:
            return document.probe, _("x is the probe. Point at the canvas to try another.")
        if store.selection and (index := store.selection[-1]) < len(document):
            text = _("x is point {number}. Point at the canvas to try another.")
            return tuple(document.x[index].tolist()), text.format(number=index + 1)
        last = self._last_pointer
        # The canvas may show more than the view, but a place far off is from another problem.
        if last is None or not document.view.scaled(3, 3).contains(np.array([last])).all():
            last = document.view.centre
        return last[: document.features], _("Point at the canvas to choose x.")

    def _lay_out(self, rect: QRectF, on_screen: bool) -> Diagram | None:
        store, outcome = self.store, self.store.frame.visible
        if outcome is None:
            return None
        x, footer = self._input()
        lit = {} if store.hovered is None else {store.hovered: False}
        lit |= dict.fromkeys(store.selection[:MOST_LIT], True)
        inner = rect.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        return Diagram(outcome, x, inner, store.theme, lit, footer if on_screen else "")

    @property
    def diagram(self) -> Diagram | None:
        """What is on show, laid out no oftener than it is painted."""
        self._diagram = self._diagram or self._lay_out(QRectF(self.rect()), on_screen=True)
        return self._diagram

    @property
    def excuse(self) -> str:
        """Why there is no diagram."""
        frame = self.store.frame
        if frame.outcome:
            return _("The solution is hidden. Reveal it to see the network.")
        reason = frame.first_hint or _("Solving…")
        return reason + "\n\n" + _("Each support vector will become a node of a network here.")

    def _draw(self, painter: QPainter, rect: QRectF, diagram: Diagram | None) -> None:
        if diagram:
            diagram.draw(painter)
        else:
            write_excuse(painter, rect, self.excuse, self.store.theme)

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        self._draw(painter, rect, self._lay_out(rect, on_screen=False))

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, frame, diagram = self.store.theme, self.store.frame, self.diagram
        with QPainter(self) as painter:
            self._draw(painter, QRectF(self.rect()), diagram)
            if self.hasFocus():
                painter.setPen(theme.pen(theme.focus, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 8, 8)
                self.setAccessibleDescription(
                    describe_position(frame.document, frame.visible, diagram.x)
                    if diagram
                    else self.excuse
                )

    def _point_under(self, event: QMouseEvent) -> int | None:
        return self.diagram.point_under(event.position()) if self.diagram else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.store.hover(self._point_under(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._point_under(event)
        self.store.select(() if index is None else (index,))

    def leaveEvent(self, _event: QEvent) -> None:
        self.store.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go through all the nodes, the weaker ones too."""
        outcome, selection = self.store.frame.visible, self.store.selection
        down = event.key() == Qt.Key.Key_Down
        if not (outcome and len(outcome.support) and (down or event.key() == Qt.Key.Key_Up)):
            event.ignore()
            return
        support, now = outcome.support, selection[-1] if selection else -1
        place = support.searchsorted(now, "right") if down else support.searchsorted(now) - 1
        self.store.select([int(support[place % len(support)])])
