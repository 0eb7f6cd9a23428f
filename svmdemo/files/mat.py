"""MATLAB's `.mat` files, up to version 7."""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from svmdemo.files import variables
from svmdemo.files.limits import MAX_BYTES, MAX_CELLS, check_rows, check_unpacked_size
from svmdemo.files.table import Table
from svmdemo.files.variables import Variable
from svmdemo.language import _

_HEADER = 128
_MATRIX, _COMPRESSED = 14, 15
_PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CELL, _STRUCT, _SPARSE, _LAST_NUMERIC = 1, 2, 5, 15  # classes of array
_COMPLEX = 0x800


class _Damaged(Exception):
    pass


def matches(data: bytes) -> bool:
    return data.startswith(b"MATLAB ") and (b"MAT-file" in data[:30])


def read(data: bytes) -> Table:
    if data.startswith(b"MATLAB 7.3"):
        raise ValueError(
            _("MATLAB's format 7.3 cannot be read: save the file with the option -v7.")
        )
    if 0 not in data[:4]:  # as SciPy tells later versions from version 4
        try:
            data = _unpacked(data)
        except (_Damaged, zlib.error, struct.error, RecursionError) as error:
            raise _damaged() from error
    from scipy.io import loadmat

    try:
        contents = loadmat(io.BytesIO(data))
    except Exception as error:  # SciPy raises a dozen kinds
        raise _damaged() from error
    named = ((name, value) for name, value in contents.items() if not name.startswith("__"))
    return variables.table_from(dict(pair for item in named for pair in _variables(*item)))


def _damaged() -> ValueError:
    return ValueError(_("This MATLAB file is damaged: fetch or save it again."))


def _unpacked(data: bytes) -> bytes:
    """The same file with no compression, once its size and its structure are known to be sound."""
    order = {b"IM": "<", b"MI": ">"}.get(data[_HEADER - 2 : _HEADER])
    if order is None:
        raise _Damaged
    parts, size, position = [data[:_HEADER]], 0, _HEADER
    while position < len(data):
        kind, length = struct.unpack_from(order + "II", data, position)
        part = data[position : position + 8 + length]
        position += 8 + length
        if kind == _COMPRESSED:
            stream = zlib.decompressobj()
            part = stream.decompress(part[8:], MAX_BYTES - size + 1)
            check_unpacked_size(size + len(part))
            if not stream.eof:
                raise _Damaged
        size += len(part)
        check_unpacked_size(size)
        if all(_is_readable(*element, order) for element in _elements(memoryview(part), order)):
            parts.append(part)
    return b"".join(parts)


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    position = 0
    while position < len(data):
        kind, length = struct.unpack_from(order + "II", data, position)
        start = position + 8
        if kind >> 16:  # a small element shares its eight bytes with its tag
            kind, length, start = kind & 0xFFFF, kind >> 16, position + 4
        if start + length > len(data) or (start == position + 4 and length > 4):
            raise _Damaged
        yield kind, data[start : start + length]
        position = start + length + -(start + length) % 8


def _is_readable(kind: int, body: memoryview, order: str) -> bool:
    """Whether an array is of a kind that can hold points.

    SciPy trusts each tag and size, and a wrong one ends the whole process, so they are checked.
    """
    if kind != _MATRIX:
        raise _Damaged
    if not body:
        return True
    parts = list(_elements(body, order))
    flags = struct.unpack_from(order + "I", parts[0][1])[0]
    array_class = flags & 0xFF
    if array_class == 3 or array_class > _LAST_NUMERIC:
        return False  # objects, tables and function handles
    if len(parts) < 3 or len(parts[0][1]) != 8 or not array_class:
        raise _Damaged
    shape = struct.unpack(f"{order}{len(parts[1][1]) // 4}i", parts[1][1])
    nested = array_class in (_CELL, _STRUCT)
    plain = {_CELL: 3, _STRUCT: 5, _SPARSE: 6}.get(array_class, 4) + bool(flags & _COMPLEX)
    if len(parts) < plain or any(kind not in _PLAIN_TYPES for kind, _body in parts[:plain]):
        raise _Damaged
    if not 2 <= len(shape) <= 32 or min(shape) < 0 or (not nested and len(parts) > plain):
        raise _Damaged
    if array_class != _SPARSE and math.prod(shape) > len(body):
        raise _Damaged
    return all(_is_readable(*part, order) for part in parts[plain:])


def _variables(name: str, value: Any) -> Iterator[tuple[str, Variable]]:
    """Numbers, vectors of words, and the fields of a struct."""
    if hasattr(value, "toarray"):
        yield name, Variable(_dense(value))
    elif not isinstance(value, np.ndarray) or not value.size or value.ndim > 2:
        return
    elif value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _variables(field, value[field].item())
    elif value.dtype.kind in "biuf":
        yield name, Variable(np.atleast_2d(value))
    elif value.dtype.kind in "UO" and value.size == max(value.shape):
        cells = [np.asarray(cell) for cell in value.flat]
        if all(cell.size == 1 and cell.dtype.kind in "Uiuf" for cell in cells):
            yield name, variables.words_variable([str(cell.item()) for cell in cells])


def _dense(sparse: Any) -> Any:
    if math.prod(sparse.shape) > MAX_CELLS:
        check_rows(sparse.shape[0])
        check_unpacked_size(8 * math.prod(sparse.shape))
    try:
        sparse = sparse.tocsc()
        sparse.check_format()
    except ValueError as error:
        raise _damaged() from error
    return sparse.toarray().real
