import pytest

from svmdemo.files.choosing import (
    Choice,
    NeedsChoice,
    class_counts,
    feature_columns,
    label_columns,
    open_table,
    to_document,
    usual_classes,
)
from svmdemo.files.opening import read_pasted
from svmdemo.model.document import Names

FLOWERS = """No,length,width,height,kind
1,5.1,3.5,1.4,daisy
2,4.9,3.0,1.5,daisy
3,7.0,3.2,4.7,poppy
4,6.4,3.1,4.5,poppy
5,6.3,3.3,6.0,tulip
6,5.8,2.7,5.1,tulip
"""
SHOPPERS = "User ID,Gender,Age,Salary,Bought\n" + "".join(
    f"{5000 + 7 * n},{'MF'[n % 2]},{20 + n},{19000 + 900 * n},{'05' if n == 9 else n // 10}\n"
    for n in range(20)
)


def asked(text, **options):
    with pytest.raises(NeedsChoice) as caught:
        open_table(read_pasted(text), **options)
    return caught.value


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        *[("+1", "-1"), ("1", "0"), ("2", "1"), ("10", "9"), ("+", "-"), ("+", "−")],
        *[("yes", "no"), ("True", "False"), ("Positive", "unknown"), ("Y", "N"), ("Z", "Y")],
        *[("是", "否"), ("正", "负"), ("阳性", "阴性"), ("dog", "cat"), ("apple", "Zebra")],
    ],
)
def test_which_class_is_positive_does_not_depend_on_the_order(opened, positive, negative):
    rows = [f"5.5,2,{positive}", f"3.5,4,{negative}", f"1.5,7,{negative}"]
    assert opened("\n".join(rows)).y.tolist() == [1, -1, -1]
    assert opened("\n".join(reversed(rows))).y.tolist() == [-1, -1, 1]


def test_spellings_of_one_label_are_one_class(opened):
    document = opened("5.5,2,cat\n3,4, DOG\n1,7,dog \n2,2,Cat\n4,4,cat\n5,5,dog")
    assert document.y.tolist() == [-1, 1, 1, -1, -1, 1]
    assert (document.names.positive, document.names.negative) == ("dog", "cat")
    assert opened("5.5,2,1\n3,4,+1\n1,7,1.0\n2,2,−1").y.tolist() == [1, 1, 1, -1]


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("1 2 7\n1 3 6\n-1 4 8\n-1 9 5", [[2, 7], [3, 6], [4, 8], [9, 5]], [1, 1, -1, -1]),
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0", [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]),
        ("y,x1,x2\n0,0,0\n1,0,1\n1,1,0", [[0, 0], [0, 1], [1, 0]], [-1, 1, 1]),
        ("x,y,z\n5,0,1\n6,1,0\n4,1,0", [[5, 0], [6, 1], [4, 1]], [1, -1, -1]),
        ("x1,x2,y\n1,5,+\n2,3,-\n3,4,+", [[1, 5], [2, 3], [3, 4]], [1, -1, 1]),
        ("id,x,y\n1,5,+\n2,3,-\n3,4,+", [[5], [3], [4]], [1, -1, 1]),
        ("1,5,6,+\n2,3,7,-\n3,4,8,+", [[5, 6], [3, 7], [4, 8]], [1, -1, 1]),
        ("who,x,sex\nAl,5,M\nBo,3,F\nCy,4,M", [[5], [3], [4]], [1, -1, 1]),
        ("5.5,2,-1", [[5.5, 2]], [-1]),
    ],
)
def test_features_and_label_are_found(opened, text, x, y):
    document = opened(text)
    assert (document.x.tolist(), document.y.tolist(), document.regression) == (x, y, False)


@pytest.mark.parametrize(
    "text", ["time,level\n1,2\n2,3.5\n3,-1", "Index,time,level\n1,1,2\n2,2,3.5\n3,3,-1"]
)
def test_one_feature_and_a_real_target_is_function_fitting(opened, text):
    document = opened(text)
    assert document.regression
    assert document.positions.tolist() == [[1, 2], [2, 3.5], [3, -1]]
    assert document.names == Names("time", "level")


def test_the_view_and_the_settings_suit_the_scale(opened):
    small, large = (opened(f"0,0,a\n{s},{s},b\n{s},0,a") for s in (1, 1000))
    assert large.view.contains(large.positions).all()
    assert large.settings.kernel.width == pytest.approx(1e6 * small.settings.kernel.width)
    assert not large.settings.standardize


def test_more_features_and_classes_are_a_choice():
    question = asked(FLOWERS)
    for words in ("length, width, height", "daisy, poppy, tulip"):
        assert words in str(question) and words in question.reason
    assert "--columns" in str(question) and "--classes" in str(question)
    assert "--" not in question.reason
    assert question.suggestion == Choice((1, 2), 4, ("poppy", "daisy"), False)
    assert len(to_document(question.table, question.suggestion)) == 4


@pytest.mark.parametrize("columns", [["height", "length"], ["4", "2"], [" HEIGHT", "2"]])
def test_options_make_the_choice(opened, columns):
    document = opened(FLOWERS, columns=columns, classes=["Poppy", "tulip"])
    assert document.x.tolist() == [[4.7, 7.0], [4.5, 6.4], [6.0, 6.3], [5.1, 5.8]]
    assert document.y.tolist() == [1, 1, -1, -1]
    assert document.names == Names("height", "length", "poppy", "tulip")


def test_any_column_of_numbers_can_be_the_target(opened):
    document = opened(FLOWERS, columns=["length"], label="width", regress=True)
    assert document.positions[:2].tolist() == [[5.1, 3.5], [4.9, 3.0]]


def test_what_the_preview_offers():
    table = read_pasted(FLOWERS)
    assert (feature_columns(table), label_columns(table)) == ([1, 2, 3], [1, 2, 3, 4])
    assert class_counts(table, 4) == {"daisy": 2, "poppy": 2, "tulip": 2}
    assert usual_classes(table, 4) == ("poppy", "daisy")


def test_a_stray_label_is_named_until_the_classes_are_chosen(opened):
    assert asked(SHOPPERS).suggestion == Choice((2, 3), 4, ("1", "0"), False)
    for options in ({}, {"columns": ["Age", "Salary"]}):
        assert "“05” on line 11" in asked(SHOPPERS, **options).reason
    assert len(opened(SHOPPERS, columns=["Age", "Salary"], classes=["1", "0"])) == 19
    with pytest.raises(ValueError, match="“05” on line 11"):
        to_document(read_pasted(SHOPPERS), Choice((2, 3), 4, None, False))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1.5,2,1\n2.5,3,\n3,3,0\n4,1,1", "no label on line 2"),
        ("1,5,+\n2,3,-\n3,4,+", "row numbers or a feature"),
        (
            "".join(["hours,sleep,ok\n", *(f"{n},{n % 5},{n // 7}\n" for n in range(1, 13))]),
            "hours",
        ),
        ("1.5,2.2,3.3\n2.5,1,7.1\n4,4,2", "one feature"),
        ("a,b,label\n1.5,2.2,\n2.5,1,\n4,4,", "label is empty"),
        ("5,1\n6,1\n7,2\n8,2\n2,3\n3,3", "or --regress"),
        ("1.5,2.2,lab\n2.5,1,lab\n4,4,lab", "--label"),
        ("yes,1.5,0\nno,2.5,1\nyes,3,1", "--label"),
    ],
)
def test_what_is_in_doubt_is_asked(text, words):
    assert words in str(asked(text))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": ["girth"]}, "no column “girth”: choose from No, length"),
        ({"columns": ["0"]}, "no column “0”"),
        ({"columns": ["2", "2"]}, "different columns"),
        ({"columns": ["2", "3", "4"]}, "one or two features"),
        ({"columns": ["2", "kind"], "label": "kind"}, "different columns"),
        ({"classes": ["daisy", "rose"]}, "no class “rose” in kind: choose from daisy"),
        ({"classes": ["daisy", "Daisy"]}, "two different classes"),
        ({"classes": ["daisy"]}, "two classes"),
        ({"regress": True}, "no classes"),
        ({"regress": True, "classes": None}, "one feature"),
    ],
)
def test_a_wrong_option_gets_a_sentence(opened, options, words):
    with pytest.raises(ValueError, match=words):
        opened(FLOWERS, **{"columns": ["2", "3"], "classes": ["daisy", "poppy"], **options})


def test_rows_with_a_missing_value_are_left_out_only_on_request(opened):
    text = "a,b,kind\n1.5,2,p\nNA,3,p\n2.5,1,p\n7,,q\n8,9,q\n6,7,q\n"
    with pytest.raises(NeedsChoice, match=r"Line 3 has “NA”.*--skip-missing"):
        opened(text)
    document = opened(text, skip_missing=True)
    assert document.x.tolist() == [[1.5, 2], [2.5, 1], [8, 9], [6, 7]]
    assert document.y.tolist() == [-1, -1, 1, 1]
    with pytest.raises(ValueError, match="Line 3 has “4o”"):
        opened(text.replace("NA", "4o"), skip_missing=True)


def test_one_label_in_another_case_does_not_swap_the_classes(opened):
    text = "1.5,2,cat\n2,1,cat\n1,1,cat\n7,8,Dog\n8,9,Dog\n6,7,{}\n"
    assert [opened(text.format(last)).names.positive for last in ("Dog", "dog")] == ["cat", "cat"]


def test_numpys_long_numbers_make_short_class_names(opened):
    document = opened("".join(f"{x:.18e} {y:.18e}\n" for x, y in ((2.5, 0), (0.5, 0), (7, 1))))
    assert (document.names.positive, document.names.negative) == ("1", "0")
