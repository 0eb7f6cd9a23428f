"""Our own lessons: their translations, and their numbers against an independent solver."""

import re
from collections import Counter

import numpy as np
import pytest
from cvxopt import matrix, solvers
from pytest import approx

from svmdemo.cli import main
from svmdemo.language import LANGUAGES, set_language
from svmdemo.model.frame import make_frame
from svmdemo.model.lessons.catalogue import LESSON_NAMES, path_of, title_and_summary
from svmdemo.model.lessons.lesson import our_lesson
from svmdemo.model.lessons.markup import read_sections
from svmdemo.model.lessons.quantities import Situation

CHINESE = ("zh_CN", "zh_TW")
each_lesson = pytest.mark.parametrize("name", LESSON_NAMES)


def sections(name, language):
    return read_sections(path_of(name, language).read_text(encoding="utf-8"))


def spans(passage):
    return [span for paragraph in passage for span in paragraph]


def test_every_file_is_listed_and_every_lesson_translated():
    for language in LANGUAGES:
        folder = path_of("demo", language).parent
        assert sorted(path.stem for path in folder.iterdir()) == sorted(LESSON_NAMES)


@each_lesson
@pytest.mark.parametrize("language", CHINESE)
def test_a_translation_has_the_same_numbers_formulas_and_tasks(name, language):
    def essence(passage):
        live = Counter(span.text for span in spans(passage) if span.reading)
        formulas = {span.text for span in spans(passage) if span.formula}
        return bool(passage), live, formulas, any(span.bold for span in spans(passage))

    for english, chinese in zip(sections(name, "en"), sections(name, language), strict=True):
        assert chinese.setup is None
        assert re.search("[\u4e00-\u9fff]", chinese.title)
        for ours, theirs in ((english.text, chinese.text), (english.reply, chinese.reply)):
            assert essence(theirs) == essence(ours), english.title
            words = "".join(s.text for s in spans(theirs) if not (s.formula or s.reading))
            assert not re.search(r"[a-z]+ [a-z]+|[*$]", words), chinese.title


@pytest.mark.parametrize(
    ("language", "encoding", "foreign"),
    [
        ("zh_CN", "gb2312", "资料|变数|网路|演算法|最佳化|杂讯|「"),
        ("zh_TW", "big5", "數據|變量|網絡|(?<!演)算法|優化|噪聲|點擊|“"),
    ],
)
def test_each_region_has_its_own_characters_and_terms(language, encoding, foreign):
    text = "".join(path_of(name, language).read_text(encoding="utf-8") for name in LESSON_NAMES)
    letters = set(re.findall("[\u4e00-\u9fff]", text))
    assert [letter for letter in letters if not letter.encode(encoding, "ignore")] == []
    assert re.findall(foreign, text) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_command_lists_them_with_the_name_first(language, capsys):
    assert main(["lessons", "--language", language]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == list(LESSON_NAMES)
    assert lines[0].startswith("demo ")
    set_language(language)
    for name, line in zip(LESSON_NAMES, lines, strict=True):
        assert title_and_summary(name)[0] == our_lesson(name, language).title
        assert our_lesson(name, language).title in line


@each_lesson
def test_a_task_starts_undone_and_its_answer_does_it(name):
    def seen(stage):
        return Situation(make_frame(stage.document), stage.selection, stage.view)

    for step in our_lesson(name, "en").steps:
        assert step.varies is not None, "the text must say when it is out of date"
        assert not step.is_done(seen(step.stage)), step.title
        assert step.answer is None or step.is_done(seen(step.answered())), step.title


def by_cvxopt(document):
    """W, and f − b at every point, from the dual as the lessons state it."""
    settings, kernel, rows = document.settings, document.settings.kernel, document.training
    x, y = document.x, document.y[rows]
    if settings.standardize:
        x = (x - x[rows].mean(axis=0)) / x[rows].std(axis=0)
    gram = x @ x[rows].T
    if kernel.name == "poly":
        gram = (gram + kernel.offset) ** kernel.degree
    elif kernel.name == "rbf":
        gram = np.exp(-((x[:, None] - x[rows]) ** 2).sum(axis=2) / (2 * kernel.width))
    if document.regression:
        to_coef = np.hstack((np.eye(len(y)), -np.eye(len(y))))
        gain, limit = y @ to_coef - settings.epsilon, np.full(2 * len(y), settings.C)
    else:
        to_coef, gain = np.diag(y), np.ones(len(y))
        limit = np.minimum(np.where(y > 0, *settings.costs), 1e4)
    count = len(gain)
    parts = (
        *(to_coef.T @ gram[rows] @ to_coef, -gain),
        *(np.vstack((-np.eye(count), np.eye(count))), np.concatenate((np.zeros(count), limit))),
        *(to_coef.sum(axis=0)[None], np.zeros(1)),
    )
    options = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10}
    found = solvers.qp(*map(matrix, parts), options=options)
    return -found["primal objective"], gram @ to_coef @ np.ravel(found["x"])


@each_lesson
def test_every_picture_is_the_true_optimum(name):
    for step in our_lesson(name, "en").steps:
        for document in (step.stage.document, step.answered().document):
            outcome = make_frame(document).outcome
            if outcome and document.settings.kernel.is_inner_product:
                objective, f = by_cvxopt(document)
                assert outcome.solution.objective == approx(objective, rel=1e-5, abs=1e-6)
                assert outcome.f - outcome.solution.b == approx(f, abs=5e-3), step.title
