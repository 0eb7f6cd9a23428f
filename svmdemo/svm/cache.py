"""The compiled loop's place on disk. A child process fills it, since compiling holds the GIL."""

import atexit
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

_SOURCES = Path(__file__).parent


def folder() -> Path:
    """One folder for each installation."""
    name = hashlib.sha256(os.fsencode(f"{_SOURCES}{sys.prefix}")).hexdigest()[:16]
    root = os.environ.get("SVMDEMO_CACHE") or platformdirs.user_cache_dir("svmdemo")
    return Path(root).absolute() / name


def _fingerprint(cache: Path) -> bytes:
    """Covers what the code was built from, and the code: running damaged code would crash."""
    numba = importlib.util.find_spec("numba")
    inputs = [*sorted(_SOURCES.glob("*.py")), Path(numba.origin if numba and numba.origin else "")]
    digest = hashlib.sha256(repr([sys.version, *(p.stat().st_mtime for p in inputs)]).encode())
    for path in sorted(cache.rglob("*.nb[ic]")):
        digest.update(path.read_bytes())
    return digest.digest()


def is_intact(cache: Path) -> bool:
    try:
        return (cache / "fingerprint").read_bytes() == _fingerprint(cache) and _is_writable(cache)
    except OSError:
        return False


def _is_writable(cache: Path) -> bool:
    # numba refuses even to read from a folder that it cannot write to.
    try:
        cache.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except OSError:
        return False
    return True


def load_loop(may_load: Callable[[], bool]) -> Callable[..., int] | None:
    """The compiled loop, or None where it cannot be had: the plain one gives the same answers.

    `may_load` is asked before each part of the work that happens in this process.
    """
    with suppress(Exception):
        if _is_writable(folder()):
            # If this program ends first, the child still finishes, and the next start gains.
            return _load_from(folder(), may_load, [])
        spare = Path(tempfile.mkdtemp(prefix="svmdemo-"))
        children: list[subprocess.Popen[bytes]] = []
        atexit.register(_discard, spare, children)
        try:
            return _load_from(spare / "cache", may_load, children)
        finally:
            _discard(spare, children)
    return None


def _load_from(
    cache: Path, may_load: Callable[[], bool], children: list[subprocess.Popen[bytes]]
) -> Callable[..., int] | None:
    if not is_intact(cache):
        children.append(_start_filling(cache))
        if children[0].wait() != 0:
            return None
    if not may_load():
        return None
    from svmdemo.svm.compiled import compile_loop

    return compile_loop(cache) if may_load() else None


def _discard(spare: Path, children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.kill()
        child.wait()
    shutil.rmtree(spare, ignore_errors=True)


def _start_filling(cache: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__, str(cache)],
        cwd=_SOURCES.parent.parent,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _fill(cache: Path) -> None:
    from filelock import FileLock

    with FileLock(cache.with_suffix(".lock")):
        if not is_intact(cache):
            from svmdemo.svm.compiled import compile_loop

            shutil.rmtree(cache, ignore_errors=True)
            compile_loop(cache)
            (cache / "fingerprint").write_bytes(_fingerprint(cache))


if __name__ == "__main__":
    _fill(Path(sys.argv[1]))
