"""Where each β may go, and what the KKT conditions then ask of f.

The term ε·|β| has a corner at 0, so a step treats 0 as a wall, like the two ends of the box.
In classification 0 is one of those ends anyway.
"""

import math
from typing import Any

from svmdemo.svm.lanes import INDEX_MASK, NO_BEST, each, keep_best, keep_largest, value_of
from svmdemo.svm.state import EPS, State


def wall(s: State, k: int, direction: float) -> float:
    """The first wall that β meets."""
    beta, low, high = s.beta[k], s.low[k], s.high[k]
    ceiling, floor = 0.0 if beta < 0.0 else high, 0.0 if beta > 0.0 else low
    return float(ceiling if direction > 0.0 else floor)


def room(s: State, k: int, direction: float) -> float:
    return float(abs(wall(s, k, direction) - s.beta[k]))


def is_free(s: State, k: int) -> bool:
    return bool((s.beta[k] != 0.0) & (s.low[k] < s.beta[k]) & (s.beta[k] < s.high[k]))


def moved(value: float, change: float, limit: float) -> float:
    """value + change, landing exactly on the limit if that is within rounding."""
    return limit if abs(change) * (1.0 + 8.0 * EPS) >= abs(limit - value) else value + change


def shift(s: State, k: int, change: float) -> None:
    set_beta(s, k, moved(s.beta[k], change, wall(s, k, change)))


def set_beta(s: State, k: int, value: float) -> None:
    now = s.now
    now["load"] += (abs(value) - abs(s.beta[k])) * s.reach[k]
    now["peak_load"] = max(now["peak_load"], now["load"])
    now["free_count"] -= is_free(s, k)
    s.beta[k] = value
    now["free_count"] += is_free(s, k)
    below, above = s.y[k] - now["epsilon"], s.y[k] + now["epsilon"]
    s.at_least[k] = -math.inf if value >= s.high[k] else (above if value < 0.0 else below)
    s.at_most[k] = math.inf if value <= s.low[k] else (below if value > 0.0 else above)


def violation(now: Any) -> float:
    """By how much the KKT conditions fail: they hold if some b lies between its two bounds."""
    return float(now["b_low"] - now["b_high"])


def bound_b(s: State, count: int) -> None:
    """Find b's bounds from the first `count` points, and the point that sets the lower one."""
    now = s.now
    low = minus_high = best = NO_BEST
    for k in each(0, count):
        low = keep_largest(low, s.at_least[k] - s.output[k])
        minus_high = keep_largest(minus_high, s.output[k] - s.at_most[k])
    b_low = value_of(low)
    for k in each(0, count):
        best = keep_best(best, (s.at_least[k] - s.output[k]) - b_low, k)
    now["b_low"], now["b_high"], now["riser"] = b_low, -value_of(minus_high), best & INDEX_MASK
