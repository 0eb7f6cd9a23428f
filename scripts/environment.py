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
# Not the virtual environment's own, even if that is active: it may have to be cleared.
BASE_PYTHON = getattr(sys, "_base_executable", sys.executable)
LIST_MISSING = "from svmdemo.system_libraries import missing_packages as m; print(*m())"
HAS_PIP = "import importlib.util as u, sys; sys.exit(not u.find_spec('pip'))"


def prepare(development: bool) -> None:
    """Install what is missing. Once all is there, this returns at once."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("svmdemo needs Python 3.11 or later.")
    installed = VENV / ("installed-dev" if development else "installed")
    if not (PYTHON.exists() and installed.exists() and installed.read_text() == _fingerprint()):
        _install_python_packages(".[dev]" if development else ".")
        for stamp in (installed, VENV / "installed"):
            stamp.write_text(_fingerprint())
    checked = VENV / "system-checked"
    if not checked.exists():
        missing = subprocess.check_output([PYTHON, "-P", "-c", LIST_MISSING], text=True).split()
        if not missing or _install_system_packages(missing, "Qt"):
            checked.touch()


def _fingerprint() -> str:
    """It changes with the requirements, a moved checkout, or an upgrade of the system's Python."""
    places = os.fsencode(ROOT) + os.fsencode(PYTHON.resolve())
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + places).hexdigest()


def _say(text: str) -> None:
    """Standard output belongs to the command, and may be going to a file."""
    print(text, file=sys.stderr, flush=True)


def run(*arguments: str, folder: "Path | None" = None) -> int:
    """Run the virtual environment's Python."""
    if folder:
        os.chdir(folder)
    if os.name == "posix":
        os.execv(PYTHON, [PYTHON, *arguments])  # so that ending this process ends the program
    try:
        return subprocess.call([PYTHON, *arguments])
    except KeyboardInterrupt:
        return 130


def _install_python_packages(target: str) -> None:
    _say(f"Installing svmdemo into {VENV}. This happens once.")
    if not (PYTHON.exists() and _succeeds(PYTHON, "-P", "-c", HAS_PIP)):
        # Debian and Ubuntu ship this part of Python separately.
        if importlib.util.find_spec("ensurepip") is None:
            _install_system_packages([f"python3.{sys.version_info.minor}-venv"], "Python")
        if not _succeeds(BASE_PYTHON, "-m", "venv", "--clear", VENV):
            sys.exit("The virtual environment could not be made: see the message above.")
    if not _succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", target):
        sys.exit("The packages could not be installed: see the message above.")
    # pip does this for every package but an editable one, whose first start would then be slow.
    _succeeds(PYTHON, "-m", "compileall", "-q", "svmdemo")


def _install_system_packages(packages: "list[str]", needer: str) -> bool:
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        _say(f"{needer} needs what Debian calls {names}. Install your system's equivalents.")
        return False
    _say(f"{needer} needs these system packages: {names}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not (shutil.which("sudo") and _agrees("Install them with sudo apt-get? [y/N]")):
        _say(f"To install them yourself, run: sudo apt-get install {names}")
        return False
    _succeeds(*sudo, "apt-get", "update", "-qq")
    return _succeeds(*sudo, "apt-get", "install", "-y", "-qq", *packages)


def _succeeds(*command: "str | Path") -> bool:
    try:
        return not subprocess.call(command, cwd=ROOT, stdout=sys.stderr)
    except KeyboardInterrupt:
        sys.exit("The set-up was interrupted: run the same command again to finish it.")


def _agrees(question: str) -> bool:
    _say(question)
    try:
        return input().strip().lower() in ("y", "yes")
    except EOFError:
        return False
