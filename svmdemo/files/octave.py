"""The text that Octave's `save` writes, even into a file called `.mat`."""

import re

import numpy as np

from svmdemo.files import delimited, variables
from svmdemo.files.numerals import read_number
from svmdemo.files.table import Table
from svmdemo.files.variables import Variable
from svmdemo.language import _

MOST_VARIABLES = 200
_HEADING = re.compile(
    r"^# name: (\w+)\n# type: (.*)\n(?:# rows: (\d{1,9})\n# columns: (\d{1,9})\n)?", re.M
)


def matches(text: str) -> bool:
    return "# name: " in text and bool(_HEADING.search(text))


def read(text: str) -> Table:
    headings = list(_HEADING.finditer(text))[:MOST_VARIABLES]
    found = {}
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        name, kind, rows, columns = heading.groups()
        if kind not in ("matrix", "float matrix") or not rows or not int(rows) * int(columns):
            continue
        first = text.count("\n", 0, heading.end())
        body = text[heading.end() : following.start() if following else None]
        lines = [(first + number, line) for number, line in delimited.data_lines(body)[0]]
        cells = [cell for _number, line in lines for cell in line.split()]
        if len(cells) != int(rows) * int(columns):
            message = _("The file is damaged: {name} does not have the size that it states.")
            raise ValueError(message.format(name=name))
        values = np.array([read_number(cell) for cell in cells], float).reshape(int(rows), -1)
        found[name] = Variable(values, lines=[number for number, _line in lines])
    return variables.table_from(found)
