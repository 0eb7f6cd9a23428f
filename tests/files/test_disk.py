import errno
import os

import pytest

from svmdemo.files.disk import write_bytes

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "")

    write_bytes(tmp_path / "work", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ValueError, match="cannot be written: the disk is full"):
        write_bytes(tmp_path / "work", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_places_that_cannot_be_written(tmp_path):
    with pytest.raises(ValueError, match="no such file or folder"):
        write_bytes(tmp_path / "gone" / "work", b"")
    with pytest.raises(ValueError, match="it is a folder"):
        write_bytes(tmp_path, b"")


@posix_only
def test_links_and_permissions_stay(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_bytes(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600
