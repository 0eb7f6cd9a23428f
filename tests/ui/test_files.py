import shutil
import subprocess
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit
from pytest import approx

from svmdemo.files import saved
from svmdemo.files.recovery import Recovery
from svmdemo.model.lessons.catalogue import LESSON_NAMES
from svmdemo.ui import export, preferences
from svmdemo.ui.export_dialog import ExportDialog
from svmdemo.ui.import_dialog import ImportDialog
from tests.ui.driver import LEFT, NO_KEYS

PETS = "weight;height;kind\n1,5;2;cat\n2;1;Cat\n6;7;<b>dog\n8;6,5;<b>dog\n"


@pytest.fixture(autouse=True)
def qt_dialogs(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


def answer_dialog_with(path):
    def answer():
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QFileDialog):
            return QTimer.singleShot(10, answer)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        return QTest.keyClick(dialog, Qt.Key.Key_Return)

    QTimer.singleShot(0, answer)


def drop(ui, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    details = (Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
    QApplication.sendEvent(ui.canvas.viewport(), QDragEnterEvent(QPointF(200, 200), *details))
    QApplication.sendEvent(ui.canvas.viewport(), QDropEvent(QPointF(200, 200), *details))
    ui.settle()


def test_open_shows_the_names_and_one_click_swaps_the_classes(ui, tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text(PETS)
    answer_dialog_with(path)
    ui.keys("Ctrl+O")
    ui.settle()
    assert ui.document.x.tolist() == [[1.5, 2], [2, 1], [6, 7], [8, 6.5]]
    assert ui.document.axis_names == ("weight", "height")
    assert preferences.recent_files() == [path]
    assert ui.window.windowTitle() == "pets.csv – svmdemo"
    before = ui.document
    row = ui.canvas.area.bottom() + 48
    link = next(x for x in range(ui.canvas.width()) if ui.canvas.swaps_at(QPointF(x, row)))
    ui.click((ui.canvas, QPointF(link + 3, row)))
    assert ui.document.y.tolist() == (-before.y).tolist()
    assert ui.document.names.positive == before.names.negative


def test_a_bad_file_gets_a_sentence_and_changes_nothing(ui, tmp_path):
    (tmp_path / "empty.csv").touch()
    drop(ui, tmp_path / "empty.csv")
    assert "empty" in ui.notice
    ui.click(ui.workspace.notices.dismiss)
    assert "empty" not in ui.notice
    assert ui.outcome.b == approx(19)


def test_pasting_matlab(ui):
    QApplication.clipboard().setText("X = [3 3; 4 3; 1 1]; Y = [+1; +1; -1];")
    ui.keys("Ctrl+V")
    ui.settle()
    assert ui.document.x.tolist() == [[3, 3], [4, 3], [1, 1]]
    ui.keys("Ctrl+Z")
    assert len(ui.document) == 11


def test_a_real_choice_is_asked_with_a_preview(ui, tmp_path):
    rows = (f"{i % 5}.5,{i * i % 7}.1,{i * 3 % 11}.2,{'abc'[i % 3]}" for i in range(30))
    (tmp_path / "wide.csv").write_text("p,q,r,kind\n" + "\n".join(rows))
    drop(ui, tmp_path / "wide.csv")
    dialog = ui.window.findChild(ImportDialog)
    assert len(dialog.preview.document) == 20
    QTest.keyClick(dialog.up, Qt.Key.Key_Down)
    assert dialog.preview.document.axis_names == ("p", "r")
    ui.click(dialog.open_button)
    assert ui.document.axis_names == ("p", "r")


def test_save_never_writes_another_document_into_the_file(ui, tmp_path):
    path = tmp_path / "mine.svmdemo"
    ui.click((1, 1))
    answer_dialog_with(tmp_path / "mine")
    ui.keys("Ctrl+S")
    ui.activate()
    ui.click((1, 3))
    assert ui.window.windowTitle().startswith("• mine")
    ui.keys("Ctrl+S")
    assert len(saved.load(path)) == 13
    ui.preset("xor")
    assert ui.store.history.origin.path is None
    ui.keys("Ctrl+Z")
    assert ui.store.history.origin.path == path


def test_work_is_offered_back_even_after_a_preset_and_beside_another_window(open_window):
    first, second = open_window(), open_window()
    second.click((1, 1))
    first.activate()
    first.click((1, 3))
    first.click((1, 5))
    first.preset("xor")
    first.window.close()
    third = open_window()
    third.window.files.autosave.offer_earlier_work()
    assert "13 points" in third.notice
    third.click(third.workspace.notices.remedy)
    assert third.document.x[-1] == approx((1, 5), abs=0.03)


def test_an_untouched_preset_is_not_offered_back(open_window):
    open_window().window.close()
    ui = open_window()
    ui.window.files.autosave.offer_earlier_work()
    assert "unsaved" not in ui.notice


def test_export_dialog_and_clipboard(ui, tmp_path):
    ui.keys("Ctrl+C")
    assert QApplication.clipboard().image().size() == export.USUAL_SIZE
    ui.keys("Ctrl+E")
    dialog = ui.window.findChild(ExportDialog)
    dialog.size_box.setEditText("12")
    assert not dialog.save_button.isEnabled()
    dialog.size_box.setEditText("900x500")
    answer_dialog_with(tmp_path / "slide")
    ui.click(dialog.save_button)
    assert Image.open(tmp_path / "slide.png").size == (900, 500)


def test_enter_in_the_export_dialog_saves(ui, tmp_path):
    ui.keys("Ctrl+E")
    ui.settle()
    assert ui.window.findChild(ExportDialog).save_button.isDefault()
    answer_dialog_with(tmp_path / "slide")
    ui.keys("Return")
    assert (tmp_path / "slide.png").exists()


@pytest.mark.parametrize(
    ("suffix", "command"),
    [
        (".svg", ["rsvg-convert", "figure.svg", "-o", "theirs.png"]),
        (".pdf", ["pdftoppm", "-png", "-singlefile", "-scale-to", "800", "figure.pdf", "theirs"]),
    ],
)
def test_other_programs_draw_our_vectors_as_we_do(ui, tmp_path, suffix, command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    ui.preset("wide")
    for name in ("figure.png", "figure" + suffix):
        export.write_figure(export.canvas_figure(ui.store), tmp_path / name, QSize(800, 720))
    subprocess.run(command, cwd=tmp_path, check=True)
    dark = np.asarray(Image.open(tmp_path / "theirs.png").convert("L"))[:720, :800] < 170
    assert min(dark.mean(axis).max() for axis in (0, 1)) > 0.7, "an axis is missing"
    ours, theirs = (
        np.array(Image.open(tmp_path / name).convert("L").resize((100, 90), Image.BOX), float)
        for name in ("figure.png", "theirs.png")
    )
    assert np.abs(ours - theirs).max() < 60
    assert np.abs(ours - theirs).mean() < 1.5


def test_svg_is_shapes_and_names_stay_text(ui, tmp_path):
    (tmp_path / "pets.csv").write_text(PETS.replace("weight", "<i>w&"))
    drop(ui, tmp_path / "pets.csv")
    export.write_figure(export.canvas_figure(ui.store), tmp_path / "pets.svg")
    svg = ElementTree.parse(tmp_path / "pets.svg")
    text = "".join(svg.getroot().itertext())
    assert "<i>w&" in text
    assert "<b>dog" in text
    assert not svg.findall(".//{*}image")


def test_missing_values_are_a_choice_that_names_the_lines(ui, tmp_path):
    (tmp_path / "gaps.csv").write_text(PETS + "3;;cat\n")
    drop(ui, tmp_path / "gaps.csv")
    dialog = ui.window.findChild(ImportDialog)
    assert "line 6" in dialog.status.text()
    ui.click(dialog.open_button)
    assert ui.document.x.tolist() == [[1.5, 2], [2, 1], [6, 7], [8, 6.5]]


def test_an_export_is_there_even_if_the_window_closes_at_once(ui, tmp_path):
    answer_dialog_with(tmp_path / "out")
    ui.workspace.commands["export-data"].trigger()
    ui.window.close()
    alpha = np.loadtxt(tmp_path / "out.csv", delimiter=",", skiprows=1)[:, 3]
    assert alpha[[4, 5, 10]] == approx([3.125, 0.375, 2.75])


def test_in_a_lesson_save_never_writes_another_step_into_the_file(ui, tmp_path):
    ui.window.lessons.open(LESSON_NAMES[0])
    ui.settle()
    for name in ("first", "second"):
        answer_dialog_with(tmp_path / name)
        ui.keys("Ctrl+S")
        ui.activate()
        ui.keys("PgDown")
    assert sorted(path.stem for path in tmp_path.glob("*.svmdemo")) == ["first", "second"]


@pytest.mark.parametrize("disk_is_back", [True, False])
def test_work_that_could_not_be_kept_is_tried_again_at_closing(ui, disk_is_back):
    folder = preferences.user_folder() / "recovery"
    folder.parent.mkdir(exist_ok=True)
    folder.touch()  # a file in the folder's way
    ui.click((1, 1))
    ui.qtbot.waitUntil(lambda: "not being saved" in ui.notice)
    if not disk_is_back:
        assert not ui.window.close()
        assert "close again" in ui.notice
    folder.unlink()
    assert ui.window.close()
    assert [len(work.open()) for work in Recovery(folder).left_behind()] == [12]


def test_undo_leaves_no_selection_on_another_problems_points(ui):
    ui.preset("xor")
    ui.store.select([2])
    ui.keys("Ctrl+Z")
    assert ui.store.selection == ()
