"""A Tuning in words, as a table for a terminal, or as data for JSON."""

import math
from typing import Any

import numpy as np

from svmdemo.language import _
from svmdemo.model.report import aligned
from svmdemo.model.summary import PARAMETER_LABELS
from svmdemo.model.tuning import Cell, Plan, Tuning, smaller_class
from svmdemo.study.settings import Settings
from svmdemo.study.words import number, percent


def title(plan: Plan) -> str:
    trial = plan.trial
    if trial.fold_count == len(trial.y):
        text = _("Leave-one-out RMS error") if trial.regression else _("Leave-one-out accuracy")
    elif trial.regression:
        text = _("RMS error by {folds}-fold cross-validation")
    else:
        text = _("Accuracy by {folds}-fold cross-validation")
    return text.format(folds=trial.fold_count)


def parameter_label(plan: Plan) -> str:
    return _(PARAMETER_LABELS[plan.parameter]) if plan.parameter else ""


def cost_label(plan: Plan) -> str:
    if plan.cost_ratio is None:
        return _("Penalty C")
    return _("C for class +1 (class −1 has {ratio} × C)").format(ratio=number(plan.cost_ratio, 3))


def describe(plan: Plan, settings: Settings) -> str:
    """The two numbers that tuning chooses."""
    above, below = settings.costs
    same = above == below or plan.trial.regression
    cost = f"C = {number(above)}" if same else f"C₊ = {number(above)}, C₋ = {number(below)}"
    if plan.parameter is None:
        return cost
    symbol = PARAMETER_LABELS[plan.parameter].split()[-1]
    return f"{cost}, {symbol} = {number(plan.value_in(settings))}"


def score_text(plan: Plan, score: float) -> str:
    if math.isnan(score):
        return _("no solution")
    return number(score, 3) if plan.trial.regression else percent(score)


def notes(tuning: Tuning) -> list[str]:
    trial, found = tuning.plan.trial, []
    name, count = smaller_class(trial.y)
    if not trial.regression and count < trial.fold_count < len(trial.y):
        text = _("Class {name} has only {count} points, too few for one in each of {folds} folds.")
        found.append(text.format(name=name, count=count, folds=trial.fold_count))
    best = tuning.scores[tuning.best] if tuning.best and tuning.is_complete else math.inf
    if not trial.regression and best * len(trial.y) < len(trial.y) - count + 0.5:
        found.append(_("No setting does better than always naming the larger class."))
    failed = np.isnan(tuning.scores[tuning.finished])
    soft = np.isfinite(tuning.plan.costs)
    if failed[:, soft].any():
        found.append(_("× means that the solver did not converge on some fold."))
    if failed[:, ~soft].any():
        found.append(_("At C = ∞, × means that some fold has no hard margin."))
    return found


def _best(tuning: Tuning) -> Cell:
    if tuning.best is None:
        raise ValueError(_("The solver converged for none of the settings: try --standardize."))
    return tuning.best


def as_data(tuning: Tuning) -> dict[str, Any]:
    """JSON has no infinity, so a hard margin's C is "inf". A cell with no solution scores null."""
    plan = tuning.plan

    def entry(cell: Cell) -> dict[str, Any]:
        settings, score = plan.settings_at(cell), float(tuning.scores[cell])
        costs = ["inf" if math.isinf(cost) else cost for cost in settings.costs]
        data: dict[str, Any] = {"C": costs[0]}
        if plan.cost_ratio is not None:
            data["C_negative"] = costs[1]
        if plan.parameter:
            data[plan.parameter] = getattr(settings.kernel, plan.parameter)
        data["accuracy"] = None
        data["rms_error" if plan.trial.regression else "accuracy"] = (
            None if math.isnan(score) else score
        )
        return data | {"converged": not math.isnan(score)}

    return {
        "points": len(plan.trial.y),
        "folds": plan.trial.fold_count,
        "best": entry(_best(tuning)),
        "grid": [entry((row, column)) for row, column in np.ndindex(plan.shape)],
        "notes": notes(tuning),
    }


def as_text(tuning: Tuning) -> str:
    plan, best = tuning.plan, _best(tuning)

    def entry(cell: Cell) -> str:
        score = float(tuning.scores[cell])
        text = number(score, 3) if plan.trial.regression else f"{100 * score:.1f}"
        return "×" if math.isnan(score) else text + "*" * (cell == best)

    corner = f"{parameter_label(plan)} \\ C" if plan.parameter else "C"
    rows = [[corner, *map(number, plan.costs)]]
    for row, value in enumerate(plan.values):
        scores = [entry((row, column)) for column in range(len(plan.costs))]
        rows.append([number(value) if plan.parameter else "", *scores])
    verdict = _("* Best: {score} at {settings}").format(
        score=score_text(plan, tuning.scores[best]), settings=describe(plan, plan.settings_at(best))
    )
    heading = title(plan) + ("" if plan.trial.regression else " (%)")
    return "\n\n".join((heading, aligned(rows), verdict, *notes(tuning)))
