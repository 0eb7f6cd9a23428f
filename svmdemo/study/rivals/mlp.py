"""A multilayer perceptron with one hidden layer of tanh nodes.

It minimises the cross-entropy (in function fitting, the squared error) plus a little weight decay,
by Levenberg and Marquardt's method, which suits so small a network better than gradient descent.
Training ends when the loss stops falling, or when every point is classified with confidence.
"""

import math

import numpy as np

from svmdemo.study.rivals.fleet import Check, Fleet, Task, with_bias
from svmdemo.svm.arrays import Matrix

DECAY = 0.005
GOAL = -math.log(0.9)  # the worst point's cross-entropy, when its own class gets 90%
MOST_STEPS = 1000
PATIENCE = 10  # it has converged when so many steps together gain less than…
LEAST_GAIN = 1e-3  # …this share of the loss
NEGLIGIBLE = 1e-6  # constant targets let the loss fall to 0


def train_mlps(
    task: Task, starts: int, random: np.random.Generator, check: Check, nodes: int
) -> Fleet:
    inputs = with_bias(task.x)
    first = random.standard_normal((starts, inputs.shape[1] * nodes))
    weights = np.hstack((first, random.standard_normal((starts, nodes + 1)) / np.sqrt(nodes)))
    damping, converged = np.ones(starts), np.zeros(starts, bool)
    history = [_losses(task, weights, inputs)[0]]
    for _step in range(MOST_STEPS):
        check()
        active, losses = np.flatnonzero(~converged), history[-1].copy()
        if not len(active):
            break
        tried = weights[active] - _newton_steps(task, weights[active], inputs, damping[active])
        new_losses, worst = _losses(task, tried, inputs)
        better = new_losses < losses[active]
        weights[active[better]], losses[active[better]] = tried[better], new_losses[better]
        damping[active] *= np.where(better, 0.4, 4.0)
        converged[active] = better & (worst < GOAL) & (not task.regression)
        if len(history) >= PATIENCE:
            converged |= history[-PATIENCE] - losses < LEAST_GAIN * np.maximum(losses, NEGLIGIBLE)
        history.append(losses)
    return Fleet(task, lambda x: _forward(weights, with_bias(x))[1], converged, nodes)


def _layers(weights: Matrix, inputs: Matrix) -> tuple[Matrix, Matrix]:
    """For each start, the weights into the hidden nodes, and those out of them with a bias."""
    width = inputs.shape[1]
    nodes = (weights.shape[1] - 1) // (width + 1)
    return weights[:, : width * nodes].reshape(-1, nodes, width), weights[:, width * nodes :]


def _forward(weights: Matrix, inputs: Matrix) -> tuple[Matrix, Matrix]:
    """The hidden nodes' outputs, by start, node and point; and f, by start and point."""
    first, second = _layers(weights, inputs)
    hidden = np.tanh(first @ inputs.T)
    return hidden, (second[:, None, :-1] @ hidden)[:, 0] + second[:, -1:]


def _losses(task: Task, weights: Matrix, inputs: Matrix) -> tuple[Matrix, Matrix]:
    """For each start, the whole loss and the worst point's."""
    f = _forward(weights, inputs)[1]
    each = np.square(f - task.y) / 2 if task.regression else np.logaddexp(0, -task.y * f)
    return each.sum(axis=1) + _decay(task) / 2 * np.square(weights).sum(axis=1), each.max(axis=1)


def _decay(task: Task) -> float:
    # Squared errors of standardised targets are far smaller than cross-entropies.
    return DECAY / 5 if task.regression else DECAY


def _newton_steps(task: Task, weights: Matrix, inputs: Matrix, damping: Matrix) -> Matrix:
    hidden, f = _forward(weights, inputs)
    if task.regression:
        slope, curvature = f - task.y, np.ones_like(f)
    else:
        belief = np.tanh(f / 2)
        slope, curvature = (belief - task.y) / 2, (1 - belief**2) / 4
    # Backpropagation gives ∂f/∂weight at each point.
    back = _layers(weights, inputs)[1][:, :-1, None] * (1 - hidden**2)
    into_hidden = (back[:, :, None] * inputs.T).reshape(len(f), -1, len(inputs))
    jacobian = np.concatenate((into_hidden, hidden, np.ones_like(f)[:, None]), axis=1)
    gradient = jacobian @ slope[:, :, None] + _decay(task) * weights[:, :, None]
    jacobian *= np.sqrt(curvature)[:, None]
    ridge = (_decay(task) + damping)[:, None, None] * np.eye(weights.shape[1])
    return np.asarray(np.linalg.solve(jacobian @ jacobian.mT + ridge, gradient)[:, :, 0], float)
