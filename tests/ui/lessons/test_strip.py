"""Moving through a lesson, leaving it, and how the strip looks."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget
from pytest import approx

from svmdemo.language import LANGUAGES
from svmdemo.model.lessons.catalogue import LESSON_NAMES
from svmdemo.model.lessons.lesson import our_lesson, parse_lesson
from svmdemo.ui import file_dialogs
from svmdemo.ui.appearance import can_show
from svmdemo.ui.lesson_text import SIZE, Page
from svmdemo.ui.theme import DARK, LIGHT, apply_theme

OWN = """# Mine <b>

## First

```setup
preset = "xor"
```

The margin is {margin}.

## Second

Still {margin}.
"""


def open_file(student, monkeypatch, path, text):
    path.write_text(text, encoding="utf-8")
    monkeypatch.setattr(file_dialogs, "ask_to_open", lambda *_arguments: path)
    student.choose_from_menu(-2)
    student.settle()


def test_leaving_gives_back_the_work_its_undo_steps_and_the_side_view(student):
    student.click((1, 1))
    student.open_view("network")
    own = student.document
    student.begin("kkt")
    student.click((2, 4))
    student.begin("fitting", 2)
    student.click(student.strip.buttons["leave"])
    assert (student.document, student.store.side_view) == (own, "network")
    assert not student.strip.isVisible()
    student.keys("Ctrl+Z")
    assert len(student.document) == 11


def test_a_preset_ends_the_lesson_and_undo_finds_the_own_work(student):
    student.click((1, 1))
    own = student.document
    student.begin("demo").preset("xor")
    assert not student.strip.isVisible()
    student.keys("Ctrl+Z")
    assert student.document.same_points(own)


def test_page_keys_turn_the_steps_whatever_has_the_focus(student):
    student.begin("kkt")
    focusable = [w for w in student.workspace.findChildren(QWidget) if w.focusPolicy().value & 1]
    tried = set()
    for widget in filter(QWidget.isVisible, focusable):
        for key, index in (("PgDown", 1), ("PgUp", 0)):
            widget.setFocus()
            student.keys(key)
            assert student.player.index == index, widget
        tried.add(type(widget).__name__)
    assert tried >= {"JumpSlider", "NumberBox", "Grid", "Canvas", "QComboBox"}
    assert student.document is student.player.step.stage.document


def test_outside_a_lesson_the_page_keys_are_the_sliders(student):
    student.controls.sliders["C"].slider.setFocus()
    student.keys("PgUp")
    assert student.document.settings.C == 100


def test_a_clicker_goes_from_one_lesson_to_the_next_and_back(student):
    student.begin("demo")
    assert not student.strip.buttons["back"].isEnabled()
    student.keys("PgUp", *["PgDown"] * 7)
    student.settle()
    assert (student.player.lesson.name, student.player.index) == ("why", 0)
    student.keys("PgUp")
    student.settle()
    assert (student.player.lesson.name, student.player.index) == ("demo", 6)


def test_a_page_key_in_the_middle_of_a_drag_leaves_the_next_step_alone(student):
    student.begin("demo", 2)
    student.press((6, 4))
    student.move((5, 4))
    student.keys("PgDown")
    student.move((4, 4))
    student.release((4, 4))
    assert student.document is student.player.step.stage.document


def test_the_last_steps_numbers_never_show_in_the_next(student):
    student.begin("demo", 4)
    student.player.turn(1)
    assert "support vectors are now …" in student.strip.words.text
    student.says("now 2, 3, 4, 5, 6, 11, 12")


def test_numbers_follow_a_drag(student):
    student.begin("margin", 3)
    student.press((1, 1))
    student.move((2, 2))
    student.settle()
    gap = np.hypot(*(student.place(1) - student.place(3)))
    student.says(f"the margin is {gap:.4g}")
    student.release((2, 2))


def test_other_changes_are_pointed_out_and_reset_takes_them_back(student):
    student.begin("soft-margin", 3)
    assert not student.strip.buttons["reset"].isVisible()
    student.click((8, 8))
    student.set("C", 1000)
    assert not student.is_done, "the reply would say that nothing had moved"
    assert "may not fit your changes" in student.strip.status.text()
    student.click(student.workspace.toolbar.buttons["clear"])
    student.says("the margin is —")
    assert "no solution" in student.strip.status.text()
    student.click(student.strip.buttons["reset"])
    student.says("the margin is 0.8")
    student.click(student.strip.buttons["answer"])
    assert (student.is_done, student.document.settings.C) == (True, 1000)


@pytest.mark.parametrize(("language", "term"), [("zh_CN", "间隔"), ("zh_TW", "間隔")])
def test_another_language_keeps_the_step_and_the_changes(student, language, term):
    if not can_show(language):
        pytest.skip("no Chinese font")
    student.begin("demo", 2).drag_point(5, (3, 4))
    changed = student.document
    student.menu(f"language-{language}")
    student.says(term, "1、2、4、11", "1.414")
    assert (student.document, student.player.index, student.is_done) == (changed, 1, True)
    student.keys("PgDown")
    assert student.player.index == 2


def test_a_lecturers_file(student, monkeypatch, tmp_path):
    open_file(student, monkeypatch, tmp_path / "mine.md", OWN)
    student.says("The margin is 2.828.")
    assert student.strip.heading.text().startswith("Mine <b>")
    student.drag_point(1, (-2, 2))
    moved = student.document
    student.keys("PgDown")
    assert student.document is moved, "a step with no set-up leaves the canvas alone"
    student.press_button("Finish")
    assert student.document.preset == "separable"


def test_a_faulty_file_loses_nothing(student, monkeypatch, tmp_path):
    student.begin("demo", 3)
    open_file(student, monkeypatch, tmp_path / "mine.md", OWN.replace("Still {m", "Still {mm"))
    assert student.notice.startswith("mine.md, line 13: ")
    assert (student.player.lesson.name, student.player.index) == ("demo", 2)


@pytest.mark.parametrize("projector", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_strip_keeps_its_height_and_clips_nothing(student, language, projector):
    if not can_show(language):
        pytest.skip("no Chinese font")
    student.window.appearance.set_language(language)
    student.settle()
    if projector:
        apply_theme(theme := DARK.for_projector(1.28))
        student.store.set_theme(theme)
    student.window.resize(1024, 768)
    for name in LESSON_NAMES:
        student.player.begin(our_lesson(name, language))
        strip, heights = student.strip, set()
        for index, step in enumerate(student.player.lesson.steps):
            student.player.turn(index - student.player.index)
            for act in (lambda: None, student.player.show_answer):
                act()
                student.qtbot.waitUntil(lambda: student.store.is_settled)
                QApplication.processEvents()
                page = strip.words.page
                assert page.height <= strip.words.height() and page.width <= strip.words.width() + 1
                assert strip.words.type_size >= SIZE - 1, step.title
                assert step.title in strip.heading.text()
                assert strip.rect().contains(strip.words.geometry())
                heights.add(strip.height())
        assert len(heights) == 1 and max(heights) < 768 / 5, name


def test_the_longest_step_allowed_still_fits(student):
    text = "\n\n".join(["word " * 24] * 8)
    student.player.begin(parse_lesson(f"# Long\n## Step\n{text}", "long.md"))
    student.window.resize(880, 560)
    student.settle()
    assert student.strip.words.page.height <= student.strip.words.height()
    assert student.canvas.height() > 200


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_formula_stands_on_the_baseline_in_the_screens_own_pixels(qapp, ratio):
    (step,) = parse_lesson("# A\n## B\nH　　$\\mathrm{H}$", "a.md").steps
    page = Page(step.text, LIGHT, 200, 30)
    image = QImage(200 * ratio, 50 * ratio, QImage.Format.Format_Grayscale8)
    image.setDevicePixelRatio(ratio)
    image.fill(255)
    with QPainter(image) as painter:
        page.draw(painter, ratio)
    grey = np.array(image.constBits()).reshape(image.height(), -1)
    split = round(page.formulas[0][1].x() * ratio) - 2
    letter, formula = (
        np.flatnonzero((part < 160).any(axis=1)) for part in np.hsplit(grey, [split])
    )
    assert formula[-1] == approx(letter[-1], abs=ratio / 2)
    # Across an upright, white turns to ink within a pixel or so, which scaling up would blur.
    across = grey[formula[len(formula) // 4], split:]
    assert np.sum((across > 50) & (across < 230)) <= 4


def run_python(*words):
    return subprocess.run(
        [sys.executable, *words], capture_output=True, encoding="utf-8", timeout=60
    )


def test_a_bad_lesson_on_the_command_line_is_one_sentence(tmp_path):
    path = tmp_path / "mine.md"
    path.write_text(OWN.replace("xor", "or"), encoding="utf-8")
    done = run_python("-m", "svmdemo", "--lesson", str(path), "--language", "en")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("mine.md, line 6: There is no preset")


def test_starting_loads_nothing_of_the_lessons():
    loaded = run_python("-c", "import sys, svmdemo.ui.app; print(*sys.modules)").stdout.split()
    assert "svmdemo.ui.lesson_player" in loaded
    heavy = ("markdown_it", "ziamath", "svmdemo.model.lessons", "svmdemo.ui.lesson_strip")
    assert [name for name in loaded if name.startswith(heavy)] == []
