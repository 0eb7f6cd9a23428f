import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication
from pytest import approx

from svmdemo.model import edits
from svmdemo.ui.canvas.labels import place_labels
from svmdemo.ui.canvas.layers import caption_for
from svmdemo.ui.painting import Mark, marks_for
from tests.ui.driver import RIGHT

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier
PIXEL = 0.03


def test_a_press_adds_a_point_and_goes_on_dragging_it_as_one_step(ui):
    ui.drag((1, 1), (1.5, 2), (1, 4))
    assert len(ui.document) == 12
    assert ui.document.x[-1] == approx((1, 4), abs=PIXEL)
    ui.keys("Ctrl+Z")
    assert len(ui.document) == 11
    assert not ui.store.history.can_undo
    ui.keys("Ctrl+Shift+Z")
    assert ui.document.x[-1] == approx((1, 4), abs=PIXEL)


def test_the_other_class_by_right_button_by_alt_and_by_toolbar(ui):
    ui.click((1, 1), RIGHT)
    ui.click((1, 3), keys=ALT)
    ui.click(ui.workspace.toolbar.buttons["negative"])
    ui.click((1, 5))
    ui.click((1, 9), RIGHT)
    assert ui.document.y[11:].tolist() == [-1, -1, -1, 1]


def test_the_boundary_follows_during_the_drag(open_window):
    ui = open_window(edits.empty())
    ui.keys("G")
    ui.click((2, 5))
    ui.press((8, 5), RIGHT)
    for x in (7, 6, 4):
        ui.move((x, 5))
        ui.settle()
        assert ui.store.frame.live
        assert ui.store.frame.field.lines[0][0][:, 0] == approx((2 + x) / 2)
    ui.release((4, 5), RIGHT)
    ui.settle()
    assert not ui.store.frame.live


def test_a_click_that_slips_does_not_move_the_point(ui):
    at = ui.canvas.pixel_of((6, 4))
    ui.drag((ui.canvas, at), (ui.canvas, at + QPointF(2, 1)))
    assert ui.document.x[4].tolist() == [6, 4]
    assert ui.store.selection == (4,)
    assert not ui.store.history.can_undo


def test_escape_cancels_a_drag(ui):
    ui.press((6, 4))
    ui.move((3, 3))
    ui.keys("Esc")
    ui.move((2, 3))
    ui.release((2, 3))
    assert ui.outcome.b == approx(19)
    assert not ui.store.history.can_undo


def test_a_point_cannot_be_dragged_out_of_sight(ui):
    ui.drag((6, 4), (ui.canvas, QPoint(-150, 300)))
    assert ui.canvas.current_scene().box.scaled(1.01, 1.01).contains(ui.document.x).all()


def test_select_flip_and_delete_with_one_button(ui):
    buttons = ui.workspace.notices.buttons
    ui.click(buttons["select"])
    ui.drag((8.5, 3.5), (9.5, 5.5))
    assert ui.store.selection == (6, 8)
    ui.click(buttons["flip"])
    assert ui.document.y[[6, 8]].tolist() == [1, 1]
    ui.click(buttons["delete"])
    assert len(ui.document) == 9


def test_selected_points_move_together(ui):
    ui.keys("G")
    ui.click((2, 7))
    ui.click((3, 6), keys=SHIFT)
    ui.drag((3, 6), (2, 4))
    assert ui.document.x[:2].tolist() == [[1, 5], [2, 4]]


def test_spray_and_erase_are_one_step_each(ui):
    path = [(1 + step / 10, 4) for step in range(10)]
    ui.click(ui.workspace.toolbar.buttons["spray"])
    ui.drag(*path)
    sprayed = len(ui.document)
    assert sprayed >= 21
    assert np.abs(ui.document.x[11:] - (1.5, 4)).max() < 1.2
    ui.click(ui.workspace.toolbar.buttons["erase"])
    ui.drag((9, 5), (9, 4))
    assert len(ui.document) == sprayed - 2
    ui.keys("Ctrl+Z")
    assert len(ui.document) == sprayed
    ui.keys("Ctrl+Z")
    assert len(ui.document) == 11


def test_clearing_and_presets_can_be_undone(ui):
    ui.click(ui.workspace.toolbar.buttons["clear"])
    ui.preset("xor")
    ui.keys("Ctrl+Z")
    assert len(ui.document) == 0
    ui.keys("Ctrl+Z")
    assert ui.outcome.b == approx(19)
    assert tuple(ui.document.view) == (0, 10, 0, 10)


def test_the_canvas_says_what_to_do_next(ui):
    ui.keys("Ctrl+N")
    ui.settle()
    assert "Click to add points" in caption_for(ui.canvas.current_scene())
    ui.click((3, 3))
    ui.settle()
    assert "add a point of class −1" in caption_for(ui.canvas.current_scene())


def test_zoom_keeps_the_place_under_the_pointer_and_the_axes_equal(ui):
    at = ui.canvas.pixel_of((7, 4))
    viewport, none = ui.canvas.viewport(), Qt.KeyboardModifier.NoModifier
    wheel = (QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase)
    QApplication.sendEvent(viewport, QWheelEvent(at, viewport.mapToGlobal(at), *wheel, False))
    assert ui.document.view.width < 7
    assert ui.canvas.pixel_of((7, 4)).toTuple() == approx(at.toTuple())
    step = ui.canvas.pixel_of((8, 3)) - at
    assert step.x() == approx(step.y())
    ui.keys("0")
    assert tuple(ui.document.view) == (0, 10, 0, 10)


@pytest.mark.parametrize("button", [Qt.MouseButton.MiddleButton, Qt.MouseButton.LeftButton])
def test_panning_is_no_undo_step(ui, button):
    if button == Qt.MouseButton.LeftButton:
        ui.click(ui.workspace.notices.buttons["pan"])
    ui.drag((5, 5), (ui.canvas, ui.canvas.pixel_of((7, 4))), button=button)
    assert ui.document.view.centre == approx((3, 6), abs=PIXEL)
    assert not ui.store.history.can_undo


def test_pointing_classifies_a_new_x(ui):
    ui.keys("G")
    ui.move((3, 4))
    assert ui.canvas.readout.text.split() == [
        "x",
        "=",
        "(3,",
        "4)",
        "f(x)",
        "=",
        "7",
        "→",
        "class",
        "+1",
    ]
    ui.move((6, 4))
    assert "α = 3.125" in ui.canvas.readout.text


def test_a_whole_problem_from_the_keyboard(ui):
    ui.keys("Ctrl+N", "G", "Left", "Left", "Return", "2", *["Right"] * 4, "Return")
    assert ui.document.x.tolist() == [[3, 5], [7, 5]]
    assert ui.outcome.w == approx((-0.5, 0))
    ui.keys("N", "Right", "Right")
    assert ui.outcome.solution.margin == approx(2)
    ui.keys("Ctrl+Z")  # both nudges
    assert ui.document.x[0].tolist() == [3, 5]
    ui.keys("F")
    assert ui.document.y.tolist() == [-1, -1]
    ui.keys("Del")
    assert ui.document.x.tolist() == [[7, 5]]


def test_marks_tell_free_from_bound_and_wrong(ui):
    ui.preset("outlier")
    marks = marks_for(ui.document, ui.outcome)
    assert marks[2] == Mark.SQUARE
    assert marks[5] == Mark.CROSS | Mark.CIRCLED
    assert marks[4] == Mark.SQUARE | Mark.CIRCLED | Mark.FILLED
    assert marks[11] == Mark.CROSS | Mark.CIRCLED | Mark.FILLED | Mark.FLAGGED


def test_numbers_keep_clear_of_each_other_and_go_when_crowded(ui):
    ui.preset("island")
    areas = [label[1].area for label in place_labels(ui.canvas.current_scene())]
    assert len(areas) == 12
    assert not any(a.intersects(b) for i, a in enumerate(areas) for b in areas[:i])
    moved = place_labels(ui.canvas.current_scene(), taken=areas[9])
    assert len(moved) == 12
    assert not any(placed.area.intersects(areas[9]) for _label, placed in moved)
    ui.preset("spirals")
    ui.move(ui.workspace.toolbar)
    assert not place_labels(ui.canvas.current_scene())
