"""The program as a process: starting, failing to start, and ending."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

from svmdemo import system_libraries
from svmdemo.files import saved
from svmdemo.files.recovery import Recovery
from svmdemo.model.presets import preset
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.ui.preferences import user_folder

# Runs the real program, and calls `act` once its window has a first Frame.
WITH_HOOK = """
import sys
from svmdemo import cli
from svmdemo.ui import window
{act}
build = window.Window._build
def hooked(self):
    build(self)
    self.store.frame_changed.connect(lambda: act(self))
window.Window._build = hooked
cli.main(sys.argv[1:])
"""


def without_display():
    hidden = (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "QT_QPA_PLATFORM",
        "XDG_SESSION_TYPE",
        "XDG_RUNTIME_DIR",
    )
    return {name: value for name, value in os.environ.items() if name not in hidden}


def svmdemo(*words):
    command = [sys.executable, "-m", "svmdemo", *map(str, words)]
    return subprocess.run(
        command, env=without_display(), capture_output=True, encoding="utf-8", timeout=120
    )


def test_closing_during_a_long_solve_exits_with_status_0(tmp_path):
    random = np.random.default_rng(1)
    points = np.column_stack((random.uniform(0, 10, (20_000, 2)), random.choice([-1, 1], 20_000)))
    np.savetxt(tmp_path / "noise.txt", points, "%g")
    act = "def act(window): print(window.store.frame.progress is not None); window.close()"
    command = [sys.executable, "-c", WITH_HOOK.format(act=act), tmp_path / "noise.txt"]
    done = subprocess.run(
        [*command, "--width", "0.01", "-C", "1e4"], capture_output=True, timeout=60
    )
    assert (done.returncode, done.stdout.split()[0]) == (0, b"True")


def test_settings_given_with_a_saved_file_count_as_unsaved(tmp_path):
    saved.save(preset("xor").document, path := tmp_path / "mine.svmdemo")
    act = "def act(window): print(ascii(window.windowTitle())); window.close()"
    command = [sys.executable, "-c", WITH_HOOK.format(act=act), path, "-C", "3"]
    assert subprocess.check_output(command, timeout=60).startswith(rb"'\u2022 mine")


def test_work_survives_a_kill(qapp):
    act = (
        "from svmdemo.model import edits\n"
        "def act(window):\n"
        "    window.store.edit(lambda d: edits.keep_points(d, range(7)) if len(d) > 7 else d)"
    )
    folder = user_folder() / "recovery"
    with subprocess.Popen([sys.executable, "-c", WITH_HOOK.format(act=act)]) as program:
        deadline = time.monotonic() + 60
        while not list(folder.glob("*.svmdemo")) and time.monotonic() < deadline:
            time.sleep(0.05)
        while_running = Recovery(folder).left_behind()
        program.kill()
    assert while_running == []
    assert [len(work.open()) for work in Recovery(folder).left_behind()] == [7]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_says_what_to_do():
    done = svmdemo()
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "svmdemo solve" in done.stderr or "apt-get" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt's wheels bring all they need")
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setitem(system_libraries.PACKAGES, "libabsent.so.9", "libabsent9")
    assert system_libraries.advice("").endswith(" libabsent9")


@pytest.mark.parametrize("view", ["canvas", *SIDE_VIEWS])
def test_figures_need_no_display(tmp_path, view):
    done = svmdemo(
        "figure", "island", "--view", view, "--size", "640x480", "-o", tmp_path / "f.png"
    )
    assert (done.returncode, done.stderr) == (0, "")
    image = Image.open(tmp_path / "f.png")
    assert image.size == (640, 480)
    assert np.mean(np.array(image.convert("L")) < 160) > 0.005
