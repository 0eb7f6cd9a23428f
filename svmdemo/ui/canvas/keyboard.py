"""The canvas without a mouse. Arrows move the selection, or else a cursor that Enter clicks."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from svmdemo.model import edits, experiments
from svmdemo.model.document import Position
from svmdemo.svm.arrays import Vector
from svmdemo.ui.canvas.gestures import Gestures, grid_steps
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.store import Store, Tool

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
HANDLE_KEYS: tuple[int, int] = (Qt.Key.Key_A, Qt.Key.Key_B)


class Keyboard:
    def __init__(self, store: Store, gestures: Gestures, scene: Callable[[], Scene]) -> None:
        self._store, self._gestures, self._scene = store, gestures, scene
        self._cursor: Position | None = None

    def cursor(self, scene: Scene) -> Position:
        if self._cursor is None or not scene.box.contains(np.array([self._cursor]))[0]:
            steps = grid_steps(scene)
            x, y = _tidy(np.round(np.array(scene.box.centre) / steps) * steps)
            self._cursor = (x, y)
        return self._cursor[0], 0.0 if scene.document.on_number_line else self._cursor[1]

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key meant something here."""
        key, keys, store, scene = event.key(), event.modifiers(), self._store, self._scene()
        if key in ARROWS:
            self._arrow(np.array(ARROWS[key]) * grid_steps(scene), keys, scene)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._click(keys, scene)
        elif key in HANDLE_KEYS and store.document.own_line:
            handle, position = HANDLE_KEYS.index(key), self.cursor(scene)
            store.edit(partial(experiments.move_handle, handle=handle, position=position))
        elif key == Qt.Key.Key_Escape and (store.in_gesture or store.selection):
            self._gestures.release(keep=False)
            store.select(())
        else:
            return False
        return True

    def _arrow(self, step: Vector, keys: Qt.KeyboardModifier, scene: Scene) -> None:
        store = self._store
        if keys & Qt.KeyboardModifier.ControlModifier or store.tool is Tool.PAN:
            store.look(store.document.view.moved(*step.tolist()))
            return
        if not (store.snap or keys & Qt.KeyboardModifier.ShiftModifier):
            step = step / 10
        if which := list(store.selection):
            moved = np.reshape(_tidy((store.document.positions[which] + step).ravel()), (-1, 2))
            store.edit(partial(edits.move_points, which=which, positions=moved), f"nudge {which}")
        else:
            x, y = _tidy(step + self.cursor(scene))
            if scene.box.contains(np.array([(x, y)]))[0]:
                self._cursor = (x, y)
            store.point_at(self._cursor)
            store.hover(self._gestures.point_at(scene.to_pixel(self.cursor(scene))))

    def _click(self, keys: Qt.KeyboardModifier, scene: Scene) -> None:
        count = len(self._store.document)
        self._gestures.press(scene.to_pixel(self.cursor(scene)), Qt.MouseButton.LeftButton, keys)
        self._gestures.release()
        if len(self._store.document) > count:
            self._store.select(())  # so that the arrows go on moving the cursor


def _tidy(values: Vector) -> list[float]:
    """Without the dust of adding tenths."""
    return [float(f"{value:.14g}") if abs(value) > 1e-14 else 0.0 for value in values]
