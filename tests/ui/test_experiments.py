import numpy as np
from pytest import approx
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmdemo.model import edits
from svmdemo.model.presets import preset
from svmdemo.model.summary import confusion


def open_experiments(ui):
    ui.click(ui.workspace.column.experiments.toggle)
    return ui.workspace.column.experiments.content


def test_own_line_then_the_reveal(ui):
    ui.click(open_experiments(ui).buttons["own-line"])
    ui.keys("G")
    first, second = ui.document.own_line
    ui.drag(first, (2, 9))
    ui.drag(second, (9, 1))
    ui.settle()
    # The line 8x + 7y = 79 passes 3/√113 from point 5, the nearest.
    result = ui.workspace.column.result
    assert "errors 0" in result.text
    assert f"margin {6 / 113**0.5:.4f}" in result.text
    assert "Support" not in result.text
    assert ui.canvas.current_scene().field is None
    ui.click(ui.workspace.notices.remedy)
    ui.settle()
    assert "Margin 2/‖w‖ 0.8" in result.text
    ui.drag((9, 1), (5, 1))
    ui.settle()
    assert "errors 2" in result.text


def test_a_hidden_solution_gives_nothing_away(ui):
    ui.preset("island")
    ui.keys("R")
    ui.settle()
    ui.move((5, 7))
    assert "f(x)" not in ui.canvas.readout.text
    scene = ui.canvas.current_scene()
    assert scene.outcome is None
    assert not scene.lines


def test_three_widths_in_one_picture(ui):
    ui.preset("island")
    boundaries = []
    for width in ("100", "1", "8", "36"):
        ui.type_into(ui.workspace.column.kernel.sliders["width"].box, width)
        ui.menu("pin")
        ui.settle()
        boundaries.append(ui.outcome.machine)
    assert [pin.settings.kernel.width for pin in ui.document.pins] == [1, 8, 36]
    for machine, ghost in zip(boundaries[1:], ui.store.frame.ghosts, strict=True):
        assert machine.f(np.vstack(ghost.lines[0])) == approx(0, abs=0.01)


def test_test_points_reach_neither_the_solver_nor_the_standardising(open_window):
    document = edits.change_settings(preset("moons").document, standardize=True)
    ui = open_window(document, size=(1300, 1000))
    ui.type_into(open_experiments(ui).share.box, "30")
    x, y, test = ui.document.x, ui.document.y, ui.document.held_out
    assert [test[y == label].sum() for label in (1, -1)] == [18, 18]
    scale = StandardScaler().fit(x[~test]).transform
    peer = SVC(C=10, gamma=0.25, tol=1e-9).fit(scale(x[~test]), y[~test])
    assert ui.outcome.f == approx(peer.decision_function(scale(x)), abs=1e-3)
    expected = confusion_matrix(y[test], peer.predict(scale(x[test])), labels=[1, -1])
    assert confusion(ui.outcome) == expected.tolist()
    assert "Test accuracy" in ui.workspace.column.result.text


def test_overfitting_shows_on_fresh_points(open_window):
    ui = open_window(preset("moons").document, size=(1300, 1100))
    panel = open_experiments(ui)
    ui.click(panel.fresh)
    ui.type_into(panel.noise.box, "0.9")
    ui.type_into(panel.size_slider.box, "80")
    assert (len(ui.document.training), ui.document.held_out.sum()) == (80, 300)
    smooth = ui.outcome
    ui.type_into(ui.workspace.column.kernel.sliders["width"].box, "0.02")
    assert ui.outcome.score > smooth.score
    assert ui.outcome.test_score < smooth.test_score - 0.05
