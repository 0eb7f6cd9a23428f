"""Reading the answer out of the loop's arrays."""

import math
from typing import NamedTuple

import numpy as np

from svmdemo.svm import state
from svmdemo.svm.arrays import Indices, Mask, Vector
from svmdemo.svm.layout import Layout
from svmdemo.svm.rounding import blur_without_centring, is_trustworthy
from svmdemo.svm.solution import Plane, Solution
from svmdemo.svm.state import EPS
from svmdemo.svm.verdict import TOLERANCE, acceptable_error, margin_slack


class Margin(NamedTuple):
    """The points on the margin or the tube's edge, and which signs their β may have."""

    points: Indices
    positive: Mask
    negative: Mask


def margin_of(layout: Layout) -> Margin:
    """For a run that has converged, in an order that shuffling the points does not change."""
    table, now = layout.table, layout.now
    error = table[state.Y] - table[state.OUTPUT] - (now["b_low"] + now["b_high"]) / 2
    near = margin_slack(now)
    on = np.flatnonzero(np.abs(np.abs(error) - now["epsilon"]) <= near)
    positive = (error[on] >= now["epsilon"] - 2 * near) & (table[state.HIGH, on] > 0)
    negative = (error[on] <= 2 * near - now["epsilon"]) & (table[state.LOW, on] < 0)
    return Margin(layout.names[on], positive, negative)


def solution_of(layout: Layout) -> Solution:
    problem, now, beta = layout.problem, layout.now, layout.table[state.BETA]
    converged, scale = int(now["status"]) == state.CONVERGED, float(now["scale"])
    acceptable = acceptable_error(scale)
    if converged:
        output, low, high = layout.table[state.OUTPUT], float(now["b_low"]), float(now["b_high"])
        precision = margin_slack(now)
    else:
        output = _output_so_far(layout)
        low = high = _b_so_far(layout, output)
        precision = 0.0
    play = (high - low) / 2 if high - low > 2 * precision else 0.0
    b = (low + high) / 2 + layout.level

    plane, origin, b_at_origin = None, np.zeros(problem.x.shape[1]), b
    if layout.centre is not None:
        plane = Plane(layout.centre, layout.w.copy() if converged else layout.x @ beta, b)
        if problem.kernel == layout.kernel:
            origin = layout.centre
        else:
            b_at_origin -= float(plane.centre @ plane.w)
            if converged:
                blur = blur_without_centring(layout, layout.centre)
                converged, precision = blur <= acceptable, max(precision, blur)
    converged = converged and is_trustworthy(layout, acceptable)

    coef, fitted = np.empty(len(beta)), np.empty(len(beta))
    coef[layout.names], fitted[layout.names] = beta, output + b
    return Solution(
        problem,
        coef,
        fitted,
        converged,
        steps=int(now["steps"]),
        origin=origin,
        b_at_origin=b_at_origin,
        b_play=play,
        precision=max(precision, 4 * EPS * abs(b)) if converged else TOLERANCE * scale,
        norm_squared=float(beta.dot(output) if plane is None else plane.w.dot(plane.w)),
        plane=plane,
    )


def _output_so_far(layout: Layout) -> Vector:
    """Midway, the loop may not have every point's output."""
    table, now, x = layout.table, layout.now, layout.x.T
    missing: Vector = table[state.BETA]
    output: Vector = table[state.OUTPUT].copy()
    if not missing.any():
        return np.zeros(len(output))
    if layout.centre is not None:
        return np.asarray(x @ (missing @ x))
    first = int(now["cursor" if now["phase"] == state.SUMMING else "active"])
    if now["phase"] == state.STARTING or now["refreshing"]:
        output[first:] = 0.0
    else:
        missing = missing - table[state.COUNTED]
    moved = np.flatnonzero(missing)
    output[first:] += layout.kernel.sum_in_blocks(x[moved], missing[moved], x[first:])
    return output


def _b_so_far(layout: Layout, output: Vector) -> float:
    """Midway, the free points disagree about b: take their mean, if there are any."""
    table = layout.table
    if layout.now["phase"] == state.STARTING:
        return 0.0 if layout.problem.regression else -layout.level
    lows, highs = table[state.AT_LEAST] - output, table[state.AT_MOST] - output
    free = (lows == highs) & (table[state.BETA] != 0)
    b = lows[free].mean() if free.any() else (lows.max() + highs.min()) / 2
    return float(b) if math.isfinite(b) else 0.0
