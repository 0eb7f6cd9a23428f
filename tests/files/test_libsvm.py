import pytest

from svmdemo.files.choosing import NeedsChoice


@pytest.mark.parametrize(
    "text",
    [
        "+1 1:1 2:0.5 \n-1 1:2\n-1\n+1 2:7\n",
        "2 1:1.000000 2:0.500000\r\n1 1:2 2:0\r\n1 1:0 2:0\r\n2 1:0 2:7\r\n",
        "# from scikit-learn\n1 0:1 1:.5\n0 0:2 # remark\n0 \n1 qid:3 1:7\n",
    ],
    ids=["zeros left out", "svm-toy", "counted from 0"],
)
def test_points(opened, text):
    document = opened(text, name="points")
    assert document.x.tolist() == [[1, 0.5], [2, 0], [0, 0], [0, 7]]
    assert document.y.tolist() == [1, -1, -1, 1]


def test_real_targets_are_function_fitting(opened):
    document = opened("0.3 1:1\n0.9 1:2\n0.2 1:3")
    assert document.regression and document.positions.tolist() == [[1, 0.3], [2, 0.9], [3, 0.2]]


def test_columns_go_by_their_index(opened):
    text = "+1 1:1 2:2 13:5\n-1 1:3 3:4"
    with pytest.raises(NeedsChoice, match="--columns"):
        opened(text)
    assert opened(text, columns=["3", "13"]).x.tolist() == [[0, 5], [4, 0]]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1 1:x", "line 3, “1:x”"),
        ("1 1:2 3", "line 3, “3”"),
        ("1 1:2 1:3", "Line 3 gives feature 1 twice"),
        ("1:2 2:3", "Line 3 does not begin with a label"),
        ("1 1:inf", "Line 3 has “inf”"),
        ("1 999999999:1", "more columns than the limit"),
    ],
)
def test_faults(opened, line, words):
    with pytest.raises(ValueError, match=words):
        opened(f"1 1:2 2:3\n-1 1:4 2:1\n{line}\n")
