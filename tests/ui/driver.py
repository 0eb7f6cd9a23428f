"""Drives the real window with mouse and key events, sent as the window system would send them."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from svmdemo.ui.worker import Worker

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.store = window, qtbot, window.store

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def canvas(self):
        return self.workspace.canvas

    @property
    def document(self):
        return self.store.document

    @property
    def outcome(self):
        self.settle()
        return self.store.frame.outcome

    @property
    def notice(self):
        self.settle()
        return self.workspace.notices.label.text()

    def settle(self):
        """Wait until every worker is done."""
        for _ in range(2):
            QApplication.processEvents()
            self.qtbot.waitUntil(
                lambda: not any(w.busy for w in self.window.findChildren(Worker)), timeout=120_000
            )

    # The mouse. `where` is a canvas position, a widget, or a (widget, QPoint).

    def _target(self, where):
        if not isinstance(where, tuple | list | np.ndarray):
            where = (where, where.rect().center())
        elif not isinstance(where[1], QPoint | QPointF):
            where = (self.canvas, self.canvas.pixel_of(tuple(where)))
        widget, at = where
        assert widget.isVisible(), "a user could not reach it"
        return widget.window().windowHandle(), widget.mapTo(widget.window(), QPointF(at).toPoint())

    def move(self, where):
        QTest.mouseMove(*self._target(where))

    def press(self, where, button=LEFT, keys=NO_KEYS):
        handle, at = self._target(where)
        QTest.mousePress(handle, button, keys, at)

    def release(self, where, button=LEFT, keys=NO_KEYS):
        handle, at = self._target(where)
        QTest.mouseRelease(handle, button, keys, at)

    def click(self, where, button=LEFT, keys=NO_KEYS):
        for _ in range(3):  # nested layouts settle one level at a time
            QApplication.processEvents()
        handle, at = self._target(where)
        QTest.mouseMove(handle, at)
        QTest.mouseClick(handle, button, keys, at)

    def drag(self, start, *path, button=LEFT, keys=NO_KEYS):
        self.move(start)
        self.press(start, button, keys)
        for where in path:
            self.move(where)
        self.release(path[-1], button, keys)

    # The keyboard

    def keys(self, *sequences):
        """Keys such as "Ctrl+Z", to whatever has the focus."""
        for sequence in sequences:
            top = QApplication.activeModalWidget() or self.window
            QTest.keySequence(top.windowHandle(), QKeySequence(sequence))

    def type_into(self, box, text):
        self.click(box)
        self.keys("Ctrl+A")
        QTest.keyClicks(box, text)
        self.keys("Return")

    # Menus

    def menu(self, action):
        """Click an action, given by name, in the menu that holds it."""
        action = self.workspace.commands[action] if isinstance(action, str) else action
        menu = next(o for o in action.associatedObjects() if isinstance(o, QMenu))
        menu.popup(self.window.mapToGlobal(QPoint(40, 40)))
        QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
        menu.close()
        self.activate()

    def activate(self):
        top = QApplication.activeModalWidget() or self.window
        top.activateWindow()
        self.qtbot.waitUntil(top.isActiveWindow)

    def preset(self, name):
        self.menu(f"preset-{name}")
        self.settle()

    def open_view(self, name):
        if self.store.side_view != name:
            self.menu(f"view-{name}")
        self.settle()
        return self.workspace.side_panel.current
