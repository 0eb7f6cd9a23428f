"""Looking at the cube from −1 to 1: the camera, and what is cut by the cube or by planes."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from svmdemo.svm.arrays import Indices, Matrix, Points, Vector

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit])
STEEPEST = 89.0


class Camera(NamedTuple):
    """In degrees. With no turn and no tilt, the first axis points right and the third up."""

    turn: float
    tilt: float

    @property
    def basis(self) -> Matrix:
        """Rows for rightwards, upwards, and towards the viewer."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        a, b, c, d = math.cos(turn), math.sin(turn), math.cos(tilt), math.sin(tilt)
        return np.array(((a, b, 0), (-b * d, a * d, c), (b * c, -a * c, d)))

    def moved(self, turn: float, tilt: float) -> "Camera":
        tilt = min(max(self.tilt + tilt, -STEEPEST), STEEPEST)
        return Camera((self.turn + turn + 180) % 360 - 180, tilt)


def telling_camera(normal: Vector, offset: float, spacing: float, points: Points) -> Camera:
    """Nearly edge-on to the planes normal·p + offset = 0 and ±spacing, with the points spread."""
    length = float(np.linalg.norm(normal)) or 1.0
    unit, gap = normal / length, spacing / length
    turns, tilts = (each.ravel() for each in np.meshgrid(np.arange(-180, 180, 1.5), range(3, 31)))
    turn, tilt = np.radians(turns), np.radians(tilts)
    towards = np.column_stack(
        (np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt))
    )
    # Open just enough to be seen as planes, without covering each other's points.
    opening = min(max(0.6 * gap, 0.06), 0.14)
    # What matters is that the points near the planes do not hide each other.
    nearest = points[np.abs(points @ normal + offset).argsort()[: max(len(points) // 2, 3)]]
    spread = np.cov(nearest.T, bias=True)
    hidden = (towards @ spread * towards).sum(axis=1) / (spread.trace() or 1.0)
    cost = (
        30 * np.abs(np.abs(towards @ unit) - opening)
        + np.abs(tilts - 16) / 30
        + np.abs((turns - 28 + 180) % 360 - 180) / 150
        + 0.5 * np.cos(2 * turn) ** 4  # square-on, one axis would vanish
        + 0.8 * hidden
    )
    return Camera(float(turns[cost.argmin()]), float(tilts[cost.argmin()]))


def section(normal: Vector, value: float) -> Points:
    """The corners, in order, of the plane normal·p = value within the cube."""
    heights = (CORNERS @ normal - value)[EDGES]
    cut = (heights[:, 0] < 0) != (heights[:, 1] < 0)
    starts, ends = CORNERS[EDGES[cut, 0]], CORNERS[EDGES[cut, 1]]
    share = heights[cut, :1] / (heights[cut, :1] - heights[cut, 1:])
    corners: Points = starts + share * (ends - starts)
    if len(corners) < 3:
        return np.empty((0, 3))
    # Seen along the axis nearest to the normal, the corners keep their order.
    seen = (corners - corners.mean(axis=0))[:, np.arange(3) != np.abs(normal).argmax()]
    order: Indices = np.arctan2(seen[:, 0], seen[:, 1]).argsort()
    return corners[order]


def clipped(ends: Points) -> Points:
    """The parts of segments within the cube. Pairs of rows are their ends."""
    if not len(ends) or np.abs(ends).max() <= 1 + 1e-9:
        return ends
    starts, steps = ends[::2], ends[1::2] - ends[::2]
    with np.errstate(all="ignore"):
        near, far = (-1.000001 - starts) / steps, (1.000001 - starts) / steps
    first = np.minimum(near, far).max(axis=1, initial=0.0)
    last = np.maximum(near, far).min(axis=1, initial=1.0)
    kept = first < last
    shares = np.column_stack((first, last))[kept, :, None]
    parts: Points = starts[kept, None] + shares * steps[kept, None]
    return parts.reshape(-1, 3)


def layers_of(values: Vector, spacing: float, rising: bool, near: float = 0.0) -> Indices:
    """How many of the three parallel planes lie behind each place, or pass within `near` of it.

    `rising` says that values rise towards the viewer. Painting layer 0, a plane, layer 1 and so
    on gives the true order of depth, since every line of sight meets the planes in the same order.
    """
    planes = spacing * np.array((-1, 0, 1)) - near
    layers: Indices = planes.searchsorted(values if rising else -values, side="right")
    return layers
