"""Feature space, against the lecture's maps and kernel sums worked out here."""

import math

import numpy as np
import pytest
from pytest import approx

from svmdemo.model.presets import preset
from svmdemo.study import cube
from svmdemo.study.feature_map import feature_map
from svmdemo.study.lift import Kind, lift
from svmdemo.study.machine import train
from svmdemo.study.settings import Settings
from svmdemo.svm.kernels import Gaussian, Linear, Polynomial, Sigmoid

ROOT2 = math.sqrt(2)


def lifted(name, kernel=None, standardize=False):
    """The Lift, and f and ‖w‖² from the kernel matrix."""
    document = preset(name).document
    old = document.settings
    settings = Settings(kernel or old.kernel, old.C, standardize=standardize)
    machine = train(document.x, document.y, settings, document.regression)
    x, coef = machine.scaler(document.x), machine.solution.coef
    sums = settings.kernel(x, x) @ coef
    f = sums + machine.solution.b
    return lift(machine, document.positions, f), f, coef @ sums


@pytest.mark.parametrize(
    ("kernel", "features", "names"),
    [
        (Polynomial(2, 0), 2, "x₁² √2·x₁x₂ x₂²"),
        (Polynomial(2, 1), 2, "1 √2·x₁ √2·x₂ √2·x₁x₂ x₁² x₂²"),
        (Polynomial(2, 1), 1, "1 √2·x x²"),
        (Polynomial(2, 2), 1, "2 2·x x²"),
        (Polynomial(3, 0), 2, "x₁³ √3·x₁²x₂ √3·x₁x₂² x₂³"),
        (Linear(), 2, "x₁ x₂"),
    ],
)
def test_phi_in_the_lectures_order(kernel, features, names):
    terms = feature_map(kernel, features)
    assert " ".join(term.name for term in terms) == names
    x = np.random.default_rng(1).normal(size=(5, features))
    phi = np.column_stack([term(x) for term in terms])
    assert phi @ phi.T == approx(kernel(x, x))


@pytest.mark.parametrize("kernel", [Gaussian(), Sigmoid(), Polynomial(2, -1)])
def test_no_phi_to_write(kernel):
    assert feature_map(kernel, 2) is None


def test_the_ellipse_is_lifted_exactly():
    result, (a, b) = lifted("ellipse")[0], preset("ellipse").document.x.T
    assert result.kind is Kind.EXACT
    assert result.coordinates == approx(np.column_stack((a * a, ROOT2 * a * b, b * b)))


def test_the_worked_example_is_lifted_exactly():
    result, x = lifted("one-dimension")[0], np.array([1, 2, 4, 5, 6])
    assert [axis.name for axis in result.axes] == ["√2·x", "1", "x²"]
    assert result.coordinates == approx(np.column_stack((ROOT2 * x, np.ones(5), x * x)))
    assert result.value(result.points.lifted) == approx(2 / 3 * x * x - 16 / 3 * x + 9)


def test_a_projections_height_is_the_distance_along_w():
    result, f, norm_squared = lifted("island")
    assert result.kind is Kind.PROJECTION
    assert result.coordinates[:, 2] == approx(f / math.sqrt(norm_squared))
    x = preset("separable").document.x
    assert lifted("separable")[0].coordinates[:, 2] == approx((x @ (-2, -1.5) + 19) / 2.5)


KERNELS = [
    Linear(),
    Gaussian(3),
    Sigmoid(),
    *(Polynomial(q, c) for q in (1, 2, 3) for c in (-1, 0, 2)),
]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("name", ["ellipse", "one-dimension", "tube"])
def test_the_planes_are_the_machine(name, kernel, standardize):
    result, f, _norm = lifted(name, kernel, standardize)
    expected = preset(name).document.y - f if name == "tube" else f
    assert result.value(result.points.lifted) == approx(expected, abs=1e-5, rel=1e-6)
    assert np.abs(np.vstack(result.points)).max() <= 1
    for level, trace in result.traces.items():
        assert result.value(trace.lifted) == approx(level * result.spacing, abs=0.05)
    camera = cube.telling_camera(result.normal, result.offset, result.spacing, result.points.lifted)
    assert abs(camera.basis[2] @ result.normal) <= 0.2 * np.linalg.norm(result.normal)


def test_a_plane_cuts_the_cube():
    hexagon = cube.section(np.ones(3), 0)
    assert np.linalg.norm(hexagon - np.roll(hexagon, 1, axis=0), axis=1) == approx([ROOT2] * 6)
    assert len(cube.section(np.ones(3), 4)) == len(cube.section(np.zeros(3), 0)) == 0


def test_segments_end_at_the_cube():
    ends = np.array([(0, 0, 0), (0, 1, 2), (2, 0, 0), (3, 0, 0)], float)
    assert cube.clipped(ends) == approx(np.array([(0, 0, 0), (0, 0.5, 1)]), abs=1e-5)


def test_layers_agree_with_lines_of_sight():
    random = np.random.default_rng(2)
    for _trial in range(20):
        normal, towards, points = *random.normal(size=(2, 3)), random.normal(size=(50, 3))
        # How far towards the viewer each plane is, from each point.
        distances = (np.array((-0.5, 0, 0.5)) - (points @ normal)[:, None]) / (normal @ towards)
        layers = cube.layers_of(points @ normal, 0.5, normal @ towards > 0)
        assert layers.tolist() == (distances < 0).sum(axis=1).tolist()
