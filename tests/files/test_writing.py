import csv
import runpy
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

from svmdemo.files.choosing import open_table
from svmdemo.files.opening import read_source
from svmdemo.files.writing import DATA_FORMATS, write_data
from svmdemo.model import edits
from svmdemo.model.document import Names, new_document
from svmdemo.model.frame import make_frame
from svmdemo.model.options import apply_options
from svmdemo.model.presets import PRESET_NAMES, preset

AWKWARD = {
    "whole targets": new_document(np.arange(6.0), np.array([1, -1, 1, -1, 1, 1]), True),
    "one target": new_document(np.arange(6.0), np.full(6, 3), True),
    "zero column": new_document(np.array([[1, 0], [2, 0], [3, 0]]), np.array([1, -1, 1])),
    "one class": new_document(np.array([[0, 0], [1, 1]]), np.array([-1, -1])),
    "one point": new_document(np.array([0.0]), np.array([1])),
}
RISKY = Names('=HYPERLINK("x")', "a;@b'''\"\"\"\\", "+yes", "-no\nraise SystemExit")


@pytest.fixture
def export(tmp_path):
    def write(document, suffix):
        write_data(make_frame(document), tmp_path / f"out{suffix}")
        return tmp_path / f"out{suffix}"

    return write


def example(name, **options):
    return apply_options(preset(name).document, options)


def with_test_points(document):
    return replace(document, held_out=np.arange(len(document)) % 4 == 3)


def columns(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {name: cells for name, *cells in zip(*csv.reader(file), strict=True)}


def test_csv_holds_the_lectures_values(export):
    table = {k: np.array(v, float) for k, v in columns(export(example("outlier"), ".csv")).items()}
    f = 7 - 2 / 3 * (table["x1"] + table["x2"])
    assert table["f"] == pytest.approx(f, abs=1e-6)
    assert table["xi"] == pytest.approx(np.maximum(0, 1 - table["y"] * f), abs=1e-6)
    assert table["alpha"][[4, 5, 6, 10, 11]] == pytest.approx([10, 4 / 9, 0, 10, 10])


def test_csv_of_function_fitting_holds_both_multipliers(export):
    table = {k: np.array(v, float) for k, v in columns(export(example("tube"), ".csv")).items()}
    assert table["alpha"][:3] == pytest.approx([0, 0, 0.673594], abs=1e-6)
    assert table["alpha_star"][:3] == pytest.approx([2.328681, 0, 0], abs=1e-6)


@pytest.mark.parametrize("suffix", [".csv", ".libsvm"])
@pytest.mark.parametrize("name", [*PRESET_NAMES, *AWKWARD])
def test_exports_open_again_at_once(export, name, suffix):
    document = AWKWARD.get(name) or example(name)
    assert open_table(read_source(export(document, suffix))).same_points(document)


def test_csv_keeps_names_swapped_classes_and_test_points(export):
    document = with_test_points(edits.swap_classes(example("iris")))
    again = open_table(read_source(export(document, ".csv")))
    assert again.same_points(document) and again.names == document.names


@pytest.mark.parametrize("name", AWKWARD)
def test_scikit_learn_reads_our_libsvm(export, name):
    x, y = load_svmlight_file(export(AWKWARD[name], ".libsvm"), zero_based=False)
    assert (x.toarray().tolist(), y.tolist()) == (
        AWKWARD[name].x.tolist(),
        AWKWARD[name].y.tolist(),
    )


def test_no_formula_comes_alive(export):
    path = export(replace(example("xor"), names=RISKY), ".csv")
    table = columns(path)
    for cell in (*table, *table["class"]):
        assert not any(part.startswith(("=", "+", "-", "@")) for part in cell.split(";"))
    assert open_table(read_source(path)).names == replace(RISKY, negative="-no raise SystemExit")


@pytest.mark.parametrize(
    "document",
    [
        *map(example, ["separable", "island", "costs", "one-dimension", "xor", "tube"]),
        example("separable", C="inf"),
        example("island", C="inf"),
        example("tube", C="inf"),
        example("separable", kernel="sigmoid", C=1),
        example("moons", kernel="poly", degree=3, standardize=True),
        with_test_points(example("iris", standardize=True, C="1,5")),
        with_test_points(example("sinc", standardize=True)),
    ],
)
def test_the_script_reproduces_the_model(export, document):
    script = runpy.run_path(str(export(document, ".py")))
    outcome, model = make_frame(document).outcome, script["model"]
    assert script["f"] == pytest.approx(outcome.f[document.training], abs=2e-3)
    if document.held_out.any():
        f = model.predict if document.regression else model.decision_function
        assert f(script["X_test"]) == pytest.approx(outcome.f[document.held_out], abs=2e-3)


def test_names_stay_text_in_the_script(export):
    script = runpy.run_path(str(export(replace(example("xor"), names=RISKY), ".py")))
    assert script["feature_names"] == [RISKY.horizontal, RISKY.vertical]
    assert script["class_names"] == {1: RISKY.positive, -1: RISKY.negative}


@pytest.mark.parametrize(
    "document", [AWKWARD["one class"], example("outlier", C="inf"), edits.empty()]
)
def test_points_with_no_solution_are_still_exported(export, document):
    paths = {suffix: export(document, suffix) for suffix in DATA_FORMATS}
    assert runpy.run_path(str(paths[".py"]))["X"].tolist() == document.x.tolist()
    assert columns(paths[".csv"])["alpha"] == [""] * len(document)
    assert read_source(paths[".svmdemo"]).same_problem(document)


def test_an_unknown_suffix_writes_nothing(export, tmp_path):
    with pytest.raises(ValueError, match=r"must end in one of \.svmdemo, \.csv"):
        export(example("xor"), ".doc")
    assert list(tmp_path.iterdir()) == []
