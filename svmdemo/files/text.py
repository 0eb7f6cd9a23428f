"""Bytes become text, and text becomes numbered lines."""

import io
import re
from collections.abc import Iterator
from itertools import islice

from svmdemo.language import _

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp1250", "cp1251", "cp1252"),
)
# Marks that only say how to show text, and the end-of-file mark of DOS.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"
_WORD = re.compile(rb"[\x40-\xff]+")


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(_telling_part(data), include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise not_data()
    try:
        return data.decode(found)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(found, "replace").count("\n") + 1
        message = _("Line {line} holds bytes that are not text: the file may be damaged.")
        raise ValueError(message.format(line=line)) from error


def _telling_part(data: bytes) -> bytes:
    """Each foreign word once. Among thousands of digits, 是 and 否 would pass for ÊÇ and ·ñ."""
    if b"\0" in data:
        return data
    lines = islice((line for line in io.BytesIO(data) if not line.isascii()), 1000)
    words = dict.fromkeys(_WORD.findall(b"".join(lines)))
    return b" ".join(word for word in words if not word.isascii())


def tidied(text: str) -> str:
    """With one kind of line end, and nothing that cannot be seen."""
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    if "\0" in text:
        raise not_data()
    return text.replace("\r\n", "\n").replace("\r", "\n")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, one at a time."""
    number, end = 1, 0
    for match in re.finditer(r"^[^\S\n]*+\S.*", text, re.M):
        number += text.count("\n", end, match.start())
        end = match.start()
        yield number, match[0]


def not_data() -> ValueError:
    return ValueError(
        _(
            "This kind of file holds no points: svmdemo opens CSV and other text tables, "
            "LIBSVM, MATLAB and Excel files, and its own."
        )
    )
