"""Refusals of bad input. Every interface shows these same sentences."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmdemo.language import _
from svmdemo.svm.arrays import Points, Vector

MAX_POINTS = 20_000
MAX_MAGNITUDE = 1e100  # squares and sums of such numbers still fit in float64


def check_count(count: int) -> None:
    if count > MAX_POINTS:
        message = _("There are {count:,} points, and the limit is {limit:,}.")
        raise ValueError(message.format(count=count, limit=MAX_POINTS))


def as_number(value: Any, name: str, *, infinite: bool = False) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not (abs(number) <= MAX_MAGNITUDE or (infinite and math.isinf(number))):
        message = _("{name} must be a finite number, at most 1e100 in size, not {value}.")
        raise ValueError(message.format(name=name, value=value))
    return number


def as_positive(value: Any, name: str, *, infinite: bool = False) -> float:
    number = as_number(value, name, infinite=infinite)
    if number <= 0:
        message = _("{name} must be greater than 0, not {value:g}.")
        raise ValueError(message.format(name=name, value=number))
    if number < 1 / MAX_MAGNITUDE:
        message = _("{name} must be at least 1e-100, not {value:g}.")
        raise ValueError(message.format(name=name, value=number))
    return number


def as_epsilon(value: Any) -> float:
    epsilon = as_number(value, "ε")
    if epsilon < 0:
        raise ValueError(_("ε must be 0 or more, not {value:g}.").format(value=epsilon))
    return epsilon


def as_costs(C: Any) -> tuple[float, float]:
    """(C₊, C₋) from one C or from a pair."""
    if isinstance(C, (tuple, list)) or getattr(C, "shape", None):
        if len(C) != 2:
            raise ValueError(_("C must be one number, or a pair with one for each class."))
        return as_positive(C[0], "C", infinite=True), as_positive(C[1], "C", infinite=True)
    cost = as_positive(C, "C", infinite=True)
    return cost, cost


def as_points(x: ArrayLike) -> Points:
    points = _as_array(x, "x")
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or points.shape[1] == 0:
        message = _("x must have the shape (n,) or (n, d), not {shape}.")
        raise ValueError(message.format(shape=points.shape))
    _check_finite(points)
    return points


def as_targets(y: ArrayLike, count: int) -> Vector:
    targets = _as_array(y, "y")
    if targets.ndim == 2 and targets.shape[1] == 1:
        targets = targets[:, 0]
    if targets.ndim != 1:
        raise ValueError(_("y must have the shape (n,), not {shape}.").format(shape=targets.shape))
    if len(targets) != count:
        message = _("There are {count} points but {other} labels or targets.")
        raise ValueError(message.format(count=count, other=len(targets)))
    _check_finite(targets)
    return targets


def check_labels(y: Vector) -> None:
    wrong = np.abs(y) != 1
    if np.count_nonzero(wrong):
        first = int(wrong.argmax())
        message = _("Labels must be +1 or −1, but point {number} has {value:g}.")
        raise ValueError(message.format(number=first + 1, value=y[first]))


def _as_array(values: ArrayLike, name: str) -> Vector:
    try:
        array = np.asarray(values)
        if array.dtype.kind != "c":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(_("{name} must hold real numbers, in rows of one length.").format(name=name))


def _check_finite(values: Vector) -> None:
    if np.vdot(values, values) < MAX_MAGNITUDE**2:  # the usual case, in one quick call
        return
    fine = np.abs(values) <= MAX_MAGNITUDE
    if np.count_nonzero(fine) < fine.size:
        place = tuple(np.argwhere(~fine)[0])
        message = _(
            "Point {number} holds {value:g}: values must be finite (not NaN or infinity), "
            "and at most 1e100 in size."
        )
        raise ValueError(message.format(number=place[0] + 1, value=values[place]))
