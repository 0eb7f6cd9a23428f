"""What the rivals have in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmdemo.study.machine import scaler_for
from svmdemo.svm.arrays import Mask, Matrix, Points, Vector

BLOCK = 2048  # points at a time, which keeps the hidden nodes' outputs in the cache

Check = Callable[[], None]  # runs often, and may raise to end the training


class Task:
    """Training points. The rivals always get them standardised, as is good practice for each."""

    def __init__(self, x: Points, y: Vector, regression: bool = False) -> None:
        self.regression, self.scaler = regression, scaler_for(x, True)
        self.level = float(y.mean()) if regression else 0.0
        self.unit = (float(y.std()) or 1.0) if regression else 1.0
        self.x, self.y = self.scaler(x), (y - self.level) / self.unit


@dataclass(frozen=True, eq=False)
class Fleet:
    """One kind of machine, trained once from each start."""

    task: Task
    outputs: Callable[[Points], Matrix]  # in the task's units, with a row for each start
    converged: Mask
    hidden_nodes: int

    def f(self, x: Points) -> Matrix:
        """In the user's units, with a row for each start."""
        blocks = np.array_split(self.task.scaler(x), 1 + len(x) // BLOCK)
        return self.task.level + self.task.unit * np.hstack([self.outputs(b) for b in blocks])


def with_bias(values: Matrix) -> Matrix:
    """One more input, which is always 1."""
    return np.concatenate((values, np.ones((*values.shape[:-1], 1))), axis=-1)
