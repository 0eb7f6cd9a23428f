import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QWidget,
)
from pytest import approx

from svmdemo import Gaussian
from svmdemo.model import edits, frame
from svmdemo.model.document import new_document
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.ui import store
from svmdemo.ui.canvas.layers import caption_for
from svmdemo.ui.canvas.legend import Purpose, entries_for


@pytest.fixture
def controls(ui):
    return ui.workspace.column.kernel


@pytest.mark.parametrize(
    ("kernel", "sliders"),
    [
        ("linear", {"C"}),
        ("poly", {"degree", "offset", "C"}),
        ("rbf", {"width", "C"}),
        ("sigmoid", {"slope", "offset", "C"}),
    ],
)
def test_each_kernel_has_its_own_parameters_and_a_meaningful_picture(ui, controls, kernel, sliders):
    ui.click(controls.kernel_buttons[kernel])
    assert {name for name, slider in controls.sliders.items() if slider.isVisible()} == sliders
    assert ui.outcome.score >= 9 / 11
    assert ui.store.frame.field.lines[0]


def test_sigma_and_gamma_stand_beside_the_width_which_is_remembered(ui, controls):
    ui.click(controls.kernel_buttons["rbf"])
    ui.type_into(controls.sliders["width"].box, "4")
    assert controls.sigma_gamma.text() == "σ = 2, γ = 0.125"
    ui.click(controls.kernel_buttons["linear"])
    ui.click(controls.kernel_buttons["rbf"])
    assert ui.document.settings.kernel == Gaussian(4)


def test_a_slider_drag_is_logarithmic_and_one_step(ui, controls):
    slider = controls.sliders["C"].slider
    ui.drag(slider, (slider, QPoint(40, 8)), (slider, QPoint(slider.width() + 30, 8)))
    assert ui.document.settings.C == 1e4
    ui.keys("PgDown")
    assert ui.document.settings.C == 1e3
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert ui.document.settings.C == 10
    assert not ui.store.history.can_undo


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "greater than 0"),
        ("-1", "greater than 0"),
        ("nan", "finite"),
        ("<b>x", "not a number"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(ui, controls, text, cause):
    ui.type_into(controls.sliders["C"].box, text)
    assert cause in ui.notice
    assert controls.sliders["C"].box.text() == "10"
    assert ui.outcome.b == approx(19)


def test_undo_in_a_number_box_undoes_the_document(ui, controls):
    ui.type_into(controls.sliders["C"].box, "0,5")
    assert ui.document.settings.C == 0.5
    ui.keys("Ctrl+Z")
    assert ui.document.settings.C == 10


def test_an_impossible_hard_margin_offers_a_soft_one(ui):
    ui.preset("outlier")
    ui.click(ui.workspace.column.more.toggle)
    ui.click(ui.workspace.column.more.content.hard_margin)
    assert "not separable" in ui.notice
    assert ui.outcome is None
    ui.click(ui.workspace.notices.remedy)
    assert ui.outcome.b == approx(7)


def test_axes_far_apart_in_scale_are_unequal_and_standardising_keeps_the_units(open_window):
    x = np.array([[22, 21e3], [27, 83e3], [41, 58e3], [33, 61e3], [48, 33e3], [52, 140e3]])
    ui = open_window(new_document(x, np.repeat([-1.0, 1.0], 3)))
    assert "swamps" in ui.notice
    legend = entries_for(ui.document, (), ui.store.theme, Purpose.WINDOW)
    assert "not to the same scale" in legend[-1].text
    ui.click(ui.workspace.notices.remedy)
    assert ui.document.settings.standardize
    assert np.array_equal(ui.document.x, x)
    assert x @ ui.outcome.w + ui.outcome.b == approx(ui.outcome.f)


def test_an_error_in_the_worker_is_shown_and_loses_no_points(ui, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(frame, "solve", lambda *arguments: 1 / 0)
        ui.click((1, 1))
        assert "ZeroDivisionError" in ui.notice
    assert len(ui.document) == 12
    ui.click((1, 3))
    assert ui.outcome.b == approx(19)


def test_a_long_solve_shows_the_boundary_so_far_as_unfinished(ui, monkeypatch, qtbot):
    go_on, solve = threading.Event(), frame.solve

    def slowly(problem, guess, watch):
        from svmdemo.svm.solver import Solver

        with Solver(problem) as solver:
            solver.advance(3)
            watch(solver)
        go_on.wait(60)
        return solve(problem)

    monkeypatch.setattr(frame, "solve", slowly)
    monkeypatch.setattr(store, "PROGRESS_EVERY", -1)
    ui.click(ui.workspace.column.kernel.kernel_buttons["rbf"])
    qtbot.waitUntil(ui.workspace.notices.progress.isVisible)
    assert "Unfinished" in caption_for(ui.canvas.current_scene())
    assert "Unfinished" in ui.workspace.column.result.text
    assert ui.store.frame.field.lines[0]
    go_on.set()
    assert ui.outcome.solution.converged
    assert not ui.workspace.notices.progress.isVisible()


@pytest.mark.parametrize("view", SIDE_VIEWS)
def test_on_a_small_screen_the_canvas_stays_the_largest_thing(ui, view):
    side = ui.open_view(view)
    assert not ui.workspace.column.isVisible()
    assert ui.canvas.width() > side.width()
    assert ui.window.width() == 1024
    ui.type_into(ui.workspace.bar.kernel.sliders["C"].box, "3")
    assert ui.document.settings.C == 3


@pytest.mark.parametrize("view", [None, *SIDE_VIEWS])
def test_every_control_has_a_name_and_a_keyboard_path(open_window, view):
    ui = open_window(edits.choose_kernel(edits.empty(), "poly"), size=(1400, 900))
    ui.preset("moons")
    for fold in (ui.workspace.column.more, ui.workspace.column.experiments):
        ui.click(fold.toggle)
    if view:
        ui.open_view(view)
    for widget in ui.workspace.findChildren(QWidget):
        is_control = isinstance(widget, QAbstractButton | QAbstractSlider | QComboBox | QLineEdit)
        if is_control and widget.isVisible() and not isinstance(widget, QScrollBar):
            assert widget.accessibleName() or widget.text(), widget
            in_group = isinstance(widget, QAbstractButton) and widget.group()
            assert in_group or widget.focusPolicy() & Qt.FocusPolicy.TabFocus, (
                widget.accessibleName()
            )


def test_projector_mode_and_back(ui):
    before = ui.store.theme
    ui.keys("F5")
    assert ui.window.isFullScreen()
    assert ui.store.theme.projector
    assert not ui.workspace.column.isVisible()
    ui.activate()
    ui.keys("Esc")
    assert not ui.window.isFullScreen()
    assert ui.store.theme == before


def test_the_dark_theme_reaches_the_canvas_and_is_remembered(ui, open_window):
    ui.menu("theme-dark")
    for window in (ui, open_window()):
        assert window.canvas.grab().toImage().pixelColor(2, 2).lightness() < 40
