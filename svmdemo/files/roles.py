"""What each column of a Table is likely to be: row numbers, a feature or the label."""

import re
from functools import cached_property

import numpy as np

from svmdemo.files.grid import MISSING
from svmdemo.files.labels import MOST_CLASSES, Class, classes_in, looks_like_targets, strays_among
from svmdemo.files.table import Table
from svmdemo.svm.checks import MAX_MAGNITUDE

_ROW_NAME = re.compile(
    r"#|№|id|idx|index|no\.?|nr\.?|num|number|case|s\.? ?no\.?"
    r"|row ?(names?|no\.?|number)?|obs(ervation)?|point|sample"
    r"|编号|編號|序号|序號|行号|学号|學號|样本|樣本",
    re.I,
)
_ID_NAME = re.compile(r".*([ _.][Ii][Dd]|[a-z]I[Dd])")
_LABEL_NAME = re.compile(
    r"(class[ _]?)?labels?|class(es)?|targets?|outcome|category|response"
    r"|类别|類別|标签|標籤|标记|標記|分类|分類",
    re.I,
)
_FEATURE_NAME = re.compile(r"(x|feature|特征|特徵)[ _]?[\d₁₂]*", re.I)
_AMOUNT = re.compile(r"[-+]?[$€£¥] ?[-+]?[\d.,]++|[-+]?[\d.,]++ ?([%€$]|°?[^\W\d_]{0,3})")
SURE_COUNT = 10  # fewer rows may run 1, 2, 3… by chance


class Roles:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._classes: dict[int, list[Class]] = {}
        self._kinds: dict[int, int] = {}

    def classes(self, at: int) -> list[Class]:
        if at not in self._classes:
            self._classes[at] = classes_in(self.table.columns[at])
        return self._classes[at]

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that hold mostly numbers. A fault in one is reported if it is used."""
        found = []
        for at, column in enumerate(self.table.columns):
            gaps = np.flatnonzero(np.isnan(column.numbers)).tolist()
            numbers = len(self.table) - len(gaps)
            if numbers >= len(gaps) or self._nearly_numbers(at, gaps, numbers):
                found.append(at)
        return found

    @cached_property
    def row_numbers(self) -> list[int]:
        if not self.table.may_number_rows:
            return []
        found = [at for at in self.numeric if at != self.table.label and self._numbers_rows(at)]
        return found if len(self.filled) - len(found) >= 2 else []

    @cached_property
    def filled(self) -> list[int]:
        columns = enumerate(self.table.columns)
        return [at for at, c in columns if c.cells is None or any(map(str.strip, c.cells))]

    @cached_property
    def features(self) -> list[int]:
        return [at for at in self.numeric if at not in self.row_numbers]

    @cached_property
    def labels(self) -> list[int]:
        """Numbers, and words unless they are notes or each row has its own."""
        numeric = set(self.numeric)
        usable = (at for at in self.filled if at not in self.row_numbers)
        return [at for at in usable if at in numeric or self._names_classes(at)]

    def may_be_feature(self, at: int) -> bool:
        """Whether what looks like row numbers could be, say, hours of study typed by hand."""
        if name := self.table.columns[at].name:
            return not _ROW_NAME.fullmatch(name)
        return len(self.table) < SURE_COUNT and not self._has_header

    @property
    def _has_header(self) -> bool:
        return any(column.name for column in self.table.columns)

    def is_identifier(self, at: int) -> bool:
        name = self.table.columns[at].name
        return bool(_ROW_NAME.fullmatch(name) or _ID_NAME.fullmatch(name))

    def is_sound(self, at: int) -> bool:
        return bool((np.abs(self.table.columns[at].numbers) <= MAX_MAGNITUDE).all())

    def holds_targets(self, at: int) -> bool:
        return at in self.numeric and looks_like_targets(self.table.columns[at].values)

    def likely_label(self, among: list[int]) -> tuple[int, bool]:
        """The best guess, and whether it is safe to act on without asking."""
        if len(among) == 1:
            return among[0], True
        names = {at: self.table.columns[at].name.lower() for at in among}
        named = [at for at in among if _LABEL_NAME.fullmatch(names[at])]
        # Beside x, y is the second axis.
        if not named and ("x" not in names.values() or len(among) == 2):
            named = [at for at in among if names[at] == "y"]
            if len(among) > 2 and named and self.holds_targets(named[0]):
                named = []
        if named:
            return named[-1], len(named) == 1
        first, last = among[0], among[-1]
        words = [at for at in among if at not in self.numeric]
        pairs = [at for at in among if self._has_two_classes(at)]
        if last in pairs:
            # In `yes, 1.5, 0` the label could be at either end.
            rivals = [at for at in words if at in pairs and at != last]
            return last, not rivals or (last in self.numeric and len(among) - len(words) > 2)
        if last in words and self._kind_count(last) == 1 and not pairs and len(among) > 2:
            # The same word in every row is more often a remark than the only class.
            return among[-2], False
        if last in words and (self._kind_count(last) > 1 or not pairs):
            return last, not (pairs and len(among) > 3 and self._kind_count(last) > MOST_CLASSES)
        if pairs:
            best = first if first in pairs else pairs[-1]
            signs = {it.key for it in self.classes(best)} == {-1.0, 1.0} or best in words
            clear = last in words or self.holds_targets(last)
            return best, (len(pairs) == 1 and (signs or clear)) or (best == first and signs)
        if words:
            return words[-1], len(words) == 1
        if len(among) > 2 and self.holds_targets(last) and not self.holds_targets(first):
            return first, False
        return last, True

    def _nearly_numbers(self, at: int, gaps: list[int], numbers: int) -> bool:
        """Numbers with many gaps, or amounts such as 5 cm, must not pass for a column of notes."""
        cells = [self.table.columns[at].text(row) for row in gaps[:: 1 + len(gaps) // 200]]
        words = sum(not MISSING.fullmatch(cell) for cell in cells) * len(gaps) / len(cells)
        amounts = all(map(_AMOUNT.fullmatch, cells)) and self._kind_count(at) > 2
        return amounts or (numbers > 0 and numbers >= words)

    def _names_classes(self, at: int) -> bool:
        count, rows = self._kind_count(at), len(self.table)
        written = sum(map(bool, map(str.strip, self.table.columns[at].cells or ())))
        return 2 * written > rows and count <= max(2, min(rows - 1, max(MOST_CLASSES, rows / 2)))

    def _has_two_classes(self, at: int) -> bool:
        """Or two and a slip."""
        count = self._kind_count(at)
        if count < 2 or count > 4 + len(self.table) / 50 or self.holds_targets(at):
            return False
        classes = self.classes(at)
        return len(classes) == 2 or bool(strays_among(classes))

    def _kind_count(self, at: int) -> int:
        """About how many classes a column has, which is much quicker than finding them."""
        if at not in self._kinds:
            column = self.table.columns[at]
            if column.cells is None or not np.isnan(column.numbers).any():
                self._kinds[at] = len(np.unique(column.values))
            else:
                self._kinds[at] = len(
                    {cell.strip().casefold() for cell in set(column.cells)} - {""}
                )
        return self._kinds[at]

    def _numbers_rows(self, at: int) -> bool:
        name, values = self.table.columns[at].name, self.table.columns[at].values
        named = bool(_ROW_NAME.fullmatch(name))
        if len(values) < 2 or not (named or (at == 0 and not _FEATURE_NAME.fullmatch(name))):
            return False
        if not self.is_sound(at) or (values != values.round()).any():
            return False
        # pandas and R keep each row's number, under no name, when rows are shuffled or left out.
        if named or (not name and self._has_header):
            return self._kind_count(at) == len(values)
        return values[0] in (0, 1) and bool((np.diff(values) == 1).all())
