"""The points that a Choice takes from a Table. A faulty cell is named with its line."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svmdemo.files.labels import (
    Class,
    is_missing,
    is_positive_alone,
    key_of,
    positive_first,
    strays_among,
)
from svmdemo.files.roles import Roles
from svmdemo.files.table import LONGEST_NAME, NoPoints, Table, excerpt, listed
from svmdemo.language import _
from svmdemo.model.document import Document, Names, new_document
from svmdemo.model.scales import suited
from svmdemo.svm.arrays import Indices, Vector
from svmdemo.svm.checks import MAX_MAGNITUDE


@dataclass(frozen=True)
class Choice:
    """Columns are counted from 0."""

    columns: tuple[int, ...]  # one or two features
    label: int
    classes: tuple[str, str] | None  # +1, then −1; rows of other classes are left out
    regression: bool
    skip_missing: bool = False  # rows with no value in a chosen column are left out


class MissingValue(ValueError):
    """A fault that `Choice.skip_missing` gets past."""


def document_from(roles: Roles, choice: Choice) -> Document:
    table = roles.table
    if not 1 <= len(choice.columns) <= (1 if choice.regression else 2):
        if choice.regression:
            message = _("Function fitting takes one feature, and {column} as its target.")
            raise ValueError(message.format(column=table.titles([choice.label])))
        raise ValueError(_("The canvas shows one or two features."))
    if len({*choice.columns, choice.label}) <= len(choice.columns):
        raise ValueError(_("The features and the label must all be different columns."))
    signs, class_names = (
        (np.ones(len(table)), ("", "")) if choice.regression else _signs(roles, choice)
    )
    rows = np.setdiff1d(np.flatnonzero(signs), _skipped(table, choice))
    if not len(rows):
        raise NoPoints
    y = _numbers(table, choice.label, rows) if choice.regression else signs[rows]
    x = np.column_stack([_numbers(table, at, rows) for at in choice.columns])
    # Picked from many, even a column with no name needs telling from the others.
    picked = len(roles.features) > len(choice.columns) + 1
    axes = [table.title(at) if picked else table.columns[at].name for at in _drawn(choice)]
    names = (excerpt(name, LONGEST_NAME) for name in (*[*axes, ""][:2], *class_names))
    document = replace(new_document(x, y, choice.regression), names=Names(*names))
    if table.held_out is not None:
        document = replace(document, held_out=table.held_out[rows])
    return suited(document)


def _drawn(choice: Choice) -> tuple[int, ...]:
    return (*choice.columns, choice.label) if choice.regression else choice.columns


def _skipped(table: Table, choice: Choice) -> list[int]:
    columns = (table.columns[at] for at in _drawn(choice) if choice.skip_missing)
    gaps = ((it, row) for it in columns for row in np.flatnonzero(np.isnan(it.values)).tolist())
    return sorted({row for column, row in gaps if is_missing(column.text(row))})


def skipped_lines(table: Table, choice: Choice) -> str:
    """A sentence that names the rows that `skip_missing` leaves out, if there are any."""
    lines = listed((str(table.lines[row]) for row in _skipped(table, choice)), 5)
    return lines and _("Left out for a missing value: line {lines}.").format(lines=lines)


def _signs(roles: Roles, choice: Choice) -> tuple[Vector, tuple[str, str]]:
    """+1, −1 or, for a row that is left out, 0. Then the names of the classes."""
    table, classes = roles.table, roles.classes(choice.label)
    pair: tuple[Class | None, Class | None]
    if choice.classes is not None:
        pair = (
            _class(roles, choice.label, choice.classes[0]),
            _class(roles, choice.label, choice.classes[1]),
        )
        if pair[0] is pair[1]:
            raise ValueError(_("Choose two different classes."))
    elif cause := class_faults(roles, choice.label):
        raise ValueError(_("The points cannot be read: {cause}.").format(cause=cause))
    elif len(classes) == 2:
        pair = positive_first(*classes)
    else:
        pair = (classes[0], None) if is_positive_alone(classes[0]) else (None, classes[0])
    signs, names = np.zeros(len(table)), ["", ""]
    for side, (sign, it) in enumerate(zip((1.0, -1.0), pair, strict=True)):
        if it is not None:
            signs[it.rows] = sign
            names[side] = _given_name(roles, choice.label, it) or it.name
    if all(
        it is None or (it.key == sign and name == it.name)
        for sign, it, name in zip((1, -1), pair, names, strict=True)
    ):
        return signs, ("", "")  # the usual names say it already
    return signs, (names[0], names[1])


def _given_name(roles: Roles, column: int, it: Class) -> str:
    names = roles.table.class_names
    return (
        names[it.key == -1] if names and column == roles.table.label and it.key in (1, -1) else ""
    )


def _numbers(table: Table, at: int, rows: Indices) -> Vector:
    column = table.columns[at]
    values: Vector = column.values[rows]
    faulty = rows[~(np.abs(values) <= MAX_MAGNITUDE)]
    if not len(faulty):
        return values
    row = int(faulty[0])
    cell = column.text(row)
    if not cell:
        message = _("Line {line} has no value in {column}.")
    elif math.isnan(column.values[row]):
        message = _("Line {line} has “{cell}” in {column}, which is not a number.")
    else:
        message = _("Line {line} has “{cell}” in {column}, and the largest size allowed is 1e100.")
    raise (MissingValue if is_missing(cell) else ValueError)(
        message.format(line=table.lines[row], cell=excerpt(cell), column=table.titles([at]))
    )


def _class(roles: Roles, column: int, name: str) -> Class:
    classes = roles.classes(column)
    for spelling in (lambda it: it.name == name, lambda it: it.key == key_of(name)):
        if found := next(filter(spelling, classes), None):
            return found
    if found := next((it for it in classes if _given_name(roles, column, it) == name != ""), None):
        return found
    message = _("There is no class “{name}” in {column}: choose from {choices}.")
    raise ValueError(
        message.format(
            name=excerpt(name),
            column=roles.table.titles([column]),
            choices=listed(it.name for it in classes),
        )
    )


def class_faults(roles: Roles, label: int) -> str:
    """Why a column does not simply give each row one of two classes. Empty if it does."""
    table, classes = roles.table, roles.classes(label)
    column, faults = table.titles([label]), []
    if strays := strays_among(classes):
        places = sorted((int(row), it.name) for it in strays for row in it.rows)
        stray = _("“{label}” on line {line}")
        where = listed(
            (stray.format(label=excerpt(name, 20), line=table.lines[row]) for row, name in places),
            5,
        )
        one, other = (excerpt(it.name) for it in classes if it not in strays)
        text = _("besides {one} and {other}, {column} has the stray label {strays}")
        faults.append(text.format(one=one, other=other, column=column, strays=where))
    elif len(classes) > 2:
        text = _("two classes are needed, and {column} has {count}: {choices}")
        faults.append(
            text.format(
                column=column, count=len(classes), choices=listed(it.name for it in classes)
            )
        )
    labelled = np.zeros(len(table), bool)
    for it in classes:
        labelled[it.rows] = True
    if not labelled.all():
        lines = listed((str(table.lines[row]) for row in np.flatnonzero(~labelled).tolist()), 5)
        faults.append(_("{column} has no label on line {lines}").format(column=column, lines=lines))
    return _("; ").join(faults)
