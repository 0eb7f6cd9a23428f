"""A solved Frame as a readable report, or as data for JSON."""

import math
import unicodedata
from typing import Any

from svmdemo.language import _
from svmdemo.model.frame import Frame
from svmdemo.model.outcome import Outcome
from svmdemo.model.summary import (
    class_name,
    describe_position,
    describe_settings,
    place_name,
    result_rows,
)
from svmdemo.study.machine import predicted_class
from svmdemo.study.words import number

DIGITS = 9
MOST_LISTED = 60


def solved(frame: Frame) -> Outcome:
    """The Frame's outcome, or a refusal that says why there is none."""
    if frame.outcome is None:
        raise ValueError(frame.hints[0].text if len(frame.document) else _("There are no points."))
    probe = frame.document.probe
    if probe and not math.isfinite(frame.outcome.f_at(probe)):
        raise ValueError(_("At this x, f is too large for the computer's arithmetic."))
    return frame.outcome


def as_data(frame: Frame) -> dict[str, Any]:
    """Point numbers start at 1. JSON has no infinity, so an infinite margin is null."""
    outcome, document = solved(frame), frame.document
    solution, names, fitting = outcome.solution, document.names, document.regression
    margin = None if fitting else solution.margin
    data = {
        "points": len(document),
        "classes": None if fitting else [names.positive or "+1", names.negative or "-1"],
        "alpha": outcome.alpha.tolist(),
        "coef": outcome.coef.tolist(),
        "b": outcome.b,
        "w": None if outcome.w is None else outcome.w.tolist(),
        "margin": margin if margin is not None and math.isfinite(margin) else None,
        "objective": solution.objective,
        "support": (outcome.support + 1).tolist(),
        "misclassified": (outcome.misclassified + 1).tolist(),
        "accuracy": None if fitting else outcome.score,
        "converged": solution.converged,
        "notes": [hint.text for hint in frame.hints],
    }
    if fitting:
        data["rms_error"] = outcome.score
    if outcome.test_score is not None:
        data["test_rms_error" if fitting else "test_accuracy"] = outcome.test_score
    if document.probe:
        f = outcome.f_at(document.probe)
        label = None if fitting else int(predicted_class(f))
        data["at"] = {"x": list(document.probe), "f": f, "class": label}
    return data


def as_text(frame: Frame) -> str:
    outcome, document = solved(frame), frame.document
    facts = [[_("Settings"), describe_settings(document)]]
    if document.names.positive:
        facts.append([_("Classes"), f"{class_name(document, 1)}, {class_name(document, -1)}"])
    for row in result_rows(outcome, DIGITS, MOST_LISTED):
        facts.append([row.label or _("Equation"), f"{row.value}: {row.detail}".removesuffix(": ")])
    facts.append([_("Dual objective W"), number(outcome.solution.objective, DIGITS)])
    parts = [aligned(facts), _point_table(outcome), *(hint.text for hint in frame.hints)]
    if document.probe:
        parts.append(describe_position(document, outcome, document.probe, DIGITS))
    return "\n\n".join(parts)


def _point_table(outcome: Outcome) -> str:
    document = outcome.document
    many = len(document) > MOST_LISTED
    axes = document.axis_names[: document.features]
    fitting = document.regression
    rows = [["#", *axes, *(("t", "α − α*") if fitting else ("y", "α")), "f(x)", _("Where")]]
    weights = outcome.coef if fitting else outcome.alpha
    for i in outcome.support[:MOST_LISTED] if many else range(len(document)):
        values = (*document.x[i], document.y[i], weights[i], outcome.f[i])
        rows.append([str(i + 1), *(number(v, 8) for v in values), place_name(outcome, i)])
    note = _("Only support vectors are listed, and at most {count}; --json gives every α.")
    return aligned(rows) + ("\n" + note.format(count=MOST_LISTED) if many else "")


def aligned(rows: list[list[str]]) -> str:
    """Columns for a terminal, where a Chinese character is two cells wide."""

    def cells(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)

    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(t + " " * (w - cells(t)) for t, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    )
