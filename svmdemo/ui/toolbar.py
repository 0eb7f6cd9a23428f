"""The row of buttons at the top."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from svmdemo.language import _
from svmdemo.model.presets import preset
from svmdemo.ui.actions import Actions
from svmdemo.ui.store import Store
from svmdemo.ui.widgets import STRETCH, action_button, button, row


class Toolbar(QWidget):
    def __init__(self, store: Store, actions: Actions, presets: QMenu, lessons: QMenu) -> None:
        super().__init__()
        self._store = store
        self.buttons = buttons = {
            "presets": _menu_button(_("Presets"), presets, "", _("Load an example")),
            **{
                name: action_button(actions[name])
                for name in ("positive", "negative", "spray", "erase")
            },
            **{
                name: action_button(actions[name], "flat", icon_only=True)
                for name in ("undo", "redo")
            },
            **{name: action_button(actions[name], "flat") for name in ("clear", "inside")},
            "lessons": _menu_button(
                _("Lessons"), lessons, "flat", _("Learn the lecture, step by step")
            ),
            "projector": action_button(actions["projector"], "flat"),
        }
        items = list(buttons.values())
        layout = row(*items[:8], STRETCH, *items[8:], spacing=4)
        layout.insertSpacing(5, 6)
        layout.insertSpacing(1, 10)
        self.setLayout(layout)
        store.document_changed.connect(self.refresh)
        store.theme_changed.connect(self.refresh)
        self._shown: object = None
        self.refresh()

    def refresh(self) -> None:
        document, theme, buttons = self._store.document, self._store.theme, self.buttons
        if self._shown == (state := (document.preset, document.regression, theme)):
            return
        self._shown = state
        title = _(preset(document.preset).title) if document.preset else _("Presets")
        buttons["presets"].setText((_("Presets") if theme.projector else title) + " ▾")
        buttons["presets"].setMinimumWidth(0 if theme.projector else 176)
        for name in ("spray", "erase", "redo", "clear"):
            buttons[name].setVisible(not theme.projector)
        for name in ("positive", "negative"):
            buttons[name].setVisible(not document.regression)
        for each in buttons.values():
            each.setIconSize(QSize(theme.px(17), theme.px(17)))


def _menu_button(text: str, menu: QMenu, role: str, tip: str) -> QToolButton:
    result = button(text, role=role, tip=tip)
    result.setText(text + " ▾")
    result.setMenu(menu)
    result.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return result
