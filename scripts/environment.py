"""The set-up that `run.py` and `test.py` share. It needs nothing but Python."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LIST_MISSING = "from svmdemo.system_libraries import missing_packages as m; print(*m())"


def prepare(development: bool) -> None:
    """Install what is missing. Once all is there, this returns at once."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("svmdemo needs Python 3.11 or later.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = VENV / ("installed-dev" if development else "installed")
    if not (PYTHON.exists() and installed.exists() and installed.read_text() == wanted):
        _install_python_packages(".[dev]" if development else ".")
        for stamp in (installed, VENV / "installed"):
            stamp.write_text(wanted)
    checked = VENV / "system-checked"
    if not checked.exists():
        missing = subprocess.check_output([PYTHON, "-c", LIST_MISSING], text=True).split()
        if not missing or _install_system_packages(missing, "Qt"):
            checked.touch()


def run(*arguments: str, folder: "Path | None" = None) -> int:
    """Run the virtual environment's Python."""
    try:
        return subprocess.call([PYTHON, *arguments], cwd=folder)
    except KeyboardInterrupt:
        return 130


def _install_python_packages(target: str) -> None:
    print(f"Installing svmdemo into {VENV}. This happens once.", flush=True)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        # Debian and Ubuntu ship this part of Python separately.
        if importlib.util.find_spec("ensurepip") is None:
            _install_system_packages([f"python3.{sys.version_info.minor}-venv"], "Python")
        if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
            sys.exit("The virtual environment could not be made: see the message above.")
    if run("-m", "pip", "install", "--quiet", "--editable", target, folder=ROOT):
        sys.exit("The packages could not be installed: see the message above.")


def _install_system_packages(packages: "list[str]", needer: str) -> bool:
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        print(f"{needer} needs what Debian calls {names}. Install your system's equivalents.")
        return False
    print(f"{needer} needs these system packages: {names}", flush=True)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not (shutil.which("sudo") and _agrees("Install them with sudo apt-get? [y/N] ")):
        print(f"To install them yourself, run: sudo apt-get install {names}", flush=True)
        return False
    subprocess.call([*sudo, "apt-get", "update", "-qq"])
    return not subprocess.call([*sudo, "apt-get", "install", "-y", "-qq", *packages])


def _agrees(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False
