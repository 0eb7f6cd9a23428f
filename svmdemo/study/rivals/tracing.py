"""A Fleet's boundaries, and how near a boundary comes to the points."""

import math

import numpy as np

from svmdemo.study.box import NUMBER_LINE, Box
from svmdemo.study.field import contours
from svmdemo.study.rivals.fleet import Check, Fleet
from svmdemo.svm.arrays import Points, Vector

INNER_NODES = 128
OUTER_NODES = 56
GROWTH = 1.13  # the outer nodes reach about 60 times the points' extent
NOISE = 1e-9
PAIRS = 200_000  # of a point and a segment, at a time


def _axis(low: float, high: float, count: int) -> Vector:
    """Even steps among the points and growing ones beyond, so that zooming needs no new lines."""
    outer = (high - low) / count * (GROWTH ** np.arange(OUTER_NODES)).cumsum()
    return np.concatenate((low - outer[::-1], np.linspace(low, high, count), high + outer))


def trace(fleet: Fleet, box: Box, check: Check) -> list[list[Points]]:
    """For each start, the lines f = 0 or, in function fitting, the graph of f."""
    if fleet.task.x.shape[1] == 1:
        xs = _axis(box.left, box.right, 3 * INNER_NODES)
        curves = fleet.f(xs[:, None])
        if fleet.task.regression:
            reach = box.scaled(1, 50)
            return [[np.column_stack((xs, f.clip(reach.bottom, reach.top)))] for f in curves]
        ys, grids = np.array(NUMBER_LINE.scaled(1, 50)[2:]), np.stack((curves, curves), axis=1)
    else:
        xs, ys = _axis(box.left, box.right, INNER_NODES), _axis(box.bottom, box.top, INNER_NODES)
        strips = []
        for heights in np.array_split(ys, 30):
            check()
            strips.append(fleet.f(np.stack(np.meshgrid(xs, heights), axis=2).reshape(-1, 2)))
        grids = np.hstack(strips).reshape(-1, len(ys), len(xs))
    return [contours(xs, ys, values, (0,), NOISE)[0] for values in grids]


def clearance(lines: list[Points], points: Points) -> float:
    """The smallest distance from any of the points to any of the lines. NaN if there is no line."""
    if not lines:
        return math.nan
    spots = points @ (1, 1j)
    starts = np.concatenate([line[:-1] @ (1, 1j) for line in lines])
    steps = np.concatenate([np.diff(line, axis=0) @ (1, 1j) for line in lines])
    lengths = np.abs(steps)
    directions = np.where(lengths > 0, steps, 1.0) / np.where(lengths > 0, lengths, 1.0)
    least = math.inf
    # Taken in strips, the points need only the segments that could beat the best so far.
    for strip in np.array_split(np.sort(spots), 1 + len(spots) * len(starts) // PAIRS):
        if len(strip):
            reach = lengths + least
            near = (strip[0].real - reach <= starts.real) & (starts.real <= strip[-1].real + reach)
            offsets = (strip[:, None] - starts[near]) * directions[near].conj()
            gaps = np.abs(offsets - offsets.real.clip(0, lengths[near]))
            least = float(gaps.min(initial=least))
    return least
