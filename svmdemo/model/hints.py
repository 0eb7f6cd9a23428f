"""One plain sentence for each right answer that looks broken, with a remedy if there is one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import Document
from svmdemo.model.outcome import Outcome
from svmdemo.model.scales import default_kernel, one_digit
from svmdemo.study.machine import predicted_class
from svmdemo.study.words import number
from svmdemo.svm.kernels import Gaussian, Linear, Polynomial, Sigmoid

SWAMPING = 20.0  # the ratio of the two axes' spreads from which one hardly counts


@dataclass(frozen=True)
class Hint:
    kind: str
    text: str
    remedy_label: str = ""
    remedy: Callable[[Document], Document] | None = None


def what_is_missing(document: Document) -> Hint | None:
    """What to do next, if there is nothing to solve yet."""
    y = document.y[document.training]
    if not len(y):
        if document.regression:
            return Hint("empty", _("Click to add points for the curve to follow."))
        return Hint("empty", _("Click to add points of one class, and right-click for the other."))
    if not document.regression and y.min() == y.max():
        text = _("All the points are in one class: add a point of class {other}.")
        return Hint("one-class", text.format(other="−1" if y[0] > 0 else "+1"))
    return None


def no_hard_margin(reason: str, kind: str = "not-separable") -> Hint:
    soften = partial(edits.change_settings, hard_margin=False)
    return Hint(kind, reason, _("Use a soft margin"), soften)


def hints_for(outcome: Outcome) -> tuple[Hint, ...]:
    """The most urgent first."""
    if not outcome.solution.converged:
        return (_unfinished(outcome.document),)
    checks = (_swamped, _flat, _all_support, _same_spot, _indefinite, _not_unique)
    return tuple(hint for check in checks for hint in check(outcome))


def _standardising(kind: str, text: str) -> Hint:
    return Hint(kind, text, _("Standardise"), partial(edits.standardize, on=True))


def _setting_C(kind: str, text: str, label: str, factor: float) -> Hint:
    def remedy(document: Document) -> Document:
        positive, negative = document.settings.C, document.settings.C_negative
        return edits.change_settings(
            document,
            C=one_digit(positive * factor),
            C_negative=negative and one_digit(negative * factor),
            hard_margin=False,
        )

    return Hint(kind, text, label, remedy)


def _setting_kernel(kind: str, text: str, label: str, **parameters: float) -> Hint:
    return Hint(kind, text, label, partial(edits.change_kernel, **parameters))


def _unfinished(document: Document) -> Hint:
    text = _("Unfinished: these settings need more digits than the computer's arithmetic has.")
    settings, kernel = document.settings, document.settings.kernel
    if settings.hard_margin:
        return no_hard_margin(text, "unfinished")
    if not settings.standardize and not isinstance(kernel, Gaussian) and settings.C <= 1e8:
        return _standardising("unfinished", text)
    if isinstance(kernel, Polynomial) and kernel.degree > 3 and settings.C <= 1e4:
        return _setting_kernel("unfinished", text, _("Lower the degree"), degree=kernel.degree - 2)
    return _setting_C("unfinished", text, _("Lower C"), min(1e-3, 1e6 / settings.C))


def _swamped(outcome: Outcome) -> Iterator[Hint]:
    document = outcome.document
    if document.features == 2 and not document.settings.standardize and len(document) > 3:
        spreads = document.x[document.training].std(axis=0)
        if spreads.max() > SWAMPING * spreads.min() > 0 and not document.has_equal_axes:
            text = _("{large} varies {ratio} times as much as {small}, and swamps it.")
            small, large = (document.axis_names[axis] for axis in spreads.argsort())
            ratio = number(spreads.max() / spreads.min(), 2)
            yield _standardising("swamped", text.format(large=large, small=small, ratio=ratio))


def _flat(outcome: Outcome) -> Iterator[Hint]:
    document, solution = outcome.document, outcome.solution
    f, y = outcome.f[document.training], solution.problem.y
    if document.regression:
        if not len(solution.support):
            text = _("The fit is flat because a flat tube already holds every point.")
            narrower = partial(edits.change_settings, epsilon=one_digit(float(np.ptp(y)) / 10))
            yield Hint("flat", text, *((_("Narrow the tube"), narrower) if np.ptp(y) else ()))
        elif np.ptp(f) < 0.05 * np.ptp(y):
            yield _stiff(outcome, "flat", _("The fit is almost flat"))
    elif np.ptp(predicted_class(f)) == 0:
        yield _stiff(outcome, "one-prediction", _("Every point is given the same class"))


def _stiff(outcome: Outcome, kind: str, symptom: str) -> Hint:
    document, kernel = outcome.document, outcome.document.settings.kernel
    spread = float(outcome.solution.problem.x.var(axis=0).sum())
    if isinstance(kernel, Gaussian) and kernel.width > 10 * spread > 0:
        text = _("{symptom}, because the kernel is far wider than the data.")
        label, width = _("Narrow the kernel"), one_digit(spread / 4)
        return _setting_kernel(kind, text.format(symptom=symptom), label, width=width)
    if isinstance(kernel, Sigmoid) and kernel != default_kernel(kernel.name, document):
        text = _("{symptom}, because tanh is nearly constant at these settings.")
        usual = partial(edits.change_settings, kernel=default_kernel(kernel.name, document))
        return Hint(kind, text.format(symptom=symptom), _("Reset the kernel"), usual)
    if outcome.solution.is_flat and isinstance(kernel, (Linear, Polynomial)):
        text = _("{symptom}, because no shape that this kernel can make does better.")
        gaussian = partial(edits.choose_kernel, name=Gaussian.name)
        return Hint(kind, text.format(symptom=symptom), _("Use the Gaussian kernel"), gaussian)
    text = _("{symptom}, because errors cost too little at this C.")
    return _setting_C(kind, text.format(symptom=symptom), _("Raise C"), 100)


def _all_support(outcome: Outcome) -> Iterator[Hint]:
    solution, kernel = outcome.solution, outcome.document.settings.kernel
    if len(solution.support) == len(solution.coef) > 6:
        if solution.at_limit.mean() > 0.5:
            text = _("Every point is a support vector: at this C the margin takes them all in.")
            yield _setting_C("all-support", text, _("Raise C"), 10)
        elif isinstance(kernel, Gaussian):
            text = _("Every point is a support vector: so narrow a kernel learns each by heart.")
            label, width = _("Widen the kernel"), one_digit(8 * kernel.width)
            yield _setting_kernel("all-support", text, label, width=width)


def _same_spot(outcome: Outcome) -> Iterator[Hint]:
    document = outcome.document
    if document.regression:
        return
    # Of two points on one spot in both classes, one is wrong and both are support vectors.
    suspects = outcome.support
    spots = document.positions[suspects] @ np.array((1, 1j))
    positive = document.y[suspects] > 0
    _shared, ours, theirs = np.intersect1d(spots[positive], spots[~positive], return_indices=True)
    if len(ours):
        first, second = sorted((suspects[positive][ours[0]], suspects[~positive][theirs[0]]))
        text = _("Points {first} and {second} share a spot but not a class, so one must be wrong.")
        yield Hint("same-spot", text.format(first=first + 1, second=second + 1))


def _indefinite(outcome: Outcome) -> Iterator[Hint]:
    kernel = outcome.document.settings.kernel
    if not kernel.is_inner_product:
        text = _(
            "This kernel is not a true inner product, so 2/‖w‖ is undefined "
            "and the optimum may be a local one."
        )
        yield Hint("indefinite", text)


def _not_unique(outcome: Outcome) -> Iterator[Hint]:
    play = outcome.solution.b_play
    if play:
        text = _(
            "No α lies strictly between 0 and C, so any b from {low} to {high} is as good: "
            "this is the middle."
        )
        low, high = number(outcome.b - play), number(outcome.b + play)
        yield Hint("b-not-unique", text.format(low=low, high=high))
    if outcome.solution.shared:
        text = _("Several sets of α give this same f: this one shares the load most evenly.")
        yield Hint("alpha-not-unique", text)
