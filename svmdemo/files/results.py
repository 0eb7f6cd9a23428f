"""Our CSV export: each point with its α, f and ξ. Its header lets it open again as it was."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from svmdemo.files import delimited
from svmdemo.files.grid import columns_from
from svmdemo.files.table import LONGEST_NAME, Table, excerpt, number_text
from svmdemo.model.frame import Frame

# It also matches after a spreadsheet has saved the file again, with another separator.
_HEADER = re.compile(r"([,;\t])alpha\1(alpha_star\1)?f\1xi(\1class)?(\1test)?$")
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_USUAL_NAMES = {(2, False): ("x1", "x2", "y"), (1, False): ("x", "y"), (1, True): ("x", "t")}


def to_text(frame: Frame) -> str:
    document, outcome, names = frame.document, frame.outcome, frame.document.names
    usual = _USUAL_NAMES[document.features, document.regression]
    own = (names.horizontal, "" if document.on_number_line else names.vertical, "")
    header = [_as_text(mine or ours) for mine, ours in zip(own, usual, strict=False)]
    columns = [_numbers(values) for values in (*document.x.T, document.y)]
    results = ["alpha", "alpha_star", "f", "xi"] if document.regression else ["alpha", "f", "xi"]
    if outcome is None or not outcome.solution.converged:
        columns += [[""] * len(document)] * len(results)
    else:
        sides = (outcome.coef, -outcome.coef) if document.regression else (outcome.alpha,)
        alphas = (np.maximum(side, 0.0) + 0.0 for side in sides)
        columns += [_numbers(values) for values in (*alphas, outcome.f, outcome.slack)]
    header += results
    if not document.regression and (names.positive or names.negative):
        header.append("class")
        positive, negative = _as_text(names.positive), _as_text(names.negative)
        columns.append([positive if y > 0 else negative for y in document.y])
    if document.held_out.any():
        header.append("test")
        columns.append(_numbers(document.held_out))
    out = io.StringIO()
    csv.writer(out).writerows([header, *zip(*columns, strict=True)])
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text  # without the mark, Excel garbles UTF-8


def _numbers(values: Iterable[float]) -> list[str]:
    return [number_text(float(value)) for value in values]


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe as text, never as a formula.

    Where a spreadsheet splits at semicolons, what follows one would begin a cell too.
    """
    parts = excerpt(name, LONGEST_NAME).split(";")
    return ";".join("'" + part if _FORMULA.match(part.lstrip(' "')) else part for part in parts)


def _from_text(cell: str) -> str:
    parts = cell.split(";")
    return ";".join(
        p[1:] if p[:1] == "'" and _FORMULA.match(p[1:].lstrip(' "')) else p for p in parts
    )


def matches(text: str) -> bool:
    return bool(_HEADER.search(text.partition("\n")[0]))


def read(text: str) -> Table:
    first, _end, rest = text.partition("\n")
    header = _HEADER.search(first)
    assert header is not None
    separator, regression = header[1], bool(header[2])
    names = delimited.split([(1, first)], separator)[0].cells
    rows = delimited.split(delimited.data_lines("\n" + rest)[0], separator)
    columns = columns_from(names, rows, delimited.USUAL_MARKS.get(separator, "."))
    count = len(names) - header[0].count(separator)
    usual = _USUAL_NAMES.get((count - 1, regression))
    if usual is None or len(columns) != len(names):
        return delimited.read(text)
    extra = {column.name: column for column in columns[count:]}
    class_names = None
    if "class" in extra:
        by_label = dict(
            zip(columns[count - 1].values.tolist(), extra["class"].cells or (), strict=True)
        )
        class_names = _from_text(by_label.get(1, "")), _from_text(by_label.get(-1, ""))
    return Table(
        tuple(
            replace(column, name="" if column.name == name else _from_text(column.name))
            for column, name in zip(columns, usual, strict=False)
        ),
        [row.line for row in rows],
        label=count - 1,
        regression=regression,
        may_number_rows=False,
        class_names=class_names,
        held_out=extra["test"].values == 1 if "test" in extra else None,
    )
