"""Weka's ARFF and KEEL's `.dat`: `@` lines that name the columns, then CSV."""

import re

from svmdemo.files import delimited
from svmdemo.files.grid import columns_from
from svmdemo.files.limits import check_columns
from svmdemo.files.table import Table
from svmdemo.language import _

_NAME = r"""[ \t]++(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{\[,]+))"""
_ATTRIBUTE = re.compile(r"^[ \t]*+@attribute" + _NAME, re.I | re.M)
_OUTPUT = re.compile(r"^[ \t]*+@outputs?" + _NAME, re.I | re.M)
_DATA = re.compile(r"^[ \t]*+@data\b", re.I | re.M)


def matches(text: str) -> bool:
    return "@" in text and bool(_ATTRIBUTE.search(text) and _DATA.search(text))


def read(text: str) -> Table:
    heading, data = _DATA.split(text, maxsplit=1)
    names = ["".join(spellings) for spellings in _ATTRIBUTE.findall(heading)]
    check_columns(len(names))
    lines = delimited.data_lines("\n" * heading.count("\n") + data)[0]
    if lines and lines[0][1].lstrip().startswith("{"):
        raise ValueError(_("Sparse ARFF cannot be read: save the data as CSV or plain ARFF."))
    separator = "," if lines and "," in lines[0][1] else delimited.SPACES
    rows = delimited.split(lines, separator, "'" if "'" in data and '"' not in data else '"')
    outputs = ["".join(spellings) for spellings in _OUTPUT.findall(heading)]
    columns = columns_from(names, rows, ".")
    label = next((at for at, column in enumerate(columns) if column.name in outputs), None)
    return Table(tuple(columns), [row.line for row in rows], label=label)
