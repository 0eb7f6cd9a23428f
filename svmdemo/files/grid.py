"""Rows of cells become a Table: titles are set aside, and the header is found."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from svmdemo.files.limits import MAX_HEADING, check_columns, check_rows
from svmdemo.files.numerals import read_columns, read_number
from svmdemo.files.table import Column, NoPoints, Table
from svmdemo.language import _

MISSING = re.compile(r"|\?|na|n/a|nan|null|none|[-+]?inf(inity)?|#[\w/]+[!?]|#n/a", re.I)
_UNIT = re.compile(r"[(\[（].*|[kcmµ]?[gms]|units?|%", re.I)
_TOTAL = re.compile(r"((grand )?totals?|sum|mean|average|合计|合計|总计|總計|平均值?)[:：]?")
SAMPLE = 40


class Row(NamedTuple):
    line: int
    cells: list[str]


def collected(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold anything, stopping as soon as there are too many."""
    kept: list[Row] = []
    for row in rows:
        if "".join(row.cells).strip():
            kept.append(row)
            check_rows(len(kept) - MAX_HEADING)
    if not kept:
        raise NoPoints
    return kept


def table_from(rows: list[Row], usual_mark: str = "", comments: Sequence[Row] = ()) -> Table:
    """The names come from the header or, as NumPy writes them, from a comment above the rows."""
    body = _Body(rows)
    start = body.first_row()
    if start == len(rows):
        raise NoPoints
    _check_no_total(rows[start:])
    above = [row for row in comments if row.line < rows[start].line][-1:]
    names = body.names_from(rows[:start]) or body.names_from(filter(body.is_wordy, above))
    columns = columns_from(names, rows[start:], usual_mark)
    filled = (c for c in columns if c.name or any(cell.strip() for cell in c.cells or ()))
    return Table(tuple(filled), [row.line for row in rows[start:]])


def columns_from(names: Sequence[str], rows: list[Row], usual_mark: str) -> list[Column]:
    if not rows:
        raise NoPoints
    check_rows(len(rows))
    width = _commonest(len(row.cells) for row in rows)
    check_columns(width)
    if any(len(row.cells) != width for row in rows):
        rows = _evened(rows, width)
    cells = [[row.cells[at] for row in rows] for at in range(width)]
    numbers = read_columns(cells, [row.line for row in rows], usual_mark)
    padded = [*names, *[""] * width]
    return [Column(" ".join(padded[at].split()), numbers[at], cells[at]) for at in range(width)]


def _check_no_total(rows: list[Row]) -> None:
    """With its word in a column of names, a row of sums would pass for a point."""
    first = [row.cells[0].strip().casefold() for row in rows]
    for row, word in zip(rows[-3:], first[-3:], strict=True):
        if _TOTAL.fullmatch(word) and first.count(word) == 1:
            message = _("Line {line} is a summary (“{word}”), not a point: delete it.")
            raise ValueError(message.format(line=row.line, word=row.cells[0].strip()))


def _evened(rows: list[Row], width: int) -> list[Row]:
    """Only empty cells at a row's end may come and go."""
    lengths = [_length(row.cells) for row in rows]
    usual = _commonest(lengths)
    for row, length in zip(rows, lengths, strict=True):
        if length > width or len(row.cells) < usual:
            message = _("Line {line} has a different number of values: {count} instead of {usual}.")
            raise ValueError(
                message.format(
                    line=row.line, count=length, usual=width if length > width else usual
                )
            )
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _length(cells: list[str]) -> int:
    return next((at + 1 for at in reversed(range(len(cells))) if cells[at].strip()), 0)


def _commonest(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))


def _is_number(cell: str) -> bool:
    return not math.isnan(read_number(cell))


class _Body:
    """What the rows of points look like, and so which rows at the top are not points."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        sample = [row.cells for row in rows[len(rows) // 2 :][-SAMPLE:]]
        self.width = _commonest(map(len, sample))
        check_columns(self.width)
        sample = [cells for cells in sample if len(cells) == self.width]
        self.numeric, self.filled = [], []
        for at, cells in enumerate(zip(*sample, strict=True)):
            present = [cell for cell in cells if cell.strip()]
            if 2 * len(present) >= len(cells):
                self.filled.append(at)
                if 2 * sum(map(_is_number, present)) >= len(present):
                    self.numeric.append(at)
        if not self.numeric:
            raise NoPoints

    def first_row(self) -> int:
        """When in doubt a row counts as a point, so that its fault is reported, not dropped."""
        top = self.rows[:MAX_HEADING]
        if self._is_index_header(top[0]):
            return 1
        sound = next((at for at, row in enumerate(top) if self._is_sound(row)), 1)
        points = [self._resembles_point(at) for at in range(sound)] + [True]
        headers = [at for at in range(sound) if not points[at] and self._fills_columns(top[at])]
        for at, row in enumerate(top[: sound + 1]):
            # "Data set 2" is a title if it is short, or if it stands above a header.
            apart = not self._fills_columns(row) or at < max(headers, default=0)
            if points[at] and not (at < sound and apart and self._begins_with_word(row)):
                return at + self._is_numbered_header(at)
        return sound

    def names_from(self, rows: Iterable[Row]) -> list[str]:
        """The fullest row that fits the columns, and the lowest of those."""
        best: list[str] = []
        most = 0
        for row in rows:
            cells = [cell.strip() for cell in row.cells]
            if len(cells) == self.width - 1 and self._rows_have_names():
                cells.insert(0, "")  # R leaves out the name of its row names
            names = {cell for cell in cells if cell and not _UNIT.fullmatch(cell)}
            fits = len(cells) > self.filled[-1] and _length(cells) <= self.width
            if fits and len(names) >= most and 2 * sum(map(bool, cells)) >= len(self.filled):
                best, most = cells, len(names)
        if best[:2] == ["", "0"]:
            best[0] = "index"
        # pandas numbers the columns that have no names.
        return ["" if re.fullmatch(r"\d{1,2}|Unnamed: \d+", name) else name for name in best]

    def is_wordy(self, row: Row) -> bool:
        return not any(map(_is_number, row.cells))

    def _cell(self, row: Row, at: int) -> str:
        return row.cells[at].strip() if at < len(row.cells) else ""

    def _fills_columns(self, row: Row) -> bool:
        """Apart from the first, where row numbers often have no name."""
        return len(row.cells) > 1 and all(self._cell(row, at) for at in self.filled[1:])

    def _is_sound(self, row: Row) -> bool:
        numbers = all(_is_number(self._cell(row, at)) for at in self.numeric)
        return numbers and self._fills_columns(row) and bool(self._cell(row, self.filled[0]))

    def _begins_with_word(self, row: Row) -> bool:
        first = self._cell(row, self.filled[0])
        return (
            self.filled[0] in self.numeric and first[:1].isalpha() and not MISSING.fullmatch(first)
        )

    def _resembles_point(self, index: int) -> bool:
        row = self.rows[index]
        cells = [self._cell(row, at) for at in self.numeric]
        numbers = sum(map(_is_number, cells))
        words = sum(not (_is_number(cell) or MISSING.fullmatch(cell)) for cell in cells)
        if numbers >= words and (numbers or all(cells)):
            return True
        if self._fills_columns(row):
            return any(self._recurs(index, at) for at in {self.filled[0], self.filled[-1]})
        # A point typed with the wrong separator.
        pieces = re.findall(r"[^\s,;|]+", " ".join(row.cells))
        return sum(map(_is_number, pieces)) >= max(len(self.numeric), len(pieces) / 2)

    def _recurs(self, index: int, at: int) -> bool:
        """Whether a cell comes again in a point further down, as a label does."""
        cell = self._cell(self.rows[index], at).casefold()
        below = (row for row in self.rows[index + 1 :] if self._cell(row, at).casefold() == cell)
        return bool(cell) and any(map(self._is_sound, below))

    def _is_numbered_header(self, index: int) -> bool:
        """pandas writes `0,1,2` or `0,1,label` above columns that have no names."""
        if index + 2 >= len(self.rows):
            return False
        cells, last = [self._cell(self.rows[index], at) for at in self.filled], self.filled[-1]
        counts = len(cells) > 2 and cells[:-1] == [str(n) for n in range(len(cells) - 1)]
        if not counts or (_is_number(cells[-1]) and cells[-1] != str(len(cells) - 1)):
            return False
        fractions = not self._cell(self.rows[index + 1], self.filled[0]).lstrip("+-").isdigit()
        labels = {self._cell(row, last) for row in self.rows[index + 1 :]}
        repeated = 2 <= len(labels) < len(self.rows) - index - 1
        return fractions and repeated and cells[-1] not in labels

    def _is_index_header(self, row: Row) -> bool:
        """With its row numbers, pandas writes `,0,1,2` or `,0,1,label`."""
        cells = [cell.strip() for cell in row.cells]
        return (
            cells[:2] == ["", "0"]
            and len(cells) > 2
            and 0 in self.filled
            and self._rows_have_names()
        )

    def _rows_have_names(self) -> bool:
        first = [self._cell(row, 0) for row in self.rows[len(self.rows) // 2 :]]
        whole = 0 not in self.numeric or all(map(str.isdigit, first))
        return whole and len(set(first)) == len(first)
