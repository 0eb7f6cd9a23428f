"""Edits that set up an experiment: a line of one's own, pinned boundaries, and test points."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import MOST_PINS, Document, Position
from svmdemo.study.geometry import LineVerdict, judge_line
from svmdemo.study.machine import scaler_for
from svmdemo.study.shapes import generate
from svmdemo.svm.checks import check_count

HOLD_OUT_SEED = 1
FRESH_POINTS = 300
USUAL_SHARE = 0.3


def hide_solution(document: Document, on: bool) -> Document:
    return replace(document, hidden=on)


def try_own_line(document: Document, on: bool) -> Document:
    """Starting hides the SVM's answer, and stopping shows it again."""
    if on and document.features != 2:
        raise ValueError(_("A line of your own needs points with two features."))
    box = document.view.scaled(0.6, 0.2)
    line = ((box.left, box.bottom), (box.right, box.top)) if on else None
    return replace(document, own_line=line, hidden=on)


def move_handle(document: Document, handle: int, position: Position) -> Document:
    if document.own_line is None or position in document.own_line:
        return document
    first, second = document.own_line
    return replace(document, own_line=(first, position) if handle else (position, second))


def own_line_verdict(document: Document) -> LineVerdict | None:
    """`wrong` covers the training points."""
    if document.own_line is None:
        return None
    x, y = document.x[document.training], document.y[document.training]
    scaler = scaler_for(x, document.settings.standardize)
    return judge_line(np.array(document.own_line), x, y, scaler)


def pin(document: Document) -> Document:
    """The oldest ghost makes way for a fourth."""
    others = [old for old in document.pins if not old.same_problem(document)]
    return replace(document, pins=(*others, replace(document, pins=()))[-MOST_PINS:])


def unpin(document: Document) -> Document:
    return replace(document, pins=())


def hold_out(document: Document, share: float) -> Document:
    """Make this share of each class test points. A larger share includes a smaller one."""
    if not 0 <= share <= 0.9:
        raise ValueError(_("The share to hold out must be from 0% to 90%."))
    order = np.random.RandomState(HOLD_OUT_SEED).permutation(len(document))
    held_out = np.zeros(len(document), bool)
    groups = [order] if document.regression else [order[document.y[order] == c] for c in (1, -1)]
    for group in groups:
        held_out[group[: min(round(share * len(group)), max(len(group) - 1, 0))]] = True
    return replace(document, held_out=held_out)


def toggle_test(document: Document, which: edits.Which) -> Document:
    held_out = document.held_out.copy()
    held_out[np.asarray(which, np.intp)] ^= True
    return replace(document, held_out=held_out)


def fresh_test_points(document: Document, count: int) -> Document:
    """Replace the test points with new ones from the same source as the training points."""
    if document.recipe is None:
        raise ValueError(_("Fresh test points need a generated preset, such as the moons."))
    kept = edits.keep_points(document, document.training)
    check_count(len(kept) + count)
    x, y = generate(replace(document.recipe, size=count), stream=1)
    held_out = np.concatenate((kept.held_out, np.ones(count, bool)))
    return replace(kept, x=np.vstack((kept.x, x)), y=np.concatenate((kept.y, y)), held_out=held_out)


def some_test_points(document: Document) -> Document:
    """Fresh ones if the points were generated, and otherwise a share of the points."""
    if document.recipe:
        return fresh_test_points(document, FRESH_POINTS)
    split = hold_out(document, USUAL_SHARE)
    if not split.held_out.any():
        raise ValueError(_("There are too few points to hold any out: add some more."))
    return split


def regenerate(document: Document, **changes: Any) -> Document:
    """Draw the points again with another size, noise or seed, and as many test points."""
    if document.recipe is None:
        raise ValueError(_("Only a generated preset, such as the moons, has a size and noise."))
    recipe = replace(document.recipe, **changes)
    x, y = generate(recipe)
    drawn = replace(document, x=x, y=y, held_out=np.zeros(len(y), bool), recipe=recipe)
    return fresh_test_points(drawn, int(document.held_out.sum()))
