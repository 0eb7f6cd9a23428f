"""From a Table to points: at once where the meaning is plain, and by asking where it is not."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from svmdemo.files.labels import Class, is_positive_alone, key_of, positive_first, strays_among
from svmdemo.files.roles import Roles
from svmdemo.files.table import NoPoints, Table, excerpt
from svmdemo.language import _
from svmdemo.model.document import Document, Names, new_document
from svmdemo.model.scales import suited
from svmdemo.svm.arrays import Indices, Vector
from svmdemo.svm.checks import MAX_MAGNITUDE

MOST_LISTED = 15


@dataclass(frozen=True)
class Choice:
    """Columns are counted from 0."""

    columns: tuple[int, ...]  # one or two features
    label: int
    classes: tuple[str, str] | None  # +1, then −1; rows of other classes are left out
    regression: bool


class NeedsChoice(ValueError):
    """Its own sentence is for the command line, and `reason` is for the window."""

    def __init__(self, sentence: str, reason: str, table: Table, suggestion: Choice) -> None:
        super().__init__(sentence)
        self.reason, self.table, self.suggestion = reason, table, suggestion


def feature_columns(table: Table) -> list[int]:
    """The columns that can be a feature, or the target in function fitting."""
    roles = Roles(table)
    return sorted(roles.features + [at for at in roles.row_numbers if roles.may_be_chance(at)])


def label_columns(table: Table) -> list[int]:
    return Roles(table).labels


def class_counts(table: Table, column: int) -> dict[str, int]:
    """Each class by name, with its number of rows."""
    return {it.name: len(it.rows) for it in Roles(table).classes(column)}


def usual_classes(table: Table, column: int) -> tuple[str, str] | None:
    """A first choice of +1 and −1 for a column, if it has two classes or more."""
    return _usual_pair(Roles(table).classes(column))


def open_table(
    table: Table,
    columns: Sequence[str] | None = None,
    label: str | None = None,
    classes: Sequence[str] | None = None,
    regress: bool = False,
) -> Document:
    """Columns go by name, or by number from 1. Raises NeedsChoice where there is a real choice."""
    if classes is not None and regress:
        raise ValueError(_("Function fitting has no classes, so none can be chosen."))
    if classes is not None and len(classes) != 2:
        raise ValueError(
            _("Choose two classes: first the one that is +1, then the one that is −1.")
        )
    roles = Roles(table)
    given = None if columns is None else tuple(_column(table, name) for name in columns)
    if label is None:
        target, sure = roles.likely_label(_label_candidates(roles, given or (), classes, regress))
    else:
        target, sure = _column(table, label), True
    questions: list[tuple[str, str]] = []  # what is open, and the option that settles it
    if not sure:
        text = _("the label could be {choices}").format(choices=_titles(table, roles.labels))
        questions.append((text, "--label L"))

    spare = [at for at in roles.features if at != target]
    fitting = regress or (classes is None and _is_fitting(roles, target))
    if given is None:
        doubtful = [at for at in roles.row_numbers if at != target and roles.may_be_chance(at)]
        if doubtful and len(spare) < 2 and not fitting:
            text = _("{column} could be row numbers or a feature")
            questions.append((text.format(column=_titles(table, doubtful)), "--columns A,B"))
            spare = doubtful + spare
        elif len(spare) > (1 if fitting else 2):
            text = (
                _("a curve is fitted to one feature, out of {choices}")
                if fitting
                else _("the canvas shows one or two features, out of {choices}")
            )
            option = "--columns A" if fitting else "--columns A,B"
            questions.append((text.format(choices=_titles(table, spare)), option))
        if not spare:
            raise NoPoints(_("No column of numbers is left to serve as a feature."))
    features = given if given is not None else _best_features(roles, spare, 1 if fitting else 2)

    pair = (classes[0], classes[1]) if classes else None
    if not fitting and pair is None and (text := _about_classes(roles, target)):
        pair = _usual_pair(roles.classes(target))
        if pair is None:
            raise ValueError(_("The points cannot be read: {cause}.").format(cause=text))
        questions.append((text, "--classes POSITIVE,NEGATIVE"))
        if len(features) == 1 and target in roles.numeric and roles.is_sound(target):
            questions[-1] = (
                text,
                _("{one} or {other}").format(one=questions[-1][1], other="--regress"),
            )
    choice = Choice(features, target, pair, fitting)
    if questions:
        raise _asking(questions, table, choice)
    return _document(roles, choice)


def to_document(table: Table, choice: Choice) -> Document:
    return _document(Roles(table), choice)


def _document(roles: Roles, choice: Choice) -> Document:
    table = roles.table
    if not 1 <= len(choice.columns) <= (1 if choice.regression else 2):
        if choice.regression:
            message = _("Function fitting takes one feature, and {column} as its target.")
            raise ValueError(message.format(column=_titles(table, [choice.label])))
        raise ValueError(_("The canvas shows one or two features."))
    if len({*choice.columns, choice.label}) <= len(choice.columns):
        raise ValueError(_("The features and the label must all be different columns."))
    if choice.regression:
        rows, class_names = np.arange(len(table)), ("", "")
        y = _numbers(table, choice.label, rows)
    else:
        signs, class_names = _signs(roles, choice)
        rows = np.flatnonzero(signs)
        y = signs[rows]
    x = np.column_stack([_numbers(table, at, rows) for at in choice.columns])
    drawn = [*choice.columns, choice.label] if choice.regression else choice.columns
    # Picked from many, even a column with no name needs telling from the others.
    picked = len(roles.features) > len(choice.columns) + 1
    axes = [table.title(at) if picked else table.columns[at].name for at in drawn]
    names = (excerpt(name, 200) for name in (*[*axes, ""][:2], *class_names))
    document = replace(new_document(x, y, choice.regression), names=Names(*names))
    if table.held_out is not None:
        document = replace(document, held_out=table.held_out[rows])
    return suited(document)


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
    elif cause := _about_classes(roles, choice.label):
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
    raise ValueError(
        message.format(line=table.lines[row], cell=excerpt(cell), column=_titles(table, [at]))
    )


def _column(table: Table, name: str) -> int:
    name, names = name.strip(), [column.name for column in table.columns]
    if name and name in names:
        return names.index(name)
    if name.isdecimal() and len(name) < 10 and 1 <= int(name) <= len(names):
        return int(name) - 1
    titles = [key_of(table.title(at)) for at in range(len(names))]
    if key_of(name) in titles:
        return titles.index(key_of(name))
    message = _("There is no column “{name}”: choose from {choices}.")
    raise ValueError(message.format(name=excerpt(name), choices=_titles(table, range(len(names)))))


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
            column=_titles(roles.table, [column]),
            choices=_listed(it.name for it in classes),
        )
    )


def _label_candidates(
    roles: Roles, features: Sequence[int], classes: Sequence[str] | None, regress: bool
) -> list[int]:
    among = [at for at in (roles.features if regress else roles.labels) if at not in features]
    if not among:
        raise NoPoints(_("No column is left to serve as the label."))
    if classes and roles.table.label is None:
        wanted = set(map(key_of, classes))
        likely = (at for at in among if not roles.holds_targets(at))
        return [at for at in likely if wanted <= {it.key for it in roles.classes(at)}] or among
    return among


def _is_fitting(roles: Roles, label: int) -> bool:
    if roles.table.regression is not None and label == roles.table.label:
        return roles.table.regression
    return roles.holds_targets(label)


def _best_features(roles: Roles, spare: list[int], most: int) -> tuple[int, ...]:
    """The first ones that are free of faults, vary, and are not somebody's ID."""
    if len(spare) <= most:
        return tuple(spare)

    def drawbacks(at: int) -> tuple[bool, bool, bool]:
        few = len(np.unique(roles.table.columns[at].values)) <= 3
        return not roles.is_sound(at), roles.is_identifier(at), few

    return tuple(sorted(sorted(spare, key=drawbacks)[:most]))


def _usual_pair(classes: list[Class]) -> tuple[str, str] | None:
    if len(classes) < 2:
        return None
    positive, negative = positive_first(*sorted(classes, key=lambda it: -len(it.rows))[:2])
    return positive.name, negative.name


def _about_classes(roles: Roles, label: int) -> str:
    """Why a column does not simply give each row one of two classes. Empty if it does."""
    table, classes = roles.table, roles.classes(label)
    column, faults = _titles(table, [label]), []
    if strays := strays_among(classes):
        places = sorted((int(row), it.name) for it in strays for row in it.rows)
        stray = _("“{label}” on line {line}")
        listed = _listed(
            (stray.format(label=excerpt(name, 20), line=table.lines[row]) for row, name in places),
            5,
        )
        one, other = (excerpt(it.name) for it in classes if it not in strays)
        text = _("besides {one} and {other}, {column} has the stray label {strays}")
        faults.append(text.format(one=one, other=other, column=column, strays=listed))
    elif len(classes) > 2:
        text = _("two classes are needed, and {column} has {count}: {choices}")
        faults.append(
            text.format(
                column=column, count=len(classes), choices=_listed(it.name for it in classes)
            )
        )
    labelled = np.zeros(len(table), bool)
    for it in classes:
        labelled[it.rows] = True
    if not labelled.all():
        lines = _listed((str(table.lines[row]) for row in np.flatnonzero(~labelled).tolist()), 5)
        faults.append(_("{column} has no label on line {lines}").format(column=column, lines=lines))
    return _("; ").join(faults)


def _asking(questions: list[tuple[str, str]], table: Table, suggestion: Choice) -> NeedsChoice:
    option = _("{question} (use {option})")
    sentence = _("A choice is needed: {questions}.")
    with_options = (option.format(question=text, option=name) for text, name in questions)
    return NeedsChoice(
        sentence.format(questions=_("; ").join(with_options)),
        sentence.format(questions=_("; ").join(text for text, _option in questions)),
        table,
        suggestion,
    )


def _titles(table: Table, columns: Iterable[int]) -> str:
    return _listed(table.title(at) for at in columns)


def _listed(names: Iterable[str], most: int = MOST_LISTED) -> str:
    shown = [excerpt(name, 60) for name in islice(names, most + 1)]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))
