"""The window from the keyboard alone."""

import pytest
from PySide6.QtWidgets import QApplication

from svmdemo.model.side_views import SIDE_VIEWS


def tab_stops(ui):
    """One round of Tab, from the first button."""
    ui.workspace.toolbar.buttons["presets"].setFocus()
    stops = []
    while (widget := QApplication.focusWidget()) not in stops:
        stops.append(widget)
        ui.keys("Tab")
    return stops


@pytest.mark.parametrize("view", SIDE_VIEWS)
def test_tab_goes_through_the_parts_in_reading_order(ui, view):
    ui.window.lessons.open("demo")
    ui.settle()
    ui.open_view(view)
    at = ui.workspace
    parts = [at.toolbar, at.bar, at.canvas, at.side_panel, at.lesson_strip, at.notices]
    visited = [[part.isAncestorOf(stop) for part in parts].index(True) for stop in tab_stops(ui)]
    assert visited == sorted(visited)
    assert set(visited) == set(range(len(parts)))


def test_tab_goes_down_the_column(ui):
    column = ui.workspace.column
    for widget in (column.kernel.kernel_buttons["sigmoid"], column.more.toggle):
        ui.click(widget)
    ui.click(column.experiments.toggle)
    ui.settle()
    stops = [stop for stop in tab_stops(ui) if column.isAncestorOf(stop)]
    heights = [stop.mapTo(column.widget(), stop.rect().center()).y() for stop in stops]
    assert len(heights) > 12
    assert heights == sorted(heights)


def test_arrows_choose_the_kernel_and_the_view_that_they_mark(ui):
    ui.workspace.column.kernel.kernel_buttons["linear"].setFocus()
    ui.keys("Right")
    assert ui.document.settings.kernel.name == "poly"
    ui.open_view("points")
    ui.workspace.side_panel.tabs["points"].setFocus()
    ui.keys("Right")
    assert ui.store.side_view == "solver"


@pytest.mark.parametrize("key", ["Ctrl+1", "Ctrl+4"])
def test_the_canvas_takes_the_focus_from_a_view_that_closes(ui, key):
    ui.open_view("points")
    ui.keys("Ctrl+I", key)
    assert ui.canvas.hasFocus()
