"""CSV, TSV and space-aligned text."""

import csv
import re
from collections.abc import Iterable, Iterator

from svmdemo.files.grid import Row, collected, table_from
from svmdemo.files.limits import MAX_HEADING, check_rows
from svmdemo.files.table import NoPoints, Table
from svmdemo.files.text import numbered_lines
from svmdemo.language import _

Lines = list[tuple[int, str]]

SPACES = " "
# The decimal mark that goes with each separator. With the others it could be either.
USUAL_MARKS = {",": ".", ";": ","}

# A spreadsheet's #N/A or #DIV/0! is a faulty value, and #12 is a row's number: not comments.
_COMMENT = re.compile(r"\s*+(?:#(?!N/A|[A-Z/0]+[!?]|#*[,;\t]\s*[-+]?\d|\d+[,;\t])|%|//)[#%\s]*+")
_DECORATION = re.compile(r"\s*+(?:```\w*|sep=.|[|:+ ]*+[-=]{3}[-=|:+ ]*+)\s*+")
_FULL_WIDTH = re.compile(r"[，；、](?<=\d.)|[，；、]\s?[-+−－]?\d")
_DECIMAL_COMMAS = re.compile(r"\s*+(?:[-+−]?\d+,\d+(?!\S)\s*+|[^\s,;|]++\s*+){2,}")
_TWO_NUMBERS = re.compile(r"\.\d++ ++[-+]?\d")


def read(text: str) -> Table:
    if not text.isascii():
        text = text.replace("\u3000", " ")
        if _FULL_WIDTH.search(text) and "\t" not in text:
            text = text.replace("，", ",").replace("；", ";").replace("、", ",")
    lines, comments = data_lines(text)
    separator = separator_of(lines)
    rows = split(lines, separator)
    remarks = [
        Row(n, line.split(None if separator == SPACES else separator)) for n, line in comments
    ]
    return table_from(rows, USUAL_MARKS.get(separator, ""), remarks)


def data_lines(text: str) -> tuple[Lines, Lines]:
    """The lines that hold cells, and the comments at the top."""
    lines: Lines = []
    comments: Lines = []
    for number, line in numbered_lines(text):
        if comment := _COMMENT.match(line):
            if len(lines) + len(comments) < MAX_HEADING:
                comments.append((number, line[comment.end() :]))
        elif line.strip(',;\t "|') and not _DECORATION.fullmatch(line):
            lines.append((number, line))
            check_rows(len(lines) - MAX_HEADING)
    return lines, comments


def separator_of(lines: Lines) -> str:
    # The lower half is clear of titles.
    body = [line for _number, line in lines[len(lines) // 2 :]]
    sample = [re.sub(" +", " ", line[:300]) for line in body[-12:]]
    if not sample:
        raise NoPoints
    marks = [mark for mark in "\t;|," if 2 * sum(mark in s for s in sample) >= len(sample)]
    separator = _best_of(marks, sample) if len(marks) > 1 else marks[0] if marks else SPACES
    if separator == "," and all(" " in s.strip() and _DECIMAL_COMMAS.fullmatch(s) for s in sample):
        return SPACES
    if separator == "\t" and len({len(line.split()) for line in body}) == 1:
        lined_up = len({line.count("\t") for line in body}) > 1 or _TWO_NUMBERS.search(sample[0])
        return SPACES if lined_up else separator
    return separator


def _best_of(marks: list[str], sample: list[str]) -> str:
    import clevercsv

    dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=marks)
    return str(dialect.delimiter) if dialect and dialect.delimiter else marks[0]


def split(lines: Lines, separator: str, quote: str = '"') -> list[Row]:
    return collected(_rows(lines, separator, quote))


def _rows(lines: Lines, separator: str, quote: str) -> Iterator[Row]:
    texts: Iterable[str] = (line + "\n" for _number, line in lines)
    if separator == SPACES:
        texts = (" ".join(line.split()) + "\n" for _number, line in lines)
    reader = csv.reader(texts, delimiter=separator, quotechar=quote, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            # A note may run over several lines, but an open quote must not swallow points.
            if reader.line_num > done + 1 and any(
                separator in cell.partition("\n")[2] for cell in cells
            ):
                raise _open_quote(lines[done][0])
            yield Row(lines[done][0], cells)
            done = reader.line_num
    except csv.Error as error:
        if reader.line_num > done + 1:
            raise _open_quote(lines[done][0]) from error
        message = _("Line {line} holds a value that is far too long.")
        raise ValueError(message.format(line=lines[done][0])) from error


def _open_quote(line: int) -> ValueError:
    return ValueError(_("A quotation mark on line {line} is not closed.").format(line=line))
