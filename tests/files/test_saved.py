import json
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

from svmdemo.files import saved
from svmdemo.model.document import Document, Names, Overlay
from svmdemo.model.edits import empty
from svmdemo.model.presets import PRESET_NAMES, preset
from svmdemo.study.box import CANVAS, Box
from svmdemo.study.settings import Settings
from svmdemo.study.shapes import Recipe
from svmdemo.svm.kernels import Gaussian, Linear, Polynomial, Sigmoid

VERSION_1 = Path(__file__).with_name("version1.svmdemo")


def contents(document):
    values = {field.name: getattr(document, field.name) for field in fields(Document)}
    arrays = {name: (values[name].shape, values[name].tolist()) for name in ("x", "y", "held_out")}
    return values | arrays | {"pins": [contents(pin) for pin in document.pins]}


def changed(**changes):
    return saved.from_json(json.dumps(json.loads(VERSION_1.read_bytes()) | changes))


def test_a_version_1_file_opens_as_it_always_did():
    x, y = np.array([[2, 7], [4, 8], [0.1, 1e-7]]), np.array([1.0, -1, 1])
    expected = Document(
        x,
        y,
        np.array([False, False, True]),
        settings=Settings(Gaussian(8), 50, 100, hard_margin=True, epsilon=0.25, standardize=True),
        other_kernels=(Linear(), Polynomial(3, 0.5), Sigmoid(0.02, -1)),
        names=Names("密度", "sugar", "是", "否"),
        home=CANVAS,
        view=Box(-1, 9, 2, 12),
        overlays=frozenset(
            map(Overlay, ["alpha", "alpha-size", "normal", "numbers", "shading", "slack"])
        ),
        hidden=True,
        own_line=((1, 2), (8, 9)),
        probe=(5, 5.5),
        pins=(Document(x[:2], y[:2], np.zeros(2, bool), overlays=frozenset()),),
        preset="moons",
        recipe=Recipe("moons", 3, 0.5, 7),
    )
    assert contents(saved.load(VERSION_1)) == contents(expected)


def test_the_layout_is_one_point_a_line():
    assert saved.to_text(saved.load(VERSION_1)) == VERSION_1.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_presets_come_back_exactly(opened, name):
    document = preset(name).document
    assert contents(opened(saved.to_text(document), name="a.svmdemo")) == contents(document)


@pytest.mark.parametrize("document", [empty(), empty(1), empty(1, regression=True)])
def test_an_empty_canvas_keeps_its_task(document):
    assert contents(saved.from_json(saved.to_text(document))) == contents(document)


def test_numpy_scalars_are_saved():
    document = replace(empty(), probe=tuple(np.array([1.5, 2])), view=Box(*np.arange(4.0)))
    assert contents(saved.from_json(saved.to_text(document))) == contents(document)


def test_a_newer_version_says_so():
    with pytest.raises(ValueError, match=r"newer svmdemo.*format 2"):
        changed(version=2, points="something new")


@pytest.mark.parametrize(
    "changes",
    [
        {"format": "other"},
        {"pionts": []},
        {"points": [[1, 2, 1], [1, 2]], "test_points": []},
        {"points": [[1, 2, 3]], "test_points": []},
        {"points": [[1e200, 2, 1]], "test_points": []},
        {"test_points": [4]},
        {"test_points": [0]},
        {"task": "regression"},
        {"probe": [1]},
        {"view": {"left": 1, "right": 1, "bottom": 0, "top": 1}},
        {"home": {"left": 0, "right": 1, "bottom": 2, "top": 1}},
        {"home": {"left": -1e308, "right": 1e308, "bottom": 0, "top": 1}},
        {"other_kernels": [{"name": "rbf", "width": 0}]},
        {"other_kernels": [{"name": "poly", "degree": 99, "offset": 1}]},
        {"recipe": {"shape": "moons", "size": 10**9, "noise": 1, "seed": 1}},
        {"recipe": {"shape": "moons", "size": 9, "noise": 1, "seed": -1}},
        {"pins": json.loads(VERSION_1.read_bytes())["pins"] * 4},
    ],
    ids=lambda changes: str(changes)[:60],
)
def test_what_the_window_could_not_show_is_refused(changes):
    with pytest.raises(ValueError, match="damaged"):
        changed(**changes)


@pytest.mark.parametrize("shape", ["stars", "sinc"])
def test_extras_that_cannot_be_used_are_dropped(shape):
    document = changed(
        preset="gone",
        recipe={"shape": shape, "size": 3, "noise": 1, "seed": 1},
        overlays=["slack", "glitter"],
        own_line=[[1, 1], [1, 1]],
    )
    assert (document.preset, document.recipe, document.own_line) == ("", None, None)
    assert document.overlays == {Overlay.SLACK} and len(document) == 3
