"""An RBF network: k-means places Gaussian nodes, and least squares weighs them.

Each start takes the width with the least leave-one-out error on the training points.
"""

import numpy as np

from svmdemo.study.rivals.fleet import Check, Fleet, Task, with_bias
from svmdemo.svm.arrays import Mask, Matrix, Points

MOST_ROUNDS = 300
SPREADS = (0.5, 0.7, 1.0, 1.4, 2.0, 3.0)  # σ, in mean distances from a centre to its neighbour
RIDGE = 1e-4


def train_rbf_networks(
    task: Task, starts: int, random: np.random.Generator, check: Check, nodes: int
) -> Fleet:
    nodes = min(nodes, len(np.unique(task.x, axis=0)))
    centres, converged = k_means(task.x, nodes, starts, random, check)
    between = np.stack([_squared_distances(each, each[None])[0] for each in centres])
    spacing = np.sqrt(np.sort(between, axis=2)[:, :, min(1, nodes - 1)]).mean(axis=1)
    squares = _squared_distances(task.x, centres)
    least = np.full(starts, np.inf)
    sigmas, weights = np.ones(starts), np.zeros((starts, nodes + 1, 1))
    for spread in SPREADS:
        check()
        tried = spread * np.where(spacing > 0, spacing, 1.0)
        fitted, errors = _least_squares(_activations(squares, tried), task.y)
        better = errors < least
        least[better], sigmas[better], weights[better] = (
            errors[better],
            tried[better],
            fitted[better],
        )

    def outputs(x: Points) -> Matrix:
        return (_activations(_squared_distances(x, centres), sigmas) @ weights)[:, :, 0]

    return Fleet(task, outputs, converged, nodes)


def k_means(
    x: Points, count: int, starts: int, random: np.random.Generator, check: Check
) -> tuple[Matrix, Mask]:
    """Lloyd's algorithm from k-means++ starts. Gives each start's centres, and if they settled."""
    centres = x[random.integers(len(x), size=(starts, 1))]
    nearest = np.full((starts, len(x)), np.inf)
    while centres.shape[1] < count:
        nearest = np.minimum(nearest, _squared_distances(x, centres[:, -1:])[:, :, 0])
        odds = nearest.cumsum(axis=1)
        drawn = (odds > random.random((starts, 1)) * odds[:, -1:]).argmax(axis=1)
        centres = np.concatenate((centres, x[drawn, None]), axis=1)
    moving = np.ones(starts, bool)
    for _round in range(MOST_ROUNDS):
        check()
        old = centres[moving]
        owners = _squared_distances(x, old).argmin(axis=2)
        sums = (owners[:, None] == np.arange(count)[:, None]) @ with_bias(x)
        sizes = sums[:, :, -1:]
        centres[moving] = new = np.where(sizes > 0, sums[:, :, :-1] / np.maximum(sizes, 1), old)
        moving[moving] = (new != old).any(axis=(1, 2))
        if not moving.any():
            break
    return centres, ~moving


def _squared_distances(x: Points, centres: Matrix) -> Matrix:
    """By start, point and centre."""
    squares = np.square(x[:, 0, None] - centres[:, None, :, 0])
    for axis in range(1, x.shape[1]):
        squares += np.square(x[:, axis, None] - centres[:, None, :, axis])
    return squares


def _activations(squares: Matrix, sigmas: Matrix) -> Matrix:
    # The floor keeps out subnormal numbers, which are a hundred times slower.
    return with_bias(np.exp(np.maximum(squares / (-2 * sigmas**2)[:, None, None], -100)))


def _least_squares(design: Matrix, y: Matrix) -> tuple[Matrix, Matrix]:
    """The weights, and their leave-one-out squared error, which needs no further fits."""
    projector = np.linalg.solve(design.mT @ design + RIDGE * np.eye(design.shape[2]), design.mT)
    weights = projector @ y[:, None]
    leverage = (design * projector.mT).sum(axis=2)
    return weights, np.square((y - (design @ weights)[:, :, 0]) / (1 - leverage)).sum(axis=1)
