"""Painting a Comparison: a small picture of each machine, the table, and the verdict."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from svmdemo.language import _
from svmdemo.model import comparison_report as report
from svmdemo.model.comparison import PICTURE_REACH, Comparison, Kind, picture_box
from svmdemo.model.document import Document
from svmdemo.model.frame import Frame
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.lettering import LEFT, text_height, text_width, write
from svmdemo.ui.painting import draw_lines, draw_markers, marker_radius, marks_for
from svmdemo.ui.theme import Theme, faded

SERIES = {Kind.PERCEPTRON: 0, Kind.MLP: 1, Kind.RBF: 2}  # each rival's colour in the theme
MOST_DRAWN = 1500  # points in a small picture, where more would only blot it
HEADING, CAPTION = 32, 19  # heights
ROOMY_ROW, TIGHT_ROW = 32, 21


def colour_of(kind: Kind, theme: Theme) -> str:
    return theme.series[SERIES[kind]] if kind in SERIES else theme.ink


class Page:
    """Where the parts go. The words and the table come first, and the pictures get the rest."""

    def __init__(self, comparison: Comparison, rect: QRectF, theme: Theme) -> None:
        self.comparison, self.rect, self.theme = comparison, rect, theme
        px, count, left, width = theme.px, len(comparison.entries), rect.left(), rect.width()
        self.verdict, self.columns = (
            " ".join(report.verdict(comparison)),
            report.columns(comparison),
        )
        self.words = rect.adjusted(0, rect.height() - text_height(self.verdict, width, theme), 0, 0)
        self.key = QRectF(left, self.words.top() - px(21), width, px(16))
        self.roomy = self.key.top() - rect.top() >= px(HEADING + count * ROOMY_ROW + 105)
        self.pitch = px(ROOMY_ROW if self.roomy else TIGHT_ROW)
        height = count * self.pitch
        self.body = QRectF(left, round(self.key.top() - px(3) - height), width, height)
        self.gallery = QRectF(rect.topLeft(), self.body.topRight() - QPointF(0, px(HEADING + 4)))
        self.names = {kind: _(report.NAMES[kind]) for kind in comparison.entries}
        self._indent = max(text_width(n, theme, bold=True) for n in self.names.values()) + px(4)

    def column_area(self, index: int) -> QRectF:
        body, width = self.body, (self.body.width() - self._indent) / len(self.columns)
        return QRectF(body.left() + self._indent + index * width, body.top(), width, body.height())


def draw_page(painter: QPainter, page: Page) -> None:
    comparison, theme = page.comparison, page.theme
    if page.gallery.height() > theme.px(CAPTION + 20):
        places = _places(page.gallery, len(page.names), _aspect(comparison.document), theme)
        for kind, place in zip(comparison.entries, places, strict=True):
            _draw_picture(painter, place, comparison, kind, theme)
    _draw_table(painter, page)
    key = _("Rivals: the median of {count} random starts.")
    if page.roomy:
        key = _("Rivals: the median of {count} random starts, with the range below.")
    starts = len(comparison.entries[Kind.MLP].converged)
    write(painter, page.key, key.format(count=starts), theme, 11, LEFT, theme.muted)
    write(painter, page.words, page.verdict, theme, align=LEFT)


def _aspect(document: Document) -> float:
    """The shape that suits the points best."""
    box = picture_box(document)
    return box.width / box.height if document.has_equal_axes else 1.8


def _places(gallery: QRectF, count: int, aspect: float, theme: Theme) -> list[QRectF]:
    """In two rows, unless that makes the pictures much smaller."""
    gap, caption = theme.px(6), theme.px(CAPTION)

    def size(across: int) -> tuple[float, float]:
        down = math.ceil(count / across)
        width = (gallery.width() + gap) / across - gap
        height = min((gallery.height() + gap) / down - gap - caption, 1.15 * width)
        return min(width, PICTURE_REACH * height), height

    def scale(across: int) -> float:
        width, height = size(across)
        return min(width / aspect, height)

    across = 2 if 1.25 * scale(2) > scale(count) and size(2)[1] >= theme.px(70) else count
    width, height = size(across)
    pitch = height + caption + gap
    top = gallery.center().y() - (math.ceil(count / across) * pitch - gap) / 2
    places = []
    for row, column in (divmod(index, across) for index in range(count)):
        in_row = min(across, count - row * across)
        left = gallery.center().x() + (column - in_row / 2) * (width + gap) + gap / 2
        places.append(QRectF(left, top + row * pitch, width, height + caption))
    return places


def _draw_picture(
    painter: QPainter, place: QRectF, comparison: Comparison, kind: Kind, theme: Theme
) -> None:
    document, colour = comparison.document, colour_of(kind, theme)
    area = QRectF(place.adjusted(0, theme.px(CAPTION), 0, 0).toRect())
    name = _(report.FULL_NAMES[kind])
    if text_width(name, theme, bold=True) > place.width():
        name = _(report.NAMES[kind])
    write(painter, QRectF(place.topLeft(), area.topRight()), name, theme, colour=colour, bold=True)
    box = picture_box(document)
    if document.has_equal_axes:
        box = box.with_aspect(area.width() / area.height())
    scene = Scene(document, Frame(document), theme, box, area)
    painter.save()
    painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
    if document.on_number_line:
        painter.setPen(theme.pen(theme.rule))
        painter.drawLine(QLineF(*(scene.to_pixel((x, 0)) for x in (box.left, box.right))))
    rows = document.training
    if len(rows) > MOST_DRAWN:
        rows = np.random.default_rng(0).choice(rows, MOST_DRAWN, replace=False)
    shrink = min(math.sqrt(min(area.width(), area.height()) / theme.px(420)), 1)
    radius = max(round(4 * shrink * marker_radius(len(rows), theme)) / 4, 1.25)
    draw_markers(painter, scene.pixels[rows], marks_for(document, None)[rows], radius, theme)
    lines = [scene.to_pixels(line) for line in comparison.entries[kind].lines]
    thin = QPen(faded(colour, 0.75), theme.scale)
    draw_lines(painter, lines, theme.pen(colour, 2) if kind is Kind.SVM else thin)
    painter.restore()
    painter.setPen(theme.pen(theme.rule))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area.adjusted(0.5, 0.5, -0.5, -0.5))


def _draw_table(painter: QPainter, page: Page) -> None:
    theme, body, pitch, px = page.theme, page.body, page.pitch, page.theme.px
    for row in range(len(page.names) + 1):
        painter.fillRect(QRectF(body.left(), body.top() + row * pitch, body.width(), 1), theme.rule)
    for row, (kind, name) in enumerate(page.names.items()):
        line = QRectF(body.left(), body.top() + row * pitch, body.width(), pitch)
        write(painter, line, name, theme, 12, LEFT, colour_of(kind, theme), bold=True)
    for index, column in enumerate(page.columns):
        area = page.column_area(index)
        # Narrow, so that the headings wrap alike; but with no space, a break would split a word.
        width = min(area.width() - px(4), px(70 if " " in column.heading else 90))
        above = QRectF(
            area.center().x() - width / 2, area.top() - px(HEADING), width, px(HEADING - 2)
        )
        write(painter, above, column.heading, theme, 11, colour=theme.muted)
        for row, figure in enumerate(column.figures.values()):
            place = QRectF(area.left(), area.top() + row * pitch + 1, area.width(), pitch - 1)
            if figure.wins:
                painter.fillRect(place, faded(theme.highlight, 0.22))
            if page.roomy and figure.spread:
                under = place.adjusted(0, px(17), 0, -px(1))
                write(painter, under, figure.spread, theme, 10, colour=theme.muted)
                place.setHeight(px(19))
            write(painter, place, figure.text, theme, 13, bold=figure.wins)
