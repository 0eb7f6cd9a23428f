"""Rosenblatt's perceptron: while a point is misclassified, add a little of it to the weights."""

import numpy as np

from svmdemo.study.rivals.fleet import Check, Fleet, Task, with_bias
from svmdemo.svm.fit import solve
from svmdemo.svm.kernels import Linear
from svmdemo.svm.problem import classification
from svmdemo.svm.solver import NotSeparable

RATE = 0.2
MOST_UPDATES = 20_000
MOST_HOPELESS_UPDATES = 1500  # where no line separates, updates only look for a lucky one


def is_separable(task: Task, check: Check) -> bool:
    """Whether a line can separate the classes, which is when a hard margin exists."""
    try:
        solve(classification(task.x, task.y, Linear(), np.inf), watch=lambda _solver: check())
    except NotSeparable:
        return False
    return True


def train_perceptrons(
    task: Task, starts: int, random: np.random.Generator, check: Check, separable: bool
) -> Fleet:
    """One that never separates the points ends with the best line it met: the pocket algorithm."""
    signed = with_bias(task.x) * task.y[:, None]
    weights = random.standard_normal((starts, signed.shape[1]))
    pocket, fewest = weights.copy(), np.full(starts, len(signed) + 1)
    for _update in range(MOST_UPDATES if separable else MOST_HOPELESS_UPDATES):
        check()
        wrong = weights @ signed.T <= 0
        errors = np.count_nonzero(wrong, axis=1)
        better = errors < fewest
        pocket[better], fewest[better] = weights[better], errors[better]
        if not errors.any():
            break
        # The wrong points of all the starts are in one list, and each start draws from its part.
        draws = errors.cumsum() - errors + (random.random(starts) * errors).astype(np.intp)
        learning = errors > 0
        weights[learning] += RATE * signed[np.flatnonzero(wrong)[draws[learning]] % len(signed)]
    return Fleet(task, lambda x: pocket @ with_bias(x).T, fewest == 0, hidden_nodes=0)
