"""What is remembered between starts, apart from the user's work."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

MOST_RECENT = 8


def user_folder() -> Path:
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("SVMDEMO_HOME") or Path(shared) / "svmdemo")


def _settings() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: str = "") -> str:
    return str(_settings().value(key, default))


def remember(key: str, value: str) -> None:
    _settings().setValue(key, value)


def recent_files() -> list[Path]:
    return [Path(line) for line in recall("recent").splitlines()]


def add_recent_file(path: Path) -> None:
    paths = dict.fromkeys((path.absolute(), *recent_files()))
    remember("recent", "\n".join(map(str, list(paths)[:MOST_RECENT])))
