"""The classes in a column, and which of two is +1."""

import math
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from svmdemo.files.numerals import read_number
from svmdemo.files.table import Column, number_text
from svmdemo.svm.arrays import Indices, Vector

POSITIVE_WORDS = {
    *("+", "yes", "y", "true", "t", "positive", "pos", "ja", "oui", "sí", "да", "はい"),
    *("是", "正", "真", "阳性", "陽性", "阳", "陽", "正例", "正类", "正類", "正样本", "正樣本"),
}
NEGATIVE_WORDS = {
    *("-", "no", "n", "false", "f", "negative", "neg", "nein", "non", "нет", "いいえ"),
    *(
        "否",
        "负",
        "負",
        "假",
        "阴性",
        "陰性",
        "阴",
        "陰",
        "反例",
        "负类",
        "負類",
        "负样本",
        "負樣本",
    ),
}
_NO_LABEL = {"", "?", "nan", "n/a", "#n/a", "null"}
MOST_CLASSES = 12  # more different numbers than this are measurements

Key = float | str  # what the spellings of one class have in common


@dataclass(frozen=True, eq=False)
class Class:
    key: Key
    name: str  # the commonest spelling
    rows: Indices
    spelling_is_clear: bool = True  # no other is as common


def key_of(text: str) -> Key:
    """Letter case, spacing and the way of writing a number make no difference."""
    if not math.isnan(number := read_number(text)):
        return number
    word = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return "-" if word in ("−", "–", "—") else word


def is_missing(cell: str) -> bool:
    """Whether a cell among numbers says that there is no value."""
    return key_of(cell) in {*_NO_LABEL, "na", "none", "-", "."}


def classes_in(column: Column) -> list[Class]:
    """Numbers in order, then words. Rows with no label are in none of them."""
    spelt: dict[str, list[int]] = {}
    values = column.values.tolist()
    for row, cell in enumerate(column.cells or map(number_text, values)):
        spelt.setdefault(cell, []).append(row)
    groups: dict[Key, list[str]] = {}
    for cell, rows in spelt.items():
        key = key_of(cell) if math.isnan(values[rows[0]]) else values[rows[0]]
        if key not in _NO_LABEL:
            groups.setdefault(key, []).append(cell)
    classes = []
    for key in sorted(groups, key=lambda key: (isinstance(key, str), key)):
        uses: Counter[str] = Counter()
        for cell in groups[key]:
            uses[" ".join(cell.split())] += len(spelt[cell])
        name = min(uses, key=lambda spelling: (-uses[spelling], spelling))
        members = np.array(sorted(row for cell in groups[key] for row in spelt[cell]), np.intp)
        is_clear = list(uses.values()).count(uses[name]) == 1
        if isinstance(key, float) and "e" in name.lower():
            name = number_text(key)  # NumPy writes 1 as 1.000000000000000000e+00
        classes.append(Class(key, name, members, is_clear))
    return classes


def positive_first(one: Class, other: Class) -> tuple[Class, Class]:
    def rank(it: Class) -> tuple[bool, bool, Key]:
        if isinstance(it.key, float):
            return False, False, it.key
        # scikit-learn's order, unless a slip of the Shift key could change it.
        word = it.name if one.spelling_is_clear and other.spelling_is_clear else it.key
        return _is_positive_word(it, other if it is one else one), True, word

    return (one, other) if rank(one) > rank(other) else (other, one)


def _is_positive_word(it: Class, other: Class) -> bool:
    """A lone letter is plainly positive only beside its opposite: Y and N, but not Y and Z."""
    if it.key in ("y", "t"):
        return other.key in NEGATIVE_WORDS
    return it.key in POSITIVE_WORDS


def is_positive_alone(only: Class) -> bool:
    return only.key > 0 if isinstance(only.key, float) else only.key not in NEGATIVE_WORDS


def strays_among(classes: list[Class]) -> list[Class]:
    """What is left beside two large classes, if it is so little that it looks like a slip."""
    ranked = sorted(classes, key=lambda it: -len(it.rows))
    rest = sum(len(it.rows) for it in ranked[2:])
    total = sum(len(it.rows) for it in ranked)
    if not rest or len(ranked[1].rows) < 2 * len(ranked[2].rows):
        return []
    return sorted(ranked[2:], key=lambda it: it.rows[0]) if rest <= max(1, total / 50) else []


def looks_like_targets(values: Vector) -> bool:
    """Whether numbers are measurements. Classes are few, and repeat or are whole."""
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    whole = bool((distinct == distinct.round()).all())
    if len(distinct) <= 2:
        return not whole and len(distinct) == counts.sum()
    if np.sort(counts)[:-2].sum() <= max(1, len(values) / 50) and np.sort(counts)[-2] > 1:
        return False  # two classes and a slip
    return not whole or len(distinct) > min(MOST_CLASSES, len(values) / 2)
