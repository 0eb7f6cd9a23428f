"""The network, against the lecture's α and b and kernels written out here."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from svmdemo.model import edits, experiments
from svmdemo.model.presets import preset
from svmdemo.study.box import CANVAS
from svmdemo.ui import export

ISLAND_NODES = [1, 2, 3, 4, 5, 10, 11]
ISLAND_WEIGHTS = np.array([30.37019, 14.28988, 3.86975, 100, -14.44812, -66.75669, -67.32501])


@pytest.fixture
def network_of(open_window):
    def network_of(source):
        ui = open_window(preset(source).document if isinstance(source, str) else source)
        ui.move(ui.workspace.notices)
        return ui, ui.open_view("network")

    return network_of


def test_the_nodes_follow_the_pointer(network_of):
    ui, view = network_of("island")
    for position in ((3.3, 3.2), (8, 7)):
        ui.move(position)
        diagram = view.diagram
        assert diagram.x == approx(position, abs=0.03)
        bumps = np.exp(-((ui.document.x[ISLAND_NODES] - diagram.x) ** 2).sum(axis=1) / 16)
        assert diagram.points == ISLAND_NODES
        assert diagram.activity.outputs == approx(bumps)
        assert diagram.activity.shares == approx(ISLAND_WEIGHTS * bumps, abs=1e-4)
        assert diagram.f == approx(ISLAND_WEIGHTS @ bumps + 0.099217, abs=1e-4)


def test_one_dimension(network_of):
    ui, view = network_of("one-dimension")
    ui.move((3.2, 2))
    (x,) = view.diagram.x
    assert view.diagram.activity.outputs == approx((np.array([2, 5, 6]) * x + 1) ** 2)
    assert view.diagram.f == approx(2 / 3 * x**2 - 16 / 3 * x + 9)


def test_function_fitting(network_of):
    ui, view = network_of("tube")
    ui.move((4.5, 9))
    weights = np.array([-2.328681, 0.673594, 0.948217, -1.992785, -0.227631, 2.927286])
    bumps = np.exp(-((np.array([1, 3, 4, 7, 8, 9]) - view.diagram.x[0]) ** 2) / 4)
    assert view.diagram.activity.shares == approx(weights * bumps, abs=1e-5)
    assert view.diagram.f == approx(weights @ bumps + 4.481185, abs=1e-5)


def test_x_falls_back_to_the_probe_a_selected_point_and_the_last_position(network_of):
    ui, view = network_of("separable")
    ui.move((1, 4))
    ui.move(ui.workspace.notices)
    assert view.diagram.x == approx((1, 4), abs=0.03)
    ui.click((9, 9))
    ui.move((1, 4))
    ui.move(ui.workspace.notices)
    assert (view.diagram.x, view.diagram.f) == ((9, 9), approx(-12.5))
    ui.store.edit(lambda document: edits.set_probe(document, (3.5, 4)))
    ui.settle()
    assert (view.diagram.x, view.diagram.f) == ((3.5, 4), approx(6))


def test_a_node_lights_up_its_point(network_of):
    ui, view = network_of(experiments.toggle_test(preset("separable").document, [0]))
    node = (view, view.diagram.node_area(1).center())
    ui.move(node)
    assert ui.store.hovered == 5
    ui.click(node)
    assert ui.store.selection == (5,)
    view.setFocus()
    ui.keys("Down")
    assert ui.store.selection == (10,)
    ui.keys("Down", "Up", "Up")
    assert ui.store.selection == (5,)


def test_many_nodes_are_summed_and_a_selected_one_is_shown(network_of):
    ui, view = network_of("overlap")
    flow, support = view.diagram.activity, ui.outcome.support
    assert flow.others == len(support) - len(flow.nodes) > 0
    assert flow.shares.sum() + flow.rest + flow.b == approx(view.diagram.f)
    weak = np.setdiff1d(support, view.diagram.points)[0]
    ui.store.select([weak])
    assert weak in view.diagram.points


def test_it_follows_a_drag(network_of):
    """Li Hang's (1, 1) goes to (2, 2), which is √2 from (3, 3): α = 2/d² = 1."""
    ui, view = network_of(replace(preset("li-hang").document, view=CANVAS))
    ui.store.set_snap(True)
    ui.press((1, 1))
    ui.move((2, 2))
    ui.settle()
    assert view.diagram.activity.weights == approx([1, -1])
    ui.release((2, 2))


@pytest.mark.parametrize(
    ("kernel", "name"),
    [("rbf", "RBF"), ("sigmoid", "one hidden layer"), ("poly", "polynomial"), ("linear", "linear")],
)
def test_the_kernel_names_the_network(network_of, kernel, name):
    _ui, view = network_of(edits.choose_kernel(preset("outlier").document, kernel))
    assert name in view.diagram.title


def test_each_state_has_its_sentence(network_of):
    ui, view = network_of("island")
    ui.keys("R")
    ui.settle()
    assert view.diagram is None
    assert "hidden" in view.excuse
    ui.store.load(edits.empty())
    ui.settle()
    assert "Click to add points" in view.excuse
    ui.store.load(edits.change_settings(preset("tube").document, epsilon=5))
    ui.settle()
    view.repaint()
    assert "no nodes" in view.diagram.summary
    assert view.diagram.f == approx(4.5)  # midway between the lowest and the highest target


def test_the_figure_is_vector_text(network_of, tmp_path):
    _ui, view = network_of(edits.set_probe(preset("separable").document, (3.5, 4)))
    export.write_figure(export.view_figure(view), tmp_path / "network.svg")
    svg = (tmp_path / "network.svg").read_text(encoding="utf-8")
    assert ">+115.62<" in svg or ">+115.63<" in svg  # 3.125·(6·3.5 + 4·4) = 115.625
    assert "<image" not in svg
