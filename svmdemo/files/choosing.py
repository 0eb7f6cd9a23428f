"""From a Table to points: at once where the meaning is plain, and by asking where it is not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmdemo.files.labels import Class, key_of, positive_first
from svmdemo.files.points import Choice, MissingValue, class_faults, document_from, skipped_lines
from svmdemo.files.roles import Roles
from svmdemo.files.table import NoPoints, Table, excerpt
from svmdemo.language import _
from svmdemo.model.document import Document

__all__ = [
    "Choice",
    "NeedsChoice",
    "class_counts",
    "feature_columns",
    "label_columns",
    "open_table",
    "skipped_lines",
    "to_document",
    "usual_classes",
]


class NeedsChoice(ValueError):
    """Its own sentence is for the command line, and `reason` is for the window."""

    def __init__(self, sentence: str, reason: str, table: Table, suggestion: Choice) -> None:
        super().__init__(sentence)
        self.reason, self.table, self.suggestion = reason, table, suggestion


class Question(NamedTuple):
    text: str  # part of a sentence
    option: str  # the command line's way to answer it


def feature_columns(table: Table) -> list[int]:
    """The columns that can be a feature, or the target in function fitting."""
    roles = Roles(table)
    return sorted(roles.features + [at for at in roles.row_numbers if roles.may_be_feature(at)])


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
    skip_missing: bool = False,
) -> Document:
    """Columns go by name, or by number from 1. Raises NeedsChoice where there is a real choice."""
    if classes is not None and regress:
        raise ValueError(_("Function fitting has no classes, so none can be chosen."))
    if classes is not None and len(classes) != 2:
        raise ValueError(
            _("Choose two classes: first the one that is +1, then the one that is −1.")
        )
    roles = Roles(table)
    questions: list[Question] = []
    features = None if columns is None else tuple(_column(table, name) for name in columns)
    if label is None:
        target = _guess_label(roles, features or (), classes, regress, questions)
    else:
        target = _column(table, label)
    fitting = regress or (classes is None and _is_fitting(roles, target))
    if features is None:
        features = _guess_features(roles, target, fitting, questions)
    pair = (classes[0], classes[1]) if classes else None
    if not fitting and pair is None and (faults := class_faults(roles, target)):
        pair, option = _usual_pair(roles.classes(target)), "--classes POSITIVE,NEGATIVE"
        if len(features) == 1 and target in roles.numeric and roles.is_sound(target):
            option = _("{one} or {other}").format(one=option, other="--regress")
        if pair:
            questions.append(Question(faults, option))
    choice = Choice(features, target, pair, fitting, skip_missing)
    if questions:
        raise _asking(questions, table, choice)
    try:
        return document_from(roles, choice)
    except MissingValue as fault:
        sentence = _("{fault} To leave such rows out, use --skip-missing.").format(fault=fault)
        raise NeedsChoice(sentence, str(fault), table, choice) from fault


def to_document(table: Table, choice: Choice) -> Document:
    return document_from(Roles(table), choice)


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
    raise ValueError(message.format(name=excerpt(name), choices=table.titles(range(len(names)))))


def _guess_label(
    roles: Roles,
    features: Sequence[int],
    classes: Sequence[str] | None,
    regress: bool,
    questions: list[Question],
) -> int:
    table = roles.table
    among = [at for at in (roles.features if regress else roles.labels) if at not in features]
    if table.label is not None and table.label not in features:
        among = [table.label]
    elif not among:
        raise NoPoints(_("No column is left to serve as the label."))
    elif classes:
        wanted = set(map(key_of, classes))
        likely = (at for at in among if not roles.holds_targets(at))
        among = [at for at in likely if wanted <= {it.key for it in roles.classes(at)}] or among
    label, sure = roles.likely_label(among)
    last = len(table.columns) - 1
    if last not in roles.filled and not regress and roles.holds_targets(label):
        text = _("{empty} is empty, so the label could only be {choices}")
        questions.append(
            Question(
                text.format(empty=table.titles([last]), choices=table.titles(among)), "--label L"
            )
        )
    elif not sure:
        text = _("the label could be {choices}").format(choices=table.titles(among))
        questions.append(Question(text, "--label L"))
    return label


def _is_fitting(roles: Roles, label: int) -> bool:
    if roles.table.regression is not None and label == roles.table.label:
        return roles.table.regression
    return roles.holds_targets(label)


def _guess_features(
    roles: Roles, label: int, fitting: bool, questions: list[Question]
) -> tuple[int, ...]:
    most, option = (1, "--columns A") if fitting else (2, "--columns A,B")
    spare = [at for at in roles.features if at != label]
    if not spare:
        raise NoPoints(_("No column of numbers is left to serve as a feature."))
    doubtful = [at for at in roles.row_numbers if at != label and roles.may_be_feature(at)]
    if fitting:
        doubtful = [at for at in doubtful if roles.table.columns[at].name]
    elif len(spare) == 1 and roles.table.may_number_rows and roles.is_identifier(spare[0]):
        doubtful, spare = spare, []
    if doubtful and len(spare) < 2:
        text = _("{column} could be row numbers or a feature")
        questions.append(Question(text.format(column=roles.table.titles(doubtful)), option))
        spare = spare if fitting else doubtful + spare
    elif len(spare) > most:
        text = (
            _("a curve is fitted to one feature, out of {choices}")
            if fitting
            else _("the canvas shows one or two features, out of {choices}")
        )
        questions.append(Question(text.format(choices=roles.table.titles(spare)), option))
    return _best_features(roles, spare, most)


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


def _asking(questions: list[Question], table: Table, suggestion: Choice) -> NeedsChoice:
    option = _("{question} (use {option})")
    sentence = _("A choice is needed: {questions}.")
    with_options = (option.format(question=text, option=name) for text, name in questions)
    return NeedsChoice(
        sentence.format(questions=_("; ").join(with_options)),
        sentence.format(questions=_("; ").join(text for text, _option in questions)),
        table,
        suggestion,
    )
