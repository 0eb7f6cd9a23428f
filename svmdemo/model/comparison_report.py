"""A Comparison in words: the table's columns, and what it comes to."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from svmdemo.language import N_, _
from svmdemo.model.comparison import Comparison, Entry, Kind
from svmdemo.study.rivals.perceptron import MOST_UPDATES
from svmdemo.study.words import number
from svmdemo.svm.arrays import Vector

NAMES = {
    Kind.SVM: N_("SVM"),
    Kind.PERCEPTRON: N_("Perceptron"),
    Kind.MLP: N_("MLP"),
    Kind.RBF: N_("RBF network"),
}
FULL_NAMES = NAMES | {Kind.MLP: N_("Multilayer perceptron (MLP)")}
NOTHING = "–"
TEST = 1  # the column of test scores


class Figure(NamedTuple):
    text: str  # the median of the starts
    spread: str = ""  # from the least to the greatest, if they differ
    wins: bool = False


class Column(NamedTuple):
    heading: str
    figures: dict[Kind, Figure]


def _accuracy(share: float) -> str:
    # Only a clean sheet may read 100%.
    return number(100 * share if share == 1 else min(100 * share, 99.9), 3) + "%"


def _score_format(comparison: Comparison) -> Callable[[float], str]:
    return (lambda error: number(error, 3)) if comparison.document.regression else _accuracy


def _median(values: Vector) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else math.nan


def _column(
    heading: str, values: dict[Kind, Vector], write: Callable[[float], str], best: str | None = None
) -> Column:
    figures = {}
    for kind, each in values.items():
        if np.isnan(each).all():
            figures[kind] = Figure(NOTHING)
        else:
            text, low, high = (write(v) for v in (_median(each), np.nanmin(each), np.nanmax(each)))
            spread = "" if low == high else f"{low.removesuffix('%')}–{high}"
            figures[kind] = Figure(text, spread, text == best)
    return Column(heading, figures)


def _leader(comparison: Comparison, kinds: Sequence[Kind]) -> Kind:
    sign = 1 if comparison.document.regression else -1
    return min(kinds, key=lambda kind: sign * _median(comparison.entries[kind].test))


def columns(comparison: Comparison) -> list[Column]:
    """Only the test score has a winner: a close fit to the training points proves nothing."""
    entries, write = comparison.entries, _score_format(comparison)
    fitting = comparison.document.regression

    def values(read: Callable[[Entry], Vector]) -> dict[Kind, Vector]:
        return {kind: read(entry) for kind, entry in entries.items()}

    best = write(_median(entries[_leader(comparison, list(entries))].test))
    training = _("Training RMS error") if fitting else _("Training accuracy")
    test = _("Test RMS error") if fitting else _("Test accuracy")
    table = [
        _column(training, values(lambda entry: entry.training), write),
        _column(test, values(lambda entry: entry.test), write, best),
    ]
    if not fitting:
        gaps = values(lambda entry: entry.clearance)
        table.append(_column(_("Smallest distance"), gaps, _distance))
    nodes = {kind: Figure(str(entry.hidden_nodes)) for kind, entry in entries.items()}
    return [*table, Column(_("Hidden nodes"), nodes)]


def _distance(value: float) -> str:
    return number(value, 2 if value >= 0.01 else 1)


def as_text(comparison: Comparison) -> str:
    """The table and the verdict, for a screen reader."""
    table = columns(comparison)
    rows = [
        f"{_(FULL_NAMES[kind])}: " + ", ".join(f"{c.heading} {c.figures[kind].text}" for c in table)
        for kind in comparison.entries
    ]
    return "\n".join(rows + verdict(comparison))


def verdict(comparison: Comparison) -> list[str]:
    return [*_on_test_points(comparison), *_on_margins(comparison), *_on_convergence(comparison)]


def _on_test_points(comparison: Comparison) -> Iterator[str]:
    entries, write = comparison.entries, _score_format(comparison)
    if Kind.SVM not in entries:
        yield _("The SVM has no solution: there is no hard margin.")
        return
    if not comparison.document.held_out.any():
        yield _("Only test points can show which generalises best.")
        return
    rivals = [kind for kind in entries if kind is not Kind.SVM]
    rival, own = _leader(comparison, rivals), float(entries[Kind.SVM].test[0])
    theirs = _median(entries[rival].test)
    if write(own) == write(theirs):
        text = _("On the test points it is a draw: SVM {own}, {name} {theirs}.")
    elif _leader(comparison, [Kind.SVM, rival]) is rival:
        text = _("On the test points a rival wins: {name} {theirs}, SVM {own}.")
    else:
        text = _("On the test points the SVM wins: SVM {own}, {name} {theirs}.")
    yield text.format(name=_(NAMES[rival]), own=write(own), theirs=write(theirs))
    scores = np.concatenate([entries[kind].test for kind in rivals])
    if better := np.count_nonzero(scores < own if comparison.document.regression else scores > own):
        text = _("The rivals beat it from {count} of {total} starts.")
        yield text.format(count=better, total=len(scores))


def _on_margins(comparison: Comparison) -> Iterator[str]:
    svm, perceptron = (comparison.entries.get(kind) for kind in (Kind.SVM, Kind.PERCEPTRON))
    if not (svm and perceptron and svm.training[0] == 1 and perceptron.converged.all()):
        return
    if (perceptron.clearance < svm.clearance).all():
        yield _("Every perceptron separates the points too, but with a thinner margin.")


def _on_convergence(comparison: Comparison) -> Iterator[str]:
    for kind, entry in comparison.entries.items():
        if entry.converged.all():
            continue
        if kind is Kind.SVM:
            text = _("The SVM is unfinished: this is not its optimum.")
        elif kind is not Kind.PERCEPTRON:
            text = _("{name}: training was cut short in {count} of {total} starts.")
        elif comparison.rivals.separable:
            text = _(
                "The gap is so thin that the perceptron had not converged after {updates:,} "
                "updates, in {count} of {total} starts."
            )
        elif comparison.document.on_number_line:
            text = _("No threshold separates these points, so the perceptron cannot converge.")
        else:
            text = _("No line separates these points, so the perceptron cannot converge.")
        count, total = np.count_nonzero(~entry.converged), len(entry.converged)
        yield text.format(name=_(NAMES[kind]), count=count, total=total, updates=MOST_UPDATES)
