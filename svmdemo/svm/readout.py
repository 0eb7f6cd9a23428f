"""Reading the answer out of the loop's arrays."""

import math
from typing import NamedTuple

import numpy as np

from svmdemo.svm import state
from svmdemo.svm.arrays import Indices, Mask, Vector
from svmdemo.svm.kernels import Polynomial
from svmdemo.svm.layout import Layout
from svmdemo.svm.rounding import blur_without_centring, is_trustworthy
from svmdemo.svm.solution import Plane, Solution
from svmdemo.svm.state import EPS
from svmdemo.svm.verdict import TOLERANCE, acceptable_error


class Margin(NamedTuple):
    """The points on the margin or the tube's edge, and which signs their β may have."""

    points: Indices
    positive: Mask
    negative: Mask


def margin_of(layout: Layout) -> Margin:
    """For a run that has converged, in an order that shuffling the points does not change."""
    table, now = layout.table, layout.now
    error = table[state.Y] - table[state.OUTPUT] - (now["b_low"] + now["b_high"]) / 2
    near = now["near"]
    on = np.flatnonzero(np.abs(np.abs(error) - now["epsilon"]) <= near)
    positive = (error[on] >= now["epsilon"] - 2 * near) & (table[state.HIGH, on] > 0)
    negative = (error[on] <= 2 * near - now["epsilon"]) & (table[state.LOW, on] < 0)
    return Margin(layout.names[on], positive, negative)


def solution_of(layout: Layout) -> Solution:
    problem, now, beta = layout.problem, layout.now, layout.table[state.BETA]
    converged, scale = int(now["status"]) == state.CONVERGED, float(now["scale"])
    if converged:
        output, low, high = layout.table[state.OUTPUT], float(now["b_low"]), float(now["b_high"])
        precision = float(now["near"])
    else:
        output, precision = _output_so_far(layout), 0.0
        low = high = _b_so_far(layout, output)
    play = (high - low) / 2 if high - low > 2 * precision else 0.0
    b = b_at_origin = (low + high) / 2 + float(now["level"])

    acceptable = acceptable_error(scale)
    if layout.has_plane:
        both = layout.w_and_centre()
        w, origin = both[0] if converged else layout.x @ beta, both[1]
        plane, norm_squared = Plane(origin, w, b), w.dot(w)
        if isinstance(problem.kernel, Polynomial):
            origin, b_at_origin = np.zeros(problem.x.shape[1]), b - float(origin.dot(w))
            blur = blur_without_centring(layout, plane.centre) if converged else 0.0
            converged, precision = converged and blur <= acceptable, max(precision, blur)
    else:
        plane, origin, norm_squared = None, np.zeros(problem.x.shape[1]), beta.dot(output)
    converged = converged and is_trustworthy(layout, acceptable)
    precision = max(precision, 4 * EPS * abs(b)) if converged else TOLERANCE * scale

    coef, fitted = np.empty(len(beta)), np.empty(len(beta))
    coef[layout.names], fitted[layout.names] = beta, output + b
    steps, norm = int(now["steps"]), float(norm_squared)
    return Solution(
        problem, coef, fitted, converged, steps, origin, b_at_origin, play, precision, norm, plane
    )


def _output_so_far(layout: Layout) -> Vector:
    """Midway, the loop may not have every point's output."""
    table, now, x = layout.table, layout.now, layout.x.T
    missing: Vector = table[state.BETA]
    output: Vector = table[state.OUTPUT].copy()
    if not missing.any():
        return np.zeros(len(output))
    if layout.has_plane:
        return np.asarray(x @ (missing @ x))
    first = int(now["cursor" if now["phase"] == state.SUMMING else "active"])
    if now["refreshing"]:
        output[first:] = 0.0
    else:
        missing = missing - table[state.COUNTED]
    moved = np.flatnonzero(missing)
    output[first:] += layout.kernel.sum_in_blocks(x[moved], missing[moved], x[first:])
    return output


def _b_so_far(layout: Layout, output: Vector) -> float:
    """Midway, the free points disagree about b: take their mean, if there are any."""
    table = layout.table
    lows, highs = table[state.AT_LEAST] - output, table[state.AT_MOST] - output
    free = (lows == highs) & (table[state.BETA] != 0)
    b = lows[free].mean() if free.any() else (lows.max() + highs.min()) / 2
    return float(b) if math.isfinite(b) else 0.0
