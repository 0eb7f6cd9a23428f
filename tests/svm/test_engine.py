"""Getting the compiled loop, in fresh processes. A copy of the cache spares most compiling."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import svmdemo
from svmdemo.svm import cache

OPENING = """
import sys, time
from svmdemo import fit_classifier
from svmdemo.svm import cache, engine
def fit():
    assert abs(fit_classifier([0, 2], [-1, 1]).b + 1) < 1e-12
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "temp").mkdir()

    def start(code, root=tmp_path / "cache"):
        temp = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(tmp_path / "temp"))
        return subprocess.Popen(
            [sys.executable, "-c", OPENING + code],
            cwd=Path(svmdemo.__file__).parent.parent,
            env={**os.environ, **temp, "SVMDEMO_CACHE": str(root)},
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


@pytest.fixture
def filled(compiled, tmp_path):
    if not cache.is_intact(cache.folder()):
        pytest.skip("This machine's cache folder is read-only.")
    return shutil.copytree(cache.folder(), tmp_path / "cache" / cache.folder().name)


def ends_well(*processes):
    for process in processes:
        errors = process.communicate(timeout=300)[1]
        assert (process.returncode, errors) == (0, "")


def test_a_small_fit_loads_neither_qt_nor_numba(start):
    ends_well(start("fit(); assert not {'numba', 'PySide6'} & set(sys.modules)"))


def test_repeated_fits_end_up_compiled_from_the_cache(start, filled):
    code = """
cache._start_filling = None
deadline = time.monotonic() + 120
while not engine.is_compiled():
    fit()
    assert time.monotonic() < deadline
assert engine._compiled.stats.cache_hits
"""
    ends_well(start(code))


def test_two_starts_at_once_mend_a_damaged_cache_and_solve_meanwhile(start, filled):
    for path in filled.rglob("*.nb[ic]"):
        path.write_bytes(path.read_bytes()[:-50])
    assert not cache.is_intact(filled)
    code = """
engine.prepare()
fit()
assert not engine.is_compiled()
engine.prepare(wait=True)
assert engine._compiled.stats.cache_hits
fit()
"""
    ends_well(start(code), start(code))
    assert cache.is_intact(filled)


@pytest.mark.parametrize(
    "moment", ["True", "'numba' in sys.modules", "'numba.cpython.mathimpl' in sys.modules"]
)
def test_exit_while_loading(start, filled, moment):
    ends_well(
        start(f"engine.prepare()\nwhile not ({moment} or engine.is_compiled()): time.sleep(0.01)")
    )


def test_an_unusable_cache_folder_leaves_nothing_behind_at_an_early_exit(start, tmp_path):
    (tmp_path / "a file").touch()
    code = """
import glob, tempfile
engine.prepare()
fit()
while not glob.glob(tempfile.gettempdir() + '/svmdemo-*/*'):
    time.sleep(0.02)
"""
    ends_well(start(code, tmp_path / "a file" / "cache"))
    assert not list((tmp_path / "temp").iterdir())


def test_without_a_compiler_the_plain_loop_serves(start):
    code = """
sys.executable = 'no such program'
engine.prepare(wait=True)
assert not engine.is_compiled()
fit()
"""
    ends_well(start(code))
