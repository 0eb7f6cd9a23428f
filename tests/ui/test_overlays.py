"""What is drawn over the canvas, against the lecture's w, b and α."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from pytest import approx

from svmdemo.model import edits
from svmdemo.model.document import Overlay, new_document
from svmdemo.model.presets import preset
from svmdemo.study.box import NUMBER_LINE
from svmdemo.ui.canvas import overlays
from svmdemo.ui.canvas.labels import place_labels


@pytest.fixture
def scene_of(open_window):
    def scene_of(source, **changes):
        document = preset(source).document if isinstance(source, str) else source
        probe = (3.5, 4.0)[: document.features]
        ui = open_window(replace(document, overlays=frozenset(Overlay), probe=probe, **changes))
        ui.open_view("points")
        return ui.canvas.current_scene()

    return scene_of


def positions(scene, pixels):
    return np.array([scene.to_position(QPointF(*pixel)) for pixel in pixels])


def texts(scene):
    return {label.text for label, _placed in place_labels(scene)}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "separable",
            {"α₅ = 3.125", "α₆ = 0.375", "α₁₁ = 2.75", "2/‖w‖ = 0.8", "w", "f = 6", "α₁ = 0"},
        ),
        ("outlier", {"α₅ = 10", "α₁₁ = 10", "α₁₂ = 10", "ξ₁₂ = 2.667", "ξ₅ = 0.6667", "f = 2"}),
        ("island", {"α₂ = 30.37", "α₅ = 100", "α₁₁ = 66.76", "α₁₂ = 67.33"}),
        ("one-dimension", {"α₂ = 2.5", "α₄ = 7.333", "α₅ = 4.833", "f = −1.5", "α₃ = 0"}),
        ("tube", {"α₁* = 2.329", "α₉ = 2.927"}),
        ("overlap", {"w"}),
    ],
)
def test_labels_are_right_and_overlap_nothing(scene_of, name, expected):
    scene = scene_of(name)
    assert expected <= texts(scene)
    areas = [placed.area for _label, placed in place_labels(scene)]
    assert all(QRectF(scene.rect).contains(area) for area in areas)
    assert not any(first.intersects(second) for first, second in combinations(areas, 2))
    if len(scene.document) <= 12:
        assert sum(text.startswith("α") for text in texts(scene)) == len(scene.document)
        assert not any(area.contains(QPointF(*at)) for area in areas for at in scene.pixels)


def test_w_is_normal_and_the_width_spans_the_margin(scene_of):
    scene, w = scene_of("separable"), np.array([-2, -1.5])
    arrow, width = (positions(scene, segment) for segment in overlays.normal_of(scene))
    assert arrow[0] @ w + 19 == approx(0, abs=1e-4)
    assert (arrow[1] - arrow[0]) / np.hypot(*(arrow[1] - arrow[0])) == approx(w / 2.5, abs=1e-2)
    assert width @ w + 19 == approx([-1, 1], abs=1e-4)
    assert np.hypot(*(width[1] - width[0])) == approx(0.8)


def test_the_margin_on_a_number_line(scene_of):
    scene = scene_of(new_document(np.array([2.0, 6]), np.array([-1.0, 1]), home=NUMBER_LINE))
    assert positions(scene, overlays.normal_of(scene).width)[:, 0] == approx([2, 6], abs=1e-3)
    assert "2/‖w‖ = 4" in texts(scene)


def test_slack_runs_to_the_points_own_margin(scene_of):
    """The margins are x₁ + x₂ = 9 and x₁ + x₂ = 12."""
    scene = scene_of("outlier")
    slacks = overlays.slacks_of(scene)
    assert slacks.points.tolist() == [4, 10, 11]
    assert positions(scene, slacks.ends) == approx(np.array([(5.5, 3.5), (7.5, 4.5), (6, 6)]))


def test_slack_runs_to_the_edge_of_the_tube(scene_of):
    """All share one x. The targets 4 and 6 just fit a tube round 5; 9 and 2 pull equally."""
    x, t = np.full(6, 5.0), np.array([4.0, 6, 4, 6, 9, 2])
    document = edits.change_settings(new_document(x, t, True, edits.empty().home), epsilon=1)
    scene = scene_of(document)
    assert positions(scene, overlays.slacks_of(scene).ends) == approx(np.array([(5, 6), (5, 4)]))
    assert {"ξ₅ = 3", "ξ₆* = 2"} <= texts(scene)


def test_circles_grow_with_alpha(scene_of):
    radii = overlays.ring_radii(scene_of("island"))
    assert (np.argsort(-radii)[:7] + 1).tolist() == [5, 12, 11, 2, 6, 3, 4]


def test_a_hidden_solution_is_not_given_away(scene_of):
    scene = scene_of("outlier", hidden=True)
    assert texts(scene) == {"new x", *map(str, range(1, 13))}
    assert overlays.slacks_of(scene) is overlays.normal_of(scene) is None
