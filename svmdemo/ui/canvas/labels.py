"""Point numbers and α, each put where it crosses no line and covers nothing."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmdemo.model.document import Overlay
from svmdemo.study.geometry import spaced_along
from svmdemo.study.words import number
from svmdemo.svm.arrays import Indices, Points
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.painting import RING
from svmdemo.ui.theme import faded

MOST_LABELS = 45
CELL = 4  # pixels, in the map of where the lines are
# Round the point, starting with the upper right, which wins where all else is equal.
DIRECTIONS = np.array(((1, -1), (1, 1), (-1, -1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0)))
BLOCKED = 1000.0


def label_texts(scene: Scene) -> dict[int, str]:
    """By index. Where the points are crowded, only the one pointed at or selected keeps its own."""
    overlays, outcome = scene.document.overlays, scene.outcome
    shown = scene.in_view[~scene.document.held_out[scene.in_view]]
    texts = {}
    if Overlay.NUMBERS in overlays:
        lit = [i for i in (*scene.selection[:2], scene.hovered) if i is not None]
        texts = {int(i): str(i + 1) for i in (lit if _crowded(scene, shown) else shown)}
    if outcome and Overlay.ALPHA in overlays:
        support = np.intersect1d(outcome.support, shown)
        alpha = outcome.alpha
        for index in support[np.argsort(-alpha[support], kind="stable")][:MOST_LABELS].tolist():
            name = "α*" if outcome.document.regression and outcome.coef[index] < 0 else "α"
            prefix = f"{texts[index]}: " if index in texts else ""
            texts[index] = f"{prefix}{name} = {number(alpha[index])}"
    return texts


def _crowded(scene: Scene, shown: Indices) -> bool:
    if not 1 < len(shown) <= MOST_LABELS:
        return len(shown) > 1
    spots = scene.pixels[shown] @ (1, 1j)
    nearest = np.sort(np.abs(spots[:, None] - spots), axis=1)[:, 1]
    return len(shown) > 6 and bool(np.median(nearest) < scene.theme.px(20))


def place_labels(scene: Scene) -> list[tuple[str, QRectF, bool]]:
    """Each label that has room: its text, its rectangle, and whether a line runs under it."""
    texts = label_texts(scene)
    if not texts:
        return []
    metrics, indices = QFontMetricsF(scene.theme.font()), np.array(list(texts))
    halves = (
        np.array([(metrics.horizontalAdvance(t) + 3, metrics.ascent()) for t in texts.values()]) / 2
    )
    reach = np.full(len(scene.document), 1.3 * scene.radius)
    if scene.outcome:
        reach[scene.outcome.support] = (RING + 0.2) * scene.radius
    outward = DIRECTIONS / np.hypot(*DIRECTIONS.T)[:, None]
    centres = scene.pixels[indices, None] + outward * reach[indices, None, None]
    centres = centres + DIRECTIONS * halves[:, None]
    crossings = _lines_under(scene, centres, halves[:, None])
    cost = crossings + 0.1 * np.arange(len(DIRECTIONS))

    rect, others = scene.rect, scene.in_view[:400]
    middle, size = np.array(rect.center().toTuple()), np.array(rect.size().toTuple())
    cost += BLOCKED * (np.abs(centres - middle) + halves[:, None] > size / 2).any(axis=2)
    gaps = np.maximum(np.abs(centres[:, :, None] - scene.pixels[others]) - halves[:, None, None], 0)
    cost += 30 * (np.hypot(gaps[..., 0], gaps[..., 1]) < reach[others] - 0.5).sum(axis=2)

    placed = []
    for row, text in enumerate(texts.values()):
        best = int(cost[row].argmin())
        if cost[row, best] < BLOCKED:
            centre, half = centres[row, best], halves[row]
            cost += BLOCKED * (np.abs(centres - centre) < halves[:, None] + half).all(axis=2)
            area = QRectF(QPointF(*(centre - half)), QPointF(*(centre + half)))
            placed.append((text, area, bool(cost[row, best] % BLOCKED >= 1)))
    return placed


def _lines_under(scene: Scene, centres: Points, halves: Points) -> Points:
    """How much line lies under each rectangle, from a summed-area table."""
    lines = [line for level in scene.lines.values() for line in level]
    if scene.field and scene.field.curve is not None:
        lines.append(scene.to_pixels(scene.field.curve))
    if scene.document.on_number_line:
        lines.append(scene.to_pixels(np.array(((scene.box.left, 0), (scene.box.right, 0)))))
    shape = np.array((scene.rect.right(), scene.rect.bottom()), int) // CELL + 2

    def cells(pixels: Points) -> tuple[Indices, Indices]:
        x, y = np.moveaxis((pixels / CELL).astype(np.intp).clip(0, shape - 1), -1, 0)
        return x, y

    table = np.zeros(shape, np.int32)
    for line in lines:
        table[cells(spaced_along(line, CELL))] = 1
    table = table.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    (left, top), (right, bottom) = cells(centres - halves - CELL), cells(centres + halves)
    total = table[right, bottom] - table[left, bottom] - table[right, top] + table[left, top]
    return np.asarray(total, float)


def draw_labels(painter: QPainter, scene: Scene) -> None:
    theme = scene.theme
    painter.setFont(theme.font())
    painter.setBrush(faded(theme.paper, 0.9))
    for text, area, crossed in place_labels(scene):
        if crossed:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawRoundedRect(area.adjusted(0, -1, 0, 1), 3, 3)
        painter.setPen(QColor(theme.ink))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
