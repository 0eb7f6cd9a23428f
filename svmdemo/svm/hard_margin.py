"""What to say when the α of a hard margin grow past what float64 can hold."""

from dataclasses import replace

import numpy as np

from svmdemo.language import _
from svmdemo.svm import engine, state
from svmdemo.svm.kernels import Gaussian, Linear
from svmdemo.svm.layout import Layout
from svmdemo.svm.problem import Problem


def is_known_separable(problem: Problem) -> bool:
    """Whether a hard margin exists all the same."""
    x, y = problem.x, problem.y
    if isinstance(problem.kernel, Gaussian):
        # It can fit any targets, unless they disagree on one spot.
        spot = np.unique(x, axis=0, return_inverse=True)[1].ravel()
        highest = np.full(len(y), -np.inf)
        np.maximum.at(highest, spot, y)
        return bool((highest[spot] - y).max() <= 2 * problem.epsilon)
    # Separability does not depend on the features' scales, so try again with even ones.
    basis = problem.kernel.span(x)
    if basis is None:
        return False
    layout = Layout(replace(problem, x=basis, kernel=Linear()))
    while (status := engine.advance(layout.arrays)) == state.RUNNING:
        pass
    return status == state.CONVERGED


def refusal(problem: Problem) -> str:
    if not problem.kernel.is_inner_product:
        return _(
            "This kernel is not a true inner product, and here the α grow without end, so the "
            "points are not separable by a hard margin: use a finite C."
        )
    if problem.regression:
        return _("No curve of this kernel keeps every point in the tube: use a finite C.")
    return _(
        "These points are not separable with this kernel (or only by a gap too thin to "
        "compute), so there is no hard margin: use a finite C."
    )
