"""The 3-D view, through real events. Expected values are by hand, or the lecture's."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor
from pytest import approx

from svmdemo.model import edits
from svmdemo.model.document import new_document
from svmdemo.model.presets import preset
from svmdemo.study.box import CANVAS
from svmdemo.svm.kernels import Linear
from svmdemo.ui import export

SHIFT = Qt.KeyboardModifier.ShiftModifier


def words(view):
    return view.picture.accessibleDescription()


def spot(view, index):
    return view.picture, QPointF(*view.picture.stage.pixels[index])


def three_points(kernel, **parameters):
    document = new_document(np.array([(1, 2), (3, 1), (6, 7)]), np.array([1, 1, -1]), home=CANVAS)
    return edits.change_kernel(edits.choose_kernel(document, kernel), **parameters)


@pytest.mark.parametrize(
    ("document", "phi", "values"),
    [
        # x·z = 5, and ‖x − z‖² = 5.
        (three_points("poly", degree=2, offset=0), "(x₁², √2·x₁x₂, x₂²)", ["25", "25"]),
        (
            three_points("poly", degree=2, offset=1),
            "(1, √2·x₁, √2·x₂, √2·x₁x₂, x₁², x₂²)",
            ["36", "36"],
        ),
        (three_points("poly", degree=5, offset=1), "…", ["7776", "7776"]),
        (three_points("linear"), "(x₁, x₂)", ["5", "5"]),
        (three_points("rbf", width=2.5), "infinitely many", [f"{math.exp(-1):.6f}"]),
        (three_points("sigmoid", slope=0.1, offset=0), "No real φ", [f"{math.tanh(0.5):.6f}"]),
    ],
)
def test_the_kernel_trick(open_window, document, phi, values):
    ui = open_window(document)
    view = ui.open_view("lift")
    assert phi in words(view)
    assert "Shift+click another" in words(view)
    ui.click((1, 2))
    assert "a second point" in words(view)
    ui.click((3, 1), keys=SHIFT)
    ui.settle()
    sides = words(view).splitlines()[-1].split("φ(x)·φ(z)")
    assert [side.split()[-1] for side in sides] == values


def test_points_are_picked_in_three_dimensions_too(open_window):
    ui = open_window(preset("one-dimension").document)
    view = ui.open_view("lift")
    ui.move(spot(view, 2))
    assert ui.store.hovered == 2
    ui.click(spot(view, 1))
    ui.click(spot(view, 3), keys=SHIFT)
    assert ui.store.selection == (1, 3)
    assert words(view).endswith("φ(x)·φ(z) = 121")  # (2·5 + 1)²
    ui.click(spot(view, 0), keys=SHIFT)
    assert ui.store.selection == (3, 0)
    ui.click((view.picture, QPoint(3, 3)))
    assert ui.store.selection == ()


@pytest.mark.parametrize("name", ["ellipse", "one-dimension", "island", "circles"])
def test_at_first_sight_a_straight_line_parts_the_classes(open_window, name):
    from scipy.optimize import linprog

    ui = open_window(preset(name).document)
    pixels = ui.open_view("lift").picture.stage.pixels
    rows = -ui.document.y[:, None] * np.column_stack((pixels, np.ones(len(pixels))))
    assert linprog(np.zeros(3), rows, -np.ones(len(rows)), bounds=(None, None)).success


def test_turning_by_mouse_and_keys(open_window):
    ui = open_window(preset("ellipse").document)
    view = ui.open_view("lift")
    picture, first = view.picture, view.picture.stage.pixels
    nearest = (picture.stage.places @ picture.camera.basis[2]).argmax()
    ui.drag((picture, QPoint(200, 200)), (picture, QPoint(220, 200)))
    assert picture.stage.pixels[nearest, 0] > first[nearest, 0]  # the near side follows the hand
    assert ui.store.selection == ()
    turn, tilt = picture.camera
    ui.keys("Left", "Down", "Down")
    assert picture.camera == approx((turn + 5, tilt + 10))
    ui.keys(*["Down"] * 30)
    assert picture.camera.tilt < 90
    picture.repaint()
    ui.click(view.reset)
    assert picture.stage.pixels == approx(first)


def test_planes_tint_only_the_points_behind_them(open_window):
    x = np.array([(1, 1), (9, 9), (2, 8), (8, 2)])
    ui = open_window(edits.choose_kernel(new_document(x, np.array([1, 1, -1, -1])), "rbf"))
    view = ui.open_view("lift")
    ui.click((view.picture, QPoint(3, 3)))
    theme = ui.store.theme

    def is_clear(index, colour):
        at = spot(view, index)[1].toPoint()
        return view.picture.grab().toImage().pixelColor(at) == QColor(colour)

    ui.keys(*["Down"] * 20)  # from above, where class +1 is
    assert (is_clear(0, theme.positive), is_clear(2, theme.negative)) == (True, False)
    ui.keys(*["Up"] * 40)
    assert (is_clear(0, theme.positive), is_clear(2, theme.negative)) == (False, True)


def test_the_lift_rises_from_the_flat_plane(open_window, qtbot):
    ui = open_window(preset("ellipse").document)
    view = ui.open_view("lift")
    (a, b), lifted = ui.document.x.T, view.picture.stage.places
    for axis, phi in enumerate((a * a, a * b, b * b)):
        assert np.corrcoef(lifted[:, axis], phi)[0, 1] == approx(1)
    ui.click(view.play)
    flat = view.picture.stage.places
    assert np.ptp(flat[:, 2]) == 0
    assert [np.corrcoef(flat[:, k], v)[0, 1] for k, v in enumerate((a, b))] == approx([1, 1])
    qtbot.waitUntil(lambda: view.picture.amount == 1, timeout=10_000)
    ui.click(view.slider)
    assert view.picture.stage.places == approx((flat + lifted) / 2, abs=0.05)


def test_it_follows_a_drag_and_holds_the_camera_still(open_window):
    document = new_document(np.array([(3, 5), (7, 5)]), np.array([1, -1]), home=CANVAS)
    ui = open_window(document)
    picture = ui.open_view("lift").picture
    camera = picture.camera
    ui.click(ui.workspace.notices.buttons["snap"])
    ui.move((7, 5))
    ui.press((7, 5))
    ui.move((6, 9))
    ui.settle()
    assert picture.built, picture.notice
    assert picture.built.lift.coordinates[:, 2] == approx([2.5, -2.5])  # they are 5 apart
    assert picture.camera == camera
    ui.release((6, 9))


@pytest.mark.parametrize(
    ("document", "sentence"),
    [
        (preset("ellipse").document, "exactly"),
        (preset("island").document, "A projection"),
        (preset("tube").document, "its tube a slab"),
        (edits.choose_kernel(preset("island").document, "sigmoid"), "the height is f(x) itself"),
        (
            edits.change_settings(preset("xor").document, kernel=Linear(), hard_margin=False),
            "w = 0",
        ),
        (edits.standardize(preset("ellipse").document, on=True), "standardised"),
        (new_document(np.array([1.0]), np.array([2.0]), regression=True), "w = 0"),
        (edits.empty(), "Click to add points"),
        (replace(preset("island").document, hidden=True), "hidden"),
        (edits.change_settings(preset("outlier").document, hard_margin=True), "not separable"),
    ],
)
def test_it_says_what_it_shows(open_window, tmp_path, document, sentence):
    view = open_window(document).open_view("lift")
    assert sentence in words(view)
    export.write_figure(export.view_figure(view), tmp_path / "lift.svg")
    drawing = (tmp_path / "lift.svg").read_text(encoding="utf-8")
    assert "<text" in drawing
    assert "<image" not in drawing
    assert "nan" not in drawing
