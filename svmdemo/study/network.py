"""The machine as a network: a hidden node K(xᵢ, x) for each support vector, weighted by αᵢyᵢ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmdemo.language import _
from svmdemo.study.machine import Machine
from svmdemo.study.words import number
from svmdemo.svm.arrays import Indices, Vector
from svmdemo.svm.kernels import Gaussian, Kernel, Polynomial, Sigmoid


@dataclass(frozen=True, eq=False)
class Activity:
    """One x on its way through. The shares, `rest` and `b` add up to f(x)."""

    nodes: Indices  # those singled out, as indices of training points, in order
    outputs: Vector  # K(xᵢ, x)
    weights: Vector
    others: int  # how many more nodes there are
    rest: float  # the sum of their shares
    b: float

    @property
    def shares(self) -> Vector:
        return self.weights * self.outputs


def activity(
    machine: Machine, x: Sequence[float], rows: int, wanted: Sequence[int] = ()
) -> Activity:
    """If the nodes outnumber the rows, the last row is for all but the wanted and the strongest."""
    solution = machine.solution
    support, problem = solution.support, solution.problem
    outputs = problem.kernel(machine.scaler(np.array([x], float)), problem.x[support])[0]
    weights = solution.coef[support]
    shares, shown = weights * outputs, np.ones(len(support), bool)
    if len(support) > rows:
        strength = np.where(np.isin(support, wanted), np.inf, np.abs(shares))
        shown[np.argpartition(-strength, rows - 1)[rows - 1 :]] = False
    others, rest = int((~shown).sum()), float(shares[~shown].sum())
    return Activity(support[shown], outputs[shown], weights[shown], others, rest, solution.b)


def as_addends(terms: Sequence[float]) -> list[str]:
    """Signed, and to the same decimal place, so that a reader can add them up."""
    largest = max(map(abs, terms))
    if not 0.01 <= largest < 1e6:
        return [("+" if term > 0 else "") + number(term, 3) for term in terms]
    decimals = max(5 - len(str(int(largest))), 0)
    return [f"{term:+.{decimals}f}".replace("-", "−") for term in terms]


def kind_of_network(kernel: Kernel) -> tuple[str, str]:
    """Its name, and what a hidden node does."""
    if isinstance(kernel, Gaussian):
        return _("An RBF network"), _("Each node is a Gaussian bump on one support vector.")
    if isinstance(kernel, Sigmoid):
        node = _("Each node is a tanh unit whose input weights are ν times a support vector.")
        return _("A perceptron with one hidden layer"), node
    if isinstance(kernel, Polynomial):
        node = _("Each node raises xᵢ·x + c to the power {degree}.").format(degree=kernel.degree)
        return _("A polynomial network"), node
    return _("A linear network"), _("Each node is xᵢ·x, so together they are one unit, w·x + b.")
