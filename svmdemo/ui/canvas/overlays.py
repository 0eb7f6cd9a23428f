"""What can be switched on over the picture: slacks, the normal, one's own line, the probe."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from svmdemo.language import _
from svmdemo.model.document import Overlay
from svmdemo.model.experiments import own_line_verdict
from svmdemo.study import geometry
from svmdemo.study.words import number
from svmdemo.svm.arrays import Points
from svmdemo.ui.canvas.scene import Scene, own_line_colour
from svmdemo.ui.painting import RING, draw_arrow, draw_segments, draw_tag, polygon
from svmdemo.ui.theme import faded

MOST_NAMED_SLACKS = 8


def draw_slack(painter: QPainter, scene: Scene) -> None:
    outcome, field, theme = scene.outcome, scene.field, scene.theme
    if not (outcome and field and Overlay.SLACK in scene.document.overlays):
        return
    document = outcome.document
    which = np.flatnonzero((outcome.slack > 0) & ~document.held_out)
    starts, y, slack = document.positions[which], document.y[which], outcome.slack[which]
    side = np.sign(y - outcome.f[which])
    if document.regression:
        ends = np.column_stack((starts[:, 0], y - side * slack))
    elif document.on_number_line:
        starts, ends = (np.column_stack((starts[:, 0], top)) for top in (outcome.f[which], y))
    else:
        ends = geometry.onto_margin(outcome.machine, field, starts, y, slack)
    starts, ends = scene.to_pixels(starts), scene.to_pixels(ends)
    few = len(which) <= MOST_NAMED_SLACKS
    pen = theme.pen(theme.wrong, 1.8) if few else theme.pen(faded(theme.wrong, 0.6), 1.0)
    draw_segments(painter, starts, ends, pen)
    for start, end, size, sign in zip(starts, ends, slack, side, strict=True) if few else ():
        length = np.hypot(*(end - start))
        if length > RING * scene.radius + theme.px(14):
            name = "ξ*" if document.regression and sign < 0 else "ξ"
            middle = end + (start - end) * (length - RING * scene.radius) / length / 2
            aside = QPointF(theme.px(34) if document.features == 1 else 0, 0)
            text = f"{name} = {number(size, 3)}"
            draw_tag(painter, QPointF(*middle) + aside, text, theme, theme.wrong, 11)


def draw_normal(painter: QPainter, scene: Scene) -> None:
    """w as an arrow from the boundary, and the margin's width across it."""
    outcome, theme = scene.outcome, scene.theme
    if not (outcome and scene.lines.get(0) and Overlay.NORMAL in scene.document.overlays):
        return
    rise = geometry.unit_rise(outcome.machine)
    if rise is None or len(rise) != 2:
        return
    step = scene.to_pixel(np.array(scene.box.centre) + rise) - scene.to_pixel(scene.box.centre)
    direction = step / (QLineF(QPointF(), step).length() or 1.0)
    aside = QPointF(direction.y(), -direction.x())
    for_normal, for_width = _two_clear_places(scene)
    pen = theme.pen(theme.series[1], 2.2)
    tip = for_normal + direction * theme.px(70)
    draw_arrow(painter, for_normal, tip, pen)
    draw_tag(painter, tip + direction * theme.px(13), "w", theme, theme.series[1], 14, scene.rect)
    for end in (step, -step):
        draw_arrow(painter, for_width, for_width + end, theme.pen(theme.series[1], 1.6))
    text = f"2/‖w‖ = {number(outcome.solution.margin or 0.0)}"
    wide = QLineF(QPointF(), step).length() > theme.px(110)
    outward = -step if step.x() < 0 else step
    at = for_width + (aside * theme.px(45) if wide else outward + QPointF(theme.px(58), 0))
    draw_tag(painter, at, text, theme, theme.series[1], within=scene.rect)


def _two_clear_places(scene: Scene) -> tuple[QPointF, QPointF]:
    """One on each half of the boundary, as far from the points as can be."""
    line = scene.lines[0][0]
    places = []
    for shares in (np.linspace(0.14, 0.38, 5), np.linspace(0.62, 0.86, 5)):
        spots: Points = line[0] + shares[:, None] * (line[-1] - line[0])
        gaps = np.abs((spots @ (1, 1j))[:, None] - scene.pixels[:500] @ (1, 1j)).min(axis=1)
        places.append(QPointF(*spots[gaps.argmax()]))
    return places[0], places[1]


def draw_own_line(painter: QPainter, scene: Scene) -> None:
    verdict, theme = own_line_verdict(scene.document), scene.theme
    if verdict is None:
        return
    handles, colour = np.array(scene.document.own_line), own_line_colour(theme)
    line = geometry.across(handles, scene.box.scaled(2, 2))
    band = np.vstack((line + verdict.offset, line[::-1] - verdict.offset))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colour, 0.16))
    painter.drawPolygon(polygon(scene.to_pixels(band)))
    painter.setPen(theme.pen(colour, 2.5))
    painter.drawLine(scene.to_pixel(line[0]), scene.to_pixel(line[1]))
    painter.setBrush(QColor(theme.paper))
    size = theme.px(10)
    for handle in scene.to_pixels(handles):
        painter.drawPolygon(polygon(handle + size * np.array(((1, 0), (0, 1), (-1, 0), (0, -1)))))


def draw_pair(painter: QPainter, scene: Scene) -> None:
    """The points that a step of the solver changes."""
    theme, pair = scene.theme, [i for i in scene.exhibit.pair if i < len(scene.document)]
    reach = RING * scene.radius + theme.px(5)
    painter.setPen(theme.pen(theme.series[0], 3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for index in pair:
        painter.drawEllipse(QPointF(*scene.pixels[index]), reach, reach)
    for name, index in zip("ij", pair if len(pair) == 2 else (), strict=False):
        below = QPointF(*scene.pixels[index]) + QPointF(0, reach + theme.px(12))
        draw_tag(painter, below, name, theme, theme.series[0], 14)


def draw_crosshair(painter: QPainter, at: QPointF, colour: str, scene: Scene) -> None:
    painter.setPen(scene.theme.pen(colour, 2))
    for arm in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
        painter.drawLine(at + arm * scene.theme.px(3), at + arm * scene.theme.px(11))


def draw_probe(painter: QPainter, scene: Scene) -> None:
    probe, theme, outcome = scene.document.probe, scene.theme, scene.outcome
    if probe is None:
        return
    f = outcome.f_at(probe) if outcome else None
    height = probe[1] if len(probe) == 2 else (f or 0.0) if scene.document.regression else 0.0
    at = scene.to_pixel((probe[0], height))
    if scene.rect.contains(at):
        draw_crosshair(painter, at, theme.series[2], scene)
        text = _("new x") if f is None else f"f = {number(f)}"
        draw_tag(
            painter, at + QPointF(0, theme.px(23)), text, theme, theme.series[2], 12, scene.rect
        )
