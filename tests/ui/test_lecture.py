"""The lecture's experiments, clicked in by hand. The expected values are cvxopt's."""

import numpy as np
import pytest
from pytest import approx

from tests.ui.driver import LEFT, RIGHT

X = [(2, 7), (3, 6), (2, 2), (8, 1), (6, 4), (4, 8), (9, 5), (9, 9), (9, 4), (6, 9), (7, 4), (4, 4)]
Y = [1] * 5 + [-1] * 7
SEVEN = [2, 3, 4, 5, 6, 11, 12]


def click_in(ui, points, labels):
    ui.click(ui.workspace.notices.buttons["snap"])
    for point, label in zip(points, labels, strict=False):
        ui.click(point, LEFT if label > 0 else RIGHT)


def assert_lines_lie_on_levels(ui, f):
    """Each drawn vertex is within half a pixel of where f, written out here, has that level."""
    scene = ui.canvas.current_scene()
    pixel = scene.box.width / scene.rect.width()
    for level in (0, 1, -1):
        vertices = np.vstack(scene.field.lines[level])
        slope = np.hypot(*((f(vertices + 1e-6 * step) - f(vertices)) / 1e-6 for step in np.eye(2)))
        assert np.all(np.abs(f(vertices) - level) <= 0.5 * pixel * slope + 1e-3)


@pytest.mark.parametrize(
    ("count", "width", "C", "support", "wrong", "b"),
    [
        (11, None, 10, [5, 6, 11], [], 19),
        (12, None, 10, [1, 2, 4, 5, 6, 11, 12], [12], 7),
        (12, 8, 100, SEVEN, [], 0.099217),
        (12, 1, 100, list(range(1, 13)), [], -0.156209),
        (12, 36, 100, SEVEN, [5, 12], 0.068612),
    ],
)
def test_experiment(ui, count, width, C, support, wrong, b):
    ui.keys("Ctrl+N")
    click_in(ui, X[:count], Y)
    controls = ui.workspace.column.kernel
    if width:
        ui.click(controls.kernel_buttons["rbf"])
        ui.type_into(controls.sliders["width"].box, str(width))
    ui.type_into(controls.sliders["C"].box, str(C))

    outcome, x = ui.outcome, np.array(X[:count])
    assert ui.document.x.tolist() == x.tolist()
    assert list(outcome.support + 1) == support
    assert list(outcome.misclassified + 1) == wrong
    assert outcome.b == approx(b, abs=1e-6)
    assert f"Support vectors {len(support)} of {count}" in ui.workspace.column.result.text

    def f(points):
        squares = ((points[:, None] - x) ** 2).sum(axis=2)
        return (np.exp(-squares / (2 * width)) if width else points @ x.T) @ outcome.coef + b

    assert_lines_lie_on_levels(ui, f)


def test_it_opens_solved_with_the_line_written_out(ui):
    text = ui.workspace.column.result.text.replace("\u2009", "")
    assert "−2x₁ − 1.5x₂ + 19 = 0" in text
    assert "Margin 2/‖w‖ 0.8" in text


def test_a_right_point_inside_the_margin_is_not_called_misclassified(ui):
    ui.preset("outlier")
    text = ui.workspace.column.result.text
    assert "Misclassified 1 (12)" in text
    assert "Inside the margin 2 (5, 11)" in text
    assert "Accuracy 91.67%" in text


def test_a_C_for_each_class(ui):
    ui.keys("Ctrl+N")
    points = [*X[:2], (6, 3), *X[3:], (4, 6), (3, 3)]
    click_in(ui, points, [1, 1, -1, 1, 1, *[-1] * 8, 1])
    column = ui.workspace.column
    ui.click(column.kernel.kernel_buttons["rbf"])
    ui.type_into(column.kernel.sliders["width"].box, "128")
    ui.type_into(column.kernel.sliders["C"].box, "100")
    assert list(ui.outcome.misclassified + 1) == [5]
    ui.click(column.more.toggle)
    ui.click(column.more.content.split)
    ui.type_into(column.kernel.sliders["C"].box, "50")
    assert list(ui.outcome.misclassified + 1) == [2, 4, 5]
    assert ui.outcome.b == approx(5.548733, abs=1e-6)


def test_one_dimension(ui):
    ui.menu("new-1d")
    click_in(ui, [(x, 0.3) for x in (1, 2, 4, 5, 6)], [1, 1, -1, -1, 1])
    controls = ui.workspace.column.kernel
    ui.click(controls.kernel_buttons["poly"])
    ui.type_into(controls.sliders["C"].box, "100")
    assert ui.outcome.alpha == approx([0, 2.5, 0, 22 / 3, 29 / 6], abs=1e-6)
    x, f = ui.store.frame.field.curve.T
    assert f == approx(2 / 3 * x**2 - 16 / 3 * x + 9, abs=1e-6)
    roots = sorted(line[0, 0] for line in ui.store.frame.field.lines[0])
    assert roots == approx([4 - 2.5**0.5, 4 + 2.5**0.5], abs=1e-3)


def test_function_fitting(ui):
    ui.menu("new-fit")
    ui.keys("+", "+", "+")  # zoomed in, the grid has halves
    ui.keys("G")
    for point in enumerate([2, 3.5, 5.5, 6, 5, 3.5, 3, 4.5, 7], 1):
        view = ui.document.view
        ui.store.look(view.moved(*np.subtract(point, view.centre)))
        ui.click(point)
    assert ui.outcome.b == approx(4.481185, abs=1e-6)
    assert list(ui.outcome.support + 1) == [1, 3, 4, 7, 8, 9]
    lines = ui.store.frame.field.lines
    assert lines[1][0][:, 1] - lines[-1][0][:, 1] == approx(1.0)
    ui.type_into(ui.workspace.column.kernel.sliders["epsilon"].box, "3")
    assert "flat" in ui.notice
