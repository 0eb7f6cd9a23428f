"""MATLAB's and Octave's variables become a Table: X with Y, some vectors, or one matrix."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from svmdemo.files.limits import check_columns, check_rows
from svmdemo.files.numerals import read_number
from svmdemo.files.table import Column, NoPoints, Table, listed
from svmdemo.language import _
from svmdemo.svm.arrays import Matrix

_SET_ASIDE = re.compile(r"(test|val|valid|validation|cv)$|^(test|val_|valid)", re.I)


class Variable(NamedTuple):
    values: Matrix  # always with two dimensions
    words: Sequence[str] | None = None  # if it is a vector of words
    lines: Sequence[int] | None = None  # of each row, if it was read from text

    @property
    def is_vector(self) -> bool:
        return 1 in self.values.shape


def words_variable(words: Sequence[str]) -> Variable:
    return Variable(np.array([read_number(word) for word in words], float)[:, None], words)


def names_in_use(variables: Mapping[str, Variable]) -> tuple[list[str], int]:
    """Those that hold the points, and how many points there are."""
    sized = {name: v for name, v in variables.items() if v.values.size > 1}
    sized = {n: v for n, v in sized.items() if not _SET_ASIDE.search(n)} or sized
    if not sized:
        raise NoPoints
    x, y = (next((n for n in sized if n.lower() == letter), "") for letter in "xy")
    main = x or max(sized, key=lambda name: (sized[name].words is None, sized[name].values.size))
    shape = sized[main].values.shape
    lengths = [v.values.size for n, v in sized.items() if v.is_vector and n != main]
    if x and y and sized[y].is_vector:
        count = sized[y].values.size
        if count not in (shape[0], max(shape)):
            message = _("{x} holds {count} points, but {y} holds {other} labels.")
            raise ValueError(message.format(x=x, count=_count(shape), y=y, other=count))
        if not sized[x].is_vector:
            return [x, y], count
    elif x and not lengths and shape[1] == 2:
        raise ValueError(_("{x} holds points, but there is no Y with their labels.").format(x=x))
    else:
        count = _count(shape)
        if count not in lengths and shape[1] in lengths and shape[1] > shape[0]:
            count = shape[1]
    names = [name for name, v in sized.items() if count in v.values.shape]
    return sorted(names, key=lambda name: (sized[name].is_vector, name != x, name != y)), count


def table_from(variables: Mapping[str, Variable]) -> Table:
    names, count = names_in_use(variables)
    check_rows(count)
    check_columns(sum(variables[name].values.size // count for name in names))
    columns = []
    for name in names:
        values, words, _lines = variables[name]
        values = values if len(values) == count else values.T
        for at in range(values.shape[1]):
            title = (
                name if values.shape[1] == 1 else f"{name}(:,{at + 1})" if len(names) > 2 else ""
            )
            columns.append(Column(title, values[:, at].astype(float), words))
    first, last = variables[names[0]], variables[names[-1]]
    with_labels = (
        len(names) == 2 and last.is_vector and (not first.is_vector or names[0].lower() == "x")
    )
    unread = [name for name, v in variables.items() if name not in names and v.values.size > 1]
    note = _("The points come from {used}. Not read: {others}.")
    return Table(
        tuple(columns),
        first.lines if first.lines and len(first.lines) == count else range(1, count + 1),
        note=note.format(used=listed(names), others=listed(unread)) if unread else "",
        label=len(columns) - 1 if with_labels else None,
        may_number_rows=len(names) == 1,
    )


def _count(shape: tuple[int, ...]) -> int:
    """A point is a row, unless there are only a few long rows."""
    rows, columns = shape
    return columns if rows == 1 or (rows <= 3 and columns > 4) else rows
