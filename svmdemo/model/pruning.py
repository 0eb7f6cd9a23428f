"""Keeping only the support vectors, and saying what that did to the solution."""

import numpy as np

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import Document
from svmdemo.model.outcome import Outcome
from svmdemo.study.words import number

MOST_COMPARED = 200


def keep_support(document: Document, outcome: Outcome) -> Document:
    """Test points stay too: they have no say in the solution, and go on testing it."""
    if not len(outcome.support):
        raise ValueError(_("There are no support vectors to keep: the tube holds every point."))
    return edits.keep_points(document, np.flatnonzero((outcome.coef != 0) | document.held_out))


def what_pruning_did(before: Outcome, after: Outcome) -> str:
    """Both solutions are compared at the earlier points, the removed ones included."""
    document, solutions = before.document, (before.solution, after.solution)
    sample = np.unique(np.linspace(0, len(document) - 1, MOST_COMPARED).astype(np.intp))
    change = after.machine.f(document.x[sample]) - before.f[sample]
    noise = 10 * max(solution.precision for solution in solutions)
    if np.abs(change).max() <= noise:
        if document.regression:
            text = _("The curve stayed put: the points removed had α = 0, so f never used them.")
        else:
            text = _("The boundary stayed put: the points removed had α = 0, so f never used them.")
        return text
    moved = _("The curve moved") if document.regression else _("The boundary moved")
    if not all(solution.converged for solution in solutions):
        text = _("{moved}, because the solver could not finish at these settings.")
    elif np.ptp(change) <= noise and after.solution.b_play:
        text = _(
            "{moved}, because b is only fixed to an interval, whose middle is taken. "
            "The points removed had narrowed it: b went from {old} to {new}."
        )
    elif document.settings.standardize:
        text = _(
            "{moved}, because standardising uses the mean and spread of all the points, "
            "and those changed."
        )
    elif not document.settings.kernel.is_inner_product:
        text = _(
            "{moved}, because this kernel is not a true inner product: "
            "the solver found another local optimum."
        )
    else:
        text = _("{moved} only by the solver's rounding: f changed by about {change}.")
    largest = number(np.abs(change).max(), 2)
    return text.format(moved=moved, old=number(before.b), new=number(after.b), change=largest)
