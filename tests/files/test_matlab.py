import io

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from svmdemo.files.choosing import open_table
from svmdemo.files.opening import read_pasted, read_source

X = np.array([[1, 7], [2, 6], [3, 2.5], [4, 1], [5, 4]])
Y = np.array([[1], [1], [-1], [1], [-1]])
CODE = "X = [1 7; 2 6; 3 2.5; 4 1; 5 4]; Y = [+1; +1; -1; +1; -1];"


def mat(variables, **options):
    file = io.BytesIO()
    scipy.io.savemat(file, variables, **options)
    return file.getvalue()


def assert_points(document):
    assert (document.x.tolist(), document.y.tolist()) == (X.tolist(), Y[:, 0].tolist())


@pytest.mark.parametrize(
    "code",
    [
        CODE,
        CODE.replace(";", "；").replace("-", "−").replace("[", "［").replace("]", "］"),
        "% X = [9 9];\nclear; X = [1, 7  % first\n 2, ...\n 6\n3 2.5;\n4 1; 5 4]\n"
        "y = [1 1 -1 1 -1]';\nC = 10; plot(X(:,1), X(:,2)), r = [0 10];",
        "%{\nY = [0];\n%}\nX = [1 2 3 4 5; 7 6 2.5 1 4]'; Y = [1 1 0 1 0];",
        "a = [1 2 3 4 5]; b = [7 6 2.5 1 4]; label = [2 2 1 2 1];",
        "X = np.array([[1, 7], [2, 6],\n  [3, 2.5], [4, 1], [5, 4]])\n"
        "y = np.array([1, 1,\n-1, 1, -1])",
    ],
)
def test_code_is_read_from_the_clipboard_and_from_a_file(opened, code):
    assert_points(open_table(read_pasted(code)))
    assert_points(opened(code, name="points.m"))


def test_one_matrix_holds_points_and_labels():
    assert open_table(read_pasted("[2 7 1; 3 6 -1]")).x.tolist() == [[2, 7], [3, 6]]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("X = [1 2; 3 4];\nY = [ones(1); -1];", "line 2, “ones\\(1\\)” is not a number"),
        ("X = [1 2; 3 4];\nY = sign(X(:,1));", "line 2, Y is not a plain list"),
        (CODE + "\nX = 2 * X;", "line 2, X is not a plain list"),
        (CODE + "\n\nY(2) = -1;", "line 3, Y is not a plain list"),
        ("X = [1 2; 3 4] * 2; Y = [1; -1];", "X is not a plain list"),
        ("X = [1 2; 3 - 4]; Y = [1; -1];", "“-” is not a number"),
        ("X = [1 2\n3\n]; Y = [1; -1];", "line 2, row 2 .* 1 instead of 2"),
        ("X = [1 2; 3 4; 5 6]; Y = [1; -1];", "3 points, but Y holds 2 labels"),
        ("X = [1 2; 3 4; 5 6];", "no Y"),
    ],
)
def test_code_that_would_have_to_be_run_or_is_wrong_is_refused(code, words):
    with pytest.raises(ValueError, match=words):
        read_pasted(code)


def test_a_title_in_brackets_does_not_make_a_table_code(opened):
    assert len(opened("range = [0, 10]\nx,y,c\n1.5,2,a\n2.5,3,b")) == 2


@pytest.mark.parametrize(
    "data",
    [
        mat({"X": X, "y": (Y > 0).astype(np.uint8)}, do_compression=True),
        mat({"X": X, "y": Y.astype(float)}, format="4"),
        mat({"labels": Y.T, "inputs": X.T, "C": 10, "remark": "hello"}),
        mat({"Xtest": X + 1, "ytest": -Y, "Xtrain": X, "ytrain": Y}),
        mat({"inst": scipy.sparse.csc_array(X), "label": Y}),
        mat({"set": {"X": X, "y": Y}}),
        mat({"meas": X, "kind": np.array([["b"], ["b"], ["a"], ["b"], ["a"]], object)}),
        mat({"data": np.column_stack((np.arange(5), X, Y))}),
    ],
    ids=["usual", "v4", "transposed", "with test set", "sparse", "struct", "words", "one matrix"],
)
def test_mat_files(opened, data):
    assert_points(opened(data, name="points.mat"))


def test_variables_that_are_not_read_are_named(tmp_path):
    (tmp_path / "a.mat").write_bytes(mat({"X": X, "y": Y, "Xval": X, "yval": Y}))
    assert "Not read: Xval, yval" in read_source(tmp_path / "a.mat").note


def test_octave_text(opened):
    def saved(name, values):
        rows = "".join(" " + " ".join(map(str, row)) + "\n" for row in values)
        return (
            f"# name: {name}\n# type: matrix\n# rows: 5\n# columns: {values.shape[1]}\n{rows}\n\n"
        )

    text = "# Created by Octave 8.4.0\n" + saved("X", X) + saved("y", Y)
    assert_points(opened(text, name="points.mat"))
    with pytest.raises(ValueError, match="damaged"):
        opened(text[:-8], name="points.mat")


def test_damaged_and_unreadable_mat_files(opened):
    packed, plain = (mat({"X": X, "y": Y}, do_compression=on) for on in (True, False))
    unknown_type = plain[:176] + b"\x63" + plain[177:]  # the tag of X's numbers
    unsigned = b"?" + unknown_type[1:]
    for data in (
        unsigned,
        packed[:-9],
        packed[:150] + b"\xff\xff" + packed[152:],
        plain[:-9],
        unknown_type,
    ):
        with pytest.raises(ValueError, match="damaged"):
            opened(data, name="points.mat")
    with pytest.raises(ValueError, match="-v7"):
        opened(b"MATLAB 7.3 MAT-file" + bytes(600), name="points.mat")


def test_the_limit_counts_the_unpacked_size(opened):
    with pytest.raises(ValueError, match=r"unpacked.*20 MB"):
        opened(mat({"X": np.zeros((10_000, 300))}, do_compression=True), name="big.mat")
