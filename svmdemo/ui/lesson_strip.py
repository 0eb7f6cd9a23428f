"""The strip under the canvas. It keeps one height through a lesson, so the canvas never jumps."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from svmdemo.language import _
from svmdemo.model.history import unchanged
from svmdemo.model.lessons.quantities import Situation
from svmdemo.ui.actions import Actions
from svmdemo.ui.lesson_player import LessonPlayer
from svmdemo.ui.lesson_text import LessonText, Page, filled
from svmdemo.ui.store import Store
from svmdemo.ui.theme import icon
from svmdemo.ui.widgets import button, column, row, set_role, text_label, tooltip

MOST_OF_WINDOW = 0.3


class LessonStrip(QFrame):
    def __init__(self, store: Store, player: LessonPlayer, actions: Actions) -> None:
        super().__init__()
        self._store, self._player = store, player
        self._measured: object = None
        self._titles: tuple[str, ...] = ()
        self.is_done = False
        self.setProperty("role", "card")
        self.setAccessibleName(_("Lesson"))
        self.heading, self.status = text_label(role="strong"), text_label(role="quiet")
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setContentsMargins(8, 0, 8, 0)
        self.words = LessonText(store.theme)
        self.buttons = {
            "reset": button(_("Reset"), player.reset, "flat", _("Set this step up again")),
            "answer": button(_("Show me"), player.show_answer, "flat", _("Do the task for me")),
            "back": button(_("Back"), actions["lesson-back"].trigger),
            "next": button(_("Next"), actions["lesson-next"].trigger, "primary"),
            "leave": button(_("Leave the lesson"), player.leave, "flat"),
        }
        for name in ("back", "next", "leave"):
            self.buttons[name].setToolTip(actions[f"lesson-{name}"].toolTip())
        for each in self.buttons.values():
            each.setProperty("low", True)
        top = row(self.heading, self.status, *self.buttons.values())
        top.setStretch(0, 1)
        self._rows = column(top, self.words, spacing=4)
        self.setLayout(self._rows)
        for signal in (store.frame_changed, store.focus_changed, store.side_view_changed):
            signal.connect(self.refresh)
        player.used.connect(self.refresh)
        player.moved.connect(self.show_step)
        store.theme_changed.connect(self.show_step)

    def show_step(self) -> None:
        player, theme, buttons = self._player, self._store.theme, self.buttons
        lesson = player.lesson
        if lesson is None:
            self.hide()
            return
        self._rows.setContentsMargins(*map(theme.px, (12, 5, 8, 5)))
        buttons["leave"].setIcon(icon("close", theme))
        buttons["leave"].setIconSize(QSize(theme.px(15), theme.px(15)))
        count = f"{player.index + 1}/{len(lesson.steps)}"
        step = f"{count}  {player.step.title}"
        self._titles = (f"{lesson.title}  ·  {step}", step)
        at_end = _("Next lesson") if player.neighbour(1) else _("Finish")
        onward = at_end if player.index == len(lesson.steps) - 1 else _("Next")
        # One width, so that Back stays under the pointer.
        widest = max(map(QFontMetrics(theme.font()).horizontalAdvance, (at_end, _("Next"))))
        buttons["next"].setFixedWidth(widest + theme.px(26))
        buttons["next"].setText(onward)
        buttons["next"].setAccessibleName(onward)
        buttons["back"].setEnabled(bool(player.index or player.neighbour(-1)))
        self.show()
        self._fit_height()
        self.refresh()

    def refresh(self) -> None:
        if self._player.lesson is None:
            return
        step, situation = self._player.step, self._player.situation
        self.is_done = step.is_done(situation)
        passage = step.reply if self.is_done and step.reply else step.text
        passage = filled(passage, lambda reading: reading.text(situation))
        self.words.show_passage(passage, self._store.theme)
        status, role = self._status(situation)
        can_reset = self.is_done or not unchanged(step.stage.document, situation.document)
        self.status.setText(status)
        set_role(self.status, role)
        self.buttons["reset"].setVisible(can_reset)
        self.buttons["answer"].setVisible(step.answer is not None and not self.is_done)
        self._show_heading()

    def _status(self, situation: Situation) -> tuple[str, str]:
        if self.is_done:
            return "✓ " + _("Done"), "done"
        if not situation.is_pending and situation.frame.outcome is None:
            return _("There is no solution at the moment"), "aside"
        if self._player.step.has_strayed(situation):
            return _("The text may not fit your changes"), "aside"
        return "", "quiet"

    def _show_heading(self) -> None:
        """With the lesson's title if there is room."""
        self._rows.activate()
        metrics, room = self.heading.fontMetrics(), self.heading.width()
        full, short = (
            metrics.elidedText(t, Qt.TextElideMode.ElideRight, room) for t in self._titles
        )
        self.heading.setText(full if full == self._titles[0] else short)
        self.heading.setToolTip(tooltip(self._titles[0]))

    def _fit_height(self) -> None:
        lesson, theme, margins = (
            self._player.lesson,
            self._store.theme,
            self._rows.contentsMargins(),
        )
        width = self.width() - margins.left() - margins.right()
        most = round(MOST_OF_WINDOW * self.window().height())
        if lesson is None or self._measured == (state := (lesson, theme, width, most)):
            return
        self._measured = state
        tallest = max(
            Page(filled(passage, lambda reading: reading.quantity.kind.value), theme, width).height
            for step in lesson.steps
            for passage in (step.text, step.reply)
        )
        self.words.setFixedHeight(min(math.ceil(tallest), most))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if self._player.lesson:
            self._fit_height()
            self._show_heading()
