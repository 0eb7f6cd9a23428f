"""The window in Chinese: starting in it, switching to it, and lacking a font for it."""

import os
import re
import subprocess
import sys
from collections import Counter

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QFontDatabase, QTextLayout
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QWidget

from scripts.translations import catalogue
from svmdemo.language import current_language
from svmdemo.model.side_views import SIDE_VIEWS
from svmdemo.ui.appearance import NO_FONT, can_show, starting_language
from tests.ui.lessons.student import Student
from tests.ui.test_app import WITH_HOOK

FILE_MENU = {"en": "&File", "zh_CN": "文件(&F)", "zh_TW": "檔案(&F)"}
NO_FONTS = "from PySide6.QtGui import QFontDatabase; QFontDatabase.families = lambda *script: []"


@pytest.fixture
def chinese_font(qapp):
    if not (can_show("zh_CN") and can_show("zh_TW")):
        pytest.skip("no Chinese font is installed")


@pytest.fixture(params=["zh_CN", "zh_TW"])
def language(request, chinese_font):
    return request.param


def switch(ui, code):
    ui.menu(f"language-{code}")
    ui.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as the event loop would


def file_menu(ui):
    return ui.window.menuBar().actions()[0].text()


def texts_in(window):
    texts = [text for a in window.findChildren(QAction) for text in (a.text(), a.toolTip())]
    for widget in window.findChildren(QWidget):
        texts += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
        if isinstance(widget, QLabel | QAbstractButton):
            texts.append(widget.text())
        if isinstance(widget, QComboBox):
            texts += map(widget.itemText, range(widget.count()))
    return {re.sub("<.*?>", "", text) for text in texts}


def started(*words, locale="C", before=""):
    """The first menu's title and the notice, in the real program."""
    act = (
        f"{before}\n"
        "def act(window):\n"
        "    print(window.menuBar().actions()[0].text())\n"
        "    print(window.workspace.notices.label.text())\n"
        "    window.close()"
    )
    done = subprocess.run(
        [sys.executable, "-c", WITH_HOOK.format(act=act), *words],
        env=os.environ | dict.fromkeys(("LANG", "LANGUAGE", "LC_ALL"), locale),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=True,
    )
    return done.stdout.splitlines()[:2]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the locale is not in LANG")
@pytest.mark.parametrize(
    ("locale", "expected"), [("zh_CN.UTF-8", "zh_CN"), ("zh_HK.UTF-8", "zh_TW"), ("de_DE", "en")]
)
def test_the_language_follows_the_system(chinese_font, locale, expected):
    assert started(locale=locale)[0] == FILE_MENU[expected]


def test_the_option_overrules_the_system(chinese_font):
    assert started("--language", "zh_TW", locale="zh_CN.UTF-8")[0] == FILE_MENU["zh_TW"]


def test_a_choice_from_the_menu_is_remembered(ui, language):
    switch(ui, language)
    assert starting_language() == language


def test_switching_keeps_the_points_the_undo_steps_and_the_view(ui, language):
    ui.click((1, 1))
    ui.click((1, 9))
    ui.keys("Ctrl+Z")
    ui.open_view("network")
    points = ui.document.x.tolist()
    switch(ui, language)
    assert file_menu(ui) == FILE_MENU[language]
    assert ui.document.x.tolist() == points
    assert ui.store.side_view == "network"
    assert ui.workspace.side_panel.current.isVisible()
    counts = []
    for key in ("Ctrl+Shift+Z", "Ctrl+Z", "Ctrl+Z"):
        ui.keys(key)
        counts.append(len(ui.outcome.document))
    assert counts == [13, 12, 11]


def test_switching_keeps_the_lesson_step_and_the_work_set_aside(ui, language):
    ui.click((1, 1))
    own = ui.document.x.tolist()
    student = Student(ui).begin("demo", step=2)
    ui.click((1, 9))
    in_lesson = ui.document.x.tolist()
    switch(ui, language)
    assert (student.player.index, ui.document.x.tolist()) == (1, in_lesson)
    assert "支持向量" in student.text
    ui.keys("PgDown")
    assert student.player.index == 2
    ui.click(student.strip.buttons["leave"])
    assert ui.document.x.tolist() == own


def test_switching_leaves_no_english_behind(ui, language):
    Student(ui).begin("demo", step=2)
    ui.open_view("points")
    switch(ui, language)
    texts = set()
    for name in SIDE_VIEWS:
        ui.open_view(name)
        texts |= texts_in(ui.window)
    english = {entry.msgid for entry in catalogue(language) if entry.msgid != entry.msgstr}
    assert texts & english == set()
    assert [text for text in texts if re.search("[a-z]{3} [a-z]{3}", text)] == []


def test_switching_there_and_back_leaves_each_shortcut_once(ui, chinese_font):
    def shortcuts():
        actions = ui.window.findChildren(QAction)
        return Counter(key.toString() for action in actions for key in action.shortcuts())

    before, texts = shortcuts(), texts_in(ui.window)
    for code in ("zh_CN", "zh_TW", "en"):
        switch(ui, code)
        assert file_menu(ui) == FILE_MENU[code]
        assert shortcuts().total() == len(shortcuts()) == len(before)
    assert (shortcuts(), texts_in(ui.window)) == (before, texts)


def test_each_region_is_drawn_in_its_own_font_after_a_switch(ui):
    fonts = {"zh_CN": "Noto Sans CJK SC", "zh_TW": "Noto Sans CJK TC"}
    if not all(map(QFontDatabase.hasFamily, fonts.values())):
        pytest.skip("Noto Sans CJK is not installed")
    for code in ("zh_CN", "zh_TW", "zh_CN"):
        switch(ui, code)
        for font in (ui.store.theme.font(), ui.workspace.notices.label.font()):
            layout = QTextLayout("骨。", font)
            layout.beginLayout()
            layout.createLine()
            layout.endLayout()
            assert {run.rawFont().familyName() for run in layout.glyphRuns()} == {fonts[code]}


def test_with_no_chinese_font_the_menu_says_so_and_shows_no_boxes(open_window, monkeypatch):
    monkeypatch.setattr(QFontDatabase, "families", lambda *script: [])
    ui = open_window()
    switch(ui, "zh_CN")
    assert (ui.notice, file_menu(ui), current_language()) == (NO_FONT, "&File", "en")
    assert ui.workspace.commands["language-en"].isChecked()
    assert not ui.workspace.commands["language-zh_CN"].isChecked()
    assert not re.search("[\u4e00-\u9fff]", "".join(texts_in(ui.window)))


def test_with_no_chinese_font_the_program_starts_in_english_and_says_so():
    assert started("--language", "zh_TW", before=NO_FONTS) == ["&File", NO_FONT]
