"""Where room is short: nothing is clipped, covered or left out of sight."""

import pytest
from PySide6.QtWidgets import QTextBrowser

from svmdemo.model import edits
from svmdemo.model.presets import preset
from svmdemo.study.words import parse_number
from svmdemo.ui.canvas.layers import caption_for


@pytest.mark.parametrize("name", ["separable", "tube"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_the_folded_bar_keeps_its_labels_whole_and_its_sliders_usable(open_window, name, kernel):
    ui = open_window(edits.choose_kernel(preset(name).document, kernel), (880, 560))
    ui.open_view("points")
    sliders = [each for each in ui.workspace.bar.kernel.sliders.values() if each.isVisible()]
    for each in sliders:
        assert each.label.width() >= each.label.sizeHint().width()
        assert each.slider.width() >= 55
    assert len(sliders) > 2 or all(each.label.text() == each.name for each in sliders)


@pytest.mark.parametrize("C", [1e6, 1.23456e-5, 9.87654e11, 0.00123456])
def test_a_box_rounds_a_long_number_and_never_cuts_it(ui, C):
    box = ui.workspace.column.kernel.sliders["C"].box
    ui.type_into(box, str(C))
    assert C == ui.document.settings.C
    assert parse_number(box.text()) == pytest.approx(C, rel=0.03)
    assert box.fontMetrics().horizontalAdvance(box.text()) <= box.width() - 14


def test_the_folded_result_shows_the_test_accuracy(open_window):
    ui = open_window(preset("moons").document, (880, 560))
    ui.keys("N", "T")
    ui.open_view("points")
    assert "Test accuracy" in ui.workspace.bar.result.line


@pytest.mark.parametrize(("key", "words"), [("R", "Where will"), ("L", "two handles")])
def test_a_challenge_covers_no_point(ui, key, words):
    ui.keys(key)
    assert words in ui.notice
    assert caption_for(ui.canvas.current_scene()) == ""


def test_the_selected_row_stays_in_sight_as_the_table_shrinks(ui):
    grid = ui.open_view("points").grid
    ui.click((7, 4))
    ui.window.resize(880, 560)
    ui.settle()
    assert grid.viewport().rect().contains(grid.visualRect(grid.rows.index(10, 1)))


def test_on_a_projector_the_tip_gives_way_to_a_view_over_a_lesson(ui):
    ui.window.lessons.open("demo")
    ui.settle()
    ui.keys("F5")
    ui.activate()
    ui.open_view("solver")
    assert ui.workspace.notices.remedy.isVisible()
    ui.keys("R")
    ui.settle()
    assert not ui.workspace.notices.isVisible()
    ui.keys("Ctrl+1")
    assert ui.workspace.notices.isVisible()


def test_the_experiments_scroll_into_sight_when_opened(open_window):
    ui = open_window(preset("moons").document)
    fold = ui.workspace.column.experiments
    ui.click(fold.toggle)
    ui.settle()
    assert fold.visibleRegion().boundingRect().height() >= fold.height() - 1


def test_help_shows_every_row(ui):
    ui.keys("F1")
    ui.settle()
    assert ui.window.findChild(QTextBrowser).verticalScrollBar().maximum() == 0
