"""The Help page of gestures, and the About box."""

import html

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QWidget

from svmdemo.language import _
from svmdemo.ui.actions import Actions
from svmdemo.ui.widgets import column

WIDTH_IN_LINES = 60


def gesture_table(actions: Actions) -> list[tuple[str, str, str]]:
    """What to do, then how with the mouse, then how with the keyboard."""

    def keys(*names: str) -> str:
        native = QKeySequence.SequenceFormat.NativeText
        return "  ".join(actions[name].shortcut().toString(native) for name in names)

    return [
        (_("Choose the class"), _("the two class buttons"), keys("positive", "negative")),
        (_("Add a point"), _("click on empty space"), _("arrows, then Enter")),
        (_("Add one of the other class"), _("right-click, or Alt+click"), "Alt+Enter"),
        (_("Move points"), _("drag"), _("select, then arrows (Shift: further)")),
        (
            _("Select points"),
            _("click, Shift+click or Shift+drag"),
            keys("next", "previous", "all"),
        ),
        (_("Cancel a drag, or deselect"), "", "Esc"),
        (_("Flip class"), _("right-click on a point"), keys("flip")),
        (_("Delete"), _("right-click on a point"), keys("delete")),
        (_("Spray, or erase"), _("choose the tool, then drag"), keys("spray", "erase")),
        (_("Classify a new x"), _("point at it"), _("arrows")),
        (_("Snap to grid"), _("the grid button"), keys("snap")),
        (_("Zoom, and fit the view"), _("the wheel"), keys("zoom-in", "zoom-out", "fit")),
        (_("Pan"), _("the middle button, or the pan tool"), _("Ctrl+arrows")),
        (_("Undo, and redo"), _("the curved arrows"), keys("undo", "redo")),
        (_("Type exact coordinates"), _("in the Points view"), "Ctrl+1  Ctrl+I"),
        (_("Move your own line"), _("drag its handles"), _("arrows, then A or B")),
        (_("Hide or reveal the solution"), _("under Experiments"), keys("hide")),
        (_("Pin boundary"), _("under Experiments"), keys("pin")),
        (_("Move through a lesson"), _("Back and Next"), "Page Up  Page Down"),
        (_("Projector"), "", keys("projector")),
    ]


def show_help(actions: Actions, parent: QWidget) -> None:
    heading = "".join(f"<th align=left>{text}</th>" for text in ("", _("Mouse"), _("Keyboard")))
    rows = "".join(
        f"<tr><td><b>{task}</b></td><td>{mouse}</td><td>{keys}</td></tr>"
        for task, mouse, keys in (
            [html.escape(t).replace("  ", " &nbsp; ") for t in row]
            for row in gesture_table(actions)
        )
    )
    page = QTextBrowser()
    page.setAccessibleName(_("Gestures and keys"))
    page.setHtml(f"<table cellpadding=4 width=100%><tr>{heading}</tr>{rows}</table>")
    dialog = QDialog(parent)
    dialog.setWindowTitle(_("Gestures and keys"))
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.finished.connect(dialog.deleteLater)
    dialog.setLayout(column(page, buttons, margin=10))
    page.ensurePolished()
    contents = page.document()
    contents.setTextWidth(page.fontMetrics().height() * WIDTH_IN_LINES)
    wanted = contents.size().toSize() + QSize(30, buttons.sizeHint().height() + 40)
    dialog.resize(wanted.boundedTo(parent.screen().availableSize() * 0.95))
    dialog.show()


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version

    text = _(
        "svmdemo {version} teaches support vector machines. Its translations are model-written."
    )
    QMessageBox.about(parent, _("About svmdemo"), text.format(version=version("svmdemo")))
