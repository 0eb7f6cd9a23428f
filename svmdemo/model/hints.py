"""One plain sentence for each right answer that looks broken, with a remedy if there is one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import Document
from svmdemo.model.outcome import Outcome
from svmdemo.model.scales import default_kernel, one_digit
from svmdemo.model.trials import Trials, with_costs_times
from svmdemo.study.machine import predicted_class, without_dust
from svmdemo.study.words import number
from svmdemo.svm.arrays import Vector
from svmdemo.svm.kernels import Gaussian, Polynomial, Sigmoid
from svmdemo.svm.solution import Solution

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
        return edits.with_settings(document, with_costs_times(document.settings, factor))

    return Hint(kind, text, label, remedy)


def _setting_kernel(kind: str, text: str, label: str, **parameters: float) -> Hint:
    return Hint(kind, text, label, lambda document: edits.change_kernel(document, **parameters))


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


def _cured(
    outcome: Outcome, symptom: Callable[[Solution], bool], causes: Iterable[Hint]
) -> Hint | None:
    """The first of the causes whose remedy ends the symptom, alone or else with a larger C."""
    document, rows = outcome.document, outcome.document.training
    trials = Trials(document.x[rows], document.y[rows], document.regression)
    remedied = [(hint, hint.remedy(document).settings) for hint in causes if hint.remedy]
    for factor, (hint, settings) in product((1, 1e2, 1e4), remedied):
        if settings != document.settings:
            tried = trials.solve(with_costs_times(settings, factor))
            if tried and not symptom(tried):
                return hint
    return None


def _raising_C(outcome: Outcome, kind: str, text: str, *factors: float) -> Iterator[Hint]:
    if outcome.solution.at_limit.any():
        yield from (_setting_C(kind, text, _("Raise C"), factor) for factor in factors)


def _setting_tube(kind: str, text: str, label: str, targets: Vector) -> Hint:
    epsilon = one_digit(float(np.ptp(targets)) / 10)
    return Hint(kind, text, label, partial(edits.change_settings, epsilon=epsilon))


def _is_stiff(solution: Solution) -> bool:
    f, y = without_dust(solution.fitted, solution), solution.problem.y
    if solution.problem.regression:
        return bool(np.ptp(f) < 0.05 * np.ptp(y))
    return bool(np.ptp(predicted_class(f)) == 0)


def _flat(outcome: Outcome) -> Iterator[Hint]:
    solution, fitting = outcome.solution, outcome.document.regression
    if fitting and not len(solution.support):
        text = _("The fit is flat because a flat tube already holds every point.")
        y = solution.problem.y
        yield (
            _setting_tube("flat", text, _("Narrow the tube"), y)
            if np.ptp(y)
            else Hint("flat", text)
        )
    elif _is_stiff(solution):
        kind = "flat" if fitting else "one-prediction"
        symptom = (
            _("The fit is almost flat") if fitting else _("Every point is given the same class")
        )
        hint = _cured(outcome, _is_stiff, _causes_of_stiffness(outcome, kind))
        hint = hint or Hint(kind, _("{symptom}: at these settings, nothing else does better."))
        yield replace(hint, text=hint.text.format(symptom=symptom))


def _causes_of_stiffness(outcome: Outcome, kind: str) -> Iterator[Hint]:
    document, problem = outcome.document, outcome.solution.problem
    kernel, spread = problem.kernel, float(problem.x.var(axis=0).sum())

    def narrowing(*shares: float) -> Iterator[Hint]:
        text = _("{symptom}, because the kernel is too wide for the data.")
        for width in (one_digit(share * spread) for share in shares):
            if isinstance(kernel, Gaussian) and width < kernel.width:
                yield _setting_kernel(kind, text, _("Narrow the kernel"), width=width)

    if problem.regression and problem.epsilon > np.ptp(problem.y) / 4:
        text = _("{symptom}, because the tube is too wide for the data.")
        yield _setting_tube(kind, text, _("Narrow the tube"), problem.y)
    if isinstance(kernel, Gaussian) and kernel.width > 10 * spread:
        yield from narrowing(0.25)
    if isinstance(kernel, Sigmoid):
        text = _("{symptom}, because tanh is nearly constant at these settings.")
        usual = partial(edits.change_settings, kernel=default_kernel(kernel.name, document))
        yield Hint(kind, text, _("Reset the kernel"), usual)
    cheap = _("{symptom}, because errors cost too little at this C.")
    yield from _raising_C(outcome, kind, cheap, 1e2, 1e4)
    yield from narrowing(0.25, 0.02)
    if not isinstance(kernel, Gaussian):
        yield _standardising(
            kind, _("{symptom}, because this kernel does not suit the data's scale.")
        )
    yield from _raising_C(outcome, kind, cheap, 1e7)
    if not isinstance(kernel, Gaussian):
        text = _("{symptom}, because no shape that this kernel can make does better.")
        for share in (1.0, 0.25, 0.02):
            gaussian = partial(edits.change_settings, kernel=Gaussian(one_digit(share * spread)))
            yield Hint(kind, text, _("Use the Gaussian kernel"), gaussian)


def _uses_all(solution: Solution) -> bool:
    return len(solution.support) == len(solution.coef) > 6


def _all_support(outcome: Outcome) -> Iterator[Hint]:
    if _uses_all(outcome.solution):
        hint = _cured(outcome, _uses_all, _causes_of_all_support(outcome, "all-support"))
        yield hint or Hint("all-support", _("Every point is a support vector at these settings."))


def _causes_of_all_support(outcome: Outcome, kind: str) -> Iterator[Hint]:
    problem = outcome.solution.problem
    if outcome.solution.at_limit.mean() > 0.5:
        text = _("Every point is a support vector: at this C the margin takes them all in.")
        yield from _raising_C(outcome, kind, text, 10, 1e3, 1e5)
    if problem.regression and problem.epsilon < np.ptp(problem.y) / 50:
        text = _("Every point is a support vector: so thin a tube holds none of them.")
        yield _setting_tube(kind, text, _("Widen the tube"), problem.y)
    if isinstance(problem.kernel, Gaussian):
        text = _("Every point is a support vector: so narrow a kernel learns each by heart.")
        usual = float(problem.x.var(axis=0).sum())
        for width in (8 * problem.kernel.width, usual / 4, usual):
            if width > problem.kernel.width:
                yield _setting_kernel(kind, text, _("Widen the kernel"), width=one_digit(width))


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
