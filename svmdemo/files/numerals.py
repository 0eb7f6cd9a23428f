"""Numbers as people write them: decimal commas, thousands marks, full-width digits."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmdemo.files.table import excerpt
from svmdemo.language import _
from svmdemo.svm.arrays import Vector

_PLAIN = str.maketrans("−–—‐‑﹣－＋．。，’\u00a0\u202f\u2009", "-------+..,'   ")
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*+)(?:(?!\2)([.,])(\d*))?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # a thousand and more, or one and a bit
_DIGIT = re.compile(r"\d")
_NOT_ONLY_POINTS = re.compile(r"[,，]\d|\d\.\d{3}\.")
_OTHER_MARK = {",": ".", ".": ","}


class _Reading(NamedTuple):
    number: float
    decimal_mark: str = ""  # if the cell proves which it is
    open_mark: str = ""  # the mark in 1,234 or 1.234, which could be either
    grouped: bool = False


def read_number(cell: str) -> float:
    """NaN if it is no number. A lone point or comma is the decimal mark."""
    try:
        number = float(cell)
    except ValueError:
        return _read(cell).number
    # Python also reads 1_2 as 12, and takes some words for numbers.
    return number if "_" not in cell and math.isfinite(number) else _read(cell).number


def read_columns(
    columns: Sequence[Sequence[str]], lines: Sequence[int], usual_mark: str = ""
) -> list[Vector]:
    """Each column's numbers. What 1,234 means is told by the numbers round it.

    Those in its own column count first, then those in the other columns, then `usual_mark`: the
    decimal mark that goes with the kind of file.
    """
    plain = [(cells, _plain_numbers(cells)) for cells in columns]
    if not any(_NOT_ONLY_POINTS.search("\n".join(cells)) for cells, n in plain if n is None):
        return [_any_numbers(cells) if numbers is None else numbers for cells, numbers in plain]
    readings = [{cell: _read(cell) for cell in dict.fromkeys(cells)} for cells in columns]
    marks = [{it.decimal_mark for it in known.values()} - {""} for known in readings]
    table_marks = set().union(*marks)
    return [
        _settled(cells, lines, known, own or table_marks, usual_mark)
        for cells, known, own in zip(columns, readings, marks, strict=True)
    ]


def _plain_numbers(cells: Sequence[str]) -> Vector | None:
    try:
        numbers = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    return None if "_" in "".join(cells) else numbers


def _any_numbers(cells: Sequence[str]) -> Vector:
    known = {cell: read_number(cell) for cell in set(cells)}
    return np.array([known[cell] for cell in cells], float)


def _read(cell: str) -> _Reading:
    text = (cell if cell.isascii() else cell.translate(_PLAIN)).strip()
    if "_" in text or not _DIGIT.search(text):
        return _Reading(math.nan)
    mark = "," if "," in text else "." if "." in text else ""
    if _EITHER.fullmatch(text):
        return _Reading(float(text.replace(",", ".")), open_mark=mark)
    if grouped := _GROUPED.fullmatch(text):
        whole, between, decimal, fraction = grouped.groups()
        number = float(f"{whole.replace(between, '')}.{fraction or 0}")
        return _Reading(number, decimal or _OTHER_MARK.get(between, ""), grouped=True)
    try:
        return _Reading(float(text.replace(",", ".")), mark)
    except ValueError:
        return _Reading(math.nan)


def _settled(
    cells: Sequence[str],
    lines: Sequence[int],
    known: dict[str, _Reading],
    proven: set[str],
    usual_mark: str,
) -> Vector:
    decimal = "".join(proven) if len(proven) == 1 else "" if proven else usual_mark
    # Among 0.697 and 2.150, a lone 1,234 is as likely to be a slip as a thousand and more.
    has_fractions = any(decimal in (it.decimal_mark, it.open_mark) for it in known.values())
    has_groups = any(it.grouped for it in known.values())
    numbers = {}
    for cell, it in known.items():
        numbers[cell] = it.number
        if it.open_mark in ("", decimal) or (it.open_mark == "." and proven != {","}):
            continue
        if not decimal or (has_fractions and not has_groups):
            raise _two_readings(cell, lines[cells.index(cell)], it.number)
        numbers[cell] = round(1000 * it.number)
    return np.array([numbers[cell] for cell in cells], float)


def _two_readings(cell: str, line: int, small: float) -> ValueError:
    message = _(
        "On line {line}, “{cell}” could be {large} or {small:g}: "
        "write all the numbers with one kind of decimal mark, and no thousands mark."
    )
    large = round(1000 * small)
    return ValueError(message.format(line=line, cell=excerpt(cell), large=large, small=small))
