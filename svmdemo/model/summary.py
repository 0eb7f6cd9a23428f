"""The result in words, for the window and for the command line."""

from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np

from svmdemo.language import N_, _
from svmdemo.model.document import Document
from svmdemo.model.experiments import own_line_verdict
from svmdemo.model.outcome import Outcome, Place
from svmdemo.study.machine import predicted_class
from svmdemo.study.words import affine, number, percent, point_numbers
from svmdemo.svm.arrays import Indices

PARAMETER_LABELS = {
    "width": N_("Width σ²"),
    "degree": N_("Degree q"),
    "slope": N_("Slope ν"),
    "offset": N_("Offset c"),
}
PLACE_NAMES = {
    False: (N_("beyond margin"), N_("on margin"), N_("inside margin"), N_("misclassified")),
    True: (N_("within tube"), N_("on tube's edge"), N_("outside tube")),
}


class Row(NamedTuple):
    key: str
    label: str
    value: str
    detail: str = ""


def class_name(document: Document, label: float) -> str:
    sign, name = ("+1", document.names.positive) if label > 0 else ("−1", document.names.negative)
    return f"{name} ({sign})" if name and name.replace("-", "−") != sign else sign


def place_name(outcome: Outcome, index: int) -> str:
    return _(PLACE_NAMES[outcome.document.regression][outcome.places[index]])


def describe_settings(document: Document) -> str:
    settings = document.settings
    kernel: Any = settings.kernel
    parts = [_(kernel.title)]
    for field in fields(kernel):
        symbol = PARAMETER_LABELS[field.name].split()[-1]
        parts.append(f"{symbol} = {number(getattr(kernel, field.name))}")
    positive, negative = map(number, settings.costs)
    parts.append(f"C = {positive}" if positive == negative else f"C₊ = {positive}, C₋ = {negative}")
    if document.regression:
        parts.append(f"ε = {number(settings.epsilon)}")
    if settings.standardize:
        parts.append(_("standardised"))
    return ", ".join(parts)


def describe_position(
    document: Document, outcome: Outcome | None, x: tuple[float, ...], digits: int = 4
) -> str:
    """Where x is, and what the machine makes of it."""
    text = ", ".join(number(value, 7) for value in x)
    text = f"x = ({text})" if len(x) > 1 else f"x = {text}"
    if outcome is None:
        return text
    f = outcome.f_at(x)
    text += f"   f(x) = {number(f, digits)}"
    if document.regression:
        return text
    verdict = _("class {name}").format(name=class_name(document, f)) if f else _("on the boundary")
    return f"{text}   →  {verdict}"


def result_rows(outcome: Outcome, digits: int = 4, most: int = 8) -> list[Row]:
    """`most` limits how many points are named in a list."""
    document, solution = outcome.document, outcome.solution

    def count(key: str, label: str, indices: Indices, value: str = "{count}") -> Row:
        detail = point_numbers(indices, most) if len(indices) <= most else ""
        return Row(key, label, value.format(count=len(indices), all=len(solution.coef)), detail)

    def score(value: float) -> str:
        return number(value, digits) if document.regression else percent(value)

    inside = outcome.training_points(Place.INSIDE)
    rows = [count("support", _("Support vectors"), outcome.support, _("{count} of {all}"))]
    if document.regression:
        rows.append(count("outside", _("Outside the tube"), inside))
    else:
        rows.append(count("wrong", _("Misclassified"), outcome.misclassified))
        rows.append(count("inside", _("Inside the margin"), inside))
    label = _("RMS error") if document.regression else _("Accuracy")
    rows.append(Row("score", label, score(outcome.score)))
    if outcome.test_score is not None:
        label = _("Test RMS error") if document.regression else _("Test accuracy")
        rows.append(Row("test", label, score(outcome.test_score)))
    if not document.regression:
        margin = _("undefined") if solution.margin is None else number(solution.margin, digits)
        rows.append(Row("margin", _("Margin 2/‖w‖"), margin))
    rows.append(Row("b", "b", number(outcome.b, digits)))
    if outcome.w is not None:
        names = ("x₁", "x₂") if document.features == 2 else ("x",)
        f = affine(outcome.w, outcome.b, names, digits)
        if document.regression or not outcome.w.any():
            rows.append(Row("line", "", f"f(x) = {f}"))
        else:
            rows.append(Row("line", "", f"{f} = 0"))
    return rows


def own_line_rows(document: Document) -> list[Row]:
    verdict = own_line_verdict(document)
    if verdict is None:
        return []
    margin = _("none") if verdict.wrong.any() else number(verdict.margin)
    return [
        Row("own-wrong", _("Your line's errors"), str(verdict.wrong.sum())),
        Row("own-margin", _("Your line's margin"), margin),
    ]


def confusion(outcome: Outcome) -> list[list[int]] | None:
    """Test points, with a row for each true class and a column for each prediction, +1 first."""
    document = outcome.document
    if document.regression or not document.held_out.any():
        return None
    truth, guess = document.y[document.held_out], predicted_class(outcome.f[document.held_out])
    return [[int(np.sum((truth == t) & (guess == g))) for g in (1, -1)] for t in (1, -1)]
