"""The live numbers, which a lesson's text shows and its tasks test."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from svmdemo.language import _, current_language
from svmdemo.model.document import Document
from svmdemo.model.experiments import own_line_verdict
from svmdemo.model.frame import Frame
from svmdemo.model.lessons.mistakes import unknown
from svmdemo.model.outcome import Outcome, Place
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.model.summary import class_name, place_name
from svmdemo.study.machine import predicted_class, scaler_for
from svmdemo.study.words import affine, number, percent, point_numbers
from svmdemo.svm.arrays import Vector
from svmdemo.svm.kernels import KERNELS

MOST_TERMS = 4
HIDDEN, PENDING, MISSING = "?", "…", "—"


@dataclass(frozen=True, eq=False)
class Situation:
    """All that a lesson can see."""

    frame: Frame
    selection: tuple[int, ...] = ()
    view: str | None = None
    uses: frozenset[str] = frozenset()  # what has been done in a side view during this step

    @property
    def document(self) -> Document:
        return self.frame.document

    @property
    def is_pending(self) -> bool:
        frame = self.frame
        return frame.progress is not None or not (frame.outcome or frame.hints)

    @property
    def outcome(self) -> Outcome | None:
        return None if self.is_pending else self.frame.visible


class Kind(Enum):
    """Each value is a sample of typical length, for reserving room."""

    COUNT = "00"
    NUMBER = "0.000"
    SHARE = "00.00%"
    POINTS = "1, 2, 4, 10"
    WORD = "Gaussian"
    PHRASE = "(0.000, 0.000)"
    SUM = "0.000 (0, 0) − 0.000 (0, 0) − 0.000 (0, 0)"


@dataclass(frozen=True)
class Quantity:
    kind: Kind
    read: Callable[..., Any]  # takes the Situation or the Outcome, then the point if `per_point`
    needs_solution: bool = False
    per_point: bool = False
    words: tuple[str, ...] = ()  # all that a WORD can be


def _vector(values: Vector) -> str:
    text = ", ".join(map(number, values))
    return f"({text})" if len(values) > 1 else text


def _of_kernel(name: str) -> Callable[[Situation], float | None]:
    return lambda s: getattr(s.document.settings.kernel, name, None)


def _switch(read: Callable[[Situation], bool | None]) -> Quantity:
    words = {True: "true", False: "false", None: None}
    return Quantity(Kind.WORD, lambda s: words[read(s)], words=("true", "false"))


def _own_line(situation: Situation, errors: bool) -> float | None:
    verdict = own_line_verdict(situation.document)
    return verdict and (int(verdict.wrong.sum()) if errors else verdict.margin)


def _selection(situation: Situation) -> list[int]:
    return [index for index in situation.selection if index < len(situation.document)]


def _of_pair(situation: Situation, kernel: bool) -> float | None:
    document, pair = situation.document, _selection(situation)
    if len(pair) != 2:
        return None
    scaler = scaler_for(document.x[document.training], document.settings.standardize)
    x, z = scaler(document.x[pair])
    if not kernel:
        return float(x @ z)
    return float(document.settings.kernel(x[None], z[None])[0, 0])


def _w_as_sum(outcome: Outcome) -> str | None:
    if outcome.w is None or outcome.document.settings.standardize:
        return None
    shown = outcome.support[:MOST_TERMS]
    places = ["(" + ", ".join(map(number, x)) + ")" for x in outcome.document.x[shown]]
    more = " + …" if len(outcome.support) > MOST_TERMS else ""
    return affine(outcome.coef[shown], 0.0, places) + more


def _line(outcome: Outcome) -> str | None:
    names = ("x₁", "x₂") if outcome.document.features == 2 else ("x",)
    return None if outcome.w is None else affine(outcome.w, outcome.b, names)


def _norm(outcome: Outcome) -> float | None:
    margin = outcome.solution.margin
    return None if margin is None else 2 / margin


def _primal(outcome: Outcome) -> float | None:
    if (norm := _norm(outcome)) is None:
        return None
    document = outcome.document
    costs = np.where(document.y > 0, *document.settings.costs)
    paying = (outcome.slack > 0) & ~document.held_out & np.isfinite(costs)
    return norm**2 / 2 + float(costs[paying] @ outcome.slack[paying])


def _probe_f(outcome: Outcome) -> float | None:
    probe = outcome.document.probe
    return None if probe is None else outcome.f_at(probe)


def _probe_class(outcome: Outcome) -> str | None:
    f = _probe_f(outcome)
    if f is None or outcome.document.regression:
        return None
    return class_name(outcome.document, float(predicted_class(f)))


def _score(regression: bool, test: bool) -> Callable[[Outcome], float | None]:
    def read(outcome: Outcome) -> float | None:
        if outcome.document.regression != regression:
            return None
        return outcome.test_score if test else outcome.score

    return read


def _solved(kind: Kind, read: Callable[[Outcome], Any]) -> Quantity:
    return Quantity(kind, read, needs_solution=True)


def _at_point(kind: Kind, read: Callable[[Outcome, int], Any]) -> Quantity:
    return Quantity(kind, read, needs_solution=True, per_point=True)


def _counted(points: Quantity) -> Quantity:
    return Quantity(Kind.COUNT, lambda source: len(points.read(source)), points.needs_solution)


QUANTITIES = {
    "points": Quantity(Kind.COUNT, lambda s: len(s.document.training)),
    "test_points": Quantity(Kind.COUNT, lambda s: int(s.document.held_out.sum())),
    "kernel": Quantity(Kind.WORD, _of_kernel("name"), words=tuple(KERNELS)),
    **{
        name: Quantity(Kind.NUMBER, _of_kernel(name))
        for name in ("width", "gamma", "degree", "offset", "slope")
    },
    "C": Quantity(Kind.NUMBER, lambda s: s.document.settings.costs[0]),
    "C_negative": Quantity(Kind.NUMBER, lambda s: s.document.settings.costs[1]),
    "epsilon": Quantity(Kind.NUMBER, lambda s: s.document.settings.epsilon),
    "standardize": _switch(lambda s: s.document.settings.standardize),
    "hidden": _switch(lambda s: s.document.hidden),
    "solved": _switch(lambda s: None if s.is_pending else s.frame.outcome is not None),
    "restarted": _switch(lambda s: "restarted" in s.uses),
    "replayed": _switch(lambda s: "replayed" in s.uses),
    "view": Quantity(Kind.WORD, lambda s: s.view or "none", words=("none", *SIDE_VIEWS)),
    "pins": Quantity(Kind.COUNT, lambda s: len(s.document.pins)),
    "own_errors": Quantity(Kind.COUNT, lambda s: _own_line(s, errors=True)),
    "own_margin": Quantity(Kind.NUMBER, lambda s: _own_line(s, errors=False)),
    "selected": Quantity(Kind.POINTS, _selection),
    "dot": Quantity(Kind.NUMBER, lambda s: _of_pair(s, kernel=False)),
    "K": Quantity(Kind.NUMBER, lambda s: _of_pair(s, kernel=True)),
    "probe": Quantity(
        Kind.PHRASE, lambda s: s.document.probe and _vector(np.array(s.document.probe))
    ),
    "x": Quantity(Kind.PHRASE, lambda s, i: _vector(s.document.x[i]), per_point=True),
    "y": Quantity(Kind.NUMBER, lambda s, i: s.document.y[i], per_point=True),
    "support": _solved(Kind.POINTS, lambda o: o.support),
    "on_margin": _solved(Kind.POINTS, lambda o: o.training_points(Place.ON)),
    "inside": _solved(Kind.POINTS, lambda o: o.training_points(Place.INSIDE)),
    "with_slack": _solved(Kind.POINTS, lambda o: np.flatnonzero(o.slack * ~o.document.held_out)),
    "misclassified": _solved(Kind.POINTS, lambda o: o.misclassified),
    "at_C": _solved(Kind.POINTS, lambda o: np.flatnonzero(o.at_limit)),
    "accuracy": _solved(Kind.SHARE, _score(regression=False, test=False)),
    "test_accuracy": _solved(Kind.SHARE, _score(regression=False, test=True)),
    "error": _solved(Kind.NUMBER, _score(regression=True, test=False)),
    "test_error": _solved(Kind.NUMBER, _score(regression=True, test=True)),
    "margin": _solved(Kind.NUMBER, lambda o: o.solution.margin),
    "norm": _solved(Kind.NUMBER, _norm),
    "b": _solved(Kind.NUMBER, lambda o: o.b),
    "w": _solved(Kind.PHRASE, lambda o: None if o.w is None else _vector(o.w)),
    "w_sum": _solved(Kind.SUM, _w_as_sum),
    "line": _solved(Kind.PHRASE, _line),
    "objective": _solved(Kind.NUMBER, lambda o: o.solution.objective),
    "primal": _solved(Kind.NUMBER, _primal),
    "largest_alpha": _solved(Kind.NUMBER, lambda o: o.alpha.max()),
    "probe_f": _solved(Kind.NUMBER, _probe_f),
    "probe_class": _solved(Kind.PHRASE, _probe_class),
    "alpha": _at_point(Kind.NUMBER, lambda o, i: o.alpha[i]),
    "coef": _at_point(Kind.NUMBER, lambda o, i: o.coef[i]),
    "f": _at_point(Kind.NUMBER, lambda o, i: o.f[i]),
    "yf": _at_point(Kind.NUMBER, lambda o, i: o.document.y[i] * o.f[i]),
    "slack": _at_point(Kind.NUMBER, lambda o, i: o.slack[i]),
    "place": _at_point(Kind.PHRASE, place_name),
}
QUANTITIES |= {
    f"{name}_count": _counted(each) for name, each in QUANTITIES.items() if each.kind is Kind.POINTS
}


@dataclass(frozen=True)
class Reading:
    """A quantity as a lesson writes it: `margin`, `alpha[5]` or `alpha[selected]`."""

    name: str
    point: int | None = None  # from 0; if it needs one and has none, the one selected point

    @staticmethod
    def parse(text: str) -> "Reading":
        name, bracket, point = text.partition("[")
        if name not in QUANTITIES:
            raise unknown(name, QUANTITIES)
        if not QUANTITIES[name].per_point:
            if bracket:
                raise ValueError(_("“{name}” takes no point in brackets.").format(name=name))
        elif not re.fullmatch(r"([1-9][0-9]{0,8}|selected)\]", point):
            message = _("“{name}” needs a point, as in {name}[5] or {name}[selected].")
            raise ValueError(message.format(name=name))
        return Reading(name, int(point[:-1]) - 1 if point[:-1].isdigit() else None)

    @property
    def quantity(self) -> Quantity:
        return QUANTITIES[self.name]

    def value(self, situation: Situation) -> Any:
        """None if there is none, or it is hidden."""
        quantity = self.quantity
        source = situation.outcome if quantity.needs_solution else situation
        if source is None:
            return None
        if not quantity.per_point:
            return quantity.read(source)
        points = situation.selection if self.point is None else (self.point,)
        exists = len(points) == 1 and points[0] < len(situation.document)
        return quantity.read(source, points[0]) if exists else None

    def text(self, situation: Situation) -> str:
        value, kind = self.value(situation), self.quantity.kind
        if value is None:
            if self.quantity.needs_solution and situation.document.hidden:
                return HIDDEN
            return PENDING if self.quantity.needs_solution and situation.is_pending else MISSING
        if kind is Kind.POINTS:
            listed = point_numbers(value) or _("none")
            return listed if current_language() == "en" else listed.replace(", ", "、")
        if kind is Kind.SHARE:
            return percent(value)
        if kind is Kind.NUMBER:
            return number(float(value))
        return _(KERNELS[value].title) if self.name == "kernel" else str(value)
