"""What the mouse does on the canvas. Each press starts one drag, which is one undo step."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter

from svmdemo.model import edits, experiments
from svmdemo.model.document import Position
from svmdemo.study.words import round_step
from svmdemo.svm.arrays import Points, Vector
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.painting import draw_segments
from svmdemo.ui.store import Store, Tool
from svmdemo.ui.theme import faded

BRUSH = 30  # the radius of the spray and the eraser, in pixels
SLIP = 4  # pixels that a click may slip without becoming a drag
SPRAY_EVERY = 40  # milliseconds

Drag = Callable[[QPointF], object]


def grid_steps(scene: Scene) -> Vector:
    """The snapping grid: whole numbers on the 0–10 canvas, and finer when zoomed in."""
    view = scene.document.view
    spans = (
        (min(view.width, view.height),) * 2
        if scene.document.has_equal_axes
        else (view.width, view.height)
    )
    return np.array([round_step(span / 10) for span in spans])


class Gestures(QObject):
    def __init__(self, store: Store, scene: Callable[[], Scene], parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._scene = store, scene
        self._drag: Drag | None = None
        self._button = Qt.MouseButton.NoButton
        self._start = QPointF()
        self._at: QPointF | None = None
        self._slipped = False
        self._band: QRectF | None = None
        self._random = np.random.default_rng(0)
        self._sprayer = QTimer(self, interval=SPRAY_EVERY)
        self._sprayer.timeout.connect(self._spray_again)

    # Between pixels and points

    def position_at(self, pixel: QPointF, snap: bool = True) -> Position:
        """Snapped to the grid, or else rounded to as many digits as a pixel can tell."""
        scene = self._scene()
        steps = grid_steps(scene)
        if not (snap and self._store.snap):
            sizes = (scene.box.width / scene.rect.width(), scene.box.height / scene.rect.height())
            steps = 10.0 ** np.floor(np.log10(sizes) + 0.3)
        x, y = (
            round(round(value / step) * step, 1 - math.floor(math.log10(step))) + 0.0
            for value, step in zip(scene.to_position(pixel), steps.tolist(), strict=True)
        )
        return x, y

    def point_at(self, pixel: QPointF) -> int | None:
        scene = self._scene()
        return _nearest(scene.pixels, pixel, max(1.9 * scene.radius, scene.theme.px(6)))

    def _handle_at(self, pixel: QPointF) -> int | None:
        scene = self._scene()
        handles = np.reshape(scene.document.own_line or (), (-1, 2))
        return _nearest(scene.to_pixels(handles), pixel, scene.theme.px(13))

    # The mouse

    def select_for_menu(self, pixel: QPointF) -> bool:
        """Whether a right click here is on a point, which is then selected."""
        index = self.point_at(pixel)
        if index is None or self._drag or self._store.tool in (Tool.SPRAY, Tool.ERASE):
            return False
        if index not in self._store.selection:
            self._store.select([index])
        return True

    def press(self, pixel: QPointF, button: Qt.MouseButton, keys: Qt.KeyboardModifier) -> None:
        if self._drag is None:
            self._start = self._at = pixel
            self._button, self._slipped = button, False
            self._store.begin_gesture()
            self._drag = self._choose_drag(pixel, button, keys)

    def _choose_drag(
        self, pixel: QPointF, button: Qt.MouseButton, keys: Qt.KeyboardModifier
    ) -> Drag:
        store, tool = self._store, self._store.tool
        other = button == Qt.MouseButton.RightButton or keys & Qt.KeyboardModifier.AltModifier
        label = -store.label if other else store.label
        extend = bool(
            keys & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier)
        )
        if tool is Tool.PAN or button == Qt.MouseButton.MiddleButton:
            return self._panning()
        if tool in (Tool.SPRAY, Tool.ERASE):
            self._slipped = True
            if tool is Tool.SPRAY:
                self._sprayer.start()
            brush: Drag = partial(self._spray, label) if tool is Tool.SPRAY else self._erase
            brush(pixel)
            return brush
        if (handle := self._handle_at(pixel)) is not None:
            return lambda at: store.edit(
                partial(experiments.move_handle, handle=handle, position=self._inside(at))
            )
        if (index := self.point_at(pixel)) is not None:
            if extend and index in store.selection:
                store.select(i for i in store.selection if i != index)
                return lambda _at: None
            if index not in store.selection:
                store.select((*store.selection, index) if extend else (index,))
            return self._moving(index)
        if extend or tool is Tool.SELECT:
            kept = store.selection if extend else ()
            store.select(kept)
            return partial(self._select_band, kept)
        positions = np.array([self.position_at(pixel)])
        if not store.edit(partial(edits.add_points, positions=positions, label=label)):
            return lambda _at: None
        store.select([len(store.document) - 1])
        return self._moving(len(store.document) - 1)

    def move(self, pixel: QPointF) -> None:
        store, self._at = self._store, pixel
        if self._drag and not store.in_gesture:
            self.release()  # undo, or another document, ended it
        inside = self._scene().rect.contains(pixel)
        if self._drag:
            self._slipped |= QLineF(self._start, pixel).length() >= SLIP
            if self._slipped:
                self._drag(pixel)
        else:
            store.hover(self.point_at(pixel) if inside else None)
        shown = inside and self._drag is None
        store.point_at(self.position_at(pixel) if shown else None)

    def release(self, button: Qt.MouseButton | None = None, keep: bool = True) -> None:
        if self._drag and button in (None, self._button):
            self._drag = self._band = None
            self._sprayer.stop()
            self._store.end_gesture(keep)

    def leave(self) -> None:
        if self._drag is None:
            self._at = None
            self._store.hover(None)
            self._store.point_at(None)

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        about = None if pixel is None else self._scene().to_position(pixel)
        self._store.look(edits.zoomed(self._store.document, factor, about))

    # The drags

    def _inside(self, pixel: QPointF) -> Position:
        """Dragging past the edge must not lose a point out of sight."""
        rect = self._scene().rect
        x = min(max(pixel.x(), rect.left()), rect.right())
        return self.position_at(QPointF(x, min(max(pixel.y(), rect.top()), rect.bottom())))

    def _moving(self, held: int) -> Drag:
        store, scene = self._store, self._scene()
        which, count = list(store.selection), len(store.document)
        offsets = store.document.positions[which] - store.document.positions[held]
        grip = QPointF(*scene.pixels[held]) - self._start

        def drag(pixel: QPointF) -> None:
            if len(store.document) == count:
                positions = offsets + self._inside(pixel if store.snap else pixel + grip)
                store.edit(partial(edits.move_points, which=which, positions=positions))

        return drag

    def _panning(self) -> Drag:
        scene = self._scene()
        start = np.array(scene.to_position(self._start))
        view = scene.document.view
        return lambda at: self._store.look(view.moved(*(start - scene.to_position(at)).tolist()))

    def _spray(self, label: int, pixel: QPointF) -> None:
        scene = self._scene()
        radius = scene.theme.px(BRUSH) * math.sqrt(self._random.random())
        at = pixel + QLineF.fromPolar(radius, self._random.uniform(0, 360)).p2()
        if scene.rect.contains(at):
            positions = np.array([self.position_at(at, snap=False)])
            self._store.edit(partial(edits.add_points, positions=positions, label=label))

    def _spray_again(self) -> None:
        if self._at is not None:
            self.move(self._at)

    def _erase(self, pixel: QPointF) -> None:
        scene = self._scene()
        hit = np.flatnonzero(_distances(scene.pixels, pixel) <= scene.theme.px(BRUSH) / 2)
        if len(hit):
            self._store.edit(partial(edits.delete_points, which=hit))

    def _select_band(self, kept: tuple[int, ...], pixel: QPointF) -> None:
        self._band = band = QRectF(self._start, pixel).normalized()
        x, y = self._scene().pixels.T
        inside = (band.left() <= x) & (x <= band.right()) & (band.top() <= y) & (y <= band.bottom())
        self._store.select((*kept, *np.flatnonzero(inside).tolist()))

    # Feedback

    def cursor_shape(self) -> Qt.CursorShape:
        store, shapes = self._store, Qt.CursorShape
        over_handle = self._at is not None and self._handle_at(self._at) is not None
        grabs = store.tool in (Tool.ADD, Tool.SELECT) and (store.hovered is not None or over_handle)
        if grabs or store.tool is Tool.PAN:
            return shapes.ClosedHandCursor if self._drag else shapes.OpenHandCursor
        return shapes.ArrowCursor if store.tool is Tool.SELECT else shapes.CrossCursor

    @property
    def has_drawing(self) -> bool:
        """Whether something follows the pointer."""
        return self._band is not None or self._store.tool in (Tool.SPRAY, Tool.ERASE)

    def draw(self, painter: QPainter, scene: Scene) -> None:
        theme = scene.theme
        if self._store.snap:
            _draw_grid(painter, scene)
        painter.setPen(theme.pen(theme.muted, 1.0, (4, 3)))
        painter.setBrush(faded(theme.focus, 0.08))
        if self._band is not None:
            painter.drawRect(self._band)
        elif self.has_drawing and self._at is not None:
            radius = theme.px(BRUSH) / (1 if self._store.tool is Tool.SPRAY else 2)
            painter.drawEllipse(self._at, radius, radius)


def _draw_grid(painter: QPainter, scene: Scene) -> None:
    sides, pen = np.reshape(scene.box, (2, 2)), scene.theme.pen(faded(scene.theme.ink, 0.1))
    for axis, step in enumerate(grid_steps(scene)):
        ticks = step * np.arange(np.ceil(sides[axis, 0] / step), sides[axis, 1] / step)
        starts, ends = (np.tile(corner, (len(ticks), 1)) for corner in sides.T)
        starts[:, axis] = ends[:, axis] = ticks
        draw_segments(painter, scene.to_pixels(starts), scene.to_pixels(ends), pen)


def _distances(pixels: Points, pixel: QPointF) -> Vector:
    return np.hypot(pixels[:, 0] - pixel.x(), pixels[:, 1] - pixel.y())


def _nearest(pixels: Points, pixel: QPointF, reach: float) -> int | None:
    distances = _distances(pixels, pixel)
    return int(distances.argmin()) if len(pixels) and distances.min() <= reach else None
