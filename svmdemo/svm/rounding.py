"""Last checks near the edge of float64, where the KKT conditions alone could mislead."""

import math

import numpy as np

from svmdemo.svm import state
from svmdemo.svm.arrays import Vector
from svmdemo.svm.box import violation
from svmdemo.svm.layout import Layout
from svmdemo.svm.newton import MOST_FREE
from svmdemo.svm.state import EPS


def is_trustworthy(layout: Layout, acceptable: float) -> bool:
    if layout.now["load"] < 1e10 * acceptable:
        return True
    if not layout.has_plane:
        return amplified_error(layout) <= acceptable
    return remaining_correction(layout) <= acceptable / 2


def blur_without_centring(layout: Layout, centre: Vector) -> float:
    """The rounding in Σ βᵢK(xᵢ, x): the α must give f by the textbook's formula too."""
    lengths = np.sqrt(np.square(layout.x + centre[:, None]).sum(axis=0))
    terms = layout.table[state.BETA] * lengths
    return 1.5 * EPS * math.hypot(*terms[terms != 0].tolist()) * float(lengths.max())


def remaining_correction(layout: Layout) -> float:
    """How far f moves when w puts the free points, and any violators, exactly on the margin."""
    table, x = layout.table, layout.x.T
    b = (layout.now["b_low"] + layout.now["b_high"]) / 2
    f = table[state.OUTPUT] + b
    errors = np.clip(f, table[state.AT_LEAST], table[state.AT_MOST]) - f
    pins = (errors != 0) | (table[state.AT_LEAST] == table[state.AT_MOST])
    if not errors.any():
        return 0.0
    middle = x[pins].mean(axis=0)
    change = np.linalg.lstsq(x[pins] - middle, errors[pins] - errors[pins].mean(), rcond=1e-13)[0]
    return float(np.abs((x - middle) @ change).max())


def amplified_error(layout: Layout) -> float:
    """How far f may be off anywhere, given its errors at the free points.

    Those points pin f down, and a small error there can be a large one far away. So jiggle
    their targets, and see how far f moves.
    """
    table, now, kernel, x = layout.table, layout.now, layout.kernel, layout.x.T
    beta = table[state.BETA]
    pins = x[(beta != 0) & (table[state.LOW] < beta) & (beta < table[state.HIGH])][:MOST_FREE]
    count = len(pins)
    if count < 2:
        return 0.0
    among = kernel(pins, pins)
    size = np.abs(among).max() or 1.0
    system = np.ones((count + 1, count + 1))
    system[:-1, :-1], system[-1, -1] = among / size + 4 * EPS * np.eye(count), 0.0
    jiggles = np.random.RandomState(0).standard_normal((count + 1, 8))
    jiggles[-1] = 0.0
    try:
        changes = np.linalg.solve(system, jiggles)
    except np.linalg.LinAlgError:
        return math.inf
    moves = kernel(x, pins) / size @ changes[:-1] + changes[-1]
    amplification = math.sqrt(np.square(moves).mean(axis=1).max())
    return amplification * (float(now["noise"]) / 2 + max(violation(now), 0.0) / 4)
