"""The state that all the widgets share: gesture → edit → Document → worker → Frame → views.

Connect its signals to methods of widgets, never to lambdas: it outlives the widgets, which are
built anew when the language changes.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from svmdemo.language import _
from svmdemo.model.document import Document, Position
from svmdemo.model.frame import Frame, make_frame, redrawn, viewport_for
from svmdemo.model.history import History, Origin
from svmdemo.study.box import Box
from svmdemo.study.field import Viewport
from svmdemo.svm.arrays import Points
from svmdemo.ui.theme import LIGHT, Theme
from svmdemo.ui.worker import Job, Worker, sentence_for

PATIENCE = 0.3  # seconds that an outdated solve may take
PROGRESS_EVERY = 0.15
MERGE_WITHIN = 1.0

Edit = Callable[[Document], Document]


class Tool(Enum):
    ADD = auto()
    SPRAY = auto()
    ERASE = auto()
    SELECT = auto()
    PAN = auto()


@dataclass(frozen=True)
class Message:
    """A sentence for the bar at the bottom, until the next change."""

    text: str
    is_error: bool = False
    button: str = ""
    action: Callable[[], object] | None = None


@dataclass(frozen=True, eq=False)
class Curves:
    """Thin extra lines on the canvas, in the user's units, with an entry in the legend."""

    label: str
    colour: int  # an index into the theme's `series`
    lines: tuple[Points, ...]


@dataclass(frozen=True, eq=False)
class Exhibit:
    """What the open side view puts on the canvas."""

    frame: Frame | None = None  # shown in place of the solution
    pair: tuple[int, ...] = ()  # points to mark as i and j
    caption: str = ""
    curves: tuple[Curves, ...] = ()


class Store(QObject):
    document_changed = Signal()
    frame_changed = Signal()
    focus_changed = Signal()  # the selection, or the point under the pointer
    pointer_moved = Signal()
    tool_changed = Signal()
    theme_changed = Signal()
    message_changed = Signal()
    exhibit_changed = Signal()
    side_view_changed = Signal()
    taken_back = Signal()
    view_used = Signal(str)  # what was done in a side view, for a lesson's task to notice

    def __init__(self, document: Document, theme: Theme = LIGHT) -> None:
        super().__init__()
        self.history = History(document)
        self.frame = Frame(document)
        self.theme = theme
        self.selection: tuple[int, ...] = ()
        self.hovered: int | None = None
        self.pointer: Position | None = None
        self.tool, self.label, self.snap = Tool.ADD, 1, False
        self.message: Message | None = None
        self.exhibit = Exhibit()
        self.side_view: str | None = None
        self.canvas_size: tuple[int, int] | None = None
        self._before_gesture: Document | None = None
        self._last_merge = ("", 0.0)
        self._set_aside: History | None = None
        self._wanted: tuple[Document, Viewport | None] = document, None
        self._last_finished: Frame | None = None  # belongs to the worker's thread
        self.worker = Worker(self, PATIENCE)
        self.worker.result.connect(self._show)
        self.worker.failed.connect(self._solve_failed)

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def in_gesture(self) -> bool:
        return self._before_gesture is not None

    @property
    def is_settled(self) -> bool:
        """Whether the Frame is the final one for the Document."""
        return self.frame.document is self.document and not (self.in_gesture or self.worker.busy)

    @property
    def shown_frame(self) -> Frame:
        """The Frame on the canvas: the solution, or a step of its replay."""
        return self.exhibit.frame or self.frame

    # Changing the Document

    def edit(self, change: Edit, merge: str = "") -> bool:
        """Make one undo step, or show the refusal. Quick edits with one `merge` key share it."""
        before = self.document
        try:
            after = change(before)
        except ValueError as error:
            self.report(error)
            return False
        self.tell(None)
        if after is not before:
            self.history.document = after
            key, when = self._last_merge
            merged = merge and merge == key and time.monotonic() - when < MERGE_WITHIN
            recorded = not self.in_gesture and (merged or self.history.record(before))
            self._last_merge = (merge if recorded else "", time.monotonic())
            self._changed(before)
        return True

    def load(self, document: Document, origin: Origin | None = None) -> None:
        """Turn to another problem, as one undo step. It ends a lesson."""
        self.take_back()
        before, self._last_merge = self.document, ("", 0.0)
        self.select(())
        self.history.load(document, origin or Origin(document))
        self.tell(None)
        self._changed(before)

    def look(self, view: Box) -> None:
        """Zoom or pan, which is not an undo step."""
        before = self.document
        self.history.document = replace(before, view=view)
        self._changed(before)

    def begin_gesture(self) -> None:
        """Until the gesture ends, edits are one undo step and solves may start warm."""
        self.end_gesture()
        self._before_gesture = self.document

    def end_gesture(self, keep: bool = True) -> None:
        before, self._before_gesture = self._before_gesture, None
        if before is not None:
            last = self.document
            if not keep:
                self.history.document = before
            self.history.record(before)
            self._changed(last)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _travel(self, step: Callable[[], None]) -> None:
        self.end_gesture()
        before, self._last_merge = self.document, ("", 0.0)
        origin = self.history.origin
        step()
        if self.history.origin is not origin or len(self.document) != len(before):
            self.select(())  # the numbers now belong to other points
        self.tell(None)
        self._changed(before)

    @property
    def own_work(self) -> History:
        """The user's own, even while a lesson has the canvas."""
        return self._set_aside or self.history

    @property
    def in_lesson(self) -> bool:
        return self._set_aside is not None

    def set_aside(self) -> None:
        """Keep the user's work and its undo steps until `take_back`."""
        self.end_gesture()
        if self._set_aside is None:
            self._set_aside, self.history = self.history, History(self.document)

    def take_back(self) -> None:
        self.end_gesture()
        if self._set_aside is not None:
            before = self.document
            self.history, self._set_aside = self._set_aside, None
            self.select(())
            self._changed(before)
            self.taken_back.emit()

    def _changed(self, before: Document) -> None:
        if len(self.document) < len(before):
            self.selection, self.hovered = (), None
            self.focus_changed.emit()
        self.request_frame()
        self.document_changed.emit()

    # Getting Frames

    def resize_canvas(self, width: int, height: int) -> None:
        if self.canvas_size != (width, height):
            self.canvas_size = (width, height)
            self.request_frame()

    def request_frame(self) -> None:
        size = self.canvas_size
        self._wanted = self.document, viewport_for(self.document, *size) if size else None
        self.worker.submit(partial(self._solve, *self._wanted, self.in_gesture))

    def _solve(self, document: Document, viewport: Viewport | None, live: bool, job: Job) -> Frame:
        due = job.began + PROGRESS_EVERY

        def watch(frame_so_far: Callable[[], Frame]) -> None:
            nonlocal due
            newest, view = self._wanted
            # Panning, zooming or resizing must not make a long solve start again.
            still_wanted = newest.pins == document.pins and newest.same_problem(document)
            if live or job.silenced or not still_wanted:
                job.check()
                newest, view = document, viewport
            if (now := time.perf_counter()) > due:
                frame = replace(frame_so_far(), document=newest)
                job.publish(
                    redrawn(frame, view) if view and view != viewport and frame.outcome else frame
                )
                # Pictures may take a fifth of the time, at most.
                due = time.perf_counter() + max(PROGRESS_EVERY, 4 * (time.perf_counter() - now))

        self._last_finished = make_frame(document, viewport, self._last_finished, live, watch)
        return self._last_finished

    def _show(self, frame: Frame) -> None:
        self.frame = frame
        self.frame_changed.emit()

    def _solve_failed(self, error: Exception) -> None:
        self._show(Frame(self.document))
        self.report(error)

    # State that is neither saved nor undone

    def select(self, indices: Iterable[int]) -> None:
        selection = tuple(dict.fromkeys(int(i) for i in indices if i < len(self.document)))
        if selection != self.selection:
            self.selection = selection
            self.focus_changed.emit()

    def hover(self, index: int | None) -> None:
        index = index if index is not None and index < len(self.document) else None
        if index != self.hovered:
            self.hovered = index
            self.focus_changed.emit()

    def point_at(self, position: Position | None) -> None:
        if position != self.pointer:
            self.pointer = position
            self.pointer_moved.emit()

    def set_tool(self, tool: Tool, label: int | None = None) -> None:
        self.tool, self.label = tool, label or self.label
        self.tool_changed.emit()

    def set_snap(self, on: bool) -> None:
        self.snap = on
        self.tool_changed.emit()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.theme_changed.emit()

    def set_exhibit(self, exhibit: Exhibit) -> None:
        self.exhibit = exhibit
        self.exhibit_changed.emit()

    def open_side_view(self, name: str | None) -> None:
        if name != self.side_view:
            self.side_view = name
            self.set_exhibit(Exhibit())
            self.side_view_changed.emit()

    def tell(self, message: Message | None) -> None:
        if message != self.message:
            self.message = message
            self.message_changed.emit()

    def tell_saved(self, path: Path, caveat: str = "") -> None:
        text = _("Saved {name}.").format(name=path.name)
        self.tell(Message(f"{text} {caveat}".strip()))

    def report(self, error: BaseException) -> None:
        self.tell(Message(sentence_for(error), is_error=True))
