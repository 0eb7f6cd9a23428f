"""Numbers as people write them: decimal commas, thousands marks, full-width digits."""

import math
import re
from collections.abc import Sequence

import numpy as np

from svmdemo.files.table import excerpt
from svmdemo.language import _
from svmdemo.svm.arrays import Vector

_PLAIN = str.maketrans("−–—‐‑﹣－＋．。，’\u00a0\u202f\u2009", "-------+..,'   ")
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*+)(?:(?!\2)([.,])(\d*))?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")  # a thousand and more, or one and a bit
_DIGIT = re.compile(r"\d")
_DIGIT_COMMA = re.compile(r"[,，]\d|\d\.\d{3}\.")  # where the decimal mark needs thought


def read_number(cell: str) -> float:
    """NaN if it is no number. A lone point or comma is the decimal mark."""
    return _read(cell)[0]


def read_columns(
    columns: Sequence[Sequence[str]], lines: Sequence[int], usual_mark: str = ""
) -> list[Vector]:
    """Each column's numbers. What 1,234 means is told by the numbers round it.

    Those in its own column count first, then those in the other columns, then `usual_mark`: the
    decimal mark that goes with the kind of file.
    """
    plain = [_plain_numbers(cells) for cells in columns]
    if not any(
        _DIGIT_COMMA.search("\n".join(c)) for c, n in zip(columns, plain, strict=True) if n is None
    ):
        return [_any_numbers(c) if n is None else n for c, n in zip(columns, plain, strict=True)]
    readings = [{cell: _read(cell) for cell in set(cells)} for cells in columns]
    marks = [{mark for _number, mark in known.values()} & {".", ","} for known in readings]
    table_marks = set().union(*marks)
    return [
        _settled(
            cells, known, own or table_marks or set(usual_mark), lines, bool(own or table_marks)
        )
        for cells, known, own in zip(columns, readings, marks, strict=True)
    ]


def _plain_numbers(cells: Sequence[str]) -> Vector | None:
    try:
        numbers = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    return None if "_" in "".join(cells) else numbers  # Python alone reads 1_2 as 12


def _any_numbers(cells: Sequence[str]) -> Vector:
    known = {cell: _read(cell)[0] for cell in set(cells)}
    return np.array([known[cell] for cell in cells], float)


def _read(cell: str) -> tuple[float, str]:
    """The number, and the decimal mark that it proves. `?,` and `?.` stand for 1,234 and 1.234."""
    text = (cell if cell.isascii() else cell.translate(_PLAIN)).strip()
    if "_" in text or not _DIGIT.search(text):
        return math.nan, ""
    mark = "," if "," in text else "." if "." in text else ""
    if _EITHER.fullmatch(text):
        mark = "?" + mark
    elif grouped := _GROUPED.fullmatch(text):
        whole, between, decimal, fraction = grouped.groups()
        text = f"{whole.replace(between, '')}.{fraction or 0}"
        mark = decimal or {",": ".", ".": ","}.get(between, "")
    try:
        return float(text.replace(",", ".")), mark
    except ValueError:
        return math.nan, ""


def _settled(
    cells: Sequence[str],
    known: dict[str, tuple[float, str]],
    marks: set[str],
    lines: Sequence[int],
    proven: bool,
) -> Vector:
    numbers = {}
    for cell, (number, mark) in known.items():
        numbers[cell] = number
        if mark == "?," and len(marks) != 1:
            row = next(row for row, other in enumerate(cells) if known[other][1] == mark)
            raise _two_readings(cells[row], lines[row])
        if (mark, marks) == ("?,", {"."}) or (proven and (mark, marks) == ("?.", {","})):
            numbers[cell] = float(round(1000 * number))
    return np.array([numbers[cell] for cell in cells], float)


def _two_readings(cell: str, line: int) -> ValueError:
    message = _(
        "On line {line}, “{cell}” could be {large} or {small}: "
        "write the numbers with a decimal point and no thousands mark."
    )
    small = read_number(cell)
    return ValueError(
        message.format(line=line, cell=excerpt(cell), large=round(1000 * small), small=small)
    )
