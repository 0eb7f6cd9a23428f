"""What every reader gives: columns, and the line of the file that each row came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from svmdemo.files.limits import check_columns, check_rows
from svmdemo.language import _
from svmdemo.svm.arrays import Indices, Mask, Vector

LONGEST_NAME = 200


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # the user's own words; empty if the file gives none
    numbers: Vector  # NaN where a cell is not a number
    cells: Sequence[str] | None = None  # as written, if the file holds text
    # A sparse column has numbers for these rows only, and zeros in the others. Then its length.
    sparse: tuple[Indices, int] | None = None

    @property
    def values(self) -> Vector:
        """One for each row."""
        if self.sparse is None:
            return self.numbers
        rows, length = self.sparse
        values = np.zeros(length)
        values[rows] = self.numbers
        return values

    def text(self, row: int) -> str:
        if self.cells is not None:
            return self.cells[row].strip()
        return number_text(float(self.values[row]))


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Sequence[int]  # from 1. In a spreadsheet or a matrix, the row
    note: str = ""  # a sentence on other data in the file that was not read, such as more sheets

    # What the format itself says, so that it need not be guessed.
    label: int | None = None
    regression: bool | None = None
    may_number_rows: bool = True
    class_names: tuple[str, str] | None = None  # of +1 and of −1
    held_out: Mask | None = None

    def __post_init__(self) -> None:
        check_rows(len(self.lines))
        check_columns(len(self.columns))
        if not self.lines:
            raise NoPoints
        if len(self.columns) < 2:
            raise NoPoints(_("There is only one column: a point needs a feature and a label."))

    def __len__(self) -> int:
        return len(self.lines)

    def title(self, column: int) -> str:
        """A column's name, or else its number."""
        return self.columns[column].name or _("Column {n}").format(n=column + 1)

    def titles(self, columns: Iterable[int]) -> str:
        return listed(map(self.title, columns))


class NoPoints(ValueError):
    """Nothing here looks like a table of points."""

    def __init__(self, sentence: str = "") -> None:
        super().__init__(
            sentence or _("No points were found: svmdemo needs rows of numbers with a label.")
        )


def number_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")


def excerpt(text: str, most: int = 40) -> str:
    """The user's words, cut to fit in a sentence."""
    text = " ".join(text[: 10 * most].split())
    text = "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text)
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(names: Iterable[str], most: int = 15) -> str:
    shown = [excerpt(name, 60) for name in islice(names, most + 1)]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))
