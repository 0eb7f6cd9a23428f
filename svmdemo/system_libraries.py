"""The system libraries that Qt's wheels need on Linux but do not bring."""

import ctypes
import sys

from svmdemo.language import _

# Each library, and the Debian or Ubuntu package that has it.
PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
}


def missing_packages() -> list[str]:
    missing = []
    for library, package in PACKAGES.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def advice(cause: str) -> str:
    """What to do when Qt cannot start."""
    if missing := missing_packages():
        text = _(
            "Qt lacks system libraries; on Debian or Ubuntu, run: sudo apt-get install {names}"
        )
        return text.format(names=" ".join(missing))
    text = _("No window can be opened ({cause}), but `svmdemo solve` works without one.")
    return text.format(cause=cause)
