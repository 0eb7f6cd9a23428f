"""Asking for a file's name."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from svmdemo.language import _
from svmdemo.ui import preferences


def _dialog(parent: QWidget) -> QFileDialog:
    return QFileDialog(parent, directory=preferences.recall("folder", "."))


def _run(dialog: QFileDialog) -> Path | None:
    if not dialog.exec():
        return None
    path = Path(dialog.selectedFiles()[0])
    preferences.remember("folder", str(path.parent))
    return path


def ask_to_open(parent: QWidget, kind: str, suffixes: Iterable[str]) -> Path | None:
    dialog = _dialog(parent)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    # Data sets go by every ending, and by none.
    dialog.setNameFilters([_("All files") + " (*)", f"{kind} ({patterns})"])
    path = _run(dialog)
    dialog.deleteLater()
    return path


def ask_to_save(parent: QWidget, stem: str, formats: dict[str, str]) -> Path | None:
    """`formats` has a title, not yet translated, for each suffix."""
    suffixes = {f"{_(title)} (*{suffix})": suffix for suffix, title in formats.items()}
    dialog = _dialog(parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    # The dialog adds the suffix itself, so that its question about overwriting is the right one.
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda title: dialog.setDefaultSuffix(suffixes[title]))
    dialog.selectFile(stem)
    while (path := _run(dialog)) and path.suffix.lower() not in formats:
        dialog.selectFile(f"{path.name}.{dialog.defaultSuffix()}")
    dialog.deleteLater()
    return path
