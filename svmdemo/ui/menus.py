"""Where each action stands in the menus."""

from collections.abc import Iterable

from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from svmdemo.language import LANGUAGES, _
from svmdemo.model.presets import GROUPS
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.ui.actions import OVERLAY_TITLES, Actions

LINE = "-"
Item = str | QMenu | tuple[str, "Iterable[Item]"]


def fill(menu: QMenu, actions: Actions, items: Iterable[Item]) -> QMenu:
    for item in items:
        if isinstance(item, QMenu):
            menu.addMenu(item)
        elif isinstance(item, tuple):
            fill(menu.addMenu(item[0]), actions, item[1])
        elif item == LINE:
            menu.addSeparator()
        else:
            menu.addAction(actions[item])
    return menu


def preset_menu(actions: Actions, parent: QWidget) -> QMenu:
    menu = QMenu(_("&Presets"), parent)
    menu.setToolTipsVisible(True)
    for title, names in GROUPS.items():
        # Qt's own sections show no title on macOS, or under a style sheet.
        menu.addSeparator()
        menu.addAction(_(title).upper()).setEnabled(False)
        fill(menu, actions, (f"preset-{name}" for name in names))
    return menu


def point_menu(actions: Actions, parent: QWidget) -> QMenu:
    return fill(QMenu(parent), actions, ("flip", "test", "delete"))


def fill_menu_bar(bar: QMenuBar, actions: Actions, extra: dict[str, QMenu]) -> None:
    """`extra` has the menus that fill themselves."""
    file: tuple[Item, ...] = (
        (_("New"), ("new-2d", "new-1d", "new-fit")),
        *("open", extra["recent"], extra["earlier"], LINE, "save", "save-as", LINE),
        *("export-figure", "export-data", LINE, "quit"),
    )
    edit = (
        *("undo", "redo", LINE, "copy-figure", "paste", LINE, "all", "next", "previous", LINE),
        *("flip", "test", "delete", LINE, "swap", "clear"),
    )
    tools = (
        *("positive", "negative", LINE, "spray", "erase", "select", "pan", LINE, "snap", LINE),
        *("own-line", "hide", "pin", "unpin"),
    )
    view: tuple[Item, ...] = (
        *("zoom-in", "zoom-out", "fit", LINE, *(f"show-{name}" for name in OVERLAY_TITLES), LINE),
        *("inside", *(f"view-{name}" for name in SIDE_VIEWS), LINE, "projector"),
        (_("Theme"), ("theme-system", "theme-light", "theme-dark")),
        (_("Language"), (f"language-{code}" for code in LANGUAGES)),
    )
    for title, items in (
        (_("&File"), file),
        (_("&Edit"), edit),
        (_("&Tools"), tools),
        (_("&View"), view),
    ):
        fill(bar.addMenu(title), actions, items)
    bar.addMenu(extra["presets"])
    bar.addMenu(extra["lessons"])
    fill(bar.addMenu(_("&Help")), actions, ("help", "about"))
