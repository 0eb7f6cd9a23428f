"""All that one painting of the canvas needs, and the mapping between data and pixels."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen

from svmdemo.model.document import Document, Position
from svmdemo.model.frame import Frame
from svmdemo.model.outcome import Outcome
from svmdemo.study.box import Box
from svmdemo.study.field import Field
from svmdemo.svm.arrays import Indices, Points
from svmdemo.ui.painting import marker_radius
from svmdemo.ui.store import Exhibit
from svmdemo.ui.theme import Theme


@dataclass(frozen=True, eq=False)
class Scene:
    document: Document  # may be a little newer than the Frame's
    frame: Frame
    theme: Theme
    box: Box
    rect: QRectF
    exhibit: Exhibit = field(default_factory=Exhibit)
    selection: tuple[int, ...] = ()
    hovered: int | None = None

    @property
    def _answers_document(self) -> bool:
        drawn, document = self.frame.document, self.document
        same_kind = (drawn.features, drawn.regression) == (document.features, document.regression)
        return same_kind and not document.hidden

    @property
    def field(self) -> Field | None:
        return self.frame.field if self._answers_document else None

    @property
    def outcome(self) -> Outcome | None:
        """The Frame's outcome, if its indices still mean the same points."""
        fits = self._answers_document and len(self.frame.document) <= len(self.document)
        return self.frame.outcome if fits else None

    @cached_property
    def pixels(self) -> Points:
        return self.to_pixels(self.document.positions)

    @cached_property
    def in_view(self) -> Indices:
        return np.flatnonzero(self.box.scaled(1.04, 1.04).contains(self.document.positions))

    @cached_property
    def radius(self) -> float:
        return marker_radius(len(self.in_view), self.theme)

    @cached_property
    def lines(self) -> dict[int, list[Points]]:
        """The boundary and the margins, in pixels."""
        lines = self.field.lines if self.field else {}
        return {level: [self.to_pixels(line) for line in lines[level]] for level in lines}

    @cached_property
    def _scale(self) -> Points:
        return np.array((self.rect.width() / self.box.width, -self.rect.height() / self.box.height))

    def to_pixels(self, positions: Points) -> Points:
        corner = (self.rect.left(), self.rect.top())
        pixels: Points = (positions - (self.box.left, self.box.top)) * self._scale + corner
        return pixels.clip(-1e6, 1e6)

    def to_pixel(self, position: Position | Points) -> QPointF:
        return QPointF(*self.to_pixels(np.asarray(position, float)))

    def to_position(self, pixel: QPointF) -> Position:
        offset = pixel - self.rect.topLeft()
        x, y = np.array((offset.x(), offset.y())) / self._scale + (self.box.left, self.box.top)
        return float(x), float(y)


def level_pen(level: int, theme: Theme, unfinished: bool = False) -> QPen:
    """Solid for f = 0, dashed for +1, dot-dashed for −1, and dotted while it is not final."""
    if level == 0:
        return theme.pen(theme.ink, 2.5, (1, 1) if unfinished else ())
    return theme.pen(theme.of_class(level), 1.8, (5, 2) if level > 0 else (5, 2, 1, 2))


def ghost_pen(index: int, theme: Theme) -> QPen:
    return theme.pen(theme.series[index], 2.0, ((1, 1), (3, 2), (7, 2))[index])


def own_line_colour(theme: Theme) -> str:
    return theme.series[3]
