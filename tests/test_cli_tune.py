import io
import json
import sys

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC

from svmdemo.cli import main
from svmdemo.model.presets import preset


@pytest.fixture
def tune(capsys):
    def tune(*words):
        assert main(["tune", *words, "--json"]) == 0
        printed = capsys.readouterr()
        assert printed.err == ""
        return json.loads(printed.out, parse_constant=pytest.fail)

    return tune


def test_leave_one_out_equals_scikit_learns(tune):
    data, document = tune("island", "--folds", "12"), preset("island").document
    for cell in (cell for cell in data["grid"] if cell["width"] == 5):
        model = SVC(C=cell["C"], gamma=0.1, tol=1e-7)
        expected = cross_val_score(model, document.x, document.y, cv=LeaveOneOut()).mean()
        assert cell["accuracy"] == pytest.approx(expected)
    assert data["best"] in data["grid"]
    assert data["best"]["accuracy"] == max(cell["accuracy"] for cell in data["grid"])


@pytest.mark.parametrize(
    ("kernel", "more"),
    [("linear", []), ("poly", ["degree"]), ("rbf", ["width"]), ("sigmoid", ["slope"])],
)
def test_each_kernel_has_its_parameter(tune, kernel, more):
    data = tune("separable", "--kernel", kernel)
    assert list(data["best"]) == ["C", *more, "accuracy", "converged"]
    assert data["folds"] == 5


def test_function_fitting_looks_for_the_least_error(tune):
    data = tune("tube")
    assert data["best"]["rms_error"] == pytest.approx(min(c["rms_error"] for c in data["grid"]))
    assert data["best"]["accuracy"] is None


def test_a_cost_for_each_class_keeps_its_ratio(tune):
    assert {cell["C_negative"] / cell["C"] for cell in tune("costs")["grid"]} == {2}


def test_a_missing_hard_margin_is_valid_json(tune):
    data = tune("outlier", "-C", "inf")
    assert data["grid"][-1] == {"C": "inf", "accuracy": None, "converged": False}
    assert "no hard margin" in data["notes"][-1]


def test_a_small_class_gets_a_sentence(tune):
    assert "Class +1 has only 5 points" in tune("separable", "--folds", "8")["notes"][0]


def test_fewer_than_five_points_leave_one_out(tune):
    assert tune("xor")["folds"] == 4


def test_the_table_marks_the_best(capsys):
    assert main(["tune", "separable", "--folds", "11"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("Leave-one-out accuracy")
    assert text.count("*") == 2


@pytest.mark.parametrize("folds", ["1", "0", "-3", "12"])
def test_impossible_folds_are_refused(capsys, folds):
    assert main(["tune", "separable", "--folds", folds]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "from 2 to 11" in printed.err


def test_a_class_of_one_is_refused(capsys, tmp_path):
    np.savetxt(tmp_path / "few.csv", [[1, 2, 1], [3, 1, 1], [4, 5, 1], [7, 7, -1]], "%d", ",")
    assert main(["tune", str(tmp_path / "few.csv")]) == 1
    assert "Class −1 has too few points" in capsys.readouterr().err


def test_a_terminal_gets_a_progress_bar(monkeypatch, capsys):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert main(["tune", "separable", "--json"]) == 0
    assert f"/{5 * len(json.loads(capsys.readouterr().out)['grid'])}" in terminal.getvalue()
