"""Edits made by typing exact numbers. What is typed comes into view."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from svmdemo.language import _
from svmdemo.model import edits
from svmdemo.model.document import Document
from svmdemo.model.point_table import Column, PointTable
from svmdemo.study.box import Box
from svmdemo.study.words import parse_number
from svmdemo.svm.checks import as_number

ROOM = 0.06  # round the points when the view has to grow, as a share of it


def exact_text(value: float) -> str:
    """The shortest text that reads back as the very same number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def parse_cell(document: Document, column: Column, text: str) -> float:
    if column is Column.CLASS:
        return _parse_class(document, text)
    return as_number(parse_number(text), PointTable(document).title(column))


def _parse_class(document: Document, text: str) -> float:
    def plain(words: str) -> str:
        return unicodedata.normalize("NFKC", words).strip().replace("−", "-").casefold()

    # The column shows ±1, so those win over classes that happen to be named 1 and 2.
    labels = {plain(document.names.positive): 1.0, plain(document.names.negative): -1.0}
    labels |= {"+": 1.0, "+1": 1.0, "1": 1.0, "-": -1.0, "-1": -1.0}
    if not plain(text) or plain(text) not in labels:
        raise ValueError(_("“{text}” is not a class: type +1 or −1.").format(text=text))
    return labels[plain(text)]


def set_cell(document: Document, index: int, column: Column, value: float) -> Document:
    if column is Column.CLASS:
        return document if document.y[index] == value else edits.flip_points(document, [index])
    position = document.positions[[index]]
    position[0, 0 if column is Column.X1 else 1] = value
    return _showing(edits.move_points(document, [index], position), *position[0])


def add_row(document: Document, cells: Mapping[Column, float]) -> Document:
    x, height = cells[Column.X1], cells.get(Column.X2, cells.get(Column.TARGET, 0.0))
    added = edits.add_points(document, np.array([(x, height)]), cells.get(Column.CLASS, 0.0))
    return _showing(added, x, height)


def place_probe(document: Document, x: list[float] | None) -> Document:
    probed = edits.set_probe(document, x)
    return _showing(probed, x[0], x[1] if len(x) == 2 else None) if x else probed


def _showing(document: Document, x: float, height: float | None) -> Document:
    view = document.view
    if height is None or document.on_number_line:
        height = view.centre[1]
    if view.scaled(0.98, 0.98).contains(np.array([(x, height)])).all():
        return document
    wider = view.union(Box(x, x, height, height))
    spots = np.vstack((document.positions[wider.contains(document.positions)], (x, height)))
    room = ROOM * np.array((wider.width, 0 if document.on_number_line else wider.height))
    (left, bottom), (right, top) = (
        (spots.min(axis=0) - room).tolist(),
        (spots.max(axis=0) + room).tolist(),
    )
    return replace(document, view=view.union(Box(left, right, bottom, top)))
