"""Work saved in the background, to be offered back after a quit, a kill or a crash.

Each window has a file of its own, and holds a lock on it for as long as it runs. The system frees
the lock however the process ends, so a file whose lock is free has been left behind.
"""

import os
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from svmdemo.files import saved
from svmdemo.files.disk import cannot_write, remove
from svmdemo.model.document import Document
from svmdemo.model.presets import preset

if TYPE_CHECKING:
    from filelock import BaseFileLock

MOST_KEPT = 25  # with points of the user's own
MOST_TWEAKS_KEPT = 5  # presets with other settings, which a single lecture leaves by the dozen
STALE_SECONDS = 24 * 3600  # a half-written file of this age has no writer any more


@dataclass(frozen=True)
class Leftover:
    path: Path
    saved_at: datetime  # in local time
    _document: Document  # read already, so that it opens even if another window removes the file

    def open(self) -> Document:
        return self._document

    def remove(self) -> None:
        _remove_with_lock(self.path)


class Recovery:
    """One window's background saves. Only `keep` can fail. Any thread may call any method."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / f"work-{os.urandom(8).hex()}{saved.SUFFIX}"
        self._lock: BaseFileLock | None = None
        self._closed = False
        self._turn = threading.Lock()

    def keep(self, document: Document) -> None:
        with self._turn:
            try:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if self._lock is None and not self._closed:
                    lock = _lock_for(self._path)
                    lock.acquire()
                    self._lock = lock
            except OSError as error:
                raise cannot_write(self._folder, error) from error
            saved.save(document, self._path)

    def discard(self) -> None:
        """Forget what was kept, as when the user has saved it."""
        with self._turn:
            remove(self._path)

    def close(self) -> None:
        """What was kept and not discarded is now left behind."""
        with self._turn:
            self._closed = True
            if self._lock is not None:
                self._lock.release()
                self._lock = None
                remove(_lock_path(self._path))

    def left_behind(self) -> list[Leftover]:
        """The work of windows that no longer run, newest first. The oldest is cleared away."""
        found: list[Leftover] = []
        room = {False: MOST_KEPT, True: MOST_TWEAKS_KEPT}
        for time, path in self._newest_first(f"work-*{saved.SUFFIX}"):
            if path == self._path or _in_use(path):
                continue
            with suppress(ValueError):  # damaged, or a newer version's
                document = saved.load(path)
                is_tweak = _has_a_presets_points(document)
                room[is_tweak] -= 1
                if room[is_tweak] < 0:
                    _remove_with_lock(path)
                else:
                    found.append(Leftover(path, datetime.fromtimestamp(time), document))
        self._clear_litter()
        return found

    def _clear_litter(self) -> None:
        stale = datetime.now().timestamp() - STALE_SECONDS
        for time, path in self._newest_first(".svmdemo-*.part"):
            if time < stale:
                remove(path)
        for time, path in self._newest_first("work-*.lock"):
            if time < stale and not _in_use(path):
                remove(path)

    def _newest_first(self, pattern: str) -> list[tuple[float, Path]]:
        found = []
        with suppress(OSError):
            for path in self._folder.glob(pattern):
                with suppress(OSError):  # another window may be clearing it away
                    found.append((path.stat().st_mtime, path))
        return sorted(found, reverse=True)


def _has_a_presets_points(document: Document) -> bool:
    return bool(document.preset) and document.same_points(preset(document.preset).document)


def _lock_path(path: Path) -> Path:
    return path.with_suffix(".lock")


def _lock_for(path: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(_lock_path(path), timeout=0, thread_local=False)


def _in_use(path: Path) -> bool:
    try:
        if _lock_path(path).exists():
            with _lock_for(path):
                pass
    except TimeoutError:
        return True
    except OSError:
        pass  # in a folder that cannot be written, no window is saving
    return False


def _remove_with_lock(path: Path) -> None:
    remove(path)
    remove(_lock_path(path))
