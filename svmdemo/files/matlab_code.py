"""`X = [2 7; 3 6]; Y = [+1; -1];` from a `.m` file or the clipboard. It is parsed, never run.

Python's lists, `X = np.array([[2, 7], [3, 6]])`, are read in the same way.
"""

import math
import re

import numpy as np

from svmdemo.files import variables
from svmdemo.files.limits import check_rows
from svmdemo.files.numerals import read_number
from svmdemo.files.table import Table, excerpt
from svmdemo.files.variables import Variable
from svmdemo.language import _

MOST_STATEMENTS = 10_000
_CONTINUED = "\f"  # stands for `...` and its line end: a space that still counts as a line
_PLAIN = {
    "，": ",",
    "；": ";",
    "［": "[",
    "］": "]",
    "【": "[",
    "】": "]",
    "＝": "=",
    "’": "'",
    "\f": " ",
}

_BLOCK_COMMENT = re.compile(r"^[ \t]*+%\{[ \t]*+$(?s:.*?)(?:^[ \t]*+%\}|\Z)", re.M)
_COMMENT = re.compile(r"(\.\.\..*\n?)|[%#].*")
_ASSIGNMENT = re.compile(
    r"(?<![\w.])([A-Za-z][\w.]{0,62}+)[ \t]*+([(\[][^=\n;]{0,80}[)\]][ \t]*+)?([-+*/]?)=(?!=)"
)
_LITERAL = re.compile(
    r"[ \t\f]*+(?:(?:np|numpy)\.array\(\s*+)?\[((?:[^\[\]=]++|\[[^\[\]=]*+\])*+)\]\)?"
    r"(\.?'|\.T)?[ \t]*+(?=[;,\n]|$)"
)
_OPENING = re.compile(r"=[ \t\f]*+(?:(?:np|numpy)\.array\(\s*+)?\[|\A\s*+\[\s*+[-+−.\d\[]")
_BRACKETS = re.compile(r"\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]?")
_BARE_NUMBERS = re.compile(r"^[ \t]*+[-+−]?\.?\d", re.M)
_USUAL_NAMES = re.compile(r"[xyt]\d?|labels?|targets?|class(es)?|data", re.I)


def matches(text: str) -> bool:
    """A table may have a title such as `range = [0, 10]`, but its numbers are not in brackets."""
    if not any(bracket in text for bracket in "[［【"):
        return False
    code = _code(text)
    return bool(_OPENING.search(code)) and not _BARE_NUMBERS.search(_BRACKETS.sub("[]", code))


def read(text: str) -> Table:
    code = _code(text)
    if code.lstrip().startswith("["):
        code = "ans=" + code.replace("\n", _CONTINUED, code.count("\n", 0, code.index("[")))
    found: dict[str, Variable] = {}
    faults: dict[str, ValueError] = {}
    line, position, statements = 1, 0, 0
    end = 0
    while assignment := _ASSIGNMENT.search(code, end):
        statements += 1
        if statements > MOST_STATEMENTS:
            raise ValueError(_("This is a long program, not a list of points."))
        name, end = assignment[1], assignment.end()
        line += _line_ends(code[position:end])
        position = end
        literal = None if assignment[2] or assignment[3] else _LITERAL.match(code, end)
        try:
            if literal is None:
                raise _computed(name, line)
            end = literal.end()
            found[name] = _matrix(literal, line)
            faults.pop(name, None)
        except ValueError as error:
            if (
                literal
                or name in found
                or _USUAL_NAMES.fullmatch(name)
                or "[" in code[end : end + 3]
            ):
                faults.setdefault(name, error)
    _check_faults(found, faults)
    return variables.table_from(found)


def _check_faults(found: dict[str, Variable], faults: dict[str, ValueError]) -> None:
    """Other statements are passed over, unless the points might depend on them."""
    try:
        used = variables.names_in_use(found)[0]
    except ValueError:
        used = []
    for name, error in faults.items():
        # X = data(:, 1:2) only takes apart a matrix that holds everything.
        whole = len(used) == 1 and found[used[0]].values.shape[1] > 2 and used[0].lower() != "x"
        if name in used or (len(used) < 2 and not whole):
            raise error


def _code(text: str) -> str:
    for mark, plain in _PLAIN.items():
        text = text.replace(mark, plain)
    text = _BLOCK_COMMENT.sub(lambda block: "\n" * block[0].count("\n"), text)
    return _COMMENT.sub(lambda comment: _CONTINUED if comment[1] else "", text)


def _line_ends(code: str) -> int:
    return code.count("\n") + code.count(_CONTINUED)


def _matrix(literal: re.Match[str], line: int) -> Variable:
    inside, opening = literal[1], literal[0].partition("[")[0]
    line += _line_ends(opening)
    if "array" in opening or ("[" in inside and "," in inside and ";" not in inside):
        # In Python only brackets end a row.
        inside = inside.replace("\n", _CONTINUED).replace("]", ";").replace("[", " ")
    rows: list[list[float]] = []
    lines: list[int] = []
    position = 0
    for row in re.finditer(r"[^;\s,][^;\n]*+", inside):
        line += _line_ends(inside[position : row.start()])
        position = row.start()
        words = row[0].replace(",", " ").split()
        check_rows(max(len(rows) + 1, len(words)))
        numbers = [read_number(word) for word in words]
        for word, number in zip(words, numbers, strict=True):
            if math.isnan(number):
                message = _("On line {line}, “{word}” is not a number: code is read, never run.")
                raise ValueError(message.format(line=line, word=excerpt(word)))
        if rows and len(numbers) != len(rows[0]):
            message = _(
                "On line {line}, row {row} has a different number of values: "
                "{count} instead of {usual}."
            )
            raise ValueError(
                message.format(line=line, row=len(rows) + 1, count=len(numbers), usual=len(rows[0]))
            )
        rows.append(numbers)
        lines.append(line)
    values = np.array(rows, float) if rows else np.empty((0, 0))
    return Variable(values.T) if literal[2] else Variable(values, lines=lines)


def _computed(name: str, line: int) -> ValueError:
    message = _(
        "On line {line}, {name} is not a plain list of numbers in [ ]: code is read, never run."
    )
    return ValueError(message.format(line=line, name=name))
