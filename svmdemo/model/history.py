"""Undo and redo."""

from collections import deque
from dataclasses import dataclass, fields, replace
from pathlib import Path

from svmdemo.model.document import Document

MOST_STEPS = 1000
MOST_POINTS = 4_000_000  # in all the steps together, which is about 130 MB


def unchanged(before: Document, after: Document) -> bool:
    """Looking elsewhere is not a change."""
    skipped = ("x", "y", "held_out", "view")
    rest = (field.name for field in fields(Document) if field.name not in skipped)
    return before.same_points(after) and all(getattr(before, n) == getattr(after, n) for n in rest)


@dataclass(eq=False)
class Origin:
    """Where a line of edits began. Undo follows it, so Save never hits another document's file."""

    stored: Document | None  # the state that exists elsewhere too: as a preset, or in a file
    path: Path | None = None  # where Save writes
    name: str = ""  # of the file last opened or saved


Step = tuple[Document, Origin]


class History:
    def __init__(self, document: Document) -> None:
        self.document, self.origin = document, Origin(document)
        self._past: deque[Step] = deque(maxlen=MOST_STEPS)
        self._future: deque[Step] = deque()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, before: Document) -> bool:
        """Make the way from `before` to the present one step, if anything changed."""
        if unchanged(before, self.document):
            return False
        self._past.append((before, self.origin))
        self._future.clear()
        excess = sum(len(document) for document, _origin in self._past) - MOST_POINTS
        while excess > 0:
            excess -= len(self._past.popleft()[0])
        return True

    @property
    def has_unsaved_work(self) -> bool:
        stored = self.origin.stored
        return len(self.document) > 0 and not (stored and unchanged(stored, self.document))

    def load(self, document: Document, origin: Origin) -> None:
        before, self.document = self.document, document
        self.record(before)
        self.origin = origin

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: deque[Step], other: deque[Step]) -> None:
        if source:
            document, origin = source.pop()
            other.append((self.document, self.origin))
            # Stay zoomed in, unless the step brought in another problem.
            if origin is self.origin and document.home == self.document.home:
                document = replace(document, view=self.document.view)
            self.document, self.origin = document, origin
