"""Spreadsheets: `.xlsx`, and also `.xls` and `.ods`."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from svmdemo.files.grid import Row, collected, table_from
from svmdemo.files.limits import MAX_CELLS, check_unpacked_size
from svmdemo.files.table import NoPoints, Table, excerpt, number_text
from svmdemo.files.text import not_data
from svmdemo.language import _

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(
    rb"""c [^<>]{0,80}?\br=["']([A-Z]{1,3})(\d{1,7})["'][^<>]{0,200}+(?<!/)>"""
)


def matches(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read(data: bytes) -> Table:
    """The first visible sheet that holds a table."""
    if data.startswith(_ZIP):
        _check_archive(data)
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        names = [
            sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown
        ]
    except PasswordError as error:
        raise ValueError(_("The workbook has a password: save a copy without one.")) from error
    except Exception as error:
        raise damaged() from error
    for place, name in enumerate(names, 1):
        try:
            table = table_from(collected(_rows(_sheet(book, name))))
        except NoPoints:
            continue
        if all(_sheet(book, other).start is None for other in names[place:]):
            return table
        note = _("The points come from the sheet “{name}”. Other sheets were not read.")
        return replace(table, note=note.format(name=excerpt(name)))
    raise NoPoints


def damaged() -> ValueError:
    return ValueError(_("The file is damaged, or is not a spreadsheet: fetch or save it again."))


def _check_archive(data: bytes) -> None:
    import zipfile

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception as error:
        raise damaged() from error
    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise not_data()
    for member in archive.infolist():
        try:
            with archive.open(member) as file:
                content = file.read(member.file_size + 1)
        except Exception as error:
            raise damaged() from error
        if "worksheets/" in member.filename:
            _check_extent(content)


def _check_extent(sheet: bytes) -> None:
    """calamine makes room for the whole rectangle, so one far-off cell could use all the memory."""
    rows, widest = 0, b""
    for cell in _FILLED_CELL.finditer(sheet):
        letters, row = cell[1].rjust(3, b"@"), int(cell[2])
        if letters > widest or row > rows:
            rows, widest = max(row, rows), max(letters, widest)
            if rows * sum((c - ord("@")) * 26**i for i, c in enumerate(widest[::-1])) > MAX_CELLS:
                message = _("The sheet reaches as far as cell {cell}: delete what is not data.")
                raise ValueError(message.format(cell=(cell[1] + cell[2]).decode()))


def _sheet(book: Any, name: str) -> Any:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=False)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        raise damaged() from error


def _rows(sheet: Any) -> Iterator[Row]:
    if sheet.start is None:
        return
    for number, cells in enumerate(sheet.iter_rows(preserve_errors=True), 1):
        if cells.count("") < len(cells):
            yield Row(number, [_text(cell) for cell in cells])


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        text = number_text(cell)
        # A true number must never be taken for 1.234 with a thousands point.
        return text + "0" if text[-4:-3] == "." else text
    return str(getattr(cell, "value", cell))
