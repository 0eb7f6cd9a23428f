"""The replay's controls, over its picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QToolButton, QWidget

from svmdemo.language import N_, _
from svmdemo.study.replay import Kind, along_timeline
from svmdemo.ui import file_dialogs
from svmdemo.ui.lettering import write_excuse
from svmdemo.ui.side_view import SideView
from svmdemo.ui.sliders import JumpSlider
from svmdemo.ui.store import Store
from svmdemo.ui.theme import Theme, icon
from svmdemo.ui.views.solver.page import Page, draw_slide
from svmdemo.ui.views.solver.player import Player
from svmdemo.ui.widgets import STRETCH, button, column, row, tooltip

NOTCHES_PER_STEP = 10


class Scrubber(JumpSlider):
    """Its notches are places on the timeline, so keys and the wheel go by the player's steps."""

    def __init__(self, player: Player) -> None:
        super().__init__(_("Step of the solver"))
        self._player = player
        self.setToolTip(tooltip(_("Drag through the steps. Arrow keys take one, and Space plays.")))
        self.valueChanged.connect(self._slid)

    def _slid(self, notch: int) -> None:
        self._player.scrub(notch / NOTCHES_PER_STEP)

    def show_position(self) -> None:
        player = self._player
        last = player.replay.run.last.step if player.replay else 0
        self.blockSignals(True)
        self.setMaximum(round(NOTCHES_PER_STEP * float(along_timeline(last))))
        if not self.isSliderDown():
            self.setValue(round(NOTCHES_PER_STEP * float(along_timeline(player.position))))
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y():
            self._player.go_by(1 if turn > 0 else -1)


class Picture(QWidget):
    def __init__(self, store: Store, player: Player) -> None:
        super().__init__()
        self._store, self._player = store, player
        self.setAccessibleName(_("The solver's step"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        self._scrubbing = False

    @property
    def page(self) -> Page | None:
        shown = self._player.shown
        return Page(QRectF(self.rect()), *shown, self._store.theme) if shown else None

    def paintEvent(self, _event: QPaintEvent) -> None:
        store = self._store
        with QPainter(self) as painter:
            if page := self.page:
                hovered = () if store.hovered is None else (store.hovered,)
                page.draw(painter, store.selection + hovered)
            else:
                notice = self._player.notice or _("Recording the solver…")
                write_excuse(painter, QRectF(self.rect()), notice, store.theme)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        page, at = self.page, event.position()
        self._scrubbing = page is not None and page.climb.contains(at)
        if page and page.bars and (index := page.bars.point_at(at)) is not None:
            self._store.select([index])
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if page := self.page:
            if self._scrubbing and event.buttons():
                self._player.scrub(page.climb.timeline_at(event.position()))
            else:
                self._store.hover(page.bars.point_at(event.position()) if page.bars else None)

    def leaveEvent(self, _event: QEvent) -> None:
        self._store.hover(None)


class View(SideView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.player = player = Player(store, self)
        commands: dict[str, tuple[str, Callable[[], None]]] = {
            "to-start": (_("Back to α = 0"), partial(player.go_to, 0)),
            "step-back": (_("One step back"), partial(player.go_by, -1)),
            "play": (_("Play"), player.toggle),
            "step-forward": (_("One step forward"), partial(player.go_by, 1)),
            "to-end": (_("Show the solution"), partial(player.go_to, None)),
        }
        self.buttons: dict[str, QToolButton] = {
            name: button(text, partial(self._command, run), tip=text)
            for name, (text, run) in commands.items()
        }
        self.buttons["play"].setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.buttons["play"].setToolTip(tooltip(_("Play or pause the replay on the canvas")))
        self.scrubber, self.picture = Scrubber(player), Picture(store, player)
        self.textbook = QCheckBox(_("Textbook SMO only"))
        self.textbook.setToolTip(tooltip(_("Change only pairs, and take no Newton steps")))
        self.textbook.toggled.connect(self._choose_method)
        tip = _("Save the replay as an animated GIF, for a slide")
        self.gif = button(_("Save GIF…"), self._save_gif, tip=tip)
        transport = row(*self.buttons.values(), spacing=2)
        self.setLayout(
            column(
                row(transport, self.scrubber, spacing=8),
                self.picture,
                row(self.textbook, STRETCH, self.gif),
                margin=8,
            )
        )
        self._icons_for: tuple[Theme, bool] | None = None
        player.changed.connect(self._show)

    def refresh(self) -> None:
        self.player.follow()
        if not self._icons_for or self._icons_for[0] != self.store.theme:
            self._show()

    def focus_changed(self) -> None:
        self.picture.update()

    def put_away(self) -> None:
        self.player.stop()

    def _show(self) -> None:
        player, theme = self.player, self.store.theme
        for control in (*self.buttons.values(), self.scrubber):
            control.setEnabled(player.replay is not None)
        self.gif.setEnabled(player.replay is not None and player.replay.run.finished)
        self.scrubber.show_position()
        if self._icons_for != (theme, player.playing):
            self._icons_for = theme, player.playing
            for name, each in self.buttons.items():
                each.setIcon(icon("pause" if name == "play" and player.playing else name, theme))
                each.setIconSize(QSize(theme.px(15), theme.px(15)))
            play = self.buttons["play"]
            play.setText(_("Pause") if player.playing else _("Play"))
            play.setAccessibleName(play.text())
            words = (play.fontMetrics().horizontalAdvance(text) for text in (_("Play"), _("Pause")))
            play.setFixedWidth(max(words) + theme.px(44))
            for each in self.buttons.values():
                each.setFixedHeight(theme.px(30))
        words_shown = player.notice
        if player.shown:
            replay, moment = player.shown
            words_shown = f"{replay.title(moment)}\n{replay.story(moment)}"
        self.picture.setAccessibleDescription(words_shown)
        self.picture.update()

    def _command(self, run: Callable[[], None]) -> None:
        if not self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.scrubber.setFocus()  # so that the arrow keys go on from here
        run()

    def _choose_method(self, textbook: bool) -> None:
        self.player.use_newton(not textbook)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, player = Qt.Key, self.player
        steps = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Down: -1, key.Key_Up: 1}
        steps |= {key.Key_PageDown: -10, key.Key_PageUp: 10}
        if event.key() in steps:
            player.go_by(steps[key(event.key())])
        elif event.key() in (key.Key_Home, key.Key_End):
            player.go_to(0 if event.key() == key.Key_Home else None)
        elif event.key() == key.Key_Space:
            player.toggle()
        else:
            event.ignore()

    def draw_figure(self, painter: QPainter, rect: QRectF) -> None:
        """The step on show or, at either end, one that tells more."""
        if self.player.shown:
            replay, moment = self.player.shown
            if moment.kind in (Kind.START, Kind.END):
                moment = replay.run.telling_moment()
            draw_slide(painter, rect, replay, moment, self.store.theme)
        else:
            write_excuse(painter, rect, self.player.notice, self.store.theme)

    def write_gif(self, path: Path, size: QSize | None = None) -> None:
        from svmdemo.ui.views.solver.film import USUAL_SIZE, Film  # Pillow is slow to load

        if self.player.replay is None:
            raise ValueError(self.player.notice)
        Film(self.player.replay, self.store.theme, size or USUAL_SIZE).write(path)

    def _save_gif(self) -> None:
        from svmdemo.ui.views.solver.film import Film, Filming

        replay, stem = self.player.replay, f"{self.store.document.preset or 'svmdemo'}-solver"
        if replay and (path := file_dialogs.ask_to_save(self, stem, {".gif": N_("Animated GIF")})):
            # It belongs to the window, and so goes on if this view is closed.
            Filming(Film(replay, self.store.theme), path, self.store, self.window())
