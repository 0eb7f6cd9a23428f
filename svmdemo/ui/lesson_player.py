"""Giving a lesson. This lasts as long as the window, so a change of language loses nothing.

Lessons are read off the window's thread, and their modules load when the first one is wanted.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from svmdemo.language import _, current_language
from svmdemo.model.frame import Frame
from svmdemo.ui import file_dialogs
from svmdemo.ui.actions import Actions
from svmdemo.ui.store import Store, Tool
from svmdemo.ui.widgets import tooltip
from svmdemo.ui.worker import Job, Worker

if TYPE_CHECKING:
    from svmdemo.model.lessons.lesson import Lesson, Step
    from svmdemo.model.lessons.quantities import Situation
    from svmdemo.model.lessons.stage import Stage


def _read(source: str | Path, last: bool, _job: Job) -> "tuple[Lesson, int]":
    from svmdemo.files.lessons import open_lesson

    lesson = open_lesson(source)
    return lesson, len(lesson.steps) - 1 if last else 0


class LessonPlayer(QObject):
    moved = Signal()  # to another step or lesson, or out of one
    used = Signal()  # a side view has reported something that a task may wait for

    def __init__(self, store: Store, window: QWidget) -> None:
        super().__init__(window)
        self._store, self._window = store, window
        self.lesson: Lesson | None = None
        self.index = 0
        self._own_view: str | None = None
        self._uses: frozenset[str] = frozenset()
        self._caught_up = True
        self._reader, self._read_ahead = Worker(self), Worker(self)
        self._reader.result.connect(self._arrived)
        self._reader.failed.connect(store.report)
        store.taken_back.connect(self._ended)
        store.frame_changed.connect(self._note_frame)
        store.view_used.connect(self._note_use)

    @property
    def step(self) -> "Step":
        assert self.lesson
        return self.lesson.steps[self.index]

    @property
    def situation(self) -> "Situation":
        from svmdemo.model.lessons.quantities import Situation

        store = self._store
        frame = store.frame if self._caught_up else Frame(store.document)
        return Situation(frame, store.selection, store.side_view, self._uses)

    def neighbour(self, by: int) -> str | None:
        from svmdemo.model.lessons.catalogue import neighbour

        return neighbour(self.lesson.name, by) if self.lesson else None

    # Commands

    def add_actions(self, actions: Actions, owner: QWidget) -> QMenu:
        """For a new Workspace, which may speak another language."""

        def running() -> bool:
            return self.lesson is not None

        if self.lesson and self.lesson.name:
            from svmdemo.model.lessons.lesson import our_lesson

            self.lesson = our_lesson(self.lesson.name, current_language())
        actions.add("lesson-next", _("Next"), partial(self.turn, 1), "PgDown", enabled=running)
        actions.add("lesson-back", _("Back"), partial(self.turn, -1), "PgUp", enabled=running)
        actions.add("lesson-open", _("Open a lesson file…"), self.choose_file)
        tip = _("Leave the lesson, and go back to your own work")
        actions.add("lesson-leave", _("Leave the lesson"), self.leave, tip=tip, enabled=running)
        self.moved.connect(actions.refresh)
        menu = QMenu(_("&Lessons"), owner)
        menu.setToolTipsVisible(True)
        menu.aboutToShow.connect(partial(self._fill, menu, actions))
        return menu

    def _fill(self, menu: QMenu, actions: Actions) -> None:
        from svmdemo.model.lessons.catalogue import LESSON_NAMES, title_and_summary

        menu.clear()
        for number, name in enumerate(LESSON_NAMES, 1):
            title, summary = title_and_summary(name)
            action = menu.addAction(f"{number}. {title}", partial(self.open, name))
            action.setToolTip(tooltip(summary))
            action.setCheckable(self.lesson is not None and self.lesson.name == name)
            action.setChecked(action.isCheckable())
        menu.addSeparator()
        menu.addActions([actions[f"lesson-{name}"] for name in ("next", "back")])
        menu.addSeparator()
        menu.addActions([actions[f"lesson-{name}"] for name in ("open", "leave")])
        self._prepare(LESSON_NAMES[0])  # the libraries load while the user chooses

    def _prepare(self, name: str | None) -> None:
        if name:
            self._read_ahead.submit(partial(_read, name, False))

    def choose_file(self) -> None:
        if path := file_dialogs.ask_to_open(self._window, _("Lessons"), (".md",)):
            self.open(path)

    def open(self, source: str | Path, at_end: bool = False) -> None:
        self._reader.submit(partial(_read, source, at_end))

    def _arrived(self, result: "tuple[Lesson, int]") -> None:
        self.begin(*result)

    def begin(self, lesson: "Lesson", index: int = 0) -> None:
        if self.lesson is None:
            self._own_view = self._store.side_view
            self._store.set_aside()
        self.lesson, self.index = lesson, index
        self.reset()

    def turn(self, by: int) -> None:
        """Past either end of one of our lessons lies its neighbour."""
        if self.lesson is None:
            return
        if 0 <= self.index + by < len(self.lesson.steps):
            before = self.step.stage.document
            self._reader.cancel()
            self.index += by
            self._set_up(self.step.stage, keep_canvas=self.step.stage.document is before)
            if self.index == len(self.lesson.steps) - 1:
                self._prepare(self.neighbour(1))
        elif name := self.neighbour(by):
            self.open(name, at_end=by < 0)
        elif by > 0:
            self.leave()

    def reset(self) -> None:
        self._set_up(self.step.stage)

    def show_answer(self) -> None:
        self._set_up(self.step.answered())

    def leave(self) -> None:
        self._store.take_back()

    def _set_up(self, stage: "Stage", keep_canvas: bool = False) -> None:
        store = self._store
        store.end_gesture()
        if not keep_canvas and store.document is not stage.document:
            self._caught_up = store.frame.document is stage.document
            store.edit(lambda _old: stage.document)
        store.set_tool(Tool.ADD, 1)
        store.hover(None)
        store.select(stage.selection)
        store.open_side_view(stage.view)
        self._uses = frozenset()
        self.moved.emit()

    # News from the store

    def _note_frame(self) -> None:
        """Until the step's own Frame is here, the last step's must not fill in its numbers."""
        store = self._store
        self._caught_up |= store.frame.document is store.document or store.frame.live

    def _note_use(self, what: str) -> None:
        self._uses |= {what}
        self.used.emit()

    def _ended(self) -> None:
        self._reader.cancel()
        if self.lesson:
            self.lesson = None
            self._store.open_side_view(self._own_view)
            self.moved.emit()
