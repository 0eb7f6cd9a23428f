"""Noticing that a task is done. A condition is read by a small grammar, and never run as code."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmdemo.language import _
from svmdemo.model.document import Document
from svmdemo.model.lessons.mistakes import unknown
from svmdemo.model.lessons.quantities import Kind, Reading, Situation
from svmdemo.model.options import KERNEL_OPTIONS, OPTIONS
from svmdemo.study.words import parse_number

NUMERIC = (Kind.COUNT, Kind.NUMBER, Kind.SHARE)
VARIABLES = ("points", *OPTIONS)


def _same(a: float, b: float) -> bool:
    """As far as the four digits on screen can tell. Counts are exact."""
    return a == b if isinstance(a, int) else math.isclose(a, b, rel_tol=5e-4)


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": _same,
    "!=": lambda a, b: not _same(a, b),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
WORD_COMPARISONS = {"=": operator.eq, "!=": operator.ne}
MEMBERSHIPS: dict[str, Callable[[Any, Any], bool]] = {
    "in": lambda points, number: number - 1 in points,
    "not in": lambda points, number: number - 1 not in points,
}


@dataclass(frozen=True)
class Clause:
    reading: Reading
    test: Callable[[Any, Any], bool]
    other: Reading | float | str

    def holds(self, situation: Situation) -> bool:
        value = self.reading.value(situation)
        other = self.other.value(situation) if isinstance(self.other, Reading) else self.other
        return value is not None and other is not None and bool(self.test(value, other))


def parse_condition(text: str) -> tuple[Clause, ...]:
    return tuple(_clause(part) for part in " ".join(text.split()).split(" and "))


def _clause(text: str) -> Clause:
    if match := re.fullmatch(r"([1-9][0-9]{0,8}) (in|not in) (\S+)", text):
        reading = Reading.parse(match[3])
        if reading.quantity.kind is Kind.POINTS:
            return Clause(reading, MEMBERSHIPS[match[2]], int(match[1]))
    elif match := re.fullmatch(r"([\w\[\]]+) ?([<>!]=|[<>=]) ?([^\s=]+)", text):
        reading, sign, other = Reading.parse(match[1]), match[2], match[3]
        if reading.quantity.kind is Kind.WORD and sign in WORD_COMPARISONS:
            if other not in reading.quantity.words:
                raise unknown(other, reading.quantity.words)
            return Clause(reading, WORD_COMPARISONS[sign], other)
        if reading.quantity.kind in NUMERIC:
            return Clause(reading, COMPARISONS[sign], _operand(other))
    message = _(
        "“{text}” is not a condition such as “margin > 1”, “kernel = rbf” or “5 not in support”."
    )
    raise ValueError(message.format(text=text))


def _operand(text: str) -> Reading | float:
    if text[0].isalpha() and text != "inf":
        reading = Reading.parse(text)
        if reading.quantity.kind in NUMERIC:
            return reading
    return parse_number(text[:-1]) / 100 if text.endswith("%") else parse_number(text)


def strays(document: Document, start: Document, varies: frozenset[str | int]) -> bool:
    """Whether the problem differs from `start` in more than these settings and point numbers."""
    if (document.features, document.regression) != (start.features, start.regression):
        return True
    now, then = document.settings, start.settings
    differs = {
        "kernel": now.kernel.name != then.kernel.name,
        "C": now.costs != then.costs,
        "epsilon": now.epsilon != then.epsilon,
        "standardize": now.standardize != then.standardize,
    }
    if not differs["kernel"]:
        for name in KERNEL_OPTIONS:
            differs[name] = getattr(now.kernel, name, None) != getattr(then.kernel, name, None)
    if any(differs[name] for name in differs.keys() - varies):
        return True
    return "points" not in varies and not varies.issuperset(_changed_points(document, start))


def _changed_points(document: Document, start: Document) -> list[int]:
    common, longest = sorted((len(document), len(start)))
    changed = np.ones(longest, bool)
    changed[:common] = (
        (document.x[:common] != start.x[:common]).any(axis=1)
        | (document.y[:common] != start.y[:common])
        | (document.held_out[:common] != start.held_out[:common])
    )
    return [int(index) + 1 for index in np.flatnonzero(changed)]
