"""Reviewing a run from time to time, and deciding when it is over."""

import math
from typing import Any

from svmdemo.svm.box import bound_b, is_free, room, shift, violation
from svmdemo.svm.lanes import add_count, dot, each, whole
from svmdemo.svm.newton import DELICATE, MOST_FREE, factorise_four
from svmdemo.svm.outputs import TILE, begin_catching_up, begin_refresh, drift
from svmdemo.svm.rows import LINEAR, POLYNOMIAL, entry_cost
from svmdemo.svm.shrinking import choose_active
from svmdemo.svm.state import CONVERGED, EPS, STEPPING, STUCK, TINY, UNBOUNDED, State

TOLERANCE = 1e-6  # the KKT violation to aim for
ACCEPTABLE = 1e-3  # the most that f may be off, and still be called converged
MOST_POLISHES = 40
LAST_SWEEP = MOST_POLISHES + 2  # sweeping dust ends the polishing, and is counted with it
MOST_DOUBTS = 30  # reviews at which rounding was seen to be in the way
MOST_TIED = 200
DUST = 1e-10


def unit(now: Any) -> float:
    """What tolerances are fractions of. With a tiny C all of f's variation is tiny too."""
    return float(min(now["scale"], now["load"] if now["load"] > 0.0 else 1.0, 1.0))


def acceptable_error(scale: float) -> float:
    return ACCEPTABLE * max(min(scale, 1.0), scale / 100.0)


def has_drifted(s: State) -> bool:
    return drift(s) > 0.01 * TOLERANCE * unit(s.now)


def begin_review(s: State, settled: bool) -> None:
    now = s.now
    now["doubts"] += settled and now["noise"] > TOLERANCE * unit(now)
    if now["kernel"] == LINEAR or (settled and s.n <= TILE) or has_drifted(s):
        begin_refresh(s)
    else:
        begin_catching_up(s)


def finish_review(s: State) -> None:
    """With every output up to date: set the goal, or give up, and choose the active points."""
    now = s.now
    for k in each(0, s.n):
        s.counted[k] = s.beta[k]
    bound_b(s, s.n)
    measure_noise(s)
    now["goal"] = max(now["tolerance"] * unit(now), 2.0 * now["noise"])
    now["near"] = max(1e-3 * TOLERANCE * unit(now), 4.0 * now["noise"])
    now["phase"], now["refreshing"], now["steps_at_review"] = STEPPING, 0, now["steps"]
    hopeless = not now["noise"] < 10.0 * acceptable_error(now["scale"])
    now["doubts"] += 3 * (now["noise"] > now["scale"])
    if hopeless and has_open_box(s):
        now["status"] = UNBOUNDED
    elif not math.isfinite(now["noise"] + violation(now)):
        now["status"] = STUCK
    elif now["doubts"] > MOST_DOUBTS or now["steps"] > most_steps(s):
        now["goal"], now["polishes"] = math.inf, LAST_SWEEP + 1  # be judged as it stands
    elif s.n > TILE and now["load"] > 0.0 and (now["active"] < s.n or violation(now) > now["goal"]):
        choose_active(s)
        bound_b(s, now["active"])
    now["next_review"] = now["work"] + 4.0 * review_cost(s)


def most_steps(s: State) -> int:
    """Pair steps alone may crawl. With Newton's help, only rounding makes a run long."""
    noisy = s.now["use_newton"] and s.now["noise"] > 0.1 * TOLERANCE * unit(s.now)
    return 1000 + 40 * s.n if noisy else 50_000 + 200 * s.n


def review_cost(s: State) -> float:
    now, entry = s.now, entry_cost(s.now, s.x) + 0.15
    if now["kernel"] == LINEAR:
        return 4000.0 + s.n * (8.0 + 0.5 * len(s.x))
    rows = 0 if now["active"] == s.n else now["free_count"] + 20
    if 30.0 * EPS * now["load"] > 0.01 * TOLERANCE * unit(now):
        for k in each(0, s.n):
            rows = add_count(rows, s.beta[k] != 0.0)
    return float(4000.0 + s.n * (6.0 + rows * entry))


def measure_noise(s: State) -> None:
    """Each term of Kβ is rounded, and the errors add up like a random walk."""
    now, terms = s.now, s.spare_1
    for k in each(0, s.n):
        terms[k] = abs(s.beta[k])
    load = dot(terms, s.reach, 0, whole(s.n))
    inverse = 1.0 / (load + TINY)
    for k in each(0, s.n):
        terms[k] *= s.reach[k] * inverse
    squares = dot(terms, terms, 0, whole(s.n))
    # Where b is an interval, no comparison is close.
    b = min(abs(now["b_low"]), abs(now["b_high"]))
    roundings = 1.5 if now["kernel"] == LINEAR else 2.0 + now["degree"]
    size = roundings * load * math.sqrt(squares) + b + now["epsilon"]
    now["load"], now["noise"] = load, EPS * size + drift(s)
    now["work"] += 1.0 * s.n


def wants_polish(s: State, i: int, j: int) -> bool:
    """Go on past the goal to the last digits: where that is cheap, or where f is delicate."""
    now = s.now
    delicate = now["load"] > DELICATE * now["scale"]
    if not now["use_newton"] or now["free_count"] > (MOST_FREE if delicate else 100):
        return False
    if now["noise"] > acceptable_error(now["scale"]):
        return False
    floor = max(0.5 * now["noise"], (1e-14 if s.n <= 40 else 1e-10) * unit(now))
    if now["noise"] - drift(s) > 0.01 * TOLERANCE * unit(now):
        floor = 0.0
    exhausted = now["newtons_in_a_row"] >= 2 and is_free(s, i) and is_free(s, j)
    return bool(now["polishes"] < MOST_POLISHES and violation(now) > floor and not exhausted)


def conclude(s: State) -> None:
    now = s.now
    bound_b(s, s.n)
    if not max(violation(now), 0.0) / 2.0 + now["noise"] <= acceptable_error(now["scale"]):
        now["status"] = UNBOUNDED if has_open_box(s) else STUCK
    elif now["polishes"] <= LAST_SWEEP and sweep_dust(s):
        now["polishes"] = max(now["polishes"], MOST_POLISHES) + 1
        begin_refresh(s)
    else:
        now["near"] = max(now["near"], violation(now))
        now["status"], now["maybe_tied"] = CONVERGED, may_be_tied(s)


def has_open_box(s: State) -> bool:
    """Whether both classes have a hard margin: only then can β grow without end."""
    above = below = 0
    for k in each(0, s.n):
        above = add_count(above, s.high[k] == math.inf)
        below = add_count(below, s.low[k] == -math.inf)
    return above > 0 and below > 0


def sweep_dust(s: State) -> bool:
    """Put on its wall each β that only rounding holds off it. Return whether there was one."""
    now, swept = s.now, False
    harmless = max(min(1e-3 * TOLERANCE * unit(now), DUST * now["load"]), now["noise"] - drift(s))
    for k in range(now["active"]):
        if is_free(s, k):
            up, down = room(s, k, 1.0), room(s, k, -1.0)
            if min(up, down) * s.reach[k] <= harmless and is_small(s, min(up, down)):
                shift(s, k, up if up < down else -down)
                swept = True
    return swept


def is_small(s: State, change: float) -> bool:
    larger = 0
    for k in each(0, s.n):
        larger = add_count(larger, DUST * abs(s.beta[k]) > change)
    return larger > 0


def may_be_tied(s: State) -> bool:
    """Whether points on the margin may share a spot, or be dependent in a finite feature space."""
    now = s.now
    finite = now["kernel"] == LINEAR or now["kernel"] == POLYNOMIAL
    if not (finite or now["maybe_twins"]):
        return False
    b, near = (now["b_low"] + now["b_high"]) / 2.0, now["near"]
    count = 0
    for k in range(now["active"]):
        if s.at_least[k] - s.output[k] >= b - near or s.at_most[k] - s.output[k] <= b + near:
            s.chosen[count], s.spare_1[count] = k, s.x[0, k]
            count += 1
    if count > MOST_TIED:
        return bool(now["maybe_twins"])
    for first in range(0, count - 1 if finite else 0, 4):
        if factorise_four(s, first, count) < 1e-10:
            return True
    alike = 0
    for a in range(count):
        for c in each(0, a):
            alike = add_count(alike, s.spare_1[c] == s.spare_1[a])
    return alike > 0
