"""The lecture's picture, from the bottom up."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from svmdemo.language import _
from svmdemo.model.document import Overlay
from svmdemo.model.experiments import own_line_verdict
from svmdemo.ui.canvas import overlays
from svmdemo.ui.canvas.labels import draw_labels
from svmdemo.ui.canvas.scene import Scene, ghost_pen, level_pen
from svmdemo.ui.canvas.shading import draw_shading
from svmdemo.ui.painting import (
    Mark,
    draw_halo,
    draw_lines,
    draw_markers,
    draw_ring,
    draw_segments,
    draw_tag,
    marks_for,
)
from svmdemo.ui.theme import faded

MOST_HALOS = 300
CROWD = 400


def draw_scene(painter: QPainter, scene: Scene) -> None:
    # Lines run behind a few points, but they would be lost behind a crowd.
    crowded = len(scene.in_view) > CROWD
    under, over = (draw_points, draw_boundary) if crowded else (draw_boundary, draw_points)
    for layer in (
        draw_shading,
        draw_number_line,
        draw_ghosts,
        under,
        overlays.draw_own_line,
        overlays.draw_slack,
        over,
        overlays.draw_normal,
        overlays.draw_pair,
        overlays.draw_probe,
        draw_words,
    ):
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        layer(painter, scene)
        painter.restore()


def draw_number_line(painter: QPainter, scene: Scene) -> None:
    """The line that 1-D points lie on, with f(x) as a curve over it."""
    if not scene.document.on_number_line:
        return
    theme, box = scene.theme, scene.box
    for level in (0, 1, -1):
        painter.setPen(theme.pen(faded(theme.of_class(level), 0.35) if level else theme.muted))
        painter.drawLine(QLineF(*(scene.to_pixel((x, level)) for x in (box.left, box.right))))
    if scene.field and scene.field.curve is not None:
        draw_lines(painter, [scene.to_pixels(scene.field.curve)], theme.pen(theme.series[0], 2.5))
        if outcome := scene.outcome:
            shown = outcome.support[:50]
            tops = np.column_stack((outcome.document.x[shown], outcome.f[shown]))
            pen = theme.pen(theme.series[0], 1.0)
            draw_segments(painter, scene.pixels[shown], scene.to_pixels(tops), pen)


def draw_ghosts(painter: QPainter, scene: Scene) -> None:
    theme = scene.theme
    for curves in scene.exhibit.curves:
        pen = theme.pen(faded(theme.series[curves.colour], 0.85), 1.0)
        draw_lines(painter, [scene.to_pixels(line) for line in curves.lines], pen)
    for index, ghost in enumerate(scene.frame.ghosts):
        if ghost:
            lines = [scene.to_pixels(line) for line in ghost.lines[0]]
            draw_lines(painter, lines, ghost_pen(index, theme))


def draw_boundary(painter: QPainter, scene: Scene) -> None:
    outcome = scene.frame.outcome
    unfinished = outcome is not None and not outcome.solution.converged
    for level in reversed(scene.lines):
        draw_lines(painter, scene.lines[level], level_pen(level, scene.theme, unfinished))


def draw_points(painter: QPainter, scene: Scene) -> None:
    document, outcome, theme = scene.document, scene.outcome, scene.theme
    marks = marks_for(document, None)
    if outcome:
        solved = marks_for(outcome.document, outcome)
        marks[: len(solved)] |= solved & (Mark.CIRCLED | Mark.FILLED | Mark.FLAGGED).value
    elif document.hidden and (verdict := own_line_verdict(document)):
        marks[document.training[verdict.wrong]] |= Mark.FLAGGED.value
    lit = {} if scene.hovered is None else {scene.hovered: False}
    for index, strong in (lit | dict.fromkeys(scene.selection[:MOST_HALOS], True)).items():
        draw_halo(painter, QPointF(*scene.pixels[index]), scene.radius, strong, theme)
    if outcome and Overlay.ALPHA_SIZE in document.overlays:
        marks &= ~Mark.CIRCLED.value
        radii = overlays.ring_radii(scene)
        for index in np.intersect1d(outcome.support, scene.in_view).tolist():
            at = QPointF(*scene.pixels[index])
            draw_ring(painter, at, float(radii[index]), bool(outcome.at_limit[index]), theme)
    draw_markers(painter, scene.pixels[scene.in_view], marks[scene.in_view], scene.radius, theme)


def caption_for(scene: Scene) -> str:
    frame = scene.frame
    if scene.exhibit.caption:
        return scene.exhibit.caption
    if frame.outcome is None:
        return frame.first_hint
    if scene.document.hidden:
        return ""
    if frame.progress is not None:
        return _("Unfinished: still solving…")
    return "" if frame.outcome.solution.converged else _("Unfinished: this is not the optimum.")


def draw_words(painter: QPainter, scene: Scene) -> None:
    """The caption, and then the labels, which keep clear of it."""
    caption = None
    if text := caption_for(scene):
        rect, margin = scene.rect, scene.theme.px(8)
        height = rect.top() + (0 if len(scene.document) else 0.4 * rect.height())
        within = rect.adjusted(margin, margin, -margin, -margin)
        at = QPointF(rect.center().x(), height)
        caption = draw_tag(painter, at, text, scene.theme, size=14, within=within)
    draw_labels(painter, scene, caption)
