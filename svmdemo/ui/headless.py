"""Figures with no display."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from svmdemo.language import _, current_language
from svmdemo.model.frame import Frame
from svmdemo.ui import export
from svmdemo.ui.app import start_qt
from svmdemo.ui.appearance import NO_FONT, speak
from svmdemo.ui.side_view import make_view
from svmdemo.ui.store import Store
from svmdemo.ui.theme import DARK, LIGHT


def write(frame: Frame, view_name: str, path: Path, size_text: str | None, dark: bool) -> None:
    size = export.parse_size(size_text) if size_text else export.USUAL_SIZE
    animated = path.suffix.lower() == ".gif"
    if animated and view_name != "solver":
        raise ValueError(_("Only the solver's replay can be a GIF: add --view solver."))
    # Elsewhere there is always a desktop, and the offscreen platform finds no fonts.
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    start_qt()
    gc.disable()  # a view's worker must not collect Qt objects
    if not speak(current_language()):
        raise ValueError(NO_FONT)
    store = Store(frame.document, DARK if dark else LIGHT)
    store.frame = frame
    if view_name == "canvas":
        export.write_figure(export.canvas_figure(store), path, size)
        return
    store.side_view = view_name
    view = make_view(view_name, store)
    view.refresh()
    while view.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    if store.message and store.message.is_error:
        raise ValueError(store.message.text)
    if animated:
        from svmdemo.ui.views import solver

        assert isinstance(view, solver.View)
        view.write_gif(path, size if size_text else None)
    else:
        export.write_figure(export.view_figure(view), path, size)
