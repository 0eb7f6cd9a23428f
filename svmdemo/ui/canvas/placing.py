"""Finds each label a place beside its anchor, off the lines, the points and the other labels."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from svmdemo.study.geometry import dashes
from svmdemo.svm.arrays import Indices, Matrix, Points, Vector

CELL = 4  # pixels, in the map of where the lines are
# Round the anchor, starting with the upper right, which wins where all else is equal.
DIRECTIONS = np.array(((1, -1), (1, 1), (-1, -1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0)))
TIERS = 3  # beside the anchor, and two strides further out
# What a place costs. A cell of line under the label costs 1.
PER_ARROW_CELL, PER_STRIDE, PER_POINT, BLOCKED = 6, 7.0, 60.0, 1e6


class Wish(NamedTuple):
    anchor: Points
    reach: float
    size: tuple[float, float]
    stride: float  # 0 keeps the label beside its anchor


class Obstacles(NamedTuple):
    lines: list[Points]
    arrows: list[Points]  # short lines, which a label could hide altogether
    centres: Points  # of discs
    radii: Vector


class Placed(NamedTuple):
    area: QRectF
    covers: bool  # whether something lies under it
    thread: QLineF | None  # to its anchor, if it stands far off


def place(
    wishes: list[Wish], obstacles: Obstacles, rect: QRectF, taken: QRectF | None = None
) -> list[Placed | None]:
    """The earlier wishes choose first. None is for a label with no room."""
    anchors, reaches, sizes, strides = (np.array(part, float) for part in zip(*wishes, strict=True))
    tiers = TIERS if strides.any() else 1
    directions, tier = np.tile(DIRECTIONS, (tiers, 1)), np.arange(tiers).repeat(len(DIRECTIONS))
    outward, halves = directions / np.hypot(*directions.T)[:, None], sizes[:, None] / 2
    # From here on, arrays have a row for each wish and a column for each place that it could take.
    touches = anchors[:, None] + outward * (reaches[:, None] + strides[:, None] * tier)[..., None]
    centres = touches + directions * halves
    under = _lines_under(obstacles, centres, halves)
    under += PER_POINT * _discs_under(obstacles, centres, halves)
    cost = under + PER_STRIDE * tier + 0.01 * np.arange(len(directions))
    middle, size = np.array(rect.center().toTuple()), np.array(rect.size().toTuple())
    cost += BLOCKED * (np.abs(centres - middle) + halves > size / 2).any(axis=2)
    if taken:
        middle, size = np.array(taken.center().toTuple()), np.array(taken.size().toTuple())
        cost += BLOCKED * (np.abs(centres - middle) < halves + size / 2).all(axis=2)

    places: list[Placed | None] = []
    for row in range(len(wishes)):
        best = int(cost[row].argmin())
        if cost[row, best] >= BLOCKED:
            places.append(None)
            continue
        centre, half = centres[row, best], halves[row, 0]
        cost += BLOCKED * (np.abs(centres - centre) < halves + half + (3, 0)).all(axis=2)
        thread = None
        if tier[best]:
            start = anchors[row] + outward[best] * reaches[row]
            thread = QLineF(QPointF(*start), QPointF(*touches[row, best]))
            halfway = (start + touches[row, best]) / 2
            cost += PER_POINT * (np.abs(centres - halfway) < halves).all(axis=2)
        area = QRectF(QPointF(*(centre - half)), QPointF(*(centre + half)))
        places.append(Placed(area, bool(under[row, best]), thread))
    return places


def _discs_under(obstacles: Obstacles, centres: Points, halves: Points) -> Matrix:
    dx, dy = (
        np.maximum(
            np.abs(centres[..., axis, None] - obstacles.centres[:, axis]) - halves[..., axis, None],
            0,
        )
        for axis in (0, 1)
    )
    counts: Matrix = (dx * dx + dy * dy < (obstacles.radii - 0.5) ** 2).sum(axis=2)
    return counts


def _lines_under(obstacles: Obstacles, centres: Points, halves: Points) -> Matrix:
    """How much line lies under each rectangle, from a summed-area table.

    The table covers just the rectangles, and its rim collects what lies outside.
    """
    corner = (centres - halves).min(axis=(0, 1)) - 2 * CELL
    shape = (((centres + halves).max(axis=(0, 1)) - corner) // CELL).astype(int) + 2

    def cells(pixels: Points) -> tuple[Indices, Indices]:
        places = ((pixels - corner) / CELL).astype(np.intp).clip(0, shape - 1)
        return places[..., 0], places[..., 1]

    table = np.zeros(shape, np.int32)
    for lines, weight in ((obstacles.lines, 1), (obstacles.arrows, PER_ARROW_CELL)):
        if lines:
            table[cells(dashes(lines, (0, CELL))[0])] = weight
    table = table.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    (left, top), (right, bottom) = cells(centres - halves - CELL), cells(centres + halves)
    total = table[right, bottom] - table[left, bottom] - table[right, top] + table[left, top]
    return np.asarray(total, float)
