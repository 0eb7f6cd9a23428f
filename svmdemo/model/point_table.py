"""The points as a table: what each cell holds, and the KKT condition that each point meets."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.outcome import Outcome, Place
from svmdemo.model.summary import class_name, place_name
from svmdemo.study.words import number
from svmdemo.svm.arrays import Indices, Vector


class Column(Enum):
    NUMBER = auto()
    X1 = auto()
    X2 = auto()
    CLASS = auto()
    TARGET = auto()
    ALPHA = auto()
    FIT = auto()  # y·f, or t − f
    SLACK = auto()
    PLACE = auto()


TYPED = (Column.X1, Column.X2, Column.CLASS, Column.TARGET)
SOLVED = (Column.ALPHA, Column.FIT, Column.SLACK, Column.PLACE)


@dataclass(frozen=True, eq=False)
class PointTable:
    document: Document
    outcome: Outcome | None = None  # for these same points

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        if self.document.regression:
            return (Column.NUMBER, Column.X1, Column.TARGET, *SOLVED)
        coordinates = (Column.X1, Column.X2)[: self.document.features]
        return (Column.NUMBER, *coordinates, Column.CLASS, *SOLVED)

    @property
    def typed_columns(self) -> list[Column]:
        return [column for column in self.columns if column in TYPED]

    def title(self, column: Column) -> str:
        fitting = self.document.regression
        return {
            Column.NUMBER: "#",
            Column.X1: "x₁" if self.document.features == 2 else "x",
            Column.X2: "x₂",
            Column.CLASS: "y",
            Column.TARGET: "t",
            Column.ALPHA: "α − α*" if fitting else "α",
            Column.FIT: "t − f" if fitting else "y·f",
            Column.SLACK: "ξ, ξ*" if fitting else "ξ",
            Column.PLACE: _("Place, KKT"),
        }[column]

    def meaning(self, column: Column) -> str:
        document = self.document
        if document.regression:
            alpha = _("The point's weight in f: α pulls the curve up, and α* pulls it down")
            fit = _("The error: how far the point lies above the curve")
            slack = _("The slack: how far the point lies above the tube (ξ) or below it (ξ*)")
        else:
            alpha = _("The Lagrange multiplier, which is 0 unless the point is a support vector")
            fit = _("1 on the point's own margin, and negative on the wrong side")
            slack = _("The slack: how far y·f falls short of 1")
        classes = {"positive": class_name(document, 1), "negative": class_name(document, -1)}
        return {
            Column.NUMBER: _("The point's number"),
            Column.X1: document.names.horizontal or _("The point's position along the canvas"),
            Column.X2: document.names.vertical or _("The point's position up the canvas"),
            Column.CLASS: _("The class: {positive} or {negative}").format(**classes),
            Column.TARGET: document.names.vertical or _("The target"),
            Column.ALPHA: alpha,
            Column.FIT: fit,
            Column.SLACK: slack,
            Column.PLACE: _("Where the point lies, and the Karush–Kuhn–Tucker condition it meets"),
        }[column]

    @cached_property
    def values(self) -> dict[Column, Vector | Indices]:
        """By point. Without an outcome the solved columns are missing; NaN is an empty cell."""
        document, outcome = self.document, self.outcome
        values: dict[Column, Vector | Indices] = {
            Column.NUMBER: np.arange(1, len(document) + 1),
            Column.X1: document.x[:, 0],
            Column.X2: document.x[:, -1],
            Column.CLASS: document.y,
            Column.TARGET: document.y,
        }
        if outcome is None:
            return values
        if document.regression:
            alpha, fit = outcome.coef, document.y - outcome.f
            edge = np.sign(fit) * document.settings.epsilon
        else:
            alpha, fit, edge = outcome.alpha, document.y * outcome.f, np.ones(len(document))
        return values | {
            Column.ALPHA: np.where(document.held_out, np.nan, alpha),
            # What separates a point on the margin from it is only the solver's rounding.
            Column.FIT: np.where(outcome.places == Place.ON, edge, fit),
            Column.SLACK: np.where(document.held_out, np.nan, outcome.slack),
            Column.PLACE: outcome.places,
        }

    def order(self, column: Column, descending: bool) -> Indices:
        """The points sorted by a column. Equal ones stay in turn, and empty cells come last."""
        values = self.values.get(column, self.values[Column.NUMBER])
        return np.argsort(-values if descending and column in self.values else values, stable=True)

    def text(self, column: Column, index: int, digits: int = 4) -> str:
        if column not in self.values:
            return ""
        value = self.values[column].item(index)
        if column is Column.NUMBER:
            return str(value)
        if column is Column.CLASS:
            return "+1" if value > 0 else "−1"
        if column is Column.PLACE and self.outcome:
            return place_name(self.outcome, index)
        if math.isnan(value):
            return ""
        starred = column is Column.SLACK and value > 0 and self._is_below(index)
        return number(value, digits) + ("*" if starred else "")

    def _is_below(self, index: int) -> bool:
        return self.document.regression and bool(self.values[Column.FIT][index] < 0)

    def _condition(self, outcome: Outcome, index: int) -> tuple[str, str, bool]:
        """Where α lies in its box, what that demands of f, and whether f obeys."""
        document, coef = self.document, outcome.coef.item(index)
        fit = self.values[Column.FIT].item(index)
        starred = document.regression and coef < 0
        name = "α*" if starred else "α"
        if document.regression:
            error = "f − t" if starred else "t − f"
            idle, free, full = "|t − f| ≤ ε", f"{error} = ε", f"{error} ≥ ε"
            excess = (
                math.copysign(1, coef) * fit if coef else abs(fit)
            ) - document.settings.epsilon
        else:
            idle, free, full, excess = "y·f ≥ 1", "y·f = 1", "y·f ≤ 1", 1 - fit
        if not coef:
            return "α = 0", idle, excess <= 0
        if outcome.at_limit[index]:
            return f"{name} = C", full, excess >= 0
        box = f"{name} > 0" if document.settings.hard_margin else f"0 < {name} < C"
        return box, free, excess == 0

    def condition(self, index: int) -> str:
        """The KKT condition, in short."""
        if self.document.held_out[index]:
            return _("test point")
        if self.outcome is None:
            return ""
        box, demand, met = self._condition(self.outcome, index)
        return f"{box}, {demand}" if met or self.outcome.solution.converged else _("KKT not met")

    def explanation(self, index: int) -> str:
        """The KKT condition as a sentence, with the point's numbers. Empty without an outcome."""
        if self.outcome is None:
            return ""
        held_out = self.document.held_out[index]
        shown = (Column.ALPHA, Column.FIT) if self.outcome.coef[index] else (Column.FIT,)
        facts = [f"{self.title(column)} = {self.text(column, index, 6)}" for column in shown]
        if not held_out and (slack := self.outcome.slack[index]):
            facts.append(f"{'ξ*' if self._is_below(index) else 'ξ'} = {number(slack, 6)}")
        box, demand, met = self._condition(self.outcome, index)
        if held_out:
            text = _("Point {number} is a test point, which the solver never sees: {facts}.")
        elif met or self.outcome.solution.converged:
            text = _("Point {number} has {box}, so KKT requires {demand}. Here {facts}.")
        else:
            text = _("Point {number} has {box}, but not yet {demand}. Here {facts}.")
        box, demand, *facts = (part.replace(" ", "\u00a0") for part in (box, demand, *facts))
        return text.format(number=index + 1, box=box, demand=demand, facts=", ".join(facts))
