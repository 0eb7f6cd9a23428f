"""Lengths and directions to draw: the slacks, the normal, and a line of the student's own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmdemo.study.box import Box
from svmdemo.study.field import Field
from svmdemo.study.machine import Machine, Scaler, predicted_class
from svmdemo.svm.arrays import Mask, Points, Vector

MOST_DASHES = 100_000


class LineVerdict(NamedTuple):
    wrong: Mask
    margin: float  # twice the distance to the nearest point; 0 if any is wrong
    offset: Vector  # from the line to the edge of its empty band, in the user's units


def judge_line(handles: Points, x: Points, y: Vector, scaler: Scaler) -> LineVerdict:
    """Each side goes to the class that makes fewer errors."""
    start, end = scaler(handles)
    along = (end - start) / (np.hypot(*(end - start)) or 1.0)
    normal = np.array((-along[1], along[0]))
    distances = (scaler(x) - start) @ normal
    wrong = min((predicted_class(side * distances) != y for side in (1, -1)), key=np.sum)
    clearance = 0.0 if wrong.any() or not len(x) else float(np.abs(distances).min())
    return LineVerdict(wrong, 2 * clearance, clearance * normal * scaler.deviation)


def unit_rise(machine: Machine) -> Vector | None:
    """The shortest move that raises a linear f by 1, in the user's units."""
    w = machine.solution.w
    if w is None or machine.solution.is_flat:
        return None
    move: Vector = w / (w @ w) * machine.scaler.deviation
    return move


def onto_margin(machine: Machine, field: Field, x: Points, y: Vector, slack: Vector) -> Points:
    """For each point, the nearest place on its own class's margin. Itself, if none is in view."""
    if (rise := unit_rise(machine)) is not None:
        return x + (y * slack)[:, None] * rise
    ends = x.copy()
    for label in (1, -1):
        if field.lines[label]:
            margin = np.vstack(field.lines[label])
            margin = margin[:: 1 + len(margin) * len(x) // 400_000]
            ours, theirs = (machine.scaler(p) @ (1, 1j) for p in (x[y == label], margin))
            ends[y == label] = margin[np.abs(ours[:, None] - theirs).argmin(axis=1)]
    return ends


def across(handles: Points, box: Box) -> Points:
    """The line through two handles, long enough to cross the whole box."""
    size, centre = np.array((box.width, box.height)), np.array(box.centre)
    start, end = (handles - centre) / size
    along = (end - start) / (np.hypot(*(end - start)) or 1.0)
    middle = start - (start @ along) * along
    line: Points = centre + size * np.array((middle - along, middle + along))
    return line


def dashes(lines: list[Points], pattern: Sequence[float]) -> tuple[Points, Points]:
    """Where each dash starts and ends. The pattern's lengths are dash, gap, dash, gap…"""
    # All the lines are laid end to end, since there can be hundreds of small ones.
    vertices, lasts = np.vstack(lines), np.cumsum([len(line) for line in lines]) - 1
    steps = np.hypot(*np.diff(vertices, axis=0).T)
    steps[lasts[:-1]] = 1e-6
    travelled = np.concatenate(([0.0], steps.cumsum()))
    periods = min(int(travelled[-1] / sum(pattern)) + 1, MOST_DASHES)
    edges = np.concatenate(([0.0], np.tile(pattern, periods).cumsum()))
    starts, ends = edges[:-1:2], edges[1::2]
    starts = starts[starts < travelled[-1]]
    own_line_ends = travelled[lasts][travelled[lasts].searchsorted(starts)]
    stops = np.concatenate((starts, np.minimum(ends[: len(starts)], own_line_ends)))
    places = np.column_stack([np.interp(stops, travelled, values) for values in vertices.T])
    return places[: len(starts)], places[len(starts) :]
