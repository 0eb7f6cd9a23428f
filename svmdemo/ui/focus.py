"""Tab follows the layout, whatever order the widgets were made in."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def order_tab_stops(root: QWidget) -> None:
    for before, after in pairwise(_stops(root)):
        QWidget.setTabOrder(before, after)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    children = (child for child in widget.children() if isinstance(child, QWidget))
    for child in dict.fromkeys((*_laid_out(widget.layout()), *children)):
        if not child.isWindow():
            yield from _stops(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    if layout is not None:
        for item in filter(None, map(layout.itemAt, range(layout.count()))):
            yield from [widget] if (widget := item.widget()) else _laid_out(item.layout())
