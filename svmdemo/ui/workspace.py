"""The layout of the window's contents. It is built anew when the language changes."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenuBar, QSizePolicy, QWidget

from svmdemo.language import _
from svmdemo.ui import help, menus
from svmdemo.ui.actions import Actions
from svmdemo.ui.appearance import Appearance
from svmdemo.ui.canvas.view import Canvas
from svmdemo.ui.file_commands import FileCommands
from svmdemo.ui.focus import order_tab_stops
from svmdemo.ui.lesson_player import LessonPlayer
from svmdemo.ui.notice_bar import NoticeBar
from svmdemo.ui.panels import COLUMN_WIDTH, ControlBar, ControlColumn
from svmdemo.ui.side_panel import SidePanel
from svmdemo.ui.side_view import SideView
from svmdemo.ui.store import Store
from svmdemo.ui.toolbar import Toolbar
from svmdemo.ui.widgets import column, row

if TYPE_CHECKING:
    from svmdemo.ui.lesson_strip import LessonStrip

FOLD_BELOW = 1300  # pixels: any narrower, and a side view takes the place of the control column
SIDE_SHARE = 0.42


class Workspace(QWidget):
    def __init__(
        self, store: Store, appearance: Appearance, files: FileCommands, player: LessonPlayer
    ) -> None:
        super().__init__()
        self._store, self._player = store, player
        self.commands = actions = Actions(store, self)
        self.side_panel = SidePanel(store)
        appearance.add_actions(actions)
        file_menus = files.add_actions(actions, self, lambda: self.side_panel.current)
        keys = QKeySequence.StandardKey
        actions.add(
            "quit", _("Quit"), lambda: self.window().close(), keys.Quit, "Ctrl+Q", keys.Close
        )
        actions.add("help", _("Gestures and keys"), partial(help.show_help, actions, self), "F1")
        actions.add("about", _("About svmdemo"), partial(help.show_about, self))
        presets, lessons = menus.preset_menu(actions, self), player.add_actions(actions, self)
        self.menu_bar = QMenuBar()
        menus.fill_menu_bar(
            self.menu_bar, actions, file_menus | {"presets": presets, "lessons": lessons}
        )

        self.toolbar = Toolbar(store, actions, presets, lessons)
        self.column = ControlColumn(store, actions)
        self.bar: ControlBar | None = None
        self.canvas = Canvas(store, menus.point_menu(actions, self))
        self.notices = NoticeBar(store, actions, self)
        middle = row(self.column, self.canvas, self.side_panel, spacing=8)
        middle.setStretch(1, 1)
        self._rows = column(self.toolbar, middle, self.notices, spacing=6)
        self._rows.setContentsMargins(10, 6, 10, 4)
        self._rows.setStretch(1, 1)
        self.setLayout(self._rows)
        # The contents adapt to the window; they must never push it past a small screen.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        store.side_view_changed.connect(self.arrange)
        store.side_view_changed.connect(self._order_tab_stops)
        store.theme_changed.connect(self.arrange)
        self.column.note.fit_changed.connect(self.arrange)
        self.side_panel.refresh()
        self.lesson_strip: LessonStrip | None = None
        player.moved.connect(self._add_lesson_strip)
        self._add_lesson_strip()
        self._order_tab_stops()

    def _order_tab_stops(self) -> None:
        order_tab_stops(self)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Qt also calls this to pass the focus on from a part that is closing.
        parts = (
            self.bar,
            self.column,
            self.side_panel,
            *self.findChildren(SideView),
            self.lesson_strip,
        )
        focused = self.focusWidget()
        if focused and any(p and not p.isVisible() and p.isAncestorOf(focused) for p in parts):
            self.canvas.setFocus()
            return True
        return super().focusNextPrevChild(forward)

    def _add_lesson_strip(self) -> None:
        if self._player.lesson and self.lesson_strip is None:
            from svmdemo.ui.lesson_strip import LessonStrip

            self.lesson_strip = LessonStrip(self._store, self._player, self.commands)
            self._rows.insertWidget(self._rows.indexOf(self.notices), self.lesson_strip)
            self.lesson_strip.show_step()
            self._order_tab_stops()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        store = self._store
        folded = store.theme.projector or (
            store.side_view is not None and self.width() < FOLD_BELOW
        )
        if folded and self.bar is None:
            self.bar = ControlBar(store, self.commands)
            self._rows.insertWidget(1, self.bar)
            self.bar.popup.addActions([self.commands[f"lesson-{way}"] for way in ("back", "next")])
            self._order_tab_stops()
        if self.bar:
            self.bar.setVisible(folded)
        self.column.setVisible(not folded)
        self.menu_bar.setVisible(not store.theme.projector)
        room = self.width() - (0 if folded else COLUMN_WIDTH)
        self.side_panel.setFixedWidth(round((0.45 if store.theme.projector else SIDE_SHARE) * room))
        self.notices.shows_note = folded or not self.column.note.fits
        self.notices.refresh()
