"""The table of points. Expected values are the lecture's (cvxopt's), or derived by hand here."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

from svmdemo.model import edits
from svmdemo.model.document import Overlay, new_document
from svmdemo.model.presets import preset
from svmdemo.study.box import CANVAS
from svmdemo.ui import export
from tests.ui.driver import LEFT, NO_KEYS


class Sheet:
    """The view as its user meets it: rows from 0 as on screen, and columns by their heading."""

    def __init__(self, ui):
        self.ui, self.view = ui, ui.open_view("points")
        self.grid, self.editor = self.view.grid, self.view.grid.editor

    def position(self, heading):
        model, across = self.grid.model(), Qt.Orientation.Horizontal
        return [model.headerData(i, across) for i in range(model.columnCount())].index(heading)

    def texts(self, heading):
        self.ui.settle()
        model, position = self.grid.model(), self.position(heading)
        return [model.index(row, position).data() for row in range(model.rowCount() - 1)]

    def numbers(self, heading):
        return [float(text.replace("−", "-")) for text in self.texts(heading)]

    def cell(self, row, heading="#"):
        cell = self.grid.model().index(row, self.position(heading))
        return self.grid.viewport(), self.grid.visualRect(cell).center()

    def sort(self, heading):
        header = self.grid.horizontalHeader()
        left = header.sectionViewportPosition(self.position(heading))
        self.ui.click((header.viewport(), QPoint(left + 12, 10)))

    def type(self, text):
        """Through the window, so that its one-key shortcuts get their chance to interfere."""
        special = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}
        for character in text:
            QTest.keyClick(self.ui.window.windowHandle(), special.get(character, character))

    @property
    def note(self):
        return self.view.note.text().replace("\u00a0", " ")


@pytest.fixture
def sheet_of(open_window):
    return lambda source: Sheet(
        open_window(preset(source).document if isinstance(source, str) else source)
    )


def test_the_outlier_experiment(sheet_of):
    sheet = sheet_of("outlier")
    x, y = sheet.ui.document.x, sheet.ui.document.y
    margins = y * (7 - 2 / 3 * x.sum(axis=1))
    alpha = [2.820789, 3.103943, 0, 4.519713, 10, 0.444444, 0, 0, 0, 0, 10, 10]
    assert sheet.numbers("α") == approx(alpha, abs=1e-5)
    assert sheet.numbers("y·f") == approx(margins, abs=1e-5)
    assert sheet.numbers("ξ") == approx(np.maximum(1 - margins, 0), abs=1e-5)
    places = sheet.texts("Place, KKT")
    assert places[0] == "on margin: 0 < α < C, y·f = 1"
    assert places[2] == "beyond margin: α = 0, y·f ≥ 1"
    assert places[4] == "inside margin: α = C, y·f ≤ 1"
    assert places[11] == "misclassified: α = C, y·f ≤ 1"


def test_function_fitting(sheet_of):
    sheet = sheet_of("tube")
    coef = [-2.328681, 0, 0.673594, 0.948217, 0, 0, -1.992785, -0.227631, 2.927286]
    x, t = np.arange(1.0, 10), sheet.ui.document.y
    f = np.exp(-((x[:, None] - x) ** 2) / 4) @ coef + 4.481185
    assert sheet.numbers("α − α*") == approx(coef, abs=1e-5)
    assert sheet.numbers("t − f") == approx(t - f, abs=1e-5)
    assert sheet.texts("Place, KKT")[0] == "on tube's edge: 0 < α* < C, f − t = ε"


def test_homework_is_typed_in_from_an_empty_canvas(sheet_of):
    """Li Hang's example: α = ¼, 0, ¼ and f = ½x₁ + ½x₂ − 2."""
    sheet = sheet_of(edits.empty())
    ui = sheet.ui
    ui.keys("Ctrl+I")
    sheet.type("3\t3\t+1\t" + "4\t3\t\t" + "1\t1\t-1\n" + "\n")
    assert ui.document.x.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert sheet.texts("y") == ["+1", "+1", "−1"]
    assert sheet.numbers("α") == approx([0.25, 0, 0.25])
    assert sheet.numbers("y·f") == approx([1, 1.5, 1])
    assert not sheet.editor.isVisible()
    ui.keys("Ctrl+Z")
    assert len(sheet.texts("#")) == 2


def test_one_dimension_is_typed_in(sheet_of):
    sheet = sheet_of(edits.clear(preset("one-dimension").document))
    sheet.ui.click(sheet.cell(0, "x"))
    sheet.type("1\t+\t2\t\t4\t-\t5\t\t6\t1\t")
    assert sheet.numbers("α") == approx([0, 2.5, 0, 22 / 3, 29 / 6], abs=1e-5)


def test_targets_are_typed_in_and_come_into_view(sheet_of):
    sheet = sheet_of(edits.empty(1, regression=True))
    sheet.ui.click(sheet.view.add)
    sheet.type("-1/4\t25\n40\t-3\n")
    sheet.ui.settle()
    assert sheet.ui.document.positions.tolist() == [[-0.25, 25], [40, -3]]
    for position in ((-0.25, 25), (40, -3)):
        assert sheet.ui.canvas.area.adjusted(8, 8, -8, -8).contains(
            sheet.ui.canvas.pixel_of(position)
        )


def test_opening_a_cell_rounds_nothing(sheet_of):
    document = edits.move_points(preset("separable").document, [0], np.array([[1 / 3, 7.1]]))
    sheet = sheet_of(document)
    widget, at = sheet.cell(0, "x₁")
    window = sheet.ui.window
    QTest.mouseDClick(window.windowHandle(), LEFT, NO_KEYS, widget.mapTo(window, at))
    assert float(sheet.editor.text()) == 1 / 3
    sheet.type("\t\t\n")
    assert sheet.ui.document is document


def test_typing_over_a_cell_changes_that_point_even_when_sorted(sheet_of):
    sheet = sheet_of("separable")
    sheet.sort("x₁")
    sheet.ui.click(sheet.cell(0, "x₁"))
    sheet.type("20\t0\t-\n")
    assert sheet.ui.document.x[0].tolist() == [20, 0]
    assert sheet.ui.document.y[0] == -1
    assert sheet.texts("#")[-1] == "1"


def test_a_new_frame_leaves_the_typing_alone(sheet_of):
    sheet = sheet_of("outlier")
    sheet.sort("α")
    before = sheet.texts("#")
    sheet.ui.click(sheet.cell(0, "x₂"))
    sheet.type("4.2")
    sheet.ui.store.edit(lambda document: edits.change_settings(document, C=0.01))
    assert sheet.texts("#") == before
    sheet.type("5\n")
    assert sheet.ui.document.x[4].tolist() == [6, 4.25]


def test_a_cell_is_given_up_when_its_point_goes(sheet_of):
    sheet = sheet_of("outlier")
    sheet.ui.click(sheet.cell(11, "x₁"))
    sheet.type("55")
    sheet.ui.store.load(other := preset("li-hang").document)
    assert len(sheet.texts("#")) == 3
    assert not sheet.editor.isVisible()
    assert sheet.ui.document is other


@pytest.mark.parametrize(
    ("typed", "complaint", "mended"),
    [
        ("2\t3x\t", "“3x” is not a number.", "3\t-1\t"),
        ("2\tinf\t", "x₂ must be a finite number", "3\t-1\t"),
        ("2\t3\t7\t", "“7” is not a class", "-1\t"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(sheet_of, typed, complaint, mended):
    sheet = sheet_of(edits.empty())
    sheet.ui.click(sheet.view.add)
    sheet.type(typed)
    assert complaint in sheet.ui.notice
    assert sheet.editor.text() == typed.split()[-1]
    sheet.type(mended)
    assert (sheet.ui.document.x.tolist(), sheet.ui.document.y.tolist()) == ([[2, 3]], [-1])


def test_escape_drops_the_typing_and_a_click_elsewhere_keeps_it(sheet_of):
    sheet = sheet_of("separable")
    sheet.ui.click(sheet.cell(0, "x₁"))
    sheet.type("9")
    sheet.ui.keys("Escape")
    sheet.ui.keys("Down")
    sheet.type("2.5")
    sheet.ui.click(sheet.cell(5))
    assert sheet.ui.document.x[:2, 0].tolist() == [2, 2.5]
    assert sheet.ui.store.selection == (5,)


def test_sorting_by_mouse_and_by_key(sheet_of):
    sheet = sheet_of("island")
    sheet.sort("α")
    assert sheet.numbers("#") == [5, 12, 11, 2, 6, 3, 4, 1, 7, 8, 9, 10]
    sheet.ui.click(sheet.cell(0, "α"))
    sheet.ui.keys("Space")
    assert sheet.numbers("#") == [1, 7, 8, 9, 10, 4, 3, 6, 2, 11, 12, 5]


def test_focus_is_shared_with_the_canvas(sheet_of):
    sheet = sheet_of("outlier")
    ui = sheet.ui
    ui.move(sheet.cell(4))
    assert ui.store.hovered == 4
    assert "Point 5 has α = C, so KKT requires y·f ≤ 1" in sheet.note
    assert "ξ = 0.666667" in sheet.note
    ui.click((9, 9))
    assert sheet.grid.currentIndex().row() == 7
    ui.click(sheet.cell(1))
    ui.click(sheet.cell(3), keys=Qt.KeyboardModifier.ShiftModifier)
    ui.click(sheet.cell(2), keys=Qt.KeyboardModifier.ControlModifier)
    assert ui.store.selection == (1, 3)
    ui.keys("Ctrl+C")
    copied = [line.split("\t")[:4] for line in QApplication.clipboard().text().splitlines()]
    assert copied == [["#", "x₁", "x₂", "y"], ["2", "3", "6", "+1"], ["4", "8", "1", "+1"]]
    ui.click(sheet.view.delete)
    assert sheet.numbers("x₁")[:3] == [2, 2, 6]
    ui.click(sheet.cell(0))
    ui.keys("Del")
    assert len(sheet.texts("#")) == 9


def test_a_drag_is_followed_live_and_sorted_on_release(sheet_of):
    """With one point in each class a distance d apart, α = 2/d²."""
    two = new_document(np.array([[4.0, 5], [6, 5]]), np.array([1.0, -1]), home=CANVAS)
    sheet = sheet_of(two)
    ui = sheet.ui
    sheet.sort("x₁")
    ui.store.set_snap(True)
    ui.press((4, 5))
    ui.move((9, 5))
    assert sheet.numbers("α") == approx([2 / 9, 2 / 9], abs=1e-5)
    assert sheet.numbers("#") == [1, 2]
    ui.release((9, 5))
    assert sheet.numbers("#") == [2, 1]


def test_the_probe(sheet_of):
    """f = −2x₁ − 1.5x₂ + 19."""
    sheet = sheet_of("separable")
    ui, probe = sheet.ui, sheet.view.probe
    ui.click(probe.boxes[0])
    sheet.type("3.5\t4\n")
    ui.settle()
    assert probe.answer.text() == "f = 6, class +1"
    ui.type_into(probe.boxes[0], "6.5")
    ui.settle()
    assert probe.answer.text() == "f = 0, on the boundary"
    ui.type_into(probe.boxes[1], "four")
    assert "not a number" in ui.notice
    assert ui.document.probe == (6.5, 4)
    ui.type_into(probe.boxes[1], "20")
    ui.settle()
    assert probe.answer.text() == "f = −24, class −1"
    assert ui.canvas.area.contains(ui.canvas.pixel_of((6.5, 20)))
    ui.keys("Ctrl+A", "Backspace", "Return")
    ui.settle()
    assert (ui.document.probe, probe.boxes[0].text()) == (None, "6.5")


def test_keeping_only_the_support_vectors(sheet_of):
    sheet = sheet_of("separable")
    sheet.ui.click(sheet.view.prune)
    assert "The boundary stayed put" in sheet.ui.notice
    assert sheet.numbers("α") == approx([3.125, 0.375, 2.75])
    sheet.ui.click(sheet.ui.workspace.notices.remedy)
    assert len(sheet.texts("#")) == 11


def test_the_switches(sheet_of):
    sheet = sheet_of("separable")
    for overlay, switch in sheet.view.switches.items():
        sheet.ui.click((switch, QPoint(8, switch.height() // 2)))
        assert overlay in sheet.ui.document.overlays
    sheet.ui.keys("Ctrl+Z")
    sheet.ui.preset("island")
    assert not any(switch.isChecked() for switch in sheet.view.switches.values())
    assert not sheet.view.switches[Overlay.NORMAL].isEnabled()


def test_a_hidden_solution_is_not_given_away(sheet_of):
    sheet = sheet_of(edits.set_probe(preset("island").document, (3, 3)))
    sheet.sort("α")
    sheet.ui.keys("R")
    assert sheet.numbers("#") == list(range(1, 13))
    assert {*sheet.texts("α"), *sheet.texts("y·f"), *sheet.texts("Place, KKT")} == {""}
    assert sheet.view.probe.answer.text() == "f = ?"
    assert not sheet.view.prune.isEnabled()


def test_it_says_why_there_is_no_alpha(sheet_of):
    sheet = sheet_of(edits.keep_points(preset("separable").document, [0, 1]))
    assert "one class" in sheet.note


def test_nothing_is_clipped(sheet_of):
    sheet = sheet_of("overlap")
    sheet.ui.settle()
    assert sheet.grid.horizontalHeader().length() == sheet.grid.viewport().width()
    view = sheet.view
    for control in (view.add, view.prune, view.probe.answer, *view.switches.values()):
        assert control.width() >= control.sizeHint().width()


def test_the_last_of_20_000_rows_can_be_reached(sheet_of):
    x = np.random.default_rng(0).uniform(0, 10, (20_000, 2))
    sheet = sheet_of(new_document(x, np.ones(len(x))))
    sheet.sort("x₂")
    sheet.ui.click(sheet.cell(0))
    sheet.ui.keys("Ctrl+End", "Up")
    assert sheet.ui.store.selection == (x[:, 1].argmax(),)
    sheet.ui.click(sheet.view.add)
    sheet.type("1\t1\t-\t")
    assert "the limit is 20,000" in sheet.ui.notice


def test_the_figure_is_vector_text(sheet_of, tmp_path):
    sheet = sheet_of("separable")
    export.write_figure(export.view_figure(sheet.view), tmp_path / "table.svg")
    svg = (tmp_path / "table.svg").read_text(encoding="utf-8")
    assert ">3.125<" in svg
    assert "<image" not in svg
