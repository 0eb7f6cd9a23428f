"""Chooses between the plain loop and the compiled one, so that nobody waits for the compiler.

Both take the same path bit for bit, so a solve may change over at any step.
"""

import atexit
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from svmdemo.svm import smo

# Plain solving is the better deal until it has used about this many seconds.
PLAIN_ALLOWANCE = 0.15

_compiled: Callable[..., int] | None = None
_loader: threading.Thread | None = None
_loader_lock = threading.Lock()
_loading = threading.Event()  # the compiler is done, and the loader is at work in this process
_exiting = threading.Event()
_plain_seconds = 0.0


def is_compiled() -> bool:
    return _compiled is not None


def prepare(wait: bool = False) -> None:
    """Start to get the compiled loop, in the background."""
    global _loader
    with _loader_lock:
        if _loader is None:
            _loader = threading.Thread(target=_load, name="svmdemo-compile", daemon=True)
            _loader.start()
    if wait:
        _loader.join()


def _load() -> None:
    global _compiled
    from svmdemo.svm import cache

    def may_load() -> bool:
        atexit.register(_stop_loading)  # last in, so that it runs before the cache's own tidying
        _loading.set()
        return not _exiting.is_set()

    _compiled = cache.load_loop(may_load)


@atexit.register
def _stop_loading() -> None:
    """Ending the process while another thread is inside LLVM can crash it."""
    _exiting.set()
    if _loader and _loading.is_set():
        _loader.join(3)


def advance_plain(*arguments: Any) -> int:
    with np.errstate(all="ignore"):
        return smo.advance(*arguments)


def advance(arrays: tuple[Any, ...], steps: int = 2**40) -> int:
    """Run the loop for at most `steps` steps, and for a few milliseconds."""
    global _plain_seconds
    if _compiled:
        return _compiled(*arrays, steps, 5e6)
    began = time.perf_counter()
    status = advance_plain(*arrays, min(steps, 40), 5e4)
    seconds = time.perf_counter() - began
    _plain_seconds += seconds
    if _plain_seconds > PLAIN_ALLOWANCE:
        prepare()
        if _loader and _loading.is_set():
            # It needs the GIL, and the more points there are, the less the plain loop achieves.
            _loader.join(max(4 * seconds, 1e-5 * arrays[1].shape[1]))
    return status
