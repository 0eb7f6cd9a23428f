"""Reads a file or pasted text. What it holds decides the format, whatever it is called."""

import re
from pathlib import Path

from svmdemo.files import (
    arff,
    delimited,
    libsvm,
    mat,
    matlab_code,
    octave,
    results,
    saved,
    workbook,
)
from svmdemo.files.disk import read_bytes
from svmdemo.files.limits import check_size
from svmdemo.files.table import Table
from svmdemo.files.text import decode, not_data, tidied
from svmdemo.language import _
from svmdemo.model.document import Document

FILE_SUFFIXES = (
    *(saved.SUFFIX, ".csv", ".tsv", ".txt", ".dat", ".data", ".arff", ".libsvm", ".svm"),
    *(".mat", ".m", ".xlsx", ".xls", ".ods"),
)

# Each has `matches` and `read`. Text that matches none is read as a delimited table.
_BINARY_FORMATS = (mat, workbook)
_TEXT_FORMATS = (results, arff, octave, matlab_code, libsvm)

_JSON = re.compile(r'\s*+\{\s*+(?:"|$)')
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype html|html.*</html>\s*+$)", re.I | re.S)
_OTHER_KINDS = (b"%PDF", b"{\\rtf", b"<?xml ", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


def read_source(path: Path) -> Document | Table:
    """Our own saved files give a Document. Every failure is a ValueError with a sentence."""
    data, suffix = read_bytes(path), path.suffix.lower()
    if not data.strip():
        raise ValueError(_("The file is empty."))
    for kind in _BINARY_FORMATS:
        if kind.matches(data):
            table: Table = kind.read(data)
            return table
    if data.startswith(_OTHER_KINDS):
        raise not_data()
    if suffix == ".mat" and b"\0" in data:
        return mat.read(data)  # version 4 has no signature
    if suffix == ".xlsx" and b"\0" in data:
        raise workbook.damaged()
    return _read_text(tidied(decode(data)), suffix)


def read_pasted(text: str) -> Document | Table:
    """Spreadsheet cells, MATLAB's `X = […]; Y = […];`, or the text of any file that we read."""
    check_size(len(text))
    if not text.strip():
        raise ValueError(_("There is no text to paste."))
    return _read_text(tidied(text.encode(errors="replace").decode()), "")


def _read_text(text: str, suffix: str) -> Document | Table:
    if _WEB_PAGE.match(text):
        raise ValueError(_("This is a web page, not the data: download the raw file instead."))
    if suffix == saved.SUFFIX or _JSON.match(text):
        return saved.from_json(text)
    usual = matlab_code if suffix == ".m" and "=" in text else delimited
    table: Table = next((kind for kind in _TEXT_FORMATS if kind.matches(text)), usual).read(text)
    return table
