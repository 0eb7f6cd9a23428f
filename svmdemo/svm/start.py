"""Getting the table ready for the first step."""

import math

from svmdemo.svm.box import set_beta
from svmdemo.svm.lanes import NO_BEST, add_count, dot, each, keep_largest, value_of, where, whole
from svmdemo.svm.outputs import begin_refresh
from svmdemo.svm.rows import LINEAR, fill_diagonal_and_reach
from svmdemo.svm.state import BETA, FEATURES, OUTPUT, SUMMING, State


def start(s: State) -> None:
    now = s.now
    put_in_order(s)
    if now["kernel"] == LINEAR:
        centre_points(s)
    level_targets(s)
    fill_diagonal_and_reach(s)
    now["active"], now["violation_at_newton"] = s.n, 2.0 * now["scale"]
    guessed = 0
    for k in each(0, s.n):
        s.at_least[k] = where(s.high[k] > 0.0, s.y[k] - now["epsilon"], -math.inf)
        s.at_most[k] = where(s.low[k] < 0.0, s.y[k] + now["epsilon"], math.inf)
        guessed = add_count(guessed, s.beta[k] != 0.0)
    now["cursor"], now["phase"] = s.n, SUMMING
    if guessed:
        for k in range(s.n):
            guess, s.beta[k] = s.beta[k], 0.0
            set_beta(s, k, guess)
        if not now["knows_output"]:
            begin_refresh(s)


def put_in_order(s: State) -> None:
    for row in range(len(s.table)):
        if row <= (OUTPUT if s.now["knows_output"] else BETA) or row >= FEATURES:
            values = s.table[row]
            for k in each(0, s.n):
                s.spare_1[k] = values[s.name[k]]
            for k in each(0, s.n):
                values[k] = s.spare_1[k]


def centre_points(s: State) -> None:
    """Moving the origin does not change the linear kernel's answer, and it saves digits."""
    for k in each(0, s.n):
        s.spare_1[k] = 1.0
    for feature in range(len(s.x)):
        values = s.x[feature]
        centre = values[s.n + 1] = dot(values, s.spare_1, 0, whole(s.n)) / s.n
        for k in each(0, s.n):
            values[k] -= centre


def level_targets(s: State) -> None:
    """Measure the targets from near b, so that small differences in f keep their digits."""
    now, positives, negatives = s.now, 0, 0
    top = minus_bottom = positive_cost = negative_cost = NO_BEST
    for k in each(0, s.n):
        top, minus_bottom = keep_largest(top, s.y[k]), keep_largest(minus_bottom, -s.y[k])
        positive_cost = keep_largest(positive_cost, s.high[k])
        negative_cost = keep_largest(negative_cost, -s.low[k])
        positives = add_count(positives, s.high[k] > 0.0)
        negatives = add_count(negatives, s.low[k] < 0.0)
    highest, lowest = value_of(top), -value_of(minus_bottom)
    level = (highest + lowest) / 2.0
    if positives < s.n:
        # As C falls, b tends to the label of the class that weighs more.
        heavier = positives * value_of(positive_cost) > negatives * value_of(negative_cost)
        level = highest if heavier else lowest
    now["level"], now["scale"] = level, (highest - lowest) / 2.0 if highest > lowest else 1.0
    for k in each(0, s.n):
        s.y[k] -= level
