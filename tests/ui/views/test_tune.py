import threading
from functools import partial

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from svmdemo.cli import main
from svmdemo.model import edits, experiments, tuning_report
from svmdemo.model.presets import preset
from svmdemo.study.validation import Trial
from svmdemo.ui.sliders import JumpSlider

MOONS = experiments.regenerate(preset("moons").document, size=40)


@pytest.fixture
def opened(open_window):
    def opened(document=MOONS):
        ui = open_window(document)
        return ui, ui.open_view("tune")

    return opened


def centre(view, cell):
    return view.board, view.board.chart.cell_area(cell).center()


def test_a_click_applies_a_cell_as_one_undo_step_and_keeps_the_map(opened):
    ui, view = opened()
    tuning, cell = view.tuning, (8, 3)
    assert tuning.is_complete
    ui.click(centre(view, cell))
    ui.settle()
    assert (ui.document.settings.kernel.width, ui.document.settings.C) == (5, 0.3)
    assert view.tuning is tuning
    assert view.board.chart.cell_at(view.board.chart.place_of(view.board.settings)) == cell
    model, folds = SVC(C=0.3, gamma=0.1, tol=1e-7), PredefinedSplit(tuning.plan.trial.folds)
    expected = np.mean(cross_val_predict(model, MOONS.x, MOONS.y, cv=folds) == MOONS.y)
    assert view.board.score == tuning.scores[cell] == pytest.approx(expected)
    ui.keys("Ctrl+Z")
    assert ui.document.settings == MOONS.settings


def test_the_sliders_move_the_mark_and_keep_the_map(opened):
    ui, view = opened()
    tuning = view.tuning
    for slider in ui.workspace.bar.findChildren(JumpSlider):
        if slider.isVisible():
            ui.drag(slider, (slider, slider.rect().center() / 2))
    ui.settle()
    assert view.board.settings == ui.document.settings
    assert view.board.settings.C != MOONS.settings.C
    assert view.board.settings.kernel != MOONS.settings.kernel
    assert view.board.score is not None
    assert view.tuning is tuning


def test_the_keyboard_walks_and_chooses(opened):
    ui, view = opened()
    view.folds.setFocus()
    ui.keys("Tab", "Tab")
    assert view.board.hasFocus()
    ui.keys("Right", "Up", "Up", "Down")
    assert "C = 30, σ² = 5" in view.board.accessibleDescription()
    ui.keys("Return")
    assert (ui.document.settings.kernel.width, ui.document.settings.C) == (5, 30)


def test_use_the_best(opened):
    ui, view = opened()
    ui.click(view.use_best)
    ui.settle()
    assert view.board.score == view.tuning.scores.max()


def test_the_linear_kernel_has_a_curve_and_a_hard_margin_its_own_place(opened):
    ui, view = opened(edits.change_settings(preset("separable").document, hard_margin=True))
    tuning = view.tuning
    assert view.board.chart.is_curve
    ui.click(centre(view, (0, 2)))
    ui.settle()
    assert ui.document.settings.costs == (0.1, 0.1)
    ui.click(centre(view, (0, len(tuning.plan.costs) - 1)))
    ui.settle()
    assert ui.document.settings.hard_margin
    assert view.tuning is tuning


def test_leave_one_out(opened):
    ui, view = opened(preset("separable").document)
    view.folds.setFocus()
    ui.keys("End")
    ui.settle()
    assert view.tuning.plan.trial.fold_count == 11
    assert tuning_report.title(view.tuning.plan) == "Leave-one-out accuracy"


def test_a_drag_does_no_work_until_it_ends(opened):
    ui, view = opened()
    tuning = view.tuning
    ui.press(MOONS.x[0])
    ui.move((1, 1))
    ui.settle()
    assert view.board.outdated
    assert view.tuning is tuning
    ui.release((1, 1))
    ui.settle()
    assert not view.board.outdated
    assert view.tuning.is_complete
    assert np.array_equal(view.tuning.plan.trial.x, ui.document.x)


def test_it_fills_in_and_can_be_stopped_and_continued(open_window, qtbot, monkeypatch):
    scores, rows, gate = Trial.scores, [], threading.Event()

    def held_after_three_rows(trial, path, tick):
        while len(path) > 1 and len(rows) == 3 and not gate.wait(0.002):
            tick(0)
        tick(0)
        rows.extend(path[1:2])
        return scores(trial, path, tick)

    monkeypatch.setattr(Trial, "scores", held_after_three_rows)
    ui = open_window(MOONS)
    ui.keys("Ctrl+5")
    view = ui.workspace.side_panel.current
    qtbot.waitUntil(lambda: view.tuning.finished.sum() == 3 and view.progress.value() > 0)
    ui.click(view.stop)
    ui.settle()
    assert (view.stop.text(), view.tuning.finished.sum()) == ("Continue", 3)
    gate.set()
    ui.click(view.stop)
    ui.settle()
    assert view.tuning.is_complete
    assert len(rows) == len(view.tuning.plan.values)
    assert not view.progress.isVisible()


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (edits.clear, "Click to add points"),
        (partial(edits.keep_points, which=[0, 1]), "one class"),
        (partial(edits.keep_points, which=[0, 1, 7]), "Class −1 has too few points"),
        (partial(experiments.hide_solution, on=True), "hidden"),
    ],
)
def test_a_sentence_stands_in_for_the_map(opened, edit, words):
    ui, view = opened(preset("island").document)
    ui.store.edit(edit)
    ui.settle()
    assert view.board.tuning is None
    assert words in view.board.excuse
    assert not view.use_best.isEnabled()
    ui.keys("Ctrl+Z")
    ui.settle()
    assert view.board.tuning.is_complete


@pytest.mark.parametrize("name", ["island", "outlier", "tube", "one-dimension"])
def test_the_figure_is_a_vector_drawing(qapp, tmp_path, name):
    assert main(["figure", name, "--view", "tune", "-o", str(tmp_path / "tune.svg")]) == 0
    svg = (tmp_path / "tune.svg").read_text(encoding="utf-8")
    assert "Best: " in svg
    assert "<image" not in svg
