import os
import subprocess
import sys

import pytest

from svmdemo.files.opening import read_pasted, read_source


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("a,b,c\n", "No points"),
        ("Dear students,\nplease bring your data.", "No points"),
        ("1\n2\n3", "only one column"),
        ("<!DOCTYPE html>\n<html>1,2,3", "web page"),
        (b"%PDF-1.7\n1 0 obj\n2 0 obj", "kind of file"),
        (bytes(range(256)) * 4, "kind of file"),
        ('{"cells": []}', "not saved by svmdemo"),
    ],
)
def test_a_file_with_no_points_gets_a_sentence(opened, content, words):
    with pytest.raises(ValueError, match=words):
        opened(content)


@pytest.mark.parametrize("name", ["<html><b>x</b>", "<svg onload=x>", "=[1]", "{x}"])
def test_a_name_that_looks_like_markup_is_only_a_name(opened, name):
    assert opened(f"{name},b,c\n1.5,2,1\n2.5,3,0\n").names.horizontal == name


def test_what_cannot_be_opened_gets_a_sentence(tmp_path):
    with pytest.raises(ValueError, match=r"gone\.csv cannot be opened: there is no such file"):
        read_source(tmp_path / "gone.csv")
    with pytest.raises(ValueError, match="it is a folder"):
        read_source(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(ValueError, match="not an ordinary file"):
        read_source(tmp_path / "pipe")


@pytest.mark.parametrize(
    "form", ["a,b,c\n{}", "{}", "X = [{}]"], ids=["with header", "libsvm", "matlab"]
)
def test_the_limit_on_points_is_exact(form):
    row = "1 1:2 2:3\n" if form == "{}" else "2.5,3,1\n"
    assert len(read_pasted(form.format(row * 20_000))) == 20_000
    for count in (20_001, 200_000):
        with pytest.raises(ValueError, match="limit of 20,000"):
            read_pasted(form.format(row * count))


def test_the_limit_on_size(opened):
    with pytest.raises(ValueError, match="limit of 20 MB"):
        opened(bytes(20 * 2**20 + 1))


def test_importing_loads_no_heavy_library():
    modules = ", ".join(
        f"svmdemo.files.{n}" for n in ("opening", "choosing", "writing", "recovery")
    )
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    heavy = {"chardet", "clevercsv", "filelock", "msgspec", "python_calamine", "scipy", "PySide6"}
    assert "svmdemo.files.opening" in loaded and not loaded & heavy
