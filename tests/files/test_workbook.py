import io
import zipfile

import openpyxl
import pytest

from svmdemo.files.opening import read_source
from svmdemo.model.document import Names

ROWS = [["编号", "密度", "sugar", "ripe"], [1, 1.234, 2, True], [2, 2.345, "3,5", False]]


def workbook(*sheets, far_cell=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Page {number}")
        for row in rows:
            sheet.append(row)
    if far_cell:
        sheet[far_cell] = "x"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_table_anywhere_on_a_sheet(opened):
    document = opened(workbook([[], ["Melons"], [], *([None, *row] for row in ROWS)]), "a.xlsx")
    assert (document.x.tolist(), document.y.tolist()) == ([[1.234, 2], [2.345, 3.5]], [1, -1])
    assert document.names == Names("密度", "sugar", "True", "False")


def test_the_first_sheet_with_a_table_is_read_and_named(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook([], [["About these melons"]], ROWS, ROWS[:2]))
    table = read_source(tmp_path / "a.xlsx")
    assert len(table) == 2 and "“Page 3”" in table.note


@pytest.mark.parametrize(("cell", "words"), [(None, "no value"), ("#DIV/0!", "“#DIV/0!”")])
def test_a_faulty_cell_is_named_by_its_row(opened, cell, words):
    with pytest.raises(ValueError, match=f"Line 6 has {words} in sugar"):
        opened(workbook([[], [], *ROWS, [3, 1.5, cell, True], [4, 1, 1, True]]), "a.xlsx")


def test_a_far_off_cell_does_not_use_up_the_memory(opened):
    with pytest.raises(ValueError, match="XFD1048576"):
        opened(workbook(ROWS, far_cell="XFD1048576"), "a.xlsx")


def test_a_cut_off_workbook(opened):
    with pytest.raises(ValueError, match="damaged"):
        opened(workbook(ROWS)[:2000], "a.xlsx")


def test_the_limit_counts_the_unpacked_size(opened):
    file = io.BytesIO(workbook(ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/image1.bmp", bytes(21 * 2**20))
    with pytest.raises(ValueError, match=r"unpacked.*20 MB"):
        opened(file.getvalue(), "a.xlsx")


def test_open_document_spreadsheets(opened):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = (
        f"<table:table-row>{''.join(map(cell, r))}</table:table-row>"
        for r in ((5, 2, 1), (3, 4, 0))
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table table:name="A">{"".join(rows)}</table:table>'
        )
    assert opened(file.getvalue(), "a.ods").x.tolist() == [[5, 2], [3, 4]]
