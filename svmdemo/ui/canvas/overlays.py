"""What can be switched on over the picture: slacks, the normal, one's own line, the probe.

Their shapes are drawn here. Their words are in `labels`, which keeps them off one another.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from svmdemo.model.document import Overlay
from svmdemo.model.experiments import own_line_verdict
from svmdemo.study import geometry
from svmdemo.svm.arrays import Indices, Points, Vector
from svmdemo.ui.canvas.scene import Scene, own_line_colour
from svmdemo.ui.painting import RING, draw_arrow, draw_segments, draw_tag, polygon
from svmdemo.ui.theme import faded

MOST_NAMED_SLACKS = 8
PROBE_REACH = 11


class Slacks(NamedTuple):
    points: Indices
    starts: Points  # in pixels
    ends: Points


class Normal(NamedTuple):
    """Two segments, in pixels."""

    w: Points
    width: Points


def ring_radii(scene: Scene) -> Vector:
    """Of the circle round each point, which is 0 unless it is a support vector."""
    radii, outcome = np.zeros(len(scene.document)), scene.outcome
    if outcome and len(outcome.support):
        alpha = outcome.alpha[outcome.support]
        sized = Overlay.ALPHA_SIZE in scene.document.overlays
        radii[outcome.support] = 1.5 + 2.7 * np.sqrt(alpha / alpha.max()) if sized else RING
    return radii * scene.radius


@lru_cache(maxsize=1)
def slacks_of(scene: Scene) -> Slacks | None:
    """From each point with slack to the nearest place where it would have none."""
    outcome, field = scene.outcome, scene.field
    if not (outcome and field and Overlay.SLACK in scene.document.overlays):
        return None
    document = outcome.document
    which = np.flatnonzero((outcome.slack > 0) & ~document.held_out)
    starts, y, slack = document.positions[which], document.y[which], outcome.slack[which]
    if document.regression:
        ends = np.column_stack((starts[:, 0], y - np.sign(y - outcome.f[which]) * slack))
    elif document.on_number_line:
        starts, ends = (np.column_stack((starts[:, 0], top)) for top in (outcome.f[which], y))
    else:
        ends = geometry.onto_margin(outcome.machine, field, starts, y, slack)
    return Slacks(which, scene.to_pixels(starts), scene.to_pixels(ends))


def draw_slack(painter: QPainter, scene: Scene) -> None:
    if slacks := slacks_of(scene):
        theme, few = scene.theme, len(slacks.points) <= MOST_NAMED_SLACKS
        pen = theme.pen(theme.wrong, 1.8) if few else theme.pen(faded(theme.wrong, 0.6), 1.0)
        draw_segments(painter, slacks.starts, slacks.ends, pen)


@lru_cache(maxsize=1)
def normal_of(scene: Scene) -> Normal | None:
    """w as an arrow from the boundary, and the margin's width across it."""
    outcome, document = scene.outcome, scene.document
    if not (outcome and scene.lines.get(0) and Overlay.NORMAL in document.overlays):
        return None
    rise = None if document.regression else geometry.unit_rise(outcome.machine)
    if rise is None:
        return None
    centre = np.array(scene.box.centre)
    step = scene.to_pixels(centre + np.append(rise, 0)[:2]) - scene.to_pixels(centre)
    arrow = np.outer((0, scene.theme.px(60)), step / (np.hypot(*step) or 1.0))
    line = scene.lines[0][0]
    start, end = sorted((line[0], line[-1]), key=lambda pixel: -pixel[1])
    return Normal(
        _in_the_clear(scene, arrow, start, end),
        _in_the_clear(scene, np.outer((-1, 1), step), end, start),
    )


def _in_the_clear(scene: Scene, segment: Points, start: Points, end: Points) -> Points:
    """Slide a segment along the first half of the boundary, to stay in view and off the points."""
    places = start + np.linspace(0.08, 0.42, 9)[:, None] * (end - start)
    spots = places[:, None] + np.linspace(segment[0], segment[1], 5)
    obstacles = scene.pixels[scene.in_view[:300]]
    if (probe := probe_pixel(scene)) is not None:
        obstacles = np.vstack((obstacles, probe))
    if slacks := slacks_of(scene):
        obstacles = np.vstack((obstacles, slacks.ends[:MOST_NAMED_SLACKS]))
    gaps = np.abs((spots @ (1, 1j))[..., None] - obstacles @ (1, 1j))
    middle, size = np.array(scene.rect.center().toTuple()), np.array(scene.rect.size().toTuple())
    from_edge = (size / 2 - np.abs(spots - middle)).min(axis=(1, 2))
    room = np.minimum(gaps.min(axis=(1, 2), initial=np.inf), from_edge)
    placed: Points = places[room.argmax()] + segment
    return placed


def draw_normal(painter: QPainter, scene: Scene) -> None:
    if normal := normal_of(scene):
        theme, middle = scene.theme, QPointF(*normal.width.mean(axis=0))
        tail, tip = (QPointF(*end) for end in normal.w)
        draw_arrow(painter, tail, tip, theme.pen(theme.series[1], 2.2))
        for end in normal.width:
            draw_arrow(painter, middle, QPointF(*end), theme.pen(theme.series[1], 1.6))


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
        painter.drawLine(at + arm * scene.theme.px(3), at + arm * scene.theme.px(PROBE_REACH))


def probe_pixel(scene: Scene) -> Points | None:
    """In function fitting the probe rides on the curve, or waits at mid-height for one."""
    probe, outcome = scene.document.probe, scene.outcome
    if probe is None:
        return None
    height = probe[1] if len(probe) == 2 else 0.0
    if scene.document.regression:
        height = outcome.f_at(probe) if outcome else scene.box.centre[1]
    pixel = scene.to_pixels(np.array((probe[0], height)))
    return pixel if scene.rect.contains(QPointF(*pixel)) else None


def draw_probe(painter: QPainter, scene: Scene) -> None:
    if (pixel := probe_pixel(scene)) is not None:
        draw_crosshair(painter, QPointF(*pixel), scene.theme.series[2], scene)
