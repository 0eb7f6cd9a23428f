"""Drawing that the canvas and the side views share: markers, lines and tags.

The same calls serve the screen and the exports. On a screen, markers are stamped from small
images for speed; on SVG and PDF they are drawn as shapes.
"""

import math
from enum import IntFlag
from functools import lru_cache

import numpy as np
from pyqtgraph import functions
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPaintEngine, QPainter, QPen, QPixmap, QPolygonF

from svmdemo.model.document import Document
from svmdemo.model.outcome import Outcome, Place
from svmdemo.study.geometry import dashes
from svmdemo.svm.arrays import Indices, Points
from svmdemo.ui.theme import Theme, faded

RING = 2.35  # the circle round a support vector, in marker radii


class Mark(IntFlag):
    """How a point is drawn. Flags combine."""

    SQUARE = 1  # class +1
    CROSS = 2  # class −1
    DOT = 4  # function fitting
    HOLLOW = 8  # a test point
    CIRCLED = 16  # a support vector
    FILLED = 32  # α = C
    FLAGGED = 64  # misclassified


def marks_for(document: Document, outcome: Outcome | None) -> Indices:
    """A Mark for each point."""
    shapes = np.where(document.y > 0, Mark.SQUARE, Mark.CROSS)
    marks: Indices = np.full_like(shapes, Mark.DOT) if document.regression else shapes
    marks[document.held_out] |= Mark.HOLLOW.value
    if outcome:
        marks[outcome.support] |= Mark.CIRCLED.value
        marks[outcome.at_limit] |= Mark.FILLED.value
        marks[outcome.places == Place.WRONG] |= Mark.FLAGGED.value
    return marks


def marker_radius(count: int, theme: Theme) -> float:
    """Smaller as the points get more."""
    radius = np.interp(math.log10(max(count, 1)), (1.6, 2.3, 3.3, 4.3), (5.5, 3.9, 2.4, 1.4))
    return round(4 * float(radius) * theme.scale) / 4


def draw_ring(painter: QPainter, at: QPointF, radius: float, filled: bool, theme: Theme) -> None:
    weight = min(max(radius / theme.scale / 9, 0.5), 1.5)
    painter.setPen(theme.pen(faded(theme.ink, min(1.0, weight)), weight))
    painter.setBrush(faded(theme.ink, 0.2) if filled else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius, radius)


def draw_marker(painter: QPainter, at: QPointF, mark: int, radius: float, theme: Theme) -> None:
    x, y, r = at.x(), at.y(), radius
    if mark & Mark.CIRCLED:
        draw_ring(painter, at, RING * r, bool(mark & Mark.FILLED), theme)
    colour = QColor(theme.positive if mark & Mark.SQUARE else theme.negative)
    hollow = mark & Mark.HOLLOW
    if mark & Mark.CROSS:
        arm, half = 0.86 * r, 0.26 * r
        outline = [(0.0, 2 * half), (arm - half, arm + half), (arm + half, arm - half)]
        outline += [(b, -a) for a, b in outline]
        outline += [(-a, -b) for a, b in outline]
        grow = 1.15 if hollow else 1.0
        shape = QPolygonF([QPointF(x + grow * a, y + grow * b) for a, b in outline])
    else:
        shape = QPolygonF(QRectF(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r))
    if mark & Mark.DOT:
        colour = QColor(theme.series[0])
    # A rim of paper sets a solid marker off from the lines under it.
    rimmed = (QPen(faded(theme.paper, 0.9), 0.35 * r), QPen(Qt.PenStyle.NoPen))
    for pen in (QPen(colour, max(0.2 * r, 0.8)),) if hollow else rimmed:
        painter.setPen(pen)
        painter.setBrush(QColor(theme.paper) if hollow else colour)
        if mark & Mark.DOT:
            painter.drawEllipse(at, 0.9 * r, 0.9 * r)
        elif mark & (Mark.SQUARE | Mark.CROSS):
            painter.drawPolygon(shape)
    if mark & Mark.FLAGGED:
        offset = r * (1.75 if mark & Mark.CIRCLED else 0.0 if mark == Mark.FLAGGED else 1.1)
        _draw_flag(painter, QPointF(x - offset, y - offset), (1.25 if r > 4.5 else 1) * r, theme)


def _draw_flag(painter: QPainter, at: QPointF, size: float, theme: Theme) -> None:
    """A warning triangle."""
    corners = ((0, -1.1), (1.1, 0.8), (-1.1, 0.8))
    painter.setPen(QPen(QColor(theme.paper), 0.12 * size))
    painter.setBrush(QColor(theme.wrong))
    painter.drawPolygon([at + QPointF(*corner) * size for corner in corners])
    if size > 5:
        for top, height in ((-0.45, 0.65), (0.35, 0.24)):
            bar = QRectF(at.x() - 0.12 * size, at.y() + top * size, 0.24 * size, height * size)
            painter.fillRect(bar, QColor(theme.paper))


def is_on_screen(painter: QPainter) -> bool:
    """Whether the painter makes pixels one for one, so that short cuts will not show."""
    raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    return raster and not painter.worldTransform().isScaling()


@lru_cache(maxsize=256)
def _stamp(mark: int, radius: float, theme: Theme, density: float) -> QPixmap:
    reach = 3.3 if mark & Mark.FLAGGED else RING + 0.15 if mark & Mark.CIRCLED else 1.35
    half = math.ceil((reach * radius + 1) * density)
    pixmap = QPixmap(2 * half, 2 * half)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.scale(density, density)
        draw_marker(painter, QPointF(), mark, radius, theme)
    return pixmap


def draw_markers(
    painter: QPainter, pixels: Points, marks: Indices, radius: float, theme: Theme
) -> None:
    """Many markers, with the test points lowest and the support vectors on top."""
    density, on_screen = painter.device().devicePixelRatioF(), is_on_screen(painter)
    for mark in sorted(np.unique(marks).tolist(), key=lambda mark: not mark & Mark.HOLLOW):
        places = pixels[marks == mark]
        if not on_screen:
            for x, y in places.tolist():
                draw_marker(painter, QPointF(x, y), mark, radius, theme)
            continue
        stamp = _stamp(mark, radius, theme, density)
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(places))
        table = fragments.ndarray()
        table[:, :2] = np.round(places * density) / density
        table[:, 2:] = (0, 0, stamp.width(), stamp.height(), 1 / density, 1 / density, 0, 1)
        painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


def draw_halo(painter: QPainter, at: QPointF, radius: float, strong: bool, theme: Theme) -> None:
    """Lights up a point: strongly if it is selected, lightly if it is pointed at."""
    painter.setPen(theme.pen(theme.highlight, 1.5))
    painter.setBrush(faded(theme.highlight, 0.55 if strong else 0.25))
    reach = RING * radius + theme.px(4)
    painter.drawEllipse(at, reach, reach)


def polygon(pixels: Points) -> QPolygonF:
    result: QPolygonF = functions.create_qpolygonf(len(pixels))
    functions.ndarray_from_qpolygonf(result)[:] = pixels
    return result


def draw_segments(painter: QPainter, starts: Points, ends: Points, pen: QPen) -> None:
    if len(starts):
        segments = PrimitiveArray(QLineF, 4)
        segments.resize(len(starts))
        segments.ndarray()[:] = np.hstack((starts, ends))
        painter.setPen(pen)
        painter.drawLines(*segments.drawargs())


def draw_lines(painter: QPainter, lines: list[Points], pen: QPen) -> None:
    """Polylines, in pixels."""
    if not is_on_screen(painter) or pen.widthF() <= 1:
        painter.setPen(pen)
        for line in lines:
            painter.drawPolyline(polygon(line))
    elif lines:
        # Qt strokes a wide polyline many times slower than the same line as loose segments.
        if pen.style() == Qt.PenStyle.SolidLine:
            starts, ends = (
                np.vstack([line[a:b] for line in lines]) for a, b in ((0, -1), (1, None))
            )
        else:
            starts, ends = dashes(lines, [length * pen.widthF() for length in pen.dashPattern()])
        solid = QPen(pen.color(), pen.widthF(), c=Qt.PenCapStyle.FlatCap)
        overlap = 0.3 * (ends - starts) / np.maximum(np.hypot(*(ends - starts).T), 1e-9)[:, None]
        draw_segments(painter, starts - overlap, ends + overlap, solid)


def draw_arrow(painter: QPainter, tail: QPointF, tip: QPointF, pen: QPen) -> None:
    line = QLineF(tip, tail)
    size = min(5 * pen.widthF(), line.length() / 2)
    wings = [tip + QLineF.fromPolar(size, line.angle() + turn).p2() for turn in (25, -25)]
    painter.setPen(pen)
    painter.drawLine(tail, (wings[0] + wings[1]) / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(pen.color())
    painter.drawPolygon([tip, *wings])


def draw_tag(
    painter: QPainter,
    centre: QPointF,
    text: str,
    theme: Theme,
    colour: str | None = None,
    size: float = 12,
    within: QRectF | None = None,
) -> QRectF:
    """Text on a patch of paper, so that it stays readable over lines. It wraps to stay `within`."""
    font, padding = theme.font(size), theme.px(size / 4)
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    room = QRectF(0, 0, within.width() - 8 * padding if within else 1e4, 1e4)
    words = QFontMetricsF(font).boundingRect(room, flags, text).adjusted(-1, 0, 1, 0)
    patch = words.adjusted(-1.5 * padding, -padding / 2, 1.5 * padding, padding / 2)
    patch.moveCenter(centre)
    if within:
        patch.moveLeft(max(min(patch.left(), within.right() - patch.width()), within.left()))
        patch.moveTop(max(min(patch.top(), within.bottom() - patch.height()), within.top()))
    words.moveCenter(patch.center())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.paper, 0.88))
    painter.drawRoundedRect(patch, padding, padding)
    painter.setFont(font)
    painter.setPen(QColor(colour or theme.ink))
    painter.drawText(words, flags, text)
    return patch
