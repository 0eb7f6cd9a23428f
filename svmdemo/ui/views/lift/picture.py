"""The 3-D view's page, and turning it by mouse and keys."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmdemo.language import _
from svmdemo.model.lift import explanation, heading
from svmdemo.model.outcome import Outcome
from svmdemo.study.cube import Camera
from svmdemo.study.field import LEVELS
from svmdemo.study.lift import Lift
from svmdemo.ui.canvas.legend import Entry, Legend, Purpose, entries_for
from svmdemo.ui.canvas.scene import level_pen
from svmdemo.ui.lettering import TOP_LEFT, text_height, write, write_at, write_excuse
from svmdemo.ui.painting import Mark
from svmdemo.ui.store import Store
from svmdemo.ui.views.lift.stage import Stage
from svmdemo.ui.views.lift.trick import draw_trick, strip_height, two_of

DEGREES_PER_PIXEL = 0.45
DEGREES_PER_KEY = 5
SLIP = 4  # pixels that a click may slip without turning the cube
FROM_ABOVE = 35  # degrees of tilt, at which the flat plane is seen


@dataclass(frozen=True, eq=False)
class Built:
    outcome: Outcome
    lift: Lift
    camera: Camera | None  # the best one; none is sought during a drag


class Picture(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.built: Built | None = None
        self.notice = ""
        self.amount = 1.0
        self.best = Camera(28, 16)
        self.chosen: Camera | None = None  # the user's own
        self._press: tuple[QPointF, Camera] | None = None
        self._turned = self._show_focus = False
        self.setAccessibleName(_("The points in three dimensions"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    @property
    def camera(self) -> Camera:
        """Left to itself, it faces the flat picture, and comes round as the points rise."""
        if self.chosen:
            return self.chosen
        upright = self.built is not None and self.built.outcome.document.features == 1
        start, away = Camera(12, 12 if upright else FROM_ABOVE), 1 - self.amount
        return self.best.moved(*(away * (a - b) for a, b in zip(start, self.best, strict=True)))

    def look_from(self, camera: Camera | None) -> None:
        self.chosen = camera
        self.update()

    def _lay_out(self, rect: QRectF, built: Built, footer: float) -> tuple[QRectF, Stage]:
        theme, text = self._store.theme, explanation(built.lift.kind, built.outcome)
        height = min(text_height(text, rect.width(), theme), theme.px(50))
        words = QRectF(rect.left(), rect.top() + theme.px(21), rect.width(), height)
        room = rect.adjusted(0, theme.px(21) + height, 0, -footer)
        return words, Stage(room, built.outcome, built.lift, self.camera, self.amount, theme)

    @property
    def stage(self) -> Stage | None:
        if self.built is None:
            return None
        footer = strip_height(self.built.outcome, self._store.selection, self._store.theme)
        return self._lay_out(QRectF(self.rect()), self.built, footer)[1]

    def draw(self, painter: QPainter, rect: QRectF, figure: bool = False) -> None:
        store, theme, built = self._store, self._store.theme, self.built
        if built is None:
            write_excuse(painter, rect, self.notice, theme)
            return
        outcome = built.outcome
        with_trick = not figure or two_of(outcome, store.selection) is not None
        footer: float = strip_height(outcome, store.selection, theme) * with_trick
        strip = rect.adjusted(0, rect.height() - footer, 0, 0)
        if figure:
            footer += self._draw_key(painter, rect.adjusted(0, 0, 0, -footer), outcome)
        words, stage = self._lay_out(rect, built, footer)
        title = QRectF(rect.topLeft(), words.topRight())
        write(painter, title, heading(built.lift.kind), theme, 14, TOP_LEFT, bold=True)
        write(painter, words, explanation(built.lift.kind, outcome), theme, 12, TOP_LEFT)
        stage.draw(painter, store.selection, None if figure else store.hovered)
        if not (figure or self.chosen):
            write_at(painter, stage.rect.bottomRight(), _("Drag to turn"), theme, side=(-1, -1.3))
        if with_trick:
            draw_trick(painter, strip, outcome, store.selection, theme)

    def _draw_key(self, painter: QPainter, rect: QRectF, outcome: Outcome) -> float:
        """On screen, the canvas's own legend serves. Returns the height."""
        theme, document = self._store.theme, outcome.document
        entries = entries_for(document, (), theme, Purpose.PREVIEW)
        names = ("f(x)", "f + ε", "f − ε") if document.regression else ("f = 0", "f = +1", "f = −1")
        entries += [
            Entry(n, level_pen(level, theme)) for n, level in zip(names, LEVELS, strict=True)
        ]
        legend = Legend([*entries, Entry(_("support vector"), Mark.CIRCLED)], rect.width(), theme)
        painter.save()
        painter.translate(rect.left(), rect.bottom() - legend.height)
        legend.draw(painter)
        painter.restore()
        return legend.height

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme = self._store.theme
        with QPainter(self) as painter:
            self.draw(painter, QRectF(self.rect()))
            if self.hasFocus() and self._show_focus and (stage := self.stage):
                painter.setPen(theme.pen(theme.focus, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(stage.rect.adjusted(1, 2, -1, -3), 6, 6)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._show_focus = event.reason() != Qt.FocusReason.MouseFocusReason
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press, self._turned = (event.position(), self.camera), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press:
            start, camera = self._press
            way = event.position() - start
            self._turned = self._turned or way.manhattanLength() > SLIP
            if self._turned:
                way *= DEGREES_PER_PIXEL
                self.look_from(camera.moved(-way.x(), way.y()))
        elif stage := self.stage:
            index = stage.point_at(event.position())
            shape = Qt.CursorShape
            self.setCursor(shape.OpenHandCursor if index is None else shape.PointingHandCursor)
            self._store.hover(index)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._press, store = self._press, None, self._store
        if not pressed or self._turned or not (stage := self.stage):
            return
        index = stage.point_at(event.position())
        keys = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
        kept = store.selection if event.modifiers() & keys else ()
        others = [each for each in kept if each != index]
        store.select(others if index is None or index in kept else [*others[-1:], index])

    def leaveEvent(self, _event: QEvent) -> None:
        self._store.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        ways = {
            key.Key_Left: (1, 0),
            key.Key_Right: (-1, 0),
            key.Key_Up: (0, -1),
            key.Key_Down: (0, 1),
        }
        if event.key() in ways:
            self.look_from(
                self.camera.moved(*(DEGREES_PER_KEY * w for w in ways[key(event.key())]))
            )
        elif event.key() == key.Key_Home:
            self.look_from(None)
        else:
            event.ignore()
