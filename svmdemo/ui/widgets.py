"""Small makers for the widgets that recur. `role` picks a look from `assets/style.qss`."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QLabel,
    QLayout,
    QSizePolicy,
    QToolButton,
    QWidget,
)

STRETCH = None


def text_label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text, so that nothing in a user's words is taken for markup."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


def tooltip(text: str) -> str:
    """Plain text for a tooltip, which would otherwise guess whether it is markup."""
    return f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>") if text else ""


def button(
    text: str, clicked: Callable[[], object] | None = None, role: str = "", tip: str = ""
) -> QToolButton:
    result = QToolButton()
    result.setText(text)
    result.setAccessibleName(text)
    result.setToolTip(tooltip(tip))
    result.setProperty("role", role)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if clicked:
        result.clicked.connect(lambda: clicked())
    return result


def check_box(text: str, tip: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setAccessibleName(text)
    box.setToolTip(tooltip(tip))
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


def action_button(action: QAction, role: str = "", icon_only: bool = False) -> QToolButton:
    result = button(action.iconText(), role=role)
    result.setDefaultAction(action)
    style = Qt.ToolButtonStyle
    with_text = (
        style.ToolButtonTextOnly if action.icon().isNull() else style.ToolButtonTextBesideIcon
    )
    result.setToolButtonStyle(style.ToolButtonIconOnly if icon_only else with_text)
    return result


def widened(widget: QWidget) -> QWidget:
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return widget


def row(*items: QWidget | QLayout | None, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.LeftToRight, items, spacing, margin)


def column(*items: QWidget | QLayout | None, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.TopToBottom, items, spacing, margin)


def _line(
    direction: QBoxLayout.Direction,
    items: tuple[QWidget | QLayout | None, ...],
    spacing: int,
    margin: int,
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
