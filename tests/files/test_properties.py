"""Seeded: round trips are exact, and any input gives points or a sentence."""

import io
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from svmdemo.files import libsvm, results, saved
from svmdemo.files.choosing import NeedsChoice, open_table, to_document
from svmdemo.files.opening import read_pasted
from svmdemo.model.document import Document, Names, new_document
from svmdemo.model.frame import Frame

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
numbers = st.floats(-1e100, 1e100) | st.integers(-2, 3).map(float)
names = st.text(max_size=8) | st.sampled_from(["#", "1", "alpha", "id", "=1", "'=1", '";', "，1"])
PIECES = [
    *"0123456789.,;:\t\n\n\n\n \"'#%[]=+-−，e_|{}@\r\0",
    *[
        "1,2,1\n",
        "3.5,4,0\n",
        "1 1:2 2:3\n",
        "X = [",
        "Y = [",
        "];",
        "...\n",
        "nan",
        "yes",
        "1,234",
    ],
    *["@attribute a real\n", "@data\n", "x,y,alpha,f,xi\n", "# name: X\n# type: matrix\n"],
]
TEXTS = [
    "Title\nid,a,b,c\n1,1.5,2,yes\n2,2.5,3,no\n3,0.5,1,yes\n4,7,7,no\n",
    "a;b\n1,5;2,25\n2,5;1.300,5\n4;5\n",
    "+1 1:0.5 2:1\n-1 1:2 3:4\n-1 2:1\n",
    "% a\nX = [2 7; 3 6\n 2 2];\nY = [+1; -1; 1]';\n",
    "@relation r\n@attribute a real\n@attribute c {x,y}\n@outputs c\n@data\n1.5,x\n2,y\n",
    "# name: A\n# type: matrix\n# rows: 2\n# columns: 3\n 5 2 1\n 3 4 0\n",
    "x1,x2,y,alpha,f,xi,class,test\n1,2,1,0,1,0,a,0\n3,4,-1,0,-1,0,b,1\n",
    Path(__file__).with_name("version1.svmdemo").read_text(encoding="utf-8"),
]


@st.composite
def documents(draw):
    features, regression = draw(st.sampled_from([(2, False), (1, False), (1, True)]))
    target = numbers if regression else st.sampled_from([1.0, -1.0])
    rows = np.array(
        draw(st.lists(st.tuples(*[numbers] * features, target), min_size=1, max_size=12))
    )
    document = new_document(rows[:, :-1], rows[:, -1], regression)
    return replace(document, names=draw(st.builds(Names, names, names, names, names)))


def points_or_a_sentence(read):
    try:
        source = read()
        assert isinstance(source, Document) or isinstance(open_table(source), Document)
    except NeedsChoice as question:
        points_or_a_sentence(partial(to_document, question.table, question.suggestion))
    except ValueError as error:
        # A library's own ValueError would be a traceback in disguise.
        assert type(error).__module__.startswith(("builtins", "svmdemo"))
        assert str(error).endswith(".") and "\n" not in str(error)


@seeded
@given(documents())
def test_saved_files_come_back_exactly(document):
    again = read_pasted(saved.to_text(document))
    assert again.same_problem(document)
    assert (again.names, again.home, again.view) == (document.names, document.home, document.view)


@seeded
@given(documents())
def test_exports_come_back_with_the_same_points(document):
    for text in (results.to_text(Frame(document)), libsvm.to_text(document)):
        assert open_table(read_pasted(text)).same_points(document)


@seeded
@given(
    st.lists(st.tuples(numbers, numbers), min_size=2, max_size=12),
    st.sampled_from([(",", "."), (";", "."), (";", ","), ("\t", "."), ("  ", "."), ("，", ".")]),
    st.sampled_from([("1", "-1"), ("1", "0"), ("+", "-"), ("yes", "no"), ("是", "否")]),
    st.sampled_from(["", "A title\n\n"]),
)
def test_every_dialect_gives_the_same_points(points, dialect, labels, title):
    separator, mark = dialect
    rows = [[repr(v).replace(".", mark) for v in p] + [labels[n % 2]] for n, p in enumerate(points)]
    text = title + "\n".join(map(separator.join, [["x1", "x2", "y"], *rows]))
    document = open_table(read_pasted(text))
    assert document.x.tolist() == [list(point) for point in points]
    assert document.y.tolist() == [(1, -1)[n % 2] for n in range(len(points))]


@settings(seeded, max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text(text):
    points_or_a_sentence(lambda: read_pasted(text))


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
@seeded
@given(
    st.lists(
        st.tuples(st.integers(0, 2000), st.integers(0, 4), st.sampled_from(["", *PIECES])),
        max_size=4,
    )
)
def test_any_slip_in_a_good_file(text, slips):
    for place, length, piece in slips:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    points_or_a_sentence(lambda: read_pasted(text))


def binary_files():
    x, words = np.array([[1.5, 2], [3, 4], [5, 1]]), np.array(["a", "b", "a"], object)
    variables = {"s": {"X": scipy.sparse.csc_array(x)}, "y": words, "z": x, "n": "text"}
    book, files = openpyxl.Workbook(), [io.BytesIO() for _file in range(4)]
    for row in x:
        book.active.append(list(row))
    book.save(files[0])
    scipy.io.savemat(files[1], variables)
    scipy.io.savemat(files[2], variables, do_compression=True)
    scipy.io.savemat(files[3], {"A": x}, format="4")
    texts = [TEXTS[0].replace("yes", "是").encode(encoding) for encoding in ("utf-16", "gbk")]
    return [file.getvalue() for file in files] + texts


@pytest.mark.parametrize("kind", range(6), ids=["xlsx", "mat", "packed", "v4", "utf-16", "gbk"])
def test_any_damage_to_the_bytes(opened, kind):
    good, random = binary_files()[kind], np.random.RandomState(kind)
    for _trial in range(150):
        data = np.frombuffer(good, np.uint8).copy()
        data[random.randint(len(data), size=2)] = random.choice([0, 1, 5, 14, 99, 255], 2)
        damaged = data.tobytes()[: random.choice([len(data), len(data), random.randint(len(data))])]
        points_or_a_sentence(lambda data=damaged: opened(data, name="a.mat" if kind == 3 else "a"))
