import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from svmdemo.files.recovery import MOST_KEPT, MOST_TWEAKS_KEPT, Recovery
from svmdemo.model import edits
from svmdemo.model.presets import preset

WINDOW = """
import sys
from pathlib import Path
from svmdemo.files.recovery import Recovery
from svmdemo.model.presets import preset
recovery = Recovery(Path(sys.argv[1]))
recovery.keep(preset("xor").document)
print("kept", flush=True)
sys.stdin.read()
"""


def offered(folder):
    return [leftover.open().preset for leftover in Recovery(folder).left_behind()]


def leave(folder, name, time, edit=lambda document: edits.delete_points(document, [0])):
    before, recovery = set(folder.iterdir()), Recovery(folder)
    recovery.keep(edit(preset(name).document))
    recovery.close()
    (path,) = set(folder.iterdir()) - before
    os.utime(path, (time, time))
    return path


def test_work_is_offered_once_its_window_has_gone(tmp_path):
    folder = tmp_path / "new" / "folder"
    one, other = Recovery(folder), Recovery(folder)
    assert one.left_behind() == []
    with ThreadPoolExecutor() as worker:
        for recovery, name in ((one, "xor"), (other, "tube"), (one, "island")):
            worker.submit(recovery.keep, preset(name).document).result()
    assert one.left_behind() == other.left_behind() == []
    one.close()
    assert offered(folder) == ["island"]
    other.close()
    assert sorted(offered(folder)) == ["island", "tube"]


def test_a_killed_window_leaves_its_work(tmp_path):
    command = [sys.executable, "-c", WINDOW, str(tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as window:
        assert window.stdout.readline().strip() == b"kept"
        assert offered(tmp_path) == []
        window.kill()
    assert offered(tmp_path) == ["xor"]


def test_discarded_and_removed_work_leaves_nothing(tmp_path):
    recovery = Recovery(tmp_path)
    recovery.keep(preset("xor").document)
    recovery.discard()
    recovery.close()
    leave(tmp_path, "tube", 1e9)
    (leftover,) = Recovery(tmp_path).left_behind()
    assert leftover.saved_at.timestamp() == 1e9
    leftover.remove()
    assert list(tmp_path.iterdir()) == [] and leftover.open().preset == "tube"


def test_the_newest_come_first_and_the_oldest_go(tmp_path):
    names = ["xor", *["tube"] * (MOST_KEPT - 1), "island"]
    for age, name in enumerate(names):
        leave(tmp_path, name, 1e9 - age)
    assert offered(tmp_path) == names[:-1]
    assert len(list(tmp_path.iterdir())) == MOST_KEPT


def test_a_damaged_one_is_skipped(tmp_path):
    leave(tmp_path, "xor", 1e9)
    leave(tmp_path, "tube", 1e9 + 1).write_text('{"format": "svm')
    assert offered(tmp_path) == ["xor"]


def test_only_keep_fails_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    recovery = Recovery(tmp_path / "file" / "folder")
    assert recovery.left_behind() == []
    with pytest.raises(ValueError, match="cannot be written"):
        recovery.keep(preset("xor").document)
    recovery.discard()
    recovery.close()


def test_a_lecture_of_tweaked_presets_does_not_push_real_work_out(tmp_path):
    leave(tmp_path, "xor", 1e9)
    for age in range(1, MOST_KEPT + 5):
        leave(tmp_path, "island", 1e9 + age, lambda document: edits.change_settings(document, C=3))
    assert offered(tmp_path) == [*["island"] * MOST_TWEAKS_KEPT, "xor"]
