"""Bytes to and from the disk. Every failure is a ValueError with a sentence."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from svmdemo.files.limits import MAX_BYTES, check_size
from svmdemo.language import N_, _

_CAUSES = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.ENOTDIR: N_("there is no such file or folder"),
    errno.EACCES: N_("permission is denied"),
    errno.EPERM: N_("permission is denied"),
    errno.EROFS: N_("the disk is read-only"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EISDIR: N_("it is a folder"),
    errno.EINVAL: N_("it is not an ordinary file"),
}


def read_bytes(path: Path) -> bytes:
    try:
        check_size(_ordinary_file(path).st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES)
    except OSError as error:
        message = _("{path} cannot be opened: {cause}.")
        raise ValueError(message.format(path=path, cause=_cause(error))) from error


def write_bytes(path: Path, data: bytes) -> None:
    """Whatever happens, the file holds either all that it held before or all of `data`."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".svmdemo-{os.urandom(6).hex()}.part")
    try:
        mode = _ordinary_file(target).st_mode if target.exists() else None
        if mode is not None and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "")  # renaming would get round the protection
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # memory sticks have no permissions
                    draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        remove(draft)


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def wrong_suffix(path: Path, suffixes: Iterable[str]) -> ValueError:
    message = _("The name {name} must end in one of {suffixes}.")
    return ValueError(message.format(name=path.name, suffixes=", ".join(suffixes)))


def cannot_write(path: Path, error: OSError) -> ValueError:
    message = _("{path} cannot be written: {cause}.")
    return ValueError(message.format(path=path, cause=_cause(error)))


def _ordinary_file(path: Path) -> os.stat_result:
    """A pipe or a device could keep us waiting for ever."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(status.st_mode) else errno.EINVAL, "")
    return status


def _cause(error: OSError) -> str:
    return _(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)
