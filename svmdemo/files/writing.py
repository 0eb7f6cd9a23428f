"""Writes a Frame's data, in the format that the file's suffix asks for."""

from collections.abc import Callable
from pathlib import Path

from svmdemo.files import libsvm, results, saved, script
from svmdemo.files.disk import write_bytes, wrong_suffix
from svmdemo.language import N_
from svmdemo.model.frame import Frame

__all__ = ["DATA_FORMATS", "needs_solution", "write_bytes", "write_data"]

_WRITERS: dict[str, tuple[str, Callable[[Frame], str]]] = {
    saved.SUFFIX: (N_("svmdemo file"), lambda frame: saved.to_text(frame.document)),
    ".csv": (N_("CSV with α, f and ξ"), results.to_text),
    ".libsvm": (N_("LIBSVM data"), lambda frame: libsvm.to_text(frame.document)),
    ".py": (N_("scikit-learn script"), script.to_text),
}
DATA_FORMATS = {suffix: title for suffix, (title, _writer) in _WRITERS.items()}


def needs_solution(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".py")


def write_data(frame: Frame, path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise wrong_suffix(path, _WRITERS)
    _title, to_text = _WRITERS[path.suffix.lower()]
    write_bytes(path, to_text(frame).encode())
