"""The Solver view, through real events. Expected values are by hand, or the lecture's."""

import math
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QTimer
from pytest import approx

from svmdemo.model import edits
from svmdemo.model.document import new_document
from svmdemo.model.presets import preset
from svmdemo.study.box import CANVAS
from svmdemo.study.replay import Kind
from svmdemo.ui import export, file_dialogs
from svmdemo.ui.canvas.layers import caption_for
from svmdemo.ui.views.solver import player


def two_points(C=10):
    """Four apart, so W = 2α − 8α², which peaks at α = ⅛. The first point is held out."""
    document = new_document(np.array([(1, 1), (3, 5), (7, 5)]), np.array([1, 1, -1]), home=CANVAS)
    document = replace(document, held_out=np.array([True, False, False]))
    return edits.change_settings(document, C=C)


def press(ui, view, *names):
    for name in names:
        ui.click(view.buttons[name])
        ui.settle()


def tick_textbook(ui, view):
    ui.click((view.textbook, QPoint(8, view.textbook.height() // 2)))
    ui.settle()


def words(view):
    return view.picture.accessibleDescription()


def caption(ui):
    return caption_for(ui.canvas.current_scene())


@pytest.mark.parametrize(("C", "alpha", "story"), [(10, 0.125, "within"), (0.1, 0.1, "clipped")])
def test_one_step_by_hand(open_window, C, alpha, story):
    ui = open_window(two_points(C))
    view = ui.open_view("solver")
    assert caption(ui) == ""
    press(ui, view, "to-start")
    assert "every α is 0" in caption(ui)
    assert ui.canvas.current_scene().outcome is None
    press(ui, view, "step-forward")
    scene = ui.canvas.current_scene()
    assert caption(ui).startswith("Replay, step 1")
    assert scene.exhibit.pair == (1, 2)
    assert scene.outcome.alpha == approx([0, alpha, alpha])
    assert scene.field.lines[0][0][:, 0] == approx(5, abs=1e-6)
    assert "points 2 and 3" in words(view)
    assert story in words(view)
    assert f"α₂: 0 → {alpha}" in words(view)


@pytest.mark.parametrize(
    ("name", "W"), [("one-dimension", 22 / 3), ("island", 193.385664), ("tube", 6.837958)]
)
def test_playing_ends_on_the_solution(open_window, qtbot, monkeypatch, name, W):
    monkeypatch.setattr(player, "pause_after", lambda place: 0)
    ui = open_window(preset(name).document)
    view, seen = ui.open_view("solver"), []
    view.player.changed.connect(lambda: seen.append(view.player.shown[1].step))
    with qtbot.waitSignal(ui.store.view_used, timeout=20_000) as used:
        ui.click(view.buttons["play"])
    ui.settle()
    assert used.args == ["replayed"]
    assert set(seen) == set(view.player.replay.run.moments)
    end = view.player.shown[1]
    assert (end.dual, end.primal) == approx((W, W), abs=1e-5)
    assert "this is the solution" in caption(ui)
    assert ui.canvas.current_scene().frame is ui.store.frame
    assert not any(timer.isActive() for timer in view.findChildren(QTimer))


def test_pause_keys_and_scrubbing(open_window):
    ui = open_window(preset("outlier").document)
    view = ui.open_view("solver")
    press(ui, view, "play")
    assert view.buttons["play"].text() == "Pause"
    ui.keys("Space", "Home", "Right", "Right", "Right", "Left")
    ui.settle()
    assert view.buttons["play"].text() == "Play"
    assert words(view).startswith("Step 2 of")
    steps, slider = view.player.replay.run.steps, view.scrubber
    ui.drag((slider, QPoint(10, 8)), slider)
    ui.settle()
    assert view.player.shown[1].step == approx(steps / 2, abs=1.5)
    ui.click((view.picture, QPoint(5, view.picture.height() - 30)))
    ui.settle()
    assert view.player.shown[1].kind is Kind.START
    ui.keys("End", "Left")
    ui.settle()
    assert "sharing α evenly" in words(view)
    assert ui.canvas.current_scene().outcome.alpha[0] == approx(2.820789, abs=1e-6)


def test_newton_steps_are_named_and_can_be_switched_off(open_window):
    ui = open_window(preset("island").document)
    view = ui.open_view("solver")
    press(ui, view, "to-start")
    while "a Newton step" not in words(view):
        assert view.player.step is not None
        press(ui, view, "step-forward")
    assert ui.store.exhibit.pair == ()
    tick_textbook(ui, view)
    assert len(ui.store.exhibit.pair) == 2
    press(ui, view, "to-end")
    assert view.player.shown[1].dual == approx(193.385664, abs=1e-5)
    steps = view.player.replay.run.steps
    assert steps > 60  # so that not all were kept
    press(ui, view, "step-back", "step-back")
    assert words(view).startswith(f"Step {steps - 1} of {steps}: points")


def test_a_step_follows_a_drag(open_window):
    ui = open_window(two_points())
    view = ui.open_view("solver")
    press(ui, view, "to-start", "step-forward")
    ui.click(ui.workspace.notices.buttons["snap"])
    ui.move((7, 5))
    ui.press((7, 5))
    for x in (6, 5):
        ui.move((x, 5))
        ui.settle()
        assert ui.canvas.current_scene().outcome.alpha[2] == approx(2 / (x - 3) ** 2)
    ui.release((5, 5))
    ui.settle()
    assert "α₃: 0 → 0.5" in words(view)


@pytest.mark.parametrize("leave", ["view-solver", "view-lift", "preset-island", "hide"])
def test_the_canvas_is_given_back(ui, leave):
    view = ui.open_view("solver")
    press(ui, view, "to-start", "step-forward", "play")
    ui.menu(leave)
    ui.settle()
    assert ui.canvas.current_scene().frame is ui.store.frame
    assert "Replay" not in caption(ui)
    assert not view.player.playing


def test_a_step_is_redrawn_when_the_canvas_zooms(ui):
    press(ui, ui.open_view("solver"), "to-start", "step-forward")
    ui.keys("-")
    ui.settle()
    scene = ui.canvas.current_scene()
    assert scene.frame is ui.store.exhibit.frame
    assert scene.field.box == scene.box


def test_a_long_run_can_be_played_while_it_is_recorded(open_window, qtbot, monkeypatch):
    go_on, real = threading.Event(), player.record

    def slow(*arguments):
        for moment in real(*arguments):
            assert moment.step < 4 or go_on.wait(20)
            yield moment

    monkeypatch.setattr(player, "record", slow)
    monkeypatch.setattr(player, "PUBLISH_EVERY", 0)
    ui = open_window(preset("island").document)
    ui.keys("Ctrl+2")
    view = ui.workspace.side_panel.current
    qtbot.waitUntil(lambda: words(view).startswith("Still recording: 3 steps"))
    assert not view.gif.isEnabled()
    ui.click(view.buttons["step-back"])
    qtbot.waitUntil(lambda: words(view).startswith("Step 2: points"))
    go_on.set()
    ui.settle()
    assert words(view).startswith("Step 2 of")


def test_bars_light_up_their_points(ui):
    picture = ui.open_view("solver").picture
    last_bar = (picture, QPoint(picture.width() - 20, picture.height() // 3))
    ui.click(last_bar)
    assert (ui.store.hovered, ui.store.selection) == (10, (10,))


@pytest.mark.parametrize(
    ("document", "sentence"),
    [
        (edits.empty(), "Click to add points"),
        (replace(preset("island").document, hidden=True), "hidden"),
        (edits.change_settings(preset("outlier").document, hard_margin=True), "not separable"),
    ],
)
def test_nothing_to_replay(open_window, document, sentence):
    view = open_window(document).open_view("solver")
    assert sentence in words(view)
    assert not view.buttons["play"].isEnabled()
    assert not view.gif.isEnabled()


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
@pytest.mark.parametrize("name", ["costs", "one-dimension", "tube"])
def test_every_kind_of_step_can_be_painted(open_window, name, kernel):
    ui = open_window(edits.choose_kernel(preset(name).document, kernel), size=(1400, 950))
    view = ui.open_view("solver")
    press(ui, view, "to-start")
    for _step in range(12):
        assert math.isfinite(view.player.shown[1].dual)
        view.picture.repaint()
        press(ui, view, "step-forward")
    assert ui.store.message is None


def test_the_figure_shows_a_pair_even_at_the_end(ui):
    view = ui.open_view("solver")
    at_end = export.to_image(export.view_figure(view))
    telling = view.player.replay.run.telling_moment()
    assert telling.pair.distance > 0
    press(ui, view, "to-start", *["step-forward"] * telling.step)
    assert export.to_image(export.view_figure(view)) == at_end


def test_saving_a_gif_outlasts_the_view(open_window, tmp_path, monkeypatch):
    path = tmp_path / "replay.gif"
    monkeypatch.setattr(file_dialogs, "ask_to_save", lambda *arguments: path)
    ui = open_window(two_points())
    view = ui.open_view("solver")
    tick_textbook(ui, view)
    ui.click(view.gif)
    assert not path.exists()  # the click has returned, and the window goes on
    ui.keys("Ctrl+2")
    assert ui.notice == "Saved replay.gif."
    with Image.open(path) as film:
        assert (film.n_frames, film.size) == (3, (1200, 600))  # the start, one step, the end


def test_a_gif_that_cannot_be_written(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(file_dialogs, "ask_to_save", lambda *arguments: tmp_path / "no" / "a.gif")
    ui = open_window(two_points())
    ui.click(ui.open_view("solver").gif)
    assert "cannot be written" in ui.notice


def test_a_gif_from_the_command_line(tmp_path):
    def figure(*options):
        command = [sys.executable, "-m", "svmdemo", "figure", "xor", "-o", path, *options]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    path = tmp_path / "xor.gif"
    assert "--view solver" in figure().stderr
    assert not path.exists()
    assert figure("--view", "solver", "--size", "600x300").returncode == 0
    with Image.open(path) as film:
        assert film.size == (600, 300)
        assert film.n_frames >= 4  # four α must leave 0, two at a time
