"""A lecturer's own file: what it can say, and the line of each mistake."""

import re
from pathlib import Path

import numpy as np
import pytest

from svmdemo.files.lessons import open_lesson
from svmdemo.model.lessons.lesson import parse_lesson
from svmdemo.model.lessons.quantities import QUANTITIES
from svmdemo.model.lessons.stage import KEYS, TASK_KEYS

MANUAL = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")


def one_step(setup="", text="Words."):
    """The set-up begins on line 6. With one line of it, the text is on line 9."""
    return f"# Title\n\n## Step\n\n```setup\n{setup}\n```\n\n{text}\n"


def step_of(setup="", text="Words."):
    return parse_lesson(one_step(setup, text), "mine.md").steps[0]


def words(passage):
    return ["".join(span.text for span in paragraph) for paragraph in passage]


def test_the_manuals_example_is_a_lesson():
    lesson = parse_lesson(re.search(r"````markdown\n(.*?)````", MANUAL, re.S)[1], "example.md")
    assert [step.title for step in lesson.steps] == ["Predict", "Move a point"]
    assert lesson.steps[0].stage.document.hidden


def test_the_manual_names_every_key_and_quantity():
    names = {*KEYS, *TASK_KEYS, *(name for name in QUANTITIES if not name.endswith("_count"))}
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []


@pytest.mark.parametrize(
    ("source", "line", "says"),
    [
        ("", 1, "begins with"),
        ("Hello\n\n# Title\n\n## Step\n\nWords.", 1, "begins with"),
        ("# Title\n\nNo steps.", 1, "each step"),
        ("# Title\n\n## Step\n\nWords.\n\n### Deeper", 7, "each step"),
        ("# Title\n\n## Step\n\n## Other\n\nWords.", 3, "no text"),
        ("# Title\n\n## The $x$\n\nWords.", 3, "plain words"),
        ("# Title\n\n## Step\n\n```python\nprint(1)\n```", 5, "```setup"),
        (one_step("C = 1\nkernel = rbf"), 7, 'kernel = "rbf"'),
        (one_step("C = 1\nC = 2"), 7, "once"),
        (one_step("C = 1\nadd = [[1, 2, 1]"), 7, "brackets"),
        (one_step("add = " + "[" * 5000), 6, "brackets"),
        (one_step("C = 1\nwidht = 3"), 7, "did you mean “width”"),
        (one_step("C = 1\nwidth = 3"), 7, "has no width"),
        (one_step("C = -1"), 6, "C"),
        (one_step("C = true"), 6, "C = 10"),
        (one_step('preset = "nothing"'), 6, "no preset"),
        (one_step('preset = "xor"\npoints = [[1, 1, 1]]'), 6, "only one"),
        (one_step("points = [[1, 2, 1], [3, 1]]"), 6, "as many"),
        (one_step("points = [[1, 2, 7]]"), 6, "1"),
        (one_step("points = [[nan, 2, 1]]"), 6, "finite|number"),
        (one_step("points = []"), 6, "numbers"),
        (one_step("move = { 40 = [1, 1] }"), 6, "no point 40"),
        (one_step("select = [0]"), 6, "no point 0"),
        (one_step("size = 10"), 6, "generated"),
        (one_step('preset = "moons"\nsize = 2000000000'), 7, "points"),
        (one_step("own_line = [[1, 1], [1, 1]]"), 6, "two different"),
        (one_step("pins = [{}, {}, {}, {}]"), 6, "At most 3"),
        (one_step('pins = [{ view = "lift" }]'), 6, "view"),
        (one_step('view = "3d"'), 6, "lift"),
        (one_step('show = ["alfa"]'), 6, "alpha"),
        (one_step('varies = ["colour"]'), 6, "colour"),
        (one_step('until = "margin"'), 6, "not a condition"),
        (one_step('until = "support > 3"'), 6, "not a condition"),
        (one_step('until = "5 in margin"'), 6, "not a condition"),
        (one_step('until = "kernel = gauss"'), 6, "rbf"),
        (one_step('until = "margin > wide"'), 6, "wide"),
        (one_step("until = \"__import__('os').getcwd() = 1\""), 6, "not a condition"),
        (one_step('until = "C > 1"\nanswer = { widht = 1 }'), 7, "width"),
        (one_step("C = 1", "Words.\n\n> A reply."), 3, "until"),
        (one_step("C = 1", "One line,\nand {marign}."), 10, "did you mean “margin”"),
        (one_step("C = 1", "{alpha}"), 9, r"alpha\[5\]"),
        (one_step("C = 1", "{margin[2]}"), 9, "no point"),
        (one_step("C = 1", "One,\ntwo,\n$x^$"), 11, "cannot be typeset"),
        (one_step("C = 1", r"$\alhpa$"), 9, "alhpa"),
        (one_step("C = 1", "$间隔$"), 9, "Chinese"),
        (one_step("C = 1", "**Drag it."), 9, "partner"),
        (one_step("C = 1", "![a cat](cat.png)"), 9, "images"),
        (one_step("C = 1", "word " * 300), 9, "split it"),
        ("# Title\n" + "## Step\nWords.\n" * 101, 202, "100 steps"),
        ("x" * 200_001, 1, "at most"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_gets_its_line(source, line, says):
    with pytest.raises(ValueError, match=rf"^mine\.md, line {line}: .*({says})") as caught:
        parse_lesson(source, "mine.md")
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        '<img src="cat.png"> <b>bold</b>',
        "<style>p { color: red }</style>",
        "[a link](notes.html)",
        "{margin.real} {0} {1, 2} %s",
    ],
)
def test_what_is_not_in_the_format_stays_text(text):
    (paragraph,) = step_of(text=text).text
    assert words([paragraph]) == [text]
    assert not any(span.reading or span.formula for span in paragraph)


def test_a_formula_keeps_no_link_or_colour():
    ((span,),) = step_of(text=r"$\href{notes.html}{x}+\color{red}{y}$").text
    assert not re.search("notes|red|<image", span.formula.svg)


def test_styles_lists_and_chinese():
    text = "先**拖动点 5。**再看\n结果。\n\n1. *one*\n2. `{b}` \\$3\n\n$$x^2$$"
    passage = step_of(text=text).text
    assert words(passage) == ["先拖动点 5。再看结果。", "1. one", "2. {b} $3", "x^2"]
    assert [span.text for span in passage[0] if span.bold] == ["拖动点 5。"]
    assert [span.text for span in passage[1] if span.italic] == ["one"]
    assert passage[3][0].formula


def test_a_step_builds_on_the_one_before_until_it_names_new_points():
    steps = parse_lesson(
        one_step('width = 3\nkernel = "rbf"\nview = "lift"\npreset = "outlier"')
        + "## Two\n```setup\nC = [1, 2]\nremove = [1]\n```\nWords.\n"
        + "## Three\nWords.\n"
        + "## Four\n```setup\ntargets = [[1, 2], [30, 4]]\n```\nWords.\n",
        "mine.md",
    ).steps
    first, second, third, fourth = (step.stage for step in steps)
    assert (len(first.document), len(second.document)) == (12, 11)
    assert (second.document.settings.kernel.width, second.view) == (3, "lift")
    assert second.document.settings.costs == (1, 2)
    assert third.document is second.document
    assert (fourth.document.regression, fourth.view) == (True, None)
    assert fourth.document.view.contains(np.array([[1, 2], [30, 4]])).all()


def test_files(tmp_path):
    path = tmp_path / "课.md"
    path.write_bytes(one_step("C = 3", "间隔").replace("\n", "\r\n").encode("utf-8-sig"))
    assert words(open_lesson(str(path)).steps[0].text) == ["间隔"]
    path.write_bytes(one_step("C = 3", "间隔").encode("gbk"))
    with pytest.raises(ValueError, match=r"line 9: .*UTF-8"):
        open_lesson(path)
    with pytest.raises(ValueError, match="it is a folder"):
        open_lesson(tmp_path)
    with pytest.raises(ValueError, match="svmdemo lessons"):
        open_lesson("dmeo")
