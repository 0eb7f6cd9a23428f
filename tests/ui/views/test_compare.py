from functools import partial

import numpy as np
import pytest

from svmdemo.cli import main
from svmdemo.model import edits, experiments
from svmdemo.model.comparison import Kind
from svmdemo.model.frame import Frame
from svmdemo.model.presets import preset
from svmdemo.ui.sliders import JumpSlider


@pytest.fixture
def opened(open_window):
    def opened(name="separable"):
        ui = open_window(preset(name).document)
        return ui, ui.open_view("compare")

    return opened


def on_canvas(ui):
    return {curves.label: len(curves.lines) for curves in ui.store.exhibit.curves}


def test_new_random_starts_move_theirs_and_leave_ours(opened):
    ui, view = opened()
    before, fan = view.comparison.entries, ui.store.exhibit.curves[0].lines
    ui.click(view.restart)
    ui.settle()
    after = view.comparison.entries
    assert np.array_equal(before[Kind.SVM].lines, after[Kind.SVM].lines)
    for kind in view.boxes:
        assert not np.array_equal(before[kind].clearance, after[kind].clearance)
    assert not np.array_equal(fan[0], ui.store.exhibit.curves[0].lines[0])
    assert "Smallest distance 0.4, Hidden nodes 3" in view.sheet.accessibleDescription()


def test_the_fans_on_the_canvas_can_be_chosen_and_leave_with_the_view(opened):
    ui, view = opened()
    assert on_canvas(ui) == {"Perceptron": 8}
    ui.click(view.boxes[Kind.MLP])
    ui.click(view.boxes[Kind.PERCEPTRON])
    assert list(on_canvas(ui)) == ["MLP"]
    ui.open_view("tune")
    assert on_canvas(ui) == {}
    ui.open_view("compare")
    assert on_canvas(ui)["MLP"] >= 8


def test_a_perceptron_that_cannot_converge_says_so(opened):
    _ui, view = opened("xor")
    assert "the perceptron cannot converge" in view.sheet.accessibleDescription()


@pytest.mark.parametrize(("name", "training", "tests"), [("moons", 120, 300), ("island", 8, 4)])
def test_one_click_gets_test_points(opened, name, training, tests):
    ui, view = opened(name)
    ui.click(view.add_tests)
    ui.settle()
    assert (len(ui.document.training), ui.document.held_out.sum()) == (training, tests)
    assert view.comparison.entries[Kind.SVM].test == pytest.approx([ui.outcome.test_score])
    assert "On the test points" in view.sheet.accessibleDescription()
    assert not view.add_tests.isVisible()


def test_the_number_of_hidden_nodes_is_a_choice(opened):
    ui, view = opened("moons")
    view.nodes.setFocus()
    ui.keys("Home")
    ui.settle()
    assert [entry.hidden_nodes for entry in view.comparison.entries.values()][1:] == [0, 2, 2]


def test_the_svms_settings_do_not_retrain_the_rivals(opened):
    ui, view = opened("outlier")
    before = view.comparison
    slider = next(each for each in ui.workspace.bar.findChildren(JumpSlider) if each.isVisible())
    ui.drag(slider, (slider, slider.rect().center() / 4))
    ui.settle()
    assert view.comparison.rivals is before.rivals
    assert view.comparison.entries[Kind.SVM].hidden_nodes == len(ui.outcome.support)
    assert view.comparison.entries[Kind.SVM].hidden_nodes > before.entries[Kind.SVM].hidden_nodes


def test_a_drag_does_no_work_until_it_ends(opened):
    ui, view = opened()
    before = view.comparison
    ui.press((6, 4))
    ui.move((4, 4))
    ui.settle()
    assert view.comparison is before
    assert "let go" in view.status
    assert on_canvas(ui) == {"Perceptron": 0}
    ui.release((4, 4))
    ui.settle()
    assert view.comparison.document.same_problem(ui.document)
    assert (view.status, on_canvas(ui)) == ("", {"Perceptron": 8})


def test_function_fitting_has_no_perceptron(opened):
    ui, view = opened("tube")
    assert list(view.comparison.entries) == [Kind.SVM, Kind.MLP, Kind.RBF]
    assert on_canvas(ui) == {"MLP": 8, "RBF network": 8}
    assert not view.boxes[Kind.PERCEPTRON].isVisible()


def test_opened_before_the_first_solve_it_waits_for_the_svm(ui):
    ui.store.frame = Frame(ui.document)
    ui.store.open_side_view("compare")
    view = ui.workspace.side_panel.current
    assert (view.comparison, view.status) == (None, "Waiting for the SVM…")
    ui.store.request_frame()
    ui.settle()
    assert Kind.SVM in view.comparison.entries


def test_the_rivals_carry_on_where_there_is_no_hard_margin(opened):
    ui, view = opened("outlier")
    ui.store.edit(partial(edits.change_settings, hard_margin=True))
    ui.settle()
    assert Kind.SVM not in view.comparison.entries
    assert "no hard margin" in view.sheet.accessibleDescription()


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (edits.clear, "Click to add points"),
        (partial(edits.keep_points, which=[0, 1]), "one class"),
        (partial(experiments.hide_solution, on=True), "hidden"),
    ],
)
def test_a_sentence_stands_in_for_the_comparison(opened, edit, words):
    ui, view = opened()
    ui.store.edit(edit)
    ui.settle()
    assert view.comparison is None
    assert words in view.status
    assert not any(on_canvas(ui).values())
    ui.keys("Ctrl+Z")
    ui.settle()
    assert view.comparison.document.same_problem(ui.document)


@pytest.mark.parametrize("name", ["island", "tube", "one-dimension"])
def test_the_figure_is_a_vector_drawing(qapp, tmp_path, name):
    assert main(["figure", name, "--view", "compare", "-o", str(tmp_path / "compare.svg")]) == 0
    svg = (tmp_path / "compare.svg").read_text(encoding="utf-8")
    assert "RBF network" in svg
    assert "<image" not in svg
