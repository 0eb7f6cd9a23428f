"""Where each β may go.

The term ε·|β| has a corner at 0, so a step treats 0 as a wall, like the two ends of the box.
In classification 0 is one of those ends anyway.
"""

import math

from svmdemo.svm.state import EPS, State


def ceiling(s: State, k: int) -> float:
    return 0.0 if s.beta[k] < 0.0 else float(s.high[k])


def floor(s: State, k: int) -> float:
    return 0.0 if s.beta[k] > 0.0 else float(s.low[k])


def is_free(s: State, k: int) -> bool:
    return bool(s.beta[k] != 0.0 and s.low[k] < s.beta[k] < s.high[k])


def mark_directions(s: State, k: int) -> None:
    beta, epsilon = s.beta[k], s.now["epsilon"]
    s.rise[k] = -math.inf if beta >= s.high[k] else (epsilon if beta < 0.0 else -epsilon)
    s.fall[k] = math.inf if beta <= s.low[k] else (-epsilon if beta > 0.0 else epsilon)


def set_beta(s: State, k: int, value: float) -> None:
    s.now["free_count"] -= is_free(s, k)
    s.beta[k] = value
    s.now["free_count"] += is_free(s, k)
    mark_directions(s, k)


def room(s: State, k: int, direction: float) -> float:
    return float(ceiling(s, k) - s.beta[k] if direction > 0.0 else s.beta[k] - floor(s, k))


def shift(s: State, k: int, change: float) -> None:
    """Add to β, landing exactly on the wall if it is within rounding."""
    if abs(change) * (1.0 + 8.0 * EPS) >= room(s, k, change):
        set_beta(s, k, ceiling(s, k) if change > 0.0 else floor(s, k))
    else:
        set_beta(s, k, s.beta[k] + change)
