"""Thousands of random gestures, setting changes and undos must end on a fresh solve's picture."""

import random

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from svmdemo.model.frame import make_frame, viewport_for
from svmdemo.model.presets import PRESET_NAMES
from svmdemo.model.side_views import SIDE_VIEWS
from tests.ui.driver import LEFT, RIGHT

KEYS = [*["Ctrl+Z"] * 4, "Ctrl+Y", "Del", "Return", "Left", "Up", "Esc", *"1122SEVHGFTNLRP0+-"]
VALUES = ["0.01", "1", "3", "50", "10000", "inf", "0", "x"]


def play(ui, choose):
    def somewhere():
        area = ui.canvas.area.toRect()
        x, y = choose.randint(area.left(), area.right()), choose.randint(area.top(), area.bottom())
        return ui.canvas, QPoint(x, y)

    workspace, roll = ui.workspace, choose.random()
    controls = (workspace.column if workspace.column.isVisible() else workspace.bar).kernel
    slider = choose.choice([each for each in controls.sliders.values() if each.isVisible()])
    if roll < 0.25:
        ui.click(somewhere(), choose.choice([LEFT, RIGHT]))
    elif roll < 0.45:
        shown = ui.canvas.current_scene().in_view
        start = ui.document.positions[choose.choice(shown)] if len(shown) else somewhere()
        keys = choose.choice(
            [Qt.KeyboardModifier.NoModifier] * 4 + [Qt.KeyboardModifier.ShiftModifier]
        )
        ui.drag(start, somewhere(), somewhere(), keys=keys)
    elif roll < 0.78:
        ui.canvas.setFocus()
        ui.keys(choose.choice(KEYS))
    elif roll < 0.85:
        ui.drag(slider.slider, (slider.slider, QPoint(choose.randint(0, 150), 8)))
    elif roll < 0.89:
        ui.type_into(slider.box, choose.choice(VALUES))
    elif roll < 0.95:
        choose.choice(list(controls.kernel_buttons.values())).click()
    elif roll < 0.96:
        workspace.column.more.content.standardize.click()
    elif roll < 0.98:
        ui.menu(
            choose.choice(
                [*(f"view-{name}" for name in SIDE_VIEWS), "inside", "show-slack", "show-normal"]
            )
        )
    else:
        ui.menu(
            choose.choice(["new-2d", "new-1d", "new-fit", *(f"preset-{n}" for n in PRESET_NAMES)])
        )
    if popup := QApplication.activePopupWidget():
        popup.close()
    QApplication.processEvents()


def test_random_play(ui):
    choose = random.Random(7)
    for _round in range(30):
        for _move in range(100):
            play(ui, choose)
        ui.settle()
        shown, document = ui.store.frame, ui.document
        assert ui.store.is_settled
        assert "went wrong" not in ui.notice
        fresh = make_frame(document, viewport_for(document, *ui.store.canvas_size))
        assert (shown.outcome is None) == (fresh.outcome is None)
        if fresh.outcome:
            assert np.array_equal(shown.outcome.coef, fresh.outcome.coef)
            for level, lines in fresh.field.lines.items():
                for ours, theirs in zip(shown.field.lines[level], lines, strict=True):
                    assert np.allclose(ours, theirs)
