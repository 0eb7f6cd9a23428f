"""LIBSVM's format, which svm-toy also saves: `label 1:x₁ 2:x₂`, where zeros may be left out."""

import math
import re
from array import array
from collections import defaultdict
from itertools import islice

import numpy as np

from svmdemo.files.labels import looks_like_targets
from svmdemo.files.limits import check_columns, check_rows
from svmdemo.files.numerals import read_number
from svmdemo.files.table import Column, Table, excerpt, number_text
from svmdemo.files.text import numbered_lines
from svmdemo.language import _
from svmdemo.model.document import Document

FITTING_MARK = "# function fitting"  # after a line's last pair, where LIBSVM passes over it

_START = re.compile(r"\s*+[^\s:,;]++\s++(?:qid:\d++\s++)?\d{1,9}:[^\s:]++(?:\s++\d++:|\s*+(?:#|$))")


def matches(text: str) -> bool:
    lines = (line for _number, line in numbered_lines(text) if not line.lstrip().startswith("#"))
    # A point at the origin is a bare label.
    first = list(
        islice(
            (line for line in islice(lines, 1000) if " " in line.strip() or "\t" in line.strip()), 5
        )
    )
    return bool(first) and 2 * sum(bool(_START.match(line)) for line in first) >= len(first)


def read(text: str) -> Table:
    labels: list[str] = []
    lines: list[int] = []
    rows: dict[int, array[int]] = defaultdict(lambda: array("q"))
    values: dict[int, array[float]] = defaultdict(lambda: array("d"))
    for number, line in numbered_lines(text):
        words = line.partition("#")[0].split()
        if not words or words[0].startswith("```"):
            continue
        if ":" in words[0]:
            raise ValueError(_("Line {line} does not begin with a label.").format(line=number))
        row = len(lines)
        check_rows(row + 1)
        for word in words[1:]:
            key, _colon, cell = word.partition(":")
            if key == "qid":
                continue
            value = _value(cell)
            if not (key.isdecimal() and len(key) < 10) or math.isnan(value):
                message = _("On line {line}, “{word}” is not an index and a number, such as 1:0.5.")
                raise ValueError(message.format(line=number, word=excerpt(word)))
            index = int(key)
            if index not in rows:
                check_columns(index)
            elif rows[index][-1] == row:
                message = _("Line {line} gives feature {index} twice.")
                raise ValueError(message.format(line=number, index=index))
            rows[index].append(row)
            values[index].append(value)
        labels.append(words[0])
        lines.append(number)
    # scikit-learn counts from 0.
    indices = range(0 if 0 in rows else 1, max(rows, default=0) + 1)
    features = [
        Column("", np.array(values[i], float), sparse=(np.array(rows[i], np.intp), len(lines)))
        for i in indices
    ]
    return Table(
        (*features, Column("", np.array([_value(label) for label in labels], float), labels)),
        lines,
        label=len(features),
        regression=True if FITTING_MARK in text else None,
        may_number_rows=False,
    )


def _value(cell: str) -> float:
    try:
        return math.nan if "_" in cell else float(cell)
    except ValueError:
        return math.nan if "," in cell else read_number(cell)


def to_text(document: Document) -> str:
    """Zeros are written too, so that a feature that is 0 everywhere is not lost."""
    lines = []
    for x, y in zip(document.x.tolist(), document.y.tolist(), strict=True):
        pairs = (f"{index}:{number_text(value)}" for index, value in enumerate(x, 1))
        lines.append(" ".join((number_text(y) if document.regression else f"{y:+.0f}", *pairs)))
    if lines and document.regression and not looks_like_targets(document.y):
        lines[0] += " " + FITTING_MARK
    return "".join(line + "\n" for line in lines)
