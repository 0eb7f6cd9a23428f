"""The words on the canvas: point numbers, α, ξ, w, the margin's width and the probe's f."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from svmdemo.language import _
from svmdemo.model.document import Overlay
from svmdemo.study.words import number
from svmdemo.svm.arrays import Indices, Points, Vector
from svmdemo.ui.canvas import overlays
from svmdemo.ui.canvas.placing import Obstacles, Placed, Wish, place
from svmdemo.ui.canvas.scene import Scene
from svmdemo.ui.theme import faded

MOST_NUMBERS = 45
MOST_ALPHAS = 16
MOST_OBSTACLES = 400
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Label(NamedTuple):
    text: str
    colour: str
    anchor: Points  # the pixel that it speaks of
    reach: float  # of what is drawn there
    roams: bool = True  # whether it may stand further off, on a thread


def _lit(scene: Scene) -> list[int]:
    return [index for index in (*scene.selection[:2], scene.hovered) if index is not None]


def point_labels(scene: Scene, reach: Vector) -> list[Label]:
    """Where the points are crowded, only the one pointed at or selected keeps its number."""
    switched_on, outcome = scene.document.overlays, scene.outcome
    shown = scene.in_view[~scene.document.held_out[scene.in_view]]
    texts = {}
    if outcome and Overlay.ALPHA in switched_on:
        support = np.intersect1d(outcome.support, shown)
        lit = np.intersect1d(support, _lit(scene)).astype(np.intp)
        if len(support) > MOST_ALPHAS:
            support = support[~outcome.at_limit[support]]  # a filled circle says α = C already
        largest = support[np.argsort(-outcome.alpha[support], kind="stable")][:MOST_ALPHAS]
        zeros = np.setdiff1d(shown, support).tolist() if len(shown) <= MOST_ALPHAS else []
        solved = len(outcome.document)  # a point just added has no α yet
        for index in (*largest.tolist(), *lit.tolist(), *(i for i in zeros if i < solved)):
            starred = outcome.document.regression and outcome.coef[index] < 0
            texts[index] = _equation("α", index, starred, outcome.alpha[index])
    roaming = set(texts)
    if Overlay.NUMBERS in switched_on:
        for index in _lit(scene) if _crowded(scene, shown) else shown.tolist():
            texts.setdefault(index, str(index + 1))
    # Plain numbers choose first: they cannot move away from their points.
    return [
        Label(texts[index], scene.theme.ink, scene.pixels[index], reach[index], index in roaming)
        for index in sorted(texts, key=roaming.__contains__)
    ]


def _equation(symbol: str, index: int, starred: bool, value: float) -> str:
    return f"{symbol}{str(index + 1).translate(SUBSCRIPTS)}{'*' * bool(starred)} = {number(value)}"


def _crowded(scene: Scene, shown: Indices) -> bool:
    if not 1 < len(shown) <= MOST_NUMBERS:
        return len(shown) > 1
    spots = scene.pixels[shown] @ (1, 1j)
    nearest = np.sort(np.abs(spots[:, None] - spots), axis=1)[:, 1]
    return len(shown) > 6 and bool(np.median(nearest) < scene.theme.px(20))


def slack_labels(scene: Scene, reach: Vector) -> list[Label]:
    slacks, outcome, theme = overlays.slacks_of(scene), scene.outcome, scene.theme
    if not (slacks and outcome):
        return []
    few, labels = len(slacks.points) <= overlays.MOST_NAMED_SLACKS, []
    for row in np.flatnonzero(few | np.isin(slacks.points, _lit(scene))).tolist():
        index, start, end = int(slacks.points[row]), slacks.starts[row], slacks.ends[row]
        starred = outcome.document.regression and outcome.document.y[index] < outcome.f[index]
        text = _equation("ξ", index, starred, outcome.slack[index])
        # Halfway along the part that shows outside the point's circle.
        hidden = min(reach[index] / (np.hypot(*(end - start)) or 1.0), 1.0)
        middle = start + (end - start) * (1 + hidden) / 2
        labels.append(Label(text, theme.wrong, middle, theme.px(4)))
    return labels


def overlay_labels(scene: Scene) -> list[Label]:
    theme, outcome, labels = scene.theme, scene.outcome, []
    if scene.document.probe and (pixel := overlays.probe_pixel(scene)) is not None:
        text = f"f = {number(outcome.f_at(scene.document.probe))}" if outcome else _("new x")
        labels.append(Label(text, theme.series[2], pixel, theme.px(overlays.PROBE_REACH + 1)))
    if outcome and (normal := overlays.normal_of(scene)):
        labels.append(Label("w", theme.series[1], normal.w[1], theme.px(5)))
        text = f"2/‖w‖ = {number(outcome.solution.margin or 0.0)}"
        # At the right-hand end of a narrow margin, and otherwise inside it.
        narrow = np.hypot(*(normal.width[1] - normal.width[0])) < theme.px(130)
        at = max(normal.width, key=lambda end: end[0]) if narrow else normal.width.mean(axis=0)
        labels.append(Label(text, theme.series[1], at, theme.px(6)))
    return labels


def _obstacles(scene: Scene, reach: Vector) -> Obstacles:
    lines = [line for level in scene.lines.values() for line in level]
    if scene.field and scene.field.curve is not None:
        lines.append(scene.to_pixels(scene.field.curve))
    if scene.document.on_number_line:
        lines.append(scene.to_pixels(np.array(((scene.box.left, 0), (scene.box.right, 0)))))
    arrows = list(overlays.normal_of(scene) or ())
    slacks = overlays.slacks_of(scene)
    if slacks and len(slacks.points) <= overlays.MOST_NAMED_SLACKS:
        arrows += list(np.stack((slacks.starts, slacks.ends), axis=1))
    points = scene.in_view[:MOST_OBSTACLES]
    centres, radii = scene.pixels[points], reach[points]
    if (probe := overlays.probe_pixel(scene)) is not None:
        centres = np.vstack((centres, probe))
        radii = np.append(radii, scene.theme.px(overlays.PROBE_REACH))
    return Obstacles(lines, arrows, centres, radii)


def place_labels(scene: Scene, taken: QRectF | None = None) -> list[tuple[Label, Placed]]:
    """Each label that has room, and where. No two overlap."""
    reach = np.maximum(overlays.ring_radii(scene) + 0.2 * scene.radius, 1.3 * scene.radius)
    labels = [*overlay_labels(scene), *point_labels(scene, reach), *slack_labels(scene, reach)]
    labels = [label for label in labels if scene.rect.contains(QPointF(*label.anchor))]
    if not labels:
        return []
    metrics = QFontMetricsF(scene.theme.font())
    wishes = [
        Wish(
            label.anchor,
            label.reach,
            (metrics.horizontalAdvance(label.text) + 3, metrics.ascent() + 3 * label.roams),
            scene.theme.px(17) * label.roams,
        )
        for label in labels
    ]
    places = place(wishes, _obstacles(scene, reach), scene.rect, taken)
    return [(label, placed) for label, placed in zip(labels, places, strict=True) if placed]


def draw_labels(painter: QPainter, scene: Scene, taken: QRectF | None) -> None:
    theme, labels = scene.theme, place_labels(scene, taken)
    for label, placed in labels:
        if placed.thread:
            painter.setPen(theme.pen(faded(label.colour, 0.7), 0.8))
            painter.drawLine(placed.thread)
    painter.setFont(theme.font())
    painter.setBrush(faded(theme.paper, 0.9))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
    for label, placed in labels:
        if placed.covers:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawRoundedRect(placed.area, 3, 3)
        painter.setPen(QColor(label.colour))
        painter.drawText(placed.area, flags, label.text)
