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
from svmdemo.ui.painting import draw_lines, draw_markers, marker_radius, marks_for
from svmdemo.ui.sheet import LEFT, text_height, text_width, write
from svmdemo.ui.theme import Theme, faded

SERIES = {Kind.PERCEPTRON: 0, Kind.MLP: 1, Kind.RBF: 2}  # each rival's colour in the theme
MOST_DRAWN = 1500  # points in a small picture, where more would only blot it
HEADING, CAPTION = 32, 19  # heights
ROOMY_ROW, TIGHT_ROW = 32, 21


def colour_of(kind: Kind, theme: Theme) -> str:
    return theme.series[SERIES[kind]] if kind in SERIES else theme.ink


def draw_comparison(painter: QPainter, rect: QRectF, comparison: Comparison, theme: Theme) -> None:
    px, count = theme.px, len(comparison.entries)
    verdict = " ".join(report.verdict(comparison))
    words = rect.adjusted(0, rect.height() - text_height(verdict, rect.width(), theme), 0, 0)
    free = words.top() - rect.top() - px(HEADING + 12)
    roomy = free - px(count * ROOMY_ROW + 16) >= px(100)
    starts = len(comparison.entries[Kind.MLP].converged)
    key = _("Rivals: the median of {count} random starts, with the range below.")
    if not roomy:
        key = _("Rivals: the median of {count} random starts.")
    key_line = QRectF(rect.left(), words.top() - px(21), rect.width(), px(16))
    height = px(HEADING) + count * px(ROOMY_ROW if roomy else TIGHT_ROW)
    table = QRectF(rect.left(), key_line.top() - px(2) - height, rect.width(), height)
    gallery = QRectF(rect.topLeft(), table.topRight() - QPointF(0, px(4)))
    if gallery.height() > px(CAPTION + 20):
        places = _places(gallery, count, _aspect(comparison.document), theme)
        for kind, place in zip(comparison.entries, places, strict=True):
            _draw_picture(painter, place, comparison, kind, theme)
    _draw_table(painter, table, comparison, roomy, theme)
    write(painter, key_line, key.format(count=starts), theme, 11, LEFT, theme.muted)
    write(painter, words, verdict, theme, align=LEFT)


def _aspect(document: Document) -> float:
    """The shape that suits the points best."""
    box = picture_box(document)
    return box.width / box.height if document.has_equal_axes else 1.8


def _places(gallery: QRectF, count: int, aspect: float, theme: Theme) -> list[QRectF]:
    """In one row or in two, whichever makes the pictures larger."""
    gap, caption = theme.px(6), theme.px(CAPTION)

    def size(across: int) -> tuple[float, float]:
        down = math.ceil(count / across)
        width = (gallery.width() + gap) / across - gap
        height = min((gallery.height() + gap) / down - gap - caption, 1.15 * width)
        return min(width, PICTURE_REACH * height), height

    across = max((count, 2), key=lambda n: min(size(n)[0] / aspect, size(n)[1]))
    width, height = size(across)
    pitch = QPointF(width + gap, height + caption + gap)
    whole = QPointF(across * pitch.x() - gap, math.ceil(count / across) * pitch.y() - gap)
    corner = gallery.center() - whole / 2
    return [
        QRectF(
            corner.x() + column * pitch.x(), corner.y() + row * pitch.y(), width, height + caption
        )
        for row, column in (divmod(index, across) for index in range(count))
    ]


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


def _draw_table(
    painter: QPainter, table: QRectF, comparison: Comparison, roomy: bool, theme: Theme
) -> None:
    px, columns = theme.px, report.columns(comparison)
    names = {kind: _(report.NAMES[kind]) for kind in comparison.entries}
    indent = max(text_width(name, theme, bold=True) for name in names.values()) + px(4)
    width, pitch = (table.width() - indent) / len(columns), px(ROOMY_ROW if roomy else TIGHT_ROW)
    lefts = [table.left() + indent + index * width for index in range(len(columns))]
    for left, column in zip(lefts, columns, strict=True):
        place = QRectF(left + px(2), table.top(), width - px(4), px(HEADING - 2))
        write(painter, place, column.heading, theme, 11, colour=theme.muted)
    for index, (kind, name) in enumerate(names.items()):
        line = QRectF(table.left(), table.top() + px(HEADING) + index * pitch, table.width(), pitch)
        painter.fillRect(QRectF(line.left(), round(line.top()), line.width(), 1), theme.rule)
        write(painter, line, name, theme, 12, LEFT, colour_of(kind, theme), bold=True)
        for left, column in zip(lefts, columns, strict=True):
            figure, place = column.figures[kind], QRectF(left, line.top() + 1, width, pitch - 1)
            if figure.wins:
                painter.fillRect(place, faded(theme.highlight, 0.22))
            if roomy and figure.spread:
                under = place.adjusted(0, px(17), 0, -px(1))
                write(painter, under, figure.spread, theme, 10, colour=theme.muted)
                place.setHeight(px(19))
            write(painter, place, figure.text, theme, 13, bold=figure.wins)
    painter.fillRect(QRectF(table.left(), round(table.bottom()), table.width(), 1), theme.rule)
