"""Each right answer that looks broken is explained, and each remedy works."""

import numpy as np
import pytest

from svmdemo.model.document import new_document
from svmdemo.model.frame import make_frame
from svmdemo.model.options import apply_options
from svmdemo.model.presets import preset

AGE_SALARY = [[22, 21e3], [27, 83e3], [41, 58e3], [33, 61e3], [48, 33e3], [52, 140e3]]
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]]


def problem(x, y, **options):
    document = new_document(np.array(x, float), np.array(y, float), "epsilon" in options)
    return apply_options(document, options)


def varied(name, **options):
    return apply_options(preset(name).document, options)


def hints(document):
    return {hint.kind: hint for hint in make_frame(document).hints}


@pytest.mark.parametrize(
    ("kind", "document"),
    [
        ("swamped", problem(AGE_SALARY, [-1, -1, -1, 1, 1, 1], C=1)),
        (
            "one-prediction",
            problem(
                [0.001, 0.002, 0.003, 0.007, 0.008],
                [-1, -1, -1, 1, 1],
                kernel="rbf",
                width=0.5,
                C=1,
            ),
        ),
        ("one-prediction", problem(XOR, [-1, -1, 1, 1])),
        ("one-prediction", varied("imbalanced", C=0.001)),
        ("one-prediction", varied("separable", kernel="sigmoid", slope=1, offset=5)),
        ("one-prediction", varied("imbalanced", kernel="rbf", width=0.01, C=0.1)),
        ("all-support", varied("narrow")),
        ("all-support", varied("overlap", C=1e-4)),
        ("not-separable", varied("outlier", C="inf")),
        ("unfinished", varied("overlap", kernel="poly", degree=8, C=1e4)),
        ("unfinished", varied("overlap", C=1e16)),
        ("flat", problem([0, 1, 2, 3], [1, 1, 1, 1.6], kernel="rbf", width=0.5, C=1, epsilon=0.5)),
        ("flat", varied("sinc", C=1e-3)),
        ("flat", varied("sinc", kernel="linear")),
        ("one-prediction", varied("separable", kernel="sigmoid", slope=1, C=0.001)),
        ("one-prediction", problem(np.arange(5) * 1e-8, [-1, -1, -1, 1, 1], kernel="poly")),
        ("all-support", varied("tube", epsilon=0)),
    ],
)
def test_following_the_remedy_ends_the_symptom(kind, document):
    assert kind in hints(document)
    for _ in range(3):
        if hint := hints(document).get(kind):
            document = hint.remedy(document)
    assert kind not in hints(document)


@pytest.mark.parametrize(
    ("kind", "document", "words"),
    [
        ("indefinite", varied("separable", kernel="sigmoid"), "2/‖w‖ is undefined"),
        (
            "same-spot",
            problem([[1, 1], [1, 1], [0, 0], [2, 2]], [1, -1, -1, 1], kernel="rbf"),
            "1 and 2",
        ),
        # With every α = 0.01, w = 0.06, and y·f ≤ 1 at x = 0 and x = 5 gives −1 ≤ b ≤ 0.7.
        ("b-not-unique", problem([0, 1, 2, 5], [-1, -1, 1, 1], C=0.01), "from −1 to 0.7"),
        ("alpha-not-unique", varied("outlier"), "Several"),
    ],
)
def test_explanations(kind, document, words):
    assert words in hints(document)[kind].text


@pytest.mark.parametrize("name", ["separable", "island", "xor", "moons", "tube"])
def test_an_ordinary_answer_gets_no_hint(name):
    assert not hints(preset(name).document)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_no_remedy_is_offered_where_none_can_help(kernel):
    on_one_spot = problem([[3, 3]] * 5, [1, 1, 1, -1, -1], kernel=kernel)
    assert hints(on_one_spot)["one-prediction"].remedy is None


def test_raising_c_keeps_the_ratio_of_the_two_costs():
    document = varied("imbalanced", C="0.0015,0.001")
    positive, negative = hints(document)["one-prediction"].remedy(document).settings.costs
    assert positive / negative == pytest.approx(1.5)
