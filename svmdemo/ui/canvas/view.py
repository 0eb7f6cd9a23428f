"""The canvas in the window: it shows the store, and passes the mouse and keys to `gestures`."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import Position
from svmdemo.ui.canvas.gestures import Gestures
from svmdemo.ui.canvas.keyboard import Keyboard
from svmdemo.ui.canvas.layers import draw_scene
from svmdemo.ui.canvas.legend import Purpose
from svmdemo.ui.canvas.overlays import draw_crosshair
from svmdemo.ui.canvas.plot import Plot
from svmdemo.ui.canvas.readout import Readout
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.store import Store

WAIT_FOR_FRAME = 40  # milliseconds, after which moved points are painted without their boundary


class Canvas(Plot):
    def __init__(self, store: Store, point_menu: QMenu) -> None:
        self._ready = False  # pyqtgraph's constructor already sends a resize
        super().__init__(self._draw, Purpose.WINDOW)
        self._store, self._point_menu = store, point_menu
        self.setAccessibleName(_("Canvas"))
        self.setAccessibleDescription(_("Arrow keys move the cursor, and Enter adds a point."))
        self.setAcceptDrops(False)
        self.setMinimumSize(260, 220)
        self.gestures = Gestures(store, self.current_scene, self)
        self._keyboard = Keyboard(store, self.gestures, self.current_scene)
        self.readout = Readout(store, self)
        self._show_focus = False
        self._late = QTimer(self, singleShot=True, interval=WAIT_FOR_FRAME)
        self._late.timeout.connect(self._repaint)
        store.document_changed.connect(self._document_changed)
        store.focus_changed.connect(self._repaint)
        store.tool_changed.connect(self._tool_changed)
        for signal in (store.frame_changed, store.exhibit_changed, store.theme_changed):
            signal.connect(self._refresh)
        self._ready = True
        self._box = store.document.view

    def current_scene(self) -> Scene:
        store = self._store
        return Scene(
            store.document,
            store.shown_frame,
            store.theme,
            self._box,
            self.area,
            store.exhibit,
            store.selection,
            store.hovered,
        )

    def pixel_of(self, position: Position) -> QPointF:
        return self.current_scene().to_pixel(position)

    def _arrange(self) -> None:
        store = self._store
        if self.isVisible():
            viewport = self.arrange(store.document, store.exhibit.curves, store.theme)
            self._box = viewport.box
            store.resize_canvas(viewport.width, viewport.height)

    def _document_changed(self) -> None:
        self._arrange()
        # The Frame is usually a few milliseconds away, and one painting is cheaper than two.
        if not self._late.isActive():
            self._late.start()

    def _refresh(self) -> None:
        self._arrange()
        self._repaint()

    def _repaint(self) -> None:
        self._late.stop()
        self.viewport().update(self.area.toRect())

    def _tool_changed(self) -> None:
        self.viewport().setCursor(self.gestures.cursor_shape())
        self._repaint()

    def _draw(self, painter: QPainter) -> None:
        scene = self.current_scene()
        draw_scene(painter, scene)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.gestures.draw(painter, scene)
        if self._show_focus:
            painter.setPen(scene.theme.pen(scene.theme.focus, 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(self.area))
            if not scene.selection:
                at = scene.to_pixel(self._keyboard.cursor(scene))
                draw_crosshair(painter, at, scene.theme.focus, scene)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self._refresh()

    def showEvent(self, _event: QEvent) -> None:
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self._set_focus_shown(False)
        if self.swaps_at(at):
            self._store.edit(edits.swap_classes)
        elif self.area.contains(at):
            if event.button() == Qt.MouseButton.RightButton and self.gestures.select_for_menu(at):
                self._point_menu.popup(event.globalPosition().toPoint())
            else:
                self.gestures.press(at, event.button(), event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.gestures.move(event.position())
        link = self.swaps_at(event.position())
        shape = Qt.CursorShape.PointingHandCursor if link else self.gestures.cursor_shape()
        if shape != self.viewport().cursor().shape():
            self.viewport().setCursor(shape)
        if self.gestures.has_drawing:
            self._repaint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gestures.release(event.button())
        self._repaint()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self._store.selection:
            self._point_menu.popup(event.globalPos())

    def leaveEvent(self, _event: QEvent) -> None:
        self.gestures.leave()
        self._repaint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.gestures.zoom(0.85 ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._keyboard.press(event):
            self._set_focus_shown(event.key() != Qt.Key.Key_Escape)
            self._repaint()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._set_focus_shown(event.reason() in reasons)

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self.gestures.release()
        self._set_focus_shown(False)

    def _set_focus_shown(self, shown: bool) -> None:
        if shown != self._show_focus:
            self._show_focus = shown
            self._repaint()
