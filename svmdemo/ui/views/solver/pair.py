"""One step of SMO: the pair's box with its constraint line, and W along that line."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from svmdemo.language import _
from svmdemo.study.replay import PairMove
from svmdemo.study.words import number
from svmdemo.svm.arrays import Vector
from svmdemo.ui.lettering import write_at
from svmdemo.ui.painting import draw_arrow, draw_lines, draw_tag
from svmdemo.ui.theme import Theme, faded

OVERHANG = 0.16  # how far the picture reaches past the box, as a share of its side


def draw_pair_step(
    painter: QPainter, rect: QRectF, pair: PairMove, names: list[str], theme: Theme
) -> None:
    pictures = rect.adjusted(0, 0, 0, -theme.px(20))
    width = min(pictures.height() + theme.px(24), 0.56 * rect.width())
    _draw_box(
        painter, QRectF(rect.left(), rect.top(), width, pictures.height()), pair, names, theme
    )
    _draw_hill(painter, pictures.adjusted(width + theme.px(10), 0, 0, 0), pair, theme)
    _draw_key(painter, QPointF(rect.left(), rect.bottom() - theme.px(8)), pair, theme)


def _draw_old(painter: QPainter, at: QPointF, theme: Theme) -> None:
    painter.setPen(theme.pen(theme.ink, 1.6))
    painter.setBrush(QColor(theme.paper))
    painter.drawEllipse(at, 4 * theme.scale, 4 * theme.scale)


def _draw_new(painter: QPainter, at: QPointF, theme: Theme) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.series[0]))
    painter.drawEllipse(at, 5 * theme.scale, 5 * theme.scale)


def _draw_peak(painter: QPainter, at: QPointF, theme: Theme, size: float = 9) -> None:
    painter.setPen(theme.pen(theme.series[1], 1.6))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    corners = ((1, 0), (0, 1), (-1, 0), (0, -1))
    painter.drawPolygon([at + QPointF(*corner) * theme.px(size) for corner in corners])


def _draw_key(painter: QPainter, at: QPointF, pair: PairMove, theme: Theme) -> None:
    entries = [(_draw_old, _("before")), (_draw_new, _("after"))]
    if math.isfinite(pair.peak):
        where = ", ".join(number(value) for value in pair.at(pair.peak))
        text = _("unclipped optimum ({where})").format(where=where)
        entries.append((lambda painter, at, theme: _draw_peak(painter, at, theme, 6), text))
    for draw, text in entries:
        draw(painter, at + QPointF(theme.px(7), 0), theme)
        label = write_at(painter, at + QPointF(theme.px(17), 0), text, theme, side=(1, 0))
        at = QPointF(label.right() + theme.px(10), at.y())


def _shown_sides(pair: PairMove) -> Vector:
    """The whole box, or just its corner if the step would be lost in it."""
    reach = max(pair.before.max(), pair.after.max()) or 1.0
    return np.minimum(pair.limits, np.inf if reach > pair.limits.max() / 5 else 1.5 * reach)


def _draw_box(
    painter: QPainter, rect: QRectF, pair: PairMove, names: list[str], theme: Theme
) -> None:
    sides = _shown_sides(pair)
    room = rect.adjusted(theme.px(24), 0, 0, -theme.px(4))
    scale = min(room.width(), room.height()) / (1 + 2 * OVERHANG) / sides.max()
    box = QRectF(0, 0, *(sides * scale))
    box.moveCenter(room.center())

    def pixel(distance: float) -> QPointF:
        across, up = pair.at(distance) * scale
        return box.bottomLeft() + QPointF(across, -up)

    def span(margin: float) -> tuple[float, float]:
        ends = np.array((-margin - pair.before, sides + margin - pair.before)) * pair.direction
        return float(ends.min(axis=0).max()), float(ends.max(axis=0).min())

    painter.fillRect(box, faded(theme.focus, 0.1))
    whole = sides == pair.limits
    for solid, start, end in (
        (True, box.bottomLeft(), box.bottomRight()),
        (True, box.bottomLeft(), box.topLeft()),
        (whole[0], box.bottomRight(), box.topRight()),
        (whole[1], box.topLeft(), box.topRight()),
    ):
        if solid:
            painter.setPen(theme.pen(theme.muted, 1.3))
            painter.drawLine(start, end)
    first, last = span(OVERHANG * sides.max())
    painter.setPen(theme.pen(theme.muted, 1.0, (4, 3)))
    painter.drawLine(pixel(first), pixel(last))
    painter.setPen(theme.pen(theme.ink, 1.6))
    painter.drawLine(*(pixel(end) for end in span(0.0)))

    gap = theme.px(7)
    costs = ["C₊" if sign > 0 else "C₋" for sign in pair.signs]
    costs = ["C", "C"] if pair.limits[0] == pair.limits[1] else costs
    ends = [costs[axis] if whole[axis] else number(sides[axis], 2) for axis in (0, 1)]
    # Numbers keep to the sides of the corners, since the line may leave through a corner.
    write_at(painter, box.bottomLeft() + QPointF(0, gap), "0", theme, side=(1, 1))
    write_at(painter, box.bottomRight() + QPointF(0, gap), ends[0], theme, side=(-1, 1))
    write_at(painter, box.topLeft() - QPointF(gap, 0), ends[1], theme, side=(-1, 1))
    # The names step aside where the line leaves the box next to them.
    exits = np.array([pair.at(end) for end in (*span(0.0), first, last)]) / sides
    across, up = (
        max((0.5, 0.3, 0.7), key=lambda at: min(np.hypot(*(exits - at * axis).T).min(), 0.22))
        for axis in np.eye(2)
    )
    under = box.bottomLeft() + QPointF(across * box.width(), 0)
    beside = box.bottomLeft() - QPointF(0, up * box.height())
    write_at(painter, under + QPointF(0, gap / 2), names[0], theme, theme.ink, 14, (0, 1))
    write_at(painter, beside - QPointF(gap, 0), names[1], theme, theme.ink, 14, (-1, 0))

    if not whole.all():
        text = "C = ∞" if np.isinf(pair.limits).all() else _("corner of the box")
        at = QPointF(box.center().x(), box.top() - theme.px(9))
        draw_tag(painter, at, text, theme, theme.muted, 10)

    start, end = pixel(0.0), pixel(pair.distance)
    if (length := QLineF(start, end).length()) > theme.px(14):
        tip = end + (start - end) * (theme.px(5) / length)
        draw_arrow(painter, start, tip, theme.pen(theme.series[0], 2.2))
    if pair.peak <= last:
        _draw_peak(painter, pixel(pair.peak), theme)
    elif math.isfinite(pair.peak):
        tail = pixel((pair.distance + 2 * last) / 3 - OVERHANG * sides.max() / 3)
        draw_arrow(painter, tail, pixel(last), theme.pen(theme.series[1], 1.6))
    _draw_old(painter, start, theme)
    _draw_new(painter, end, theme)


def _draw_hill(painter: QPainter, rect: QRectF, pair: PairMove, theme: Theme) -> None:
    """W along the line, from left to right in the step's direction, at the step's own scale."""
    has_peak = pair.peak < 12 * pair.distance
    unit = (pair.peak if has_peak else 2 * pair.distance) or 1.0
    distances = np.linspace(-0.25, 1.9 if has_peak else 1.0, 40) * unit
    gains = pair.gain(distances)
    spare = max(rect.height() - rect.width() - theme.px(10), 0) / 2
    area = rect.adjusted(0, spare + theme.px(20), -theme.px(2), -spare - theme.px(20))
    low, height = gains.min(), 1.25 * np.ptp(gains) or 1.0

    def pixels(at: Vector) -> Vector:
        across = (at - distances[0]) / np.ptp(distances) * area.width()
        up = (0.05 + (pair.gain(at) - low) / height) * area.height()
        return np.column_stack((area.left() + across, area.bottom() - up))

    first, last = np.clip(pair.allowed, distances[0], distances[-1])
    allowed = pixels(np.linspace(first, last, 30))
    band = QRectF(QPointF(allowed[0, 0], area.top()), QPointF(allowed[-1, 0], area.bottom()))
    painter.fillRect(band, faded(theme.focus, 0.1))
    painter.setPen(theme.pen(theme.muted, 1.3))
    painter.drawLine(area.bottomLeft(), area.bottomRight())
    for wall, x in zip(pair.allowed, (band.left(), band.right()), strict=True):
        if distances[0] < wall < distances[-1]:
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    draw_lines(painter, [pixels(distances)], theme.pen(theme.muted, 1.0, (4, 3)))
    draw_lines(painter, [allowed], theme.pen(theme.ink, 1.6))
    start, end, peak = (QPointF(*at) for at in pixels(np.array((0.0, pair.distance, unit))))
    if has_peak:
        _draw_peak(painter, peak, theme)
    _draw_old(painter, start, theme)
    _draw_new(painter, end, theme)
    middle, gain = area.center().x(), float(pair.gain(np.array(pair.distance)))
    text = _("W rises by {gain}").format(gain=number(gain, 3))
    write_at(painter, QPointF(middle, area.top() - 2), text, theme, theme.ink, 12, (0, -1))
    under = QPointF(middle, area.bottom() + theme.px(3))
    write_at(painter, under, _("W along the line"), theme, side=(0, 1))
