"""Rectangles of the plane."""

from typing import NamedTuple

import numpy as np

from svmdemo.svm.arrays import Mask, Points


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def contains(self, positions: Points) -> Mask:
        x, y = positions.T
        inside: Mask = (self.left <= x) & (x <= self.right) & (self.bottom <= y) & (y <= self.top)
        return inside

    def union(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            max(self.right, other.right),
            min(self.bottom, other.bottom),
            max(self.top, other.top),
        )

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.left + dx, self.right + dx, self.bottom + dy, self.top + dy)

    def scaled(self, sx: float, sy: float, about: tuple[float, float] | None = None) -> "Box":
        x, y = about or self.centre
        return Box(
            x + (self.left - x) * sx,
            x + (self.right - x) * sx,
            y + (self.bottom - y) * sy,
            y + (self.top - y) * sy,
        )

    def with_aspect(self, aspect: float) -> "Box":
        """The smallest box around this one with width / height = aspect."""
        stretch = aspect * self.height / self.width
        return self.scaled(max(stretch, 1.0), max(1 / stretch, 1.0))


CANVAS = Box(0.0, 10.0, 0.0, 10.0)
NUMBER_LINE = Box(0.0, 10.0, -4.0, 4.0)  # the height shows f


def box_around(positions: Points) -> Box:
    """The points with a little room. An axis on which all agree borrows the other's size."""
    if not len(positions):
        return CANVAS
    low, high = positions.min(axis=0), positions.max(axis=0)
    spans = high - low
    room = np.where(spans > 0, 0.06 * spans, (spans.max() or 2.0) / 2)
    room = np.maximum(room, np.maximum(1e-9 * np.abs(high), 1e-100))
    low, high = low - room, high + room
    return Box(float(low[0]), float(high[0]), float(low[1]), float(high[1]))
